/* One group of rows of max_profit, max_profit_plan or max_profit_summary, with the arguments of the
 * call. All three gather a history in the same way, and differ in what they make of it. */
#ifndef MAX_PROFIT_GROUP_H
#define MAX_PROFIT_GROUP_H

#include "../../results/slider.h"
#include "../../store/block_history.h"
#include "../values.h"

/* A rule and its value, as the first row had them; or for a battery's terms, the last. */
typedef struct Setting {
  Rule rule;
  bool is_number; /* not a word, or nothing */
  const char *name;
  Number value;
} Setting;

/* What each row holds before its rules. */
typedef enum RowHolds { HOLDS_PRICE, HOLDS_PRICE_AND_TIME, HOLDS_BLOCK } RowHolds;

/* It starts zeroed, and must stay where it is. */
typedef struct Group {
  int64_t rows; /* in the frame, skipped ones too */
  bool is_window;
  RowHolds holds;
  Rules rules;
  Setting settings[RULE_COUNT];
  int setting_count;
  int place[RULE_COUNT]; /* of each rule's value among the arguments, or 0 */
  History history;
  BlockHistory blocks;
  Slider window;
} Group;

/* By its first bytes alone. */
bool value_is_block(sqlite3_value *value, Task *task);

/* Takes the rules from the values of the first row. Close the group even if this fails. */
bool group_open(Group *group, RowHolds holds, int count, sqlite3_value **values, Purpose purpose,
                Task *task);
void group_close(Group *group);

bool group_add_row(Group *group, sqlite3_value **values, Task *task);

/* Fails if the call cannot be a window. After it, the oldest row may be dropped. */
bool group_start_window(Group *group, Task *task);
bool group_drop_row(Group *group, sqlite3_value **values, Task *task);

bool group_profit(Group *group, Number *profit, Task *task);

/* Gives the history, after the last row. */
History *group_finish(Group *group, Task *task);

/* These are arguments.c's. The last two are false on a fault, and without one for a row to skip. */
bool arguments_open(Group *group, int count, sqlite3_value **values, Task *task);
bool arguments_check(Group *group, sqlite3_value **values, Task *task);
bool arguments_quote(const Group *group, sqlite3_value **values, Quote *quote, Task *task);

#endif

/* One group of rows of max_profit, max_profit_plan or max_profit_summary, with the arguments of the
 * call. All three gather a history in the same way, and differ in what they make of it. */
#ifndef MAX_PROFIT_GROUP_H
#define MAX_PROFIT_GROUP_H

#include "../../results/window.h"
#include "../../store/block_history.h"
#include "arguments.h"

/* It starts zeroed, and must stay where it is. */
typedef struct Group {
  int64_t rows; /* in the frame, skipped ones too */
  bool is_window;
  Arguments arguments;
  History history;
  BlockHistory blocks;
  ProfitWindow window;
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

#endif

/* One group of max_profit, max_profit_plan or max_profit_summary. They gather a history in the same
 * way, and differ in what they make of it. */
#ifndef MAX_PROFIT_GROUP_H
#define MAX_PROFIT_GROUP_H

#include "../../results/window.h"
#include "../../store/block_history.h"
#include "arguments.h"

/* SQLite zeroes this for each group, and frees it after the final call. */
typedef struct Group {
  bool open;
  int64_t rows; /* in the frame, skipped ones too */
  History history;
  Arguments arguments;
  BlockHistory blocks;
  ProfitWindow window;
  Buffer texts; /* a plan's times */
  Task task;
} Group;

/* The context's group, at the start of `size` bytes. Reports a failure, and gives NULL. */
Group *group_open(sqlite3_context *context, size_t size, int count, sqlite3_value **values,
                  Purpose purpose);

/* Opens the group if need be, adds the row, and reports any failure. */
void group_step(sqlite3_context *context, int count, sqlite3_value **values, Purpose purpose);

/* By its first bytes alone. */
bool value_is_block(sqlite3_value *value, Task *task);

/* For a group that has blocks: adds one, and after the last, hands them all to the history. */
bool group_add_block(Group *group, sqlite3_value *block);
bool group_finish_blocks(Group *group);

/* The final call also comes after a fault, only to clean up. */
void group_close(Group *group);

/* The final call of an aggregate whose result is what `write` makes. */
typedef bool (*GroupWriter)(Group *group, Buffer *out);
void group_give_blob(sqlite3_context *context, GroupWriter write);

#endif

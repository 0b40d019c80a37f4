/* max_profit_merge */
#include "../../results/merge.h"

#include "../values.h"
#include "aggregates.h"

typedef bool (*MergeChange)(Merge *merge, Slice blob, Task *task);

static void change_merge(sqlite3_context *context, sqlite3_value *value, MergeChange change) {
  if (value_is_null(value)) return;
  Merge *merge = state_for(context, sizeof *merge);
  if (!merge) return;
  Task task = task_for(context);
  Slice blob;
  if (value_blob(value, &SUMMARY_FORMAT, &blob, &task) && change(merge, blob, &task)) return;
  error_report(context, &task);
  merge_close(merge); /* so that the final call, which only cleans up, has nothing to merge */
}

void sql_merge_step(sqlite3_context *context, int count, sqlite3_value **values) {
  (void)count;
  change_merge(context, values[0], merge_add);
}

void sql_merge_inverse(sqlite3_context *context, int count, sqlite3_value **values) {
  (void)count;
  change_merge(context, values[0], merge_drop);
}

void sql_merge_value(sqlite3_context *context) {
  Merge *merge = sqlite3_aggregate_context(context, 0);
  Merge empty = {0};
  Task task = task_for(context);
  Buffer out = {0};
  if (!merge_write(merge ? merge : &empty, &out, &task) && merge) merge_close(merge);
  result_buffer(context, &out, SQLITE_BLOB, &task);
}

void sql_merge_final(sqlite3_context *context) {
  sql_merge_value(context);
  Merge *merge = sqlite3_aggregate_context(context, 0);
  if (merge) merge_close(merge);
}

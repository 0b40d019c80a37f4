/* The aggregates that gather a group: max_profit with a time or rules, max_profit_plan and
 * max_profit_summary. */
#include "../../results/plan.h"
#include "../../results/summary.h"
#include "../order/reread.h"
#include "aggregates.h"
#include "faults.h"
#include "group.h"

/* SQLite zeroes this for each group. Its final call also comes after a fault, to clean up. */
typedef struct GroupCall {
  Group group;
  Rereading *rereading; /* in its place, where this is a bare call's second reading */
  Task task;
} GroupCall;

static bool names_rule(sqlite3_value *value, Task *task) {
  Slice name;
  return sqlite3_value_type(value) == SQLITE_TEXT && value_bytes(value, &name, task) &&
         rule_named(name) != RULE_COUNT;
}

/* An odd count of arguments tells a block, even a NULL one, from a price and its time. */
static bool open_call(GroupCall *call, int count, sqlite3_value **values, Purpose purpose) {
  Task *task = &call->task;
  if (count == 0) return task_fail(task, CAUSE_ARGUMENTS);
  bool is_odd = count % 2 == 1;
  if (!is_odd && value_is_block(values[0], task)) return task_fail(task, CAUSE_BLOCK_WITH_TIME);
  if (is_odd && (value_is_null(values[0]) || sqlite3_value_type(values[0]) == SQLITE_BLOB))
    return group_open(&call->group, HOLDS_BLOCK, count, values, purpose, task);
  if (count == 1 || (is_odd && names_rule(values[1], task)))
    return task_fail(task, CAUSE_ARGUMENTS);
  return group_open(&call->group, HOLDS_PRICE_AND_TIME, count, values, purpose, task);
}

static void step_call(sqlite3_context *context, int count, sqlite3_value **values,
                      Purpose purpose) {
  GroupCall *call = state_for(context, sizeof *call);
  if (!call) return;
  Task *task = &call->task;
  if (!task->connection) {
    task->connection = sqlite3_context_db_handle(context);
    call->rereading = count ? sqlite3_value_pointer(values[0], REREADING_POINTER) : NULL;
    if (!call->rereading) open_call(call, count, values, purpose);
  }
  if (call->rereading)
    reread_step(call->rereading, context, values + 1);
  else if (task->fault || !group_add_row(&call->group, values, task))
    error_report(context, task);
}

void sql_profit_step(sqlite3_context *context, int count, sqlite3_value **values) {
  step_call(context, count, values, FOR_PROFIT);
}

void sql_plan_step(sqlite3_context *context, int count, sqlite3_value **values) {
  step_call(context, count, values, FOR_PLAN);
}

void sql_summary_step(sqlite3_context *context, int count, sqlite3_value **values) {
  step_call(context, count, values, FOR_SUMMARY);
}

static void give_profit(sqlite3_context *context, GroupCall *call) {
  Number profit = number_integer(0);
  if (call && (call->task.fault || !group_profit(&call->group, &profit, &call->task)))
    error_report(context, &call->task);
  else
    result_number(context, profit);
}

void sql_profit_final(sqlite3_context *context) {
  GroupCall *call = sqlite3_aggregate_context(context, 0);
  if (call && call->rereading)
    reread_final(call->rereading, context);
  else
    give_profit(context, call);
  if (call) group_close(&call->group);
}

void sql_profit_value(sqlite3_context *context) {
  GroupCall *call = sqlite3_aggregate_context(context, 0);
  if (call && call->group.rows > 0) group_start_window(&call->group, &call->task);
  give_profit(context, call);
}

void sql_profit_inverse(sqlite3_context *context, int count, sqlite3_value **values) {
  (void)count;
  GroupCall *call = sqlite3_aggregate_context(context, 0);
  if (call && !(group_start_window(&call->group, &call->task) &&
                group_drop_row(&call->group, values, &call->task)))
    error_report(context, &call->task);
}

static void give_blob(sqlite3_context *context, Purpose purpose) {
  GroupCall *call = state_for(context, sizeof *call);
  if (!call) return;
  Task *task = &call->task;
  if (!task->connection) { /* there were no rows */
    *task = task_for(context);
    group_open(&call->group, HOLDS_PRICE_AND_TIME, 2, NULL, purpose, task);
  }
  History *history = task->fault ? NULL : group_finish(&call->group, task);
  Buffer out = {0};
  if (history && purpose == FOR_PLAN) plan_write(history, blob_limit(task), &out, task);
  if (history && purpose == FOR_SUMMARY) summary_write_history(history, &out, task);
  result_buffer(context, &out, SQLITE_BLOB, task);
  group_close(&call->group);
}

void sql_plan_final(sqlite3_context *context) { give_blob(context, FOR_PLAN); }
void sql_summary_final(sqlite3_context *context) { give_blob(context, FOR_SUMMARY); }

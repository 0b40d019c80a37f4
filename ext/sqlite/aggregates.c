/* max_profit, max_profit_plan and max_profit_summary. They gather a history in the same way, and
 * differ in what they make of it. */
#include "../results/plan_search.h"
#include "../results/summary.h"
#include "../results/window.h"
#include "arguments.h"
#include "faults.h"
#include "functions.h"

/* SQLite zeroes this for each group, and frees it after the final call. */
typedef struct Group {
  bool open;
  int64_t rows; /* in the frame, skipped ones too */
  History history;
  Arguments arguments;
  ProfitWindow window;
  Buffer texts; /* a plan's times */
  Task task;
} Group;

static int64_t blob_limit(const Task *task) {
  return sqlite3_limit(task->connection, SQLITE_LIMIT_LENGTH, -1);
}

static bool open_group(Group *group, sqlite3_context *context, int count, sqlite3_value **values,
                       Purpose purpose) {
  Task *task = &group->task;
  task->connection = sqlite3_context_db_handle(context);
  if (count < (purpose == FOR_PROFIT ? 1 : 2)) return task_fail(task, CAUSE_ARGUMENTS);
  Rules rules;
  group->open = arguments_open(&group->arguments, count, values, &rules, task) &&
                history_open(&group->history, &rules, purpose, count > 1, task);
  return group->open;
}

static bool keep_time_text(Group *group, sqlite3_value *time, Quote *quote) {
  if (sqlite3_value_type(time) != SQLITE_TEXT) return true;
  Task *task = &group->task;
  Slice text;
  return value_bytes(time, &text, task) &&
         plan_search_keep_text(&group->texts, text, quote, blob_limit(task), task);
}

static bool add_row(Group *group, sqlite3_value **values, Purpose purpose) {
  Task *task = &group->task;
  group->rows++;
  if (!arguments_check(&group->arguments, values, &group->history.rules, task)) return false;
  Quote quote;
  Reading reading = arguments_quote(&group->arguments, values, &quote, task);
  if (reading != READ_NUMBER) return reading == READ_NOTHING;
  if (purpose == FOR_PLAN && !keep_time_text(group, values[1], &quote)) return false;
  return history_add(&group->history, &quote, task);
}

static void step_group(sqlite3_context *context, int count, sqlite3_value **values,
                       Purpose purpose) {
  Group *group = sqlite3_aggregate_context(context, sizeof *group);
  if (!group) {
    sqlite3_result_error_nomem(context);
    return;
  }
  if (!(group->open || open_group(group, context, count, values, purpose)) ||
      !add_row(group, values, purpose))
    error_report(context, &group->task);
}

/* The final call also comes after a fault, only to clean up. */
static void close_group(Group *group) {
  window_close(&group->window);
  history_close(&group->history);
  host_free(group->texts.data);
}

/* max_profit(price), once it streams, needs nothing but the running sum. */
void sql_price_step(sqlite3_context *context, int count, sqlite3_value **values) {
  Group *group = sqlite3_aggregate_context(context, sizeof *group);
  Number price;
  if (!group || !group->history.streaming ||
      value_number(values[0], &price, &group->task) != READ_NUMBER) {
    step_group(context, count, values, FOR_PROFIT);
    return;
  }
  group->history.real_prices |= price.is_real;
  running_sum_add(&group->history.fold.sum, price);
}

void sql_profit_step(sqlite3_context *context, int count, sqlite3_value **values) {
  step_group(context, count, values, FOR_PROFIT);
}

void sql_profit_inverse(sqlite3_context *context, int count, sqlite3_value **values) {
  (void)count;
  Group *group = sqlite3_aggregate_context(context, 0);
  if (!group || group->rows == 0) return;
  group->rows--;
  if (!arguments_skipped(&group->arguments, values, &group->task))
    window_drop(&group->window, &group->history, &group->task);
  if (group->task.fault) error_report(context, &group->task);
}

static void give_profit(sqlite3_context *context, Group *group, bool in_window) {
  Number profit = number_integer(0);
  if (group && group->rows > 0 && !group->task.fault) {
    if (in_window)
      window_profit(&group->window, &group->history, &profit, &group->task);
    else
      history_profit(&group->history, &profit, &group->task);
  }
  if (group && group->task.fault)
    error_report(context, &group->task);
  else
    result_number(context, profit);
}

void sql_profit_value(sqlite3_context *context) {
  give_profit(context, sqlite3_aggregate_context(context, 0), true);
}

void sql_profit_final(sqlite3_context *context) {
  Group *group = sqlite3_aggregate_context(context, 0);
  give_profit(context, group, group && group->window.history);
  if (group) close_group(group);
}

void sql_plan_step(sqlite3_context *context, int count, sqlite3_value **values) {
  step_group(context, count, values, FOR_PLAN);
}

void sql_summary_step(sqlite3_context *context, int count, sqlite3_value **values) {
  step_group(context, count, values, FOR_SUMMARY);
}

static void give_blob(sqlite3_context *context, Purpose purpose) {
  Group empty = {.history.rules = rules_default(), .task = task_for(context)};
  Group *group = sqlite3_aggregate_context(context, 0);
  if (!group) group = &empty;
  Task *task = &group->task;
  Buffer out = {0};
  if (!task->fault && purpose == FOR_PLAN)
    plan_search_write(&group->history, &group->texts, blob_limit(task), &out, task);
  if (!task->fault && purpose == FOR_SUMMARY) summary_write_history(&group->history, &out, task);
  result_buffer(context, &out, SQLITE_BLOB, task);
  close_group(group);
}

void sql_plan_final(sqlite3_context *context) { give_blob(context, FOR_PLAN); }
void sql_summary_final(sqlite3_context *context) { give_blob(context, FOR_SUMMARY); }

#include "group.h"

#include "../results/plan_search.h"
#include "faults.h"

static bool read_first_row(Group *group, int count, sqlite3_value **values, Purpose purpose) {
  Task *task = &group->task;
  if (count < (purpose == FOR_PROFIT ? 1 : 2)) return task_fail(task, CAUSE_ARGUMENTS);
  Rules rules;
  return arguments_open(&group->arguments, count, values, &rules, task) &&
         history_open(&group->history, &rules, purpose, count > 1, task);
}

Group *group_open(sqlite3_context *context, size_t size, int count, sqlite3_value **values,
                  Purpose purpose) {
  Group *group = sqlite3_aggregate_context(context, (int)size);
  if (!group) {
    sqlite3_result_error_nomem(context);
    return NULL;
  }
  if (group->open) return group;
  group->task.connection = sqlite3_context_db_handle(context);
  group->open = read_first_row(group, count, values, purpose);
  if (group->open) return group;
  error_report(context, &group->task);
  return NULL;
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
  Reading reading = arguments_check(&group->arguments, values, &group->history.rules, task);
  Quote quote;
  if (reading == READ_NUMBER) reading = arguments_quote(&group->arguments, values, &quote, task);
  if (reading != READ_NUMBER) return reading == READ_NOTHING;
  if (purpose == FOR_PLAN && !keep_time_text(group, values[1], &quote)) return false;
  return history_add(&group->history, &quote, task);
}

void group_step(sqlite3_context *context, int count, sqlite3_value **values, Purpose purpose) {
  Group *group = sqlite3_aggregate_context(context, 0);
  if (!group) group = group_open(context, sizeof *group, count, values, purpose);
  if (group && !add_row(group, values, purpose)) error_report(context, &group->task);
}

void group_close(Group *group) {
  window_close(&group->window);
  history_close(&group->history);
  host_free(group->texts.data);
}

void group_give_blob(sqlite3_context *context, GroupWriter write) {
  Group empty = {.history.rules = rules_default(), .task = task_for(context)};
  Group *group = sqlite3_aggregate_context(context, 0);
  if (!group) group = &empty;
  Buffer out = {0};
  if (!group->task.fault) write(group, &out);
  result_buffer(context, &out, SQLITE_BLOB, &group->task);
  group_close(group);
}

#include "group.h"

#include "../../results/plan_search.h"
#include "faults.h"

bool value_is_block(sqlite3_value *value, Task *task) {
  Slice bytes;
  return sqlite3_value_type(value) == SQLITE_BLOB && value_bytes(value, &bytes, task) &&
         price_block_is_likely(bytes);
}

/* An odd count of arguments tells a block, even a NULL one, from a price and its time. Only
 * max_profit(price) has an odd count too, and profit.c tells that row by row. */
static bool starts_with_block(int count, sqlite3_value **values, Purpose purpose) {
  if (count % 2 == 0 || (count == 1 && purpose == FOR_PROFIT)) return false;
  return value_is_null(values[0]) || sqlite3_value_type(values[0]) == SQLITE_BLOB;
}

static bool read_first_row(Group *group, int count, sqlite3_value **values, Purpose purpose) {
  Task *task = &group->task;
  bool has_blocks = starts_with_block(count, values, purpose);
  if (count % 2 == 0 && count > 0 && value_is_block(values[0], task))
    return task_fail(task, CAUSE_BLOCK_WITH_TIME);
  if (!has_blocks && count < (purpose == FOR_PROFIT ? 1 : 2))
    return task_fail(task, CAUSE_ARGUMENTS);
  Rules rules;
  return arguments_open(&group->arguments, count, values, has_blocks, &rules, task) &&
         history_open(&group->history, &rules, purpose, has_blocks || count > 1, task);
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

bool group_add_block(Group *group, sqlite3_value *block) {
  Slice bytes;
  return value_is_null(block) ||
         (value_blob(block, price_block_format(), &bytes, &group->task) &&
          block_history_add(&group->blocks, bytes, &group->history, &group->texts, &group->task));
}

bool group_finish_blocks(Group *group) {
  return block_history_finish(&group->blocks, &group->history, &group->texts, &group->task);
}

static bool add_row(Group *group, sqlite3_value **values, Purpose purpose) {
  Task *task = &group->task;
  group->rows++;
  Reading reading = arguments_check(&group->arguments, values, &group->history.rules, task);
  if (reading == READ_NUMBER && group->arguments.has_blocks)
    return group_add_block(group, values[0]);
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
  block_history_close(&group->blocks);
  history_close(&group->history);
  host_free(group->texts.data);
}

void group_give_blob(sqlite3_context *context, GroupWriter write) {
  Group empty = {.history.rules = rules_default(), .task = task_for(context)};
  Group *group = sqlite3_aggregate_context(context, 0);
  if (!group) group = &empty;
  Buffer out = {0};
  if (!group->task.fault && group_finish_blocks(group)) write(group, &out);
  result_buffer(context, &out, SQLITE_BLOB, &group->task);
  group_close(group);
}

#include "group.h"

#include "faults.h"

bool value_is_block(sqlite3_value *value, Task *task) {
  Slice bytes;
  return sqlite3_value_type(value) == SQLITE_BLOB && value_bytes(value, &bytes, task) &&
         price_block_is_likely(bytes);
}

bool group_open(Group *group, RowHolds holds, int count, sqlite3_value **values, Purpose purpose,
                Task *task) {
  group->holds = holds;
  block_history_open(&group->blocks, &group->history, &group->rules);
  if (!arguments_open(group, count, values, task)) return false;
  bool in_order = holds == HOLDS_BLOCK || rules_has(&group->rules, RULE_SORTED);
  Timing timing = holds == HOLDS_PRICE ? TIMING_NONE : in_order ? TIMING_VOUCHED : TIMING_STAMPS;
  return history_open(&group->history, &group->rules, purpose, timing, task);
}

void group_close(Group *group) {
  slider_close(&group->window);
  block_history_close(&group->blocks);
  history_close(&group->history);
}

/* A first value of NULL counts as a block, so a later price may show that the time is missing. */
static bool add_block(Group *group, sqlite3_value *block, Task *task) {
  Slice bytes;
  if (value_is_null(block)) return true;
  if (sqlite3_value_type(block) != SQLITE_BLOB)
    return task_fail(task, group->blocks.reader ? CAUSE_BLOCKS_AND_PRICES : CAUSE_ARGUMENTS);
  return value_bytes(block, &bytes, task) && block_history_add(&group->blocks, bytes, task);
}

static bool keep_time_text(History *history, sqlite3_value **values, Quote *quote, Task *task) {
  Slice text;
  return history->purpose != FOR_PLAN || sqlite3_value_type(values[1]) != SQLITE_TEXT ||
         (value_bytes(values[1], &text, task) &&
          history_keep_text(history, text, quote, blob_limit(task), task));
}

bool group_add_row(Group *group, sqlite3_value **values, Task *task) {
  group->rows++;
  if (!arguments_check(group, values, task)) return !task->fault;
  if (group->holds == HOLDS_BLOCK) return add_block(group, values[0], task);
  Quote quote;
  if (!arguments_quote(group, values, &quote, task)) return !task->fault;
  return keep_time_text(&group->history, values, &quote, task) &&
         history_add(&group->history, &quote, task);
}

bool group_start_window(Group *group, Task *task) {
  if (group->is_window) return true;
  group->is_window = true;
  if (group->holds == HOLDS_BLOCK) return task_fail(task, CAUSE_BLOCK_WINDOW);
  Rule rule = rules_make_battery(&group->rules) ? RULE_POWER : RULE_POSITION;
  history_keep(&group->history);
  return !rules_has(&group->rules, rule) ||
         FAIL(task, CAUSE_RULE_IN_WINDOW, detail_words(rule_name(rule)));
}

bool group_drop_row(Group *group, sqlite3_value **values, Task *task) {
  if (group->rows == 0) return true;
  group->rows--;
  Number price;
  if (value_number(values[0], &price, task) != READ_NUMBER) return !task->fault; /* was skipped */
  if (!group->history.keeps_all) return FAIL(task, CAUSE_FRAME_TOO_FAR, detail_count(EARLY_QUOTES));
  history_drop_oldest(&group->history);
  return true;
}

History *group_finish(Group *group, Task *task) {
  bool ok = group->holds != HOLDS_BLOCK || block_history_finish(&group->blocks, task);
  return ok ? &group->history : NULL;
}

bool group_profit(Group *group, Number *profit, Task *task) {
  *profit = number_integer(0);
  if (group->rows == 0) return true;
  if (group->is_window && group->history.keeps_all)
    return window_profit(&group->window, &group->history, profit, task);
  return group_finish(group, task) && history_profit(&group->history, profit, task);
}

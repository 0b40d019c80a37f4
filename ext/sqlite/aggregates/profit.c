/* max_profit */
#include "../../trading/running_sum.h"
#include "aggregates.h"
#include "faults.h"
#include "group.h"

/* max_profit(price) is the running sum. Its group only holds the first prices, in case the call
 * turns out to be a window. */
typedef struct PriceGroup {
  Group group;
  RunningSum sum;
  bool is_real;
} PriceGroup;

/* The first value that is not missing shows whether max_profit(x) has prices or blocks. */
static void add_other_value(PriceGroup *prices, sqlite3_value *value) {
  Group *group = &prices->group;
  Task *task = &group->task;
  Number price;
  bool is_block = value_is_block(value, task);
  if (is_block && !prices->sum.started && !group->arguments.has_blocks) {
    group->arguments.has_blocks = true;
    group->history.timing = TIMING_STAMPS;
  }
  if (group->arguments.has_blocks)
    group_add_block(group, value);
  else if (is_block)
    task_fail(task, CAUSE_BLOCKS_AND_PRICES);
  else
    value_price(value, "price", &price, task);
}

void sql_price_step(sqlite3_context *context, int count, sqlite3_value **values) {
  PriceGroup *prices = sqlite3_aggregate_context(context, 0);
  if (!prices)
    prices = (PriceGroup *)group_open(context, sizeof *prices, count, values, FOR_PROFIT);
  if (!prices) return;
  Group *group = &prices->group;
  group->rows++;
  Number price;
  if (group->arguments.has_blocks || value_number(values[0], &price, &group->task) != READ_NUMBER) {
    add_other_value(prices, values[0]);
  } else {
    running_sum_add(&prices->sum, price);
    prices->is_real |= price.is_real;
    if (group->history.phase != PHASE_STREAMING)
      history_add(&group->history, &(Quote){.price = price, .ask = price}, &group->task);
  }
  if (group->task.fault) error_report(context, &group->task);
}

void sql_profit_step(sqlite3_context *context, int count, sqlite3_value **values) {
  group_step(context, count, values, FOR_PROFIT);
}

static bool allows_window(Group *group) {
  if (group->arguments.has_blocks) return task_fail(&group->task, CAUSE_BLOCK_WINDOW);
  return !rules_make_battery(&group->history.rules) ||
         task_fail(&group->task, CAUSE_BATTERY_WINDOW);
}

void sql_profit_inverse(sqlite3_context *context, int count, sqlite3_value **values) {
  (void)count;
  Group *group = sqlite3_aggregate_context(context, 0);
  if (!group || group->rows == 0) return;
  group->rows--;
  if (allows_window(group) && !arguments_skipped(&group->arguments, values, &group->task))
    window_drop(&group->window, &group->history, &group->task);
  if (group->task.fault) error_report(context, &group->task);
}

static bool find_profit(Group *group, bool in_window, Number *profit) {
  if (in_window && !allows_window(group)) return false;
  if (!group_finish_blocks(group)) return false;
  if (in_window && group->history.phase != PHASE_STREAMING)
    return window_profit(&group->window, &group->history, profit, &group->task);
  if (group->history.timing != TIMING_NONE)
    return history_profit(&group->history, profit, &group->task);
  const PriceGroup *prices = (PriceGroup *)group;
  return amount_to_number(running_sum_total(&prices->sum), prices->is_real, profit, &group->task);
}

static void give_profit(sqlite3_context *context, Group *group, bool in_window) {
  Number profit = number_integer(0);
  if (group && (group->task.fault || (group->rows > 0 && !find_profit(group, in_window, &profit))))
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
  if (group) group_close(group);
}

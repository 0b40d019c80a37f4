/* max_profit(price) gives each price, as it arrives, to the running sum.
 *
 * The same call can also be a window, or be given a store's blocks. A group then takes over. */
#include "../../trading/running_sum.h"
#include "../order/guard.h"
#include "aggregates.h"
#include "faults.h"
#include "group.h"

/* SQLite zeroes one of these for each group of rows. */
typedef struct PriceSum {
  RunningSum sum;
  Guard guard;
  int64_t rows;     /* that came before the group, skipped ones too */
  QuoteQueue early; /* the first prices, in case the call is a window */
  Group *group;
  Task task;
} PriceSum;

static bool hand_over(PriceSum *state, sqlite3_context *context, RowHolds holds) {
  Task *task = &state->task;
  if (state->group) return true;
  task->connection = sqlite3_context_db_handle(context);
  Group *group = state->group = task_allocate_zeros(task, 1, sizeof *group);
  if (!group || !group_open(group, holds, 1, NULL, FOR_PROFIT, task)) return false;
  group->rows = state->rows;
  return !state->sum.started || history_resume(&group->history, &state->sum, &state->early, task);
}

/* A row to skip, a bad one, a block, or any row once there is a group. */
static bool add_other_row(PriceSum *state, sqlite3_context *context, sqlite3_value **values) {
  Task *task = &state->task;
  if (value_is_block(values[0], task)) {
    if (state->sum.started) return task_fail(task, CAUSE_BLOCKS_AND_PRICES);
    if (!hand_over(state, context, HOLDS_BLOCK)) return false;
    if (state->group->is_window) return task_fail(task, CAUSE_BLOCK_WINDOW);
  }
  if (state->group) return group_add_row(state->group, values, task);
  state->rows++;
  return value_price(values[0], "price", &(Number){0}, task) != READ_FAILED;
}

static void keep_price(PriceSum *state, Number price) {
  if (!state->sum.started) state->early = queue_new(0, TIME_NUMBER);
  keep_early(&state->early, price, price, false, &state->task);
}

void sql_price_step(sqlite3_context *context, int count, sqlite3_value **values) {
  (void)count;
  PriceSum *state = state_for(context, sizeof *state);
  if (!state) return;
  Task *task = &state->task;
  Number price;
  bool is_price = value_number(values[0], &price, task) == READ_NUMBER &&
                  guard_watch(&state->guard, context, values[0], price, task);
  if (is_price && !state->group) {
    if (state->guard.may_be_window) keep_price(state, price);
    running_sum_add(&state->sum, price);
    state->rows++;
  } else if (!task->fault) {
    add_other_row(state, context, values);
  }
  if (task->fault) error_report(context, task);
}

static bool find_sum(PriceSum *state, Number *profit) {
  if (state->group) return group_profit(state->group, profit, &state->task);
  return amount_to_number(running_sum_total(&state->sum), state->sum.is_real, profit, &state->task);
}

static void give_sum(sqlite3_context *context, PriceSum *state) {
  Number profit = number_integer(0);
  if (state && (state->task.fault || !find_sum(state, &profit) ||
                !guard_judge(&state->guard, &profit, &state->task)))
    error_report(context, &state->task);
  else
    result_number(context, profit);
}

void sql_price_final(sqlite3_context *context) {
  PriceSum *state = sqlite3_aggregate_context(context, 0);
  give_sum(context, state);
  if (!state) return;
  queue_clear(&state->early);
  if (state->group) group_close(state->group);
  host_free(state->group);
  guard_close(&state->guard);
}

static bool start_window(PriceSum *state, sqlite3_context *context) {
  return guard_start_window(&state->guard, &state->task) &&
         hand_over(state, context, HOLDS_PRICE) && group_start_window(state->group, &state->task);
}

/* Only a window makes these two calls: for its result so far, and when a row leaves its frame. */
void sql_price_value(sqlite3_context *context) {
  PriceSum *state = sqlite3_aggregate_context(context, 0);
  if (state) start_window(state, context);
  give_sum(context, state);
}

void sql_price_inverse(sqlite3_context *context, int count, sqlite3_value **values) {
  (void)count;
  PriceSum *state = sqlite3_aggregate_context(context, 0);
  if (state &&
      !(start_window(state, context) && group_drop_row(state->group, values, &state->task)))
    error_report(context, &state->task);
}

/* max_profit(price) gives each price, as it arrives, to the running sum.
 *
 * The same call can also be a window, or be given a store's blocks. Both are handed over. */
#include "../../trading/running_sum.h"
#include "../order/guard.h"
#include "aggregates.h"
#include "handover.h"

/* SQLite zeroes one of these for each group of rows. */
typedef struct PriceSum {
  RunningSum sum;
  Guard guard;
  Handover handover;
  Task task;
} PriceSum;

void sql_price_step(sqlite3_context *context, int count, sqlite3_value **values) {
  (void)count;
  PriceSum *state = state_for(context, sizeof *state);
  if (!state) return;
  Task *task = &state->task;
  Number price;
  bool is_price = value_number(values[0], &price, task) == READ_NUMBER &&
                  guard_watch(&state->guard, context, values[0], price, task);
  if (is_price && !state->handover.group) {
    running_sum_add(&state->sum, price);
    handover_keep(&state->handover, price, task);
  } else {
    handover_add_row(&state->handover, context, values, task);
  }
  if (task->fault) error_report(context, task);
}

static bool find_sum(PriceSum *state, Number *profit) {
  if (state->handover.group) return handover_profit(&state->handover, profit, &state->task);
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
  handover_close(&state->handover);
  guard_close(&state->guard);
}

/* Only a window makes these two calls: for its result so far, and when a row leaves its frame. */
void sql_price_value(sqlite3_context *context) {
  PriceSum *state = sqlite3_aggregate_context(context, 0);
  if (state) state->guard.is_window = true;
  if (state) handover_start_window(&state->handover, context, &state->task);
  give_sum(context, state);
}

void sql_price_inverse(sqlite3_context *context, int count, sqlite3_value **values) {
  (void)count;
  PriceSum *state = sqlite3_aggregate_context(context, 0);
  if (state && !handover_drop_row(&state->handover, context, values, &state->task))
    error_report(context, &state->task);
}

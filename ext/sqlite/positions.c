/* max_profit_positions */
#include "functions.h"

enum { POSITION_TIME, POSITION_PRICE, POSITION, POSITION_COLUMNS };

static bool positions_open(void *state, sqlite3_value **arguments, Task *task) {
  Plan plan;
  if (!table_read_plan(arguments[0], &plan, task)) return false;
  *(MoveWalk *)state = plan_moves(&plan);
  return true;
}

static bool positions_next(void *state, Task *task) {
  (void)task;
  return move_walk_next(state);
}

static void positions_column(void *state, int column, int64_t row_number, sqlite3_context *context,
                             Task *task) {
  (void)task;
  (void)row_number;
  const MoveWalk *walk = state;
  switch (column) {
  case POSITION_TIME: result_given_time(context, &walk->move.time); break;
  case POSITION_PRICE: result_number(context, walk->move.price); break;
  default: sqlite3_result_int64(context, walk->position);
  }
}

const TableKind *positions_table(void) {
  static const TableKind kind = {
      .name = "max_profit_positions",
      .schema = "CREATE TABLE x(time, price, position INTEGER, plan_data HIDDEN)",
      .column_count = POSITION_COLUMNS,
      .argument_count = 1,
      .state_size = sizeof(MoveWalk),
      .open = positions_open,
      .next = positions_next,
      .column = positions_column};
  return &kind;
}

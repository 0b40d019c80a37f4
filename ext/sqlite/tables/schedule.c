/* max_profit_schedule */
#include "tables.h"

enum {
  SCHEDULE_TIME,
  SCHEDULE_PRICE,
  SCHEDULE_ASK,
  SCHEDULE_CHARGED,
  SCHEDULE_DISCHARGED,
  SCHEDULE_LEVEL,
  SCHEDULE_CASH,
  SCHEDULE_PLAN, /* hidden from here on */
  SCHEDULE_TIEBREAK
};

static bool schedule_open(void *state, sqlite3_value **arguments, Task *task) {
  Plan plan;
  if (!table_read_plan(arguments[0], PLAN_OF_BATTERY, &plan, task)) return false;
  *(MoveWalk *)state = plan_moves(&plan);
  return true;
}

static bool schedule_next(void *state, Task *task) {
  (void)task;
  return move_walk_next(state);
}

static void schedule_column(void *state, int column, int64_t row_number, sqlite3_context *context,
                            Task *task) {
  (void)row_number;
  (void)task;
  const MoveWalk *walk = state;
  const Move *move = &walk->move;
  switch (column) {
  case SCHEDULE_TIME: result_given_time(context, &move->time); break;
  case SCHEDULE_PRICE: result_number(context, move->price); break;
  case SCHEDULE_ASK: result_number(context, move->ask); break;
  case SCHEDULE_CHARGED: sqlite3_result_double(context, move->flow.charged); break;
  case SCHEDULE_DISCHARGED: sqlite3_result_double(context, move->flow.discharged); break;
  case SCHEDULE_LEVEL: sqlite3_result_double(context, move->flow.level); break;
  case SCHEDULE_CASH: sqlite3_result_double(context, move->flow.cash); break;
  default:
    if (walk->contents & PLAN_HAS_TIEBREAKS) sqlite3_result_int64(context, move->tiebreak);
  }
}

const TableKind *schedule_table(void) {
  static const TableKind kind = {
      .name = "max_profit_schedule",
      .schema = "CREATE TABLE x(time, price, ask, charged REAL, discharged REAL, level REAL, "
                "cash REAL, plan_data HIDDEN, tiebreak INTEGER HIDDEN)",
      .column_count = SCHEDULE_PLAN,
      .argument_count = 1,
      .state_size = sizeof(MoveWalk),
      .open = schedule_open,
      .next = schedule_next,
      .column = schedule_column};
  return &kind;
}

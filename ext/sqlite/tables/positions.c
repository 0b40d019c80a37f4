/* max_profit_positions */
#include "../../results/regret.h"
#include "tables.h"

enum {
  POSITION_TIME,
  POSITION_PRICE,
  POSITION,
  POSITION_PLAN, /* hidden from here on */
  POSITION_TIEBREAK,
  POSITION_REGRET
};

typedef struct PositionRows {
  Plan plan;
  MoveWalk walk;
  Regrets regrets;
} PositionRows;

static bool positions_open(void *state, sqlite3_value **arguments, Task *task) {
  PositionRows *rows = state;
  if (!table_read_plan(arguments[0], PLAN_OF_TRADES, &rows->plan, task)) return false;
  rows->walk = plan_moves(&rows->plan);
  return true;
}

static bool positions_next(void *state, Task *task) {
  (void)task;
  return move_walk_next(&((PositionRows *)state)->walk);
}

static void positions_column(void *state, int column, int64_t row_number, sqlite3_context *context,
                             Task *task) {
  (void)row_number;
  PositionRows *rows = state;
  const MoveWalk *walk = &rows->walk;
  Number regret;
  switch (column) {
  case POSITION_TIME: result_given_time(context, &walk->move.time); break;
  case POSITION_PRICE: result_number(context, walk->move.price); break;
  case POSITION: sqlite3_result_int64(context, walk->position); break;
  case POSITION_TIEBREAK:
    if (walk->contents & PLAN_HAS_TIEBREAKS) sqlite3_result_int64(context, walk->move.tiebreak);
    break;
  default:
    if (regret_at(&rows->regrets, &rows->plan, walk, &regret, task)) result_number(context, regret);
  }
}

static void positions_close(void *state) { regrets_close(&((PositionRows *)state)->regrets); }

/* BLOB keeps a copy of the regret from turning 2.0 into 2. */
const TableKind *positions_table(void) {
  static const TableKind kind = {
      .name = "max_profit_positions",
      .schema = "CREATE TABLE x(time, price, position INTEGER, plan_data HIDDEN, "
                "tiebreak INTEGER HIDDEN, regret BLOB HIDDEN)",
      .column_count = POSITION_PLAN,
      .argument_count = 1,
      .state_size = sizeof(PositionRows),
      .open = positions_open,
      .next = positions_next,
      .column = positions_column,
      .close = positions_close};
  return &kind;
}

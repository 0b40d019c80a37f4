/* max_profit_positions and max_profit_schedule, which both give a row for each move of a plan. */
#include "../../results/ledger.h"
#include "../../results/regret.h"
#include "tables.h"

/* The columns of the two tables. They are hidden from the plan on. */
enum { HELD_TIME, HELD_PRICE, HELD_UNITS, HELD_PLAN, HELD_TIEBREAK, HELD_REGRET, HELD_EQUITY };
enum { FLOW_TIME, FLOW_PRICE, FLOW_ASK, FLOW_IN, FLOW_OUT, FLOW_LEVEL, FLOW_CASH, FLOW_PLAN };
enum { FLOW_TIEBREAK = FLOW_PLAN + 1, FLOW_IMPORTED, FLOW_EXPORTED, FLOW_CURTAILED, FLOW_MINUTES };

typedef struct MoveRows {
  Plan plan;
  MoveWalk walk;
  Regrets regrets;
  Ledger ledger; /* kept from the first row whose equity is asked for */
  bool has_ledger;
} MoveRows;

static bool open_moves(MoveRows *rows, sqlite3_value *plan, PlanKind kind, Task *task) {
  if (!table_read_plan(plan, kind, &rows->plan, task)) return false;
  rows->walk = plan_moves(&rows->plan);
  return true;
}

static bool positions_open(void *state, sqlite3_value **arguments, Task *task) {
  return open_moves(state, arguments[0], PLAN_OF_TRADES, task);
}

static bool schedule_open(void *state, sqlite3_value **arguments, Task *task) {
  return open_moves(state, arguments[0], PLAN_OF_BATTERY, task);
}

static bool moves_next(void *state, Task *task) {
  (void)task;
  MoveRows *rows = state;
  if (!move_walk_next(&rows->walk)) return false;
  if (rows->has_ledger) ledger_book(&rows->ledger, &rows->walk.move);
  return true;
}

static bool start_ledger(MoveRows *rows, Task *task) {
  rows->has_ledger = true;
  rows->ledger = ledger_open(&rows->plan);
  MoveWalk walk = plan_moves(&rows->plan);
  while (walk.row < rows->walk.row && task_work(task, 1) && move_walk_next(&walk))
    ledger_book(&rows->ledger, &walk.move);
  return !task->fault;
}

static void give_equity(sqlite3_context *context, MoveRows *rows, Task *task) {
  if (!rows->has_ledger && !start_ledger(rows, task)) return;
  Number equity;
  if (amount_to_number(ledger_equity(&rows->ledger, &rows->walk), rows->plan.is_real, &equity,
                       task))
    result_number(context, equity);
}

static void give_tiebreak(sqlite3_context *context, const MoveWalk *walk) {
  if (walk->contents & PLAN_HAS_TIEBREAKS) sqlite3_result_int64(context, walk->move.tiebreak);
}

static void positions_column(void *state, int column, sqlite3_context *context, Task *task) {
  MoveRows *rows = state;
  const MoveWalk *walk = &rows->walk;
  Number regret;
  switch (column) {
  case HELD_TIME: result_given_time(context, &walk->move.time); break;
  case HELD_PRICE: result_number(context, walk->move.price); break;
  case HELD_UNITS: sqlite3_result_int64(context, walk->position); break;
  case HELD_TIEBREAK: give_tiebreak(context, walk); break;
  case HELD_EQUITY: give_equity(context, rows, task); break;
  default:
    if (regret_at(&rows->regrets, &rows->plan, walk, &regret, task)) result_number(context, regret);
  }
}

static void schedule_column(void *state, int column, sqlite3_context *context, Task *task) {
  (void)task;
  const MoveWalk *walk = &((MoveRows *)state)->walk;
  const Move *move = &walk->move;
  switch (column) {
  case FLOW_TIME: result_given_time(context, &move->time); break;
  case FLOW_PRICE: result_number(context, move->price); break;
  case FLOW_ASK: result_number(context, move->ask); break;
  case FLOW_IN: sqlite3_result_double(context, move->flow.charged); break;
  case FLOW_OUT: sqlite3_result_double(context, move->flow.discharged); break;
  case FLOW_LEVEL: sqlite3_result_double(context, move->flow.level); break;
  case FLOW_CASH: sqlite3_result_double(context, move->flow.cash); break;
  case FLOW_IMPORTED: sqlite3_result_double(context, move->flow.imported); break;
  case FLOW_EXPORTED: sqlite3_result_double(context, move->flow.exported); break;
  case FLOW_CURTAILED: sqlite3_result_double(context, move->flow.curtailed); break;
  case FLOW_MINUTES: sqlite3_result_double(context, move->flow.minutes); break;
  default: give_tiebreak(context, walk);
  }
}

static void positions_close(void *state) { regrets_close(&((MoveRows *)state)->regrets); }

/* BLOB keeps a copy of the regret or the equity from turning 2.0 into 2. */
const TableKind *positions_table(void) {
  static const TableKind kind = {
      .name = "max_profit_positions",
      .schema = "CREATE TABLE x(time, price, position INTEGER, plan_data HIDDEN, "
                "tiebreak INTEGER HIDDEN, regret BLOB HIDDEN, equity BLOB HIDDEN)",
      .column_count = HELD_PLAN,
      .argument_count = 1,
      .state_size = sizeof(MoveRows),
      .open = positions_open,
      .next = moves_next,
      .column = positions_column,
      .close = positions_close};
  return &kind;
}

const TableKind *schedule_table(void) {
  static const TableKind kind = {
      .name = "max_profit_schedule",
      .schema = "CREATE TABLE x(time, price, ask, charged REAL, discharged REAL, level REAL, "
                "cash REAL, plan_data HIDDEN, tiebreak INTEGER HIDDEN, imported REAL HIDDEN, "
                "exported REAL HIDDEN, curtailed REAL HIDDEN, minutes REAL HIDDEN)",
      .column_count = FLOW_PLAN,
      .argument_count = 1,
      .state_size = sizeof(MoveRows),
      .open = schedule_open,
      .next = moves_next,
      .column = schedule_column};
  return &kind;
}

/* The tables that walk the moves of a plan: max_profit_trades, max_profit_positions and
 * max_profit_schedule. */
#include "../../results/plan.h"
#include "tables.h"

/* The columns of each table. They are hidden from the plan on. */
enum { TRADE, TRADE_SIDE, ENTRY_TIME, ENTRY_PRICE, EXIT_TIME, EXIT_PRICE, TRADE_NET, TRADE_PLAN };
enum { HELD_TIME, HELD_PRICE, HELD_UNITS, HELD_PLAN, HELD_TIEBREAK, HELD_REGRET, HELD_EQUITY };
enum { FLOW_TIME, FLOW_PRICE, FLOW_ASK, FLOW_IN, FLOW_OUT, FLOW_LEVEL, FLOW_CASH, FLOW_PLAN };
enum { FLOW_TIEBREAK = FLOW_PLAN + 1, FLOW_IMPORTED, FLOW_EXPORTED, FLOW_CURTAILED, FLOW_MINUTES };

typedef struct MoveRows {
  Plan plan;
  MoveWalk walk;
  TradeWalk trades;
  Regrets *regrets;
  Ledger ledger; /* kept from the first row whose equity is asked for */
  bool has_ledger;
} MoveRows;

static bool open_moves(MoveRows *rows, sqlite3_value *plan, PlanKind kind, Task *task) {
  if (!table_read_plan(plan, kind, &rows->plan, task)) return false;
  rows->walk = plan_moves(&rows->plan);
  rows->trades = plan_trades(&rows->plan);
  return true;
}

static bool trading_open(void *state, sqlite3_value **arguments, Task *task) {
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

static bool trades_next(void *state, Task *task) {
  (void)task;
  return trade_walk_next(&((MoveRows *)state)->trades);
}

static void give_money(sqlite3_context *context, const Plan *plan, Amount amount, Task *task) {
  Number money;
  if (amount_to_number(amount, plan->is_real, &money, task)) result_number(context, money);
}

static void give_equity(sqlite3_context *context, MoveRows *rows, Task *task) {
  if (!rows->has_ledger) {
    rows->has_ledger = true;
    rows->ledger = ledger_open(&rows->plan);
    for (MoveWalk walk = plan_moves(&rows->plan); walk.row < rows->walk.row;) {
      if (!task_work(task, 1) || !move_walk_next(&walk)) return;
      ledger_book(&rows->ledger, &walk.move);
    }
  }
  give_money(context, &rows->plan, ledger_equity(&rows->ledger, &rows->walk), task);
}

static void give_tiebreak(sqlite3_context *context, const MoveWalk *walk) {
  if (rules_has(&walk->plan->rules, RULE_TIEBREAK))
    sqlite3_result_int64(context, walk->move.tiebreak);
}

static void trades_column(void *state, int column, sqlite3_context *context, Task *task) {
  const TradeWalk *walk = &((MoveRows *)state)->trades;
  switch (column) {
  case TRADE: sqlite3_result_int64(context, walk->number); break;
  case TRADE_SIDE: sqlite3_result_text(context, side_name(walk->side), -1, SQLITE_STATIC); break;
  case ENTRY_TIME: result_given_time(context, &walk->entry.move.time); break;
  case ENTRY_PRICE: result_number(context, walk->entry_price); break;
  case EXIT_TIME: result_given_time(context, &walk->exit.move.time); break;
  case EXIT_PRICE: result_number(context, walk->exit_price); break;
  default: give_money(context, walk->entry.plan, walk->profit, task);
  }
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
    if (regret_at(&rows->regrets, walk, &regret, task)) result_number(context, regret);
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

static void positions_close(void *state) { regrets_close(((MoveRows *)state)->regrets); }

const TableKind *trades_table(void) {
  static const TableKind kind = {
      .name = "max_profit_trades",
      .schema = "CREATE TABLE x(trade INTEGER, side TEXT, entry_time, entry_price, "
                "exit_time, exit_price, profit, plan_data HIDDEN)",
      .column_count = TRADE_PLAN,
      .argument_count = 1,
      .state_size = sizeof(MoveRows),
      .open = trading_open,
      .next = trades_next,
      .column = trades_column};
  return &kind;
}

/* BLOB keeps a copy of the regret or the equity from turning 2.0 into 2. */
const TableKind *positions_table(void) {
  static const TableKind kind = {
      .name = "max_profit_positions",
      .schema = "CREATE TABLE x(time, price, position INTEGER, plan_data HIDDEN, "
                "tiebreak INTEGER HIDDEN, regret BLOB HIDDEN, equity BLOB HIDDEN)",
      .column_count = HELD_PLAN,
      .argument_count = 1,
      .state_size = sizeof(MoveRows),
      .open = trading_open,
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

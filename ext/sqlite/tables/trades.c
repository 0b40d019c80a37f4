/* max_profit_trades */
#include "tables.h"

enum {
  TRADE,
  TRADE_SIDE,
  ENTRY_TIME,
  ENTRY_PRICE,
  EXIT_TIME,
  EXIT_PRICE,
  TRADE_PROFIT,
  TRADE_COLUMNS
};

typedef struct TradeRows {
  Plan plan;
  TradeWalk walk;
  Number profit;
} TradeRows;

static bool trades_open(void *state, sqlite3_value **arguments, Task *task) {
  TradeRows *rows = state;
  if (!table_read_plan(arguments[0], PLAN_OF_TRADES, &rows->plan, task)) return false;
  rows->walk = plan_trades(&rows->plan);
  return true;
}

static bool trades_next(void *state, Task *task) {
  TradeRows *rows = state;
  return trade_walk_next(&rows->walk) &&
         amount_to_number(rows->walk.profit, rows->plan.is_real, &rows->profit, task);
}

static void trades_column(void *state, int column, sqlite3_context *context, Task *task) {
  (void)task;
  const TradeRows *rows = state;
  const TradeWalk *walk = &rows->walk;
  switch (column) {
  case TRADE: sqlite3_result_int64(context, walk->number); break;
  case TRADE_SIDE: sqlite3_result_text(context, side_name(walk->side), -1, SQLITE_STATIC); break;
  case ENTRY_TIME: result_given_time(context, &walk->entry.move.time); break;
  case ENTRY_PRICE: result_number(context, walk->entry_price); break;
  case EXIT_TIME: result_given_time(context, &walk->exit.move.time); break;
  case EXIT_PRICE: result_number(context, walk->exit_price); break;
  default: result_number(context, rows->profit);
  }
}

const TableKind *trades_table(void) {
  static const TableKind kind = {
      .name = "max_profit_trades",
      .schema = "CREATE TABLE x(trade INTEGER, side TEXT, entry_time, entry_price, "
                "exit_time, exit_price, profit, plan_data HIDDEN)",
      .column_count = TRADE_COLUMNS,
      .argument_count = 1,
      .state_size = sizeof(TradeRows),
      .open = trades_open,
      .next = trades_next,
      .column = trades_column};
  return &kind;
}

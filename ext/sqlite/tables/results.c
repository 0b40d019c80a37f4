/* What reads a plan or a summary. max_profit_trades, max_profit_positions and max_profit_schedule
 * walk a plan's moves, and max_profit_curve adds up the swings of its prices, best first. */
#include "../../base/sort.h"
#include "../../chart/chart.h"
#include "../../results/faults.h"
#include "../../results/plan.h"
#include "../../results/summary.h"
#include "../../trading/swings.h"
#include "tables.h"

/* The columns of each table. They are hidden from the plan on. */
enum { TRADE, TRADE_SIDE, ENTRY_TIME, ENTRY_PRICE, EXIT_TIME, EXIT_PRICE, TRADE_NET, TRADE_PLAN };
enum { HELD_TIME, HELD_PRICE, HELD_UNITS, HELD_PLAN, HELD_TIEBREAK, HELD_REGRET, HELD_EQUITY };
enum { FLOW_TIME, FLOW_PRICE, FLOW_ASK, FLOW_IN, FLOW_OUT, FLOW_LEVEL, FLOW_CASH, FLOW_PLAN };
enum { FLOW_TIEBREAK = FLOW_PLAN + 1, FLOW_IMPORTED, FLOW_EXPORTED, FLOW_CURTAILED, FLOW_MINUTES };
enum { CURVE_TRADES, CURVE_PROFIT, CURVE_GAIN, CURVE_PLAN };

typedef struct PlanRows {
  Plan plan;
  MoveWalk walk;
  TradeWalk trades;
  Regrets *regrets;
  Ledger ledger;
  BestGains gains;    /* this and the rest are the curve's */
  uint64_t *order;    /* of the gains, from the largest */
  int count;          /* of the trades so far */
  Amount total, gain; /* with that many, and from the last of them */
} PlanRows;

void sql_value(sqlite3_context *context, int count, sqlite3_value **values) {
  (void)count;
  if (value_is_null(values[0])) return;
  Task task = task_for(context);
  Slice blob;
  Summary summary = {0};
  Number profit;
  if (value_blob(values[0], &SUMMARY_FORMAT, &blob, &task) && summary_read(blob, &summary, &task) &&
      summary_profit(&summary, &profit, &task))
    result_number(context, profit);
  else
    error_report(context, &task);
  host_free(summary.entries);
}

static bool value_plan(sqlite3_value *value, Plan *plan, Task *task) {
  Slice blob = {0};
  return value_blob(value, &PLAN_FORMAT, &blob, task) && plan_read(blob, plan, task);
}

void sql_svg(sqlite3_context *context, int count, sqlite3_value **values) {
  if (value_is_null(values[0])) return;
  Task task = task_for(context);
  Plan plan;
  Slice title = slice_of("");
  Buffer out = {0};
  if (value_plan(values[0], &plan, &task) &&
      (count < 2 || value_is_null(values[1]) || value_bytes(values[1], &title, &task)))
    chart_write(&plan, title, &out, &task);
  result_buffer(context, &out, SQLITE_TEXT, &task);
}

/* A NULL plan stays zeroed, and a plan without rows is of either kind. */
static bool open_plan(PlanRows *rows, sqlite3_value *argument, PlanKind kind, Task *task) {
  Plan *plan = &rows->plan;
  if (!argument) return task_fail(task, CAUSE_NO_PLAN);
  if (!value_is_null(argument) && !value_plan(argument, plan, task)) return false;
  rows->walk = plan_moves(plan);
  rows->trades = plan_trades(plan);
  rows->ledger = ledger_open(plan);
  return plan->count == 0 || plan_kind(plan) == kind ||
         task_fail(task, kind == PLAN_OF_BATTERY ? CAUSE_PLAN_OF_TRADES : CAUSE_PLAN_OF_BATTERY);
}

static bool trading_open(void *state, sqlite3_value **arguments, Task *task) {
  return open_plan(state, arguments[0], PLAN_OF_TRADES, task);
}

static bool schedule_open(void *state, sqlite3_value **arguments, Task *task) {
  return open_plan(state, arguments[0], PLAN_OF_BATTERY, task);
}

static bool moves_next(void *state, Task *task) {
  (void)task;
  PlanRows *rows = state;
  if (!move_walk_next(&rows->walk)) return false;
  ledger_book(&rows->ledger, &rows->walk.move);
  return true;
}

static bool trades_next(void *state, Task *task) {
  (void)task;
  return trade_walk_next(&((PlanRows *)state)->trades);
}

static void give_money(sqlite3_context *context, const Plan *plan, Amount amount, Task *task) {
  Number money;
  if (amount_to_number(amount, plan->is_real, &money, task)) result_number(context, money);
}

static void result_given_time(sqlite3_context *context, const GivenTime *time) {
  if (time->text.data)
    result_text(context, time->text);
  else
    result_number(context, time->number);
}

static void give_tiebreak(sqlite3_context *context, const MoveWalk *walk) {
  if (rules_has(&walk->plan->rules, RULE_TIEBREAK))
    sqlite3_result_int64(context, walk->move.tiebreak);
}

static void trades_column(void *state, int column, sqlite3_context *context, Task *task) {
  const TradeWalk *walk = &((PlanRows *)state)->trades;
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
  PlanRows *rows = state;
  const MoveWalk *walk = &rows->walk;
  Number regret;
  switch (column) {
  case HELD_TIME: result_given_time(context, &walk->move.time); break;
  case HELD_PRICE: result_number(context, walk->move.price); break;
  case HELD_UNITS: sqlite3_result_int64(context, walk->position); break;
  case HELD_TIEBREAK: give_tiebreak(context, walk); break;
  case HELD_EQUITY:
    give_money(context, &rows->plan, ledger_equity(&rows->ledger, walk), task);
    break;
  default:
    if (regret_at(&rows->regrets, walk, &regret, task)) result_number(context, regret);
  }
}

static void schedule_column(void *state, int column, sqlite3_context *context, Task *task) {
  (void)task;
  const MoveWalk *walk = &((PlanRows *)state)->walk;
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

static int compare_gains(const void *items, uint64_t a, uint64_t b) {
  const Amount *gains = items;
  return amount_less(gains[a], gains[b]) - amount_less(gains[b], gains[a]);
}

static bool curve_open(void *state, sqlite3_value **arguments, Task *task) {
  PlanRows *rows = state;
  if (!trading_open(rows, arguments, task) || rows->plan.count == 0) return !task->fault;
  Rules rules = rows->plan.rules;
  Rule rule = rule_beyond_swings(&rules);
  if (rule != RULE_COUNT) return FAIL(task, CAUSE_NO_CURVE, detail_words(rule_name(rule)));
  rows->total = amount_neutral(rules_has(&rules, RULE_CAPITAL));
  rules_set(&rules, RULE_MAX_TRADES, number_integer(rows->plan.trades));
  Swings swings;
  swings_open(&swings, &rules);
  while (move_walk_next(&rows->walk) && swings_add(&swings, rows->walk.move.price, task)) continue;
  if (!task->fault && swings_gains(&swings, &rows->gains, task))
    rows->order = sort_indexes(rows->gains.count, compare_gains, rows->gains.items, task);
  swings_close(&swings);
  return !task->fault;
}

static bool curve_next(void *state, Task *task) {
  (void)task;
  PlanRows *rows = state;
  if (rows->count == rows->gains.count) return false;
  bool compounds = rules_has(&rows->plan.rules, RULE_CAPITAL);
  Amount before = rows->total;
  rows->gain = rows->gains.items[rows->order[rows->count++]];
  rows->total = amount_chain(compounds, before, rows->gain);
  if (compounds)
    rows->gain = amount_multiply(amount_subtract(rows->total, before), rows->ledger.capital);
  return true;
}

static void curve_column(void *state, int column, sqlite3_context *context, Task *task) {
  const PlanRows *rows = state;
  Number profit;
  if (column == CURVE_TRADES)
    sqlite3_result_int64(context, rows->count);
  else if (column == CURVE_GAIN)
    give_money(context, &rows->plan, rows->gain, task);
  else if (column == CURVE_PROFIT &&
           rules_profit(&rows->plan.rules, rows->total, rows->plan.is_real, &profit, task))
    result_number(context, profit);
}

static void plan_rows_close(void *state) {
  PlanRows *rows = state;
  regrets_close(rows->regrets);
  host_free(rows->gains.items);
  host_free(rows->order);
}

#define PLAN_TABLE .argument_count = 1, .state_size = sizeof(PlanRows), .close = plan_rows_close

/* BLOB keeps a copy of the regret or the equity from turning 2.0 into 2. */
const TableKind *plan_tables(void) {
  static const TableKind kinds[PLAN_TABLES] = {
      {"max_profit_trades",
       "CREATE TABLE x(trade INTEGER, side TEXT, entry_time, entry_price, exit_time, exit_price, "
       "profit, plan_data HIDDEN)",
       TRADE_PLAN, PLAN_TABLE, .open = trading_open, .next = trades_next, .column = trades_column},
      {"max_profit_positions",
       "CREATE TABLE x(time, price, position INTEGER, plan_data HIDDEN, tiebreak INTEGER HIDDEN, "
       "regret BLOB HIDDEN, equity BLOB HIDDEN)",
       HELD_PLAN, PLAN_TABLE, .open = trading_open, .next = moves_next, .column = positions_column},
      {"max_profit_schedule",
       "CREATE TABLE x(time, price, ask, charged REAL, discharged REAL, level REAL, cash REAL, "
       "plan_data HIDDEN, tiebreak INTEGER HIDDEN, imported REAL HIDDEN, exported REAL HIDDEN, "
       "curtailed REAL HIDDEN, minutes REAL HIDDEN)",
       FLOW_PLAN, PLAN_TABLE, .open = schedule_open, .next = moves_next, .column = schedule_column},
      {"max_profit_curve", "CREATE TABLE x(trades INTEGER, profit, gain, plan_data HIDDEN)",
       CURVE_PLAN, PLAN_TABLE, .open = curve_open, .next = curve_next, .column = curve_column}};
  return kinds;
}

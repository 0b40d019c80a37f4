/* max_profit_curve: the swings of a plan's prices, added up best first. */
#include "../../base/sort.h"
#include "../../results/faults.h"
#include "../../trading/swings.h"
#include "tables.h"

enum { CURVE_TRADES, CURVE_PROFIT, CURVE_GAIN, CURVE_COLUMNS };

typedef struct Curve {
  Plan plan;
  BestGains gains;
  uint64_t *order; /* of the gains, from the largest */
  int trades;      /* so far */
  Amount total;
  Number profit; /* with that many trades */
  Number gain;   /* from the last of them */
} Curve;

static bool find_gains(const Plan *plan, BestGains *gains, Task *task) {
  Rules rules = plan->rules;
  rules_set(&rules, RULE_MAX_TRADES, number_integer(plan->trades));
  Swings swings;
  swings_open(&swings, &rules);
  bool ok = true;
  for (MoveWalk walk = plan_moves(plan); ok && move_walk_next(&walk);)
    ok = swings_add(&swings, walk.move.price, task);
  ok = ok && swings_gains(&swings, gains, task);
  swings_close(&swings);
  return ok;
}

static int compare_gains(const void *items, uint64_t a, uint64_t b) {
  const Amount *gains = items;
  return amount_less(gains[a], gains[b]) - amount_less(gains[b], gains[a]);
}

static bool curve_open(void *state, sqlite3_value **arguments, Task *task) {
  Curve *curve = state;
  Plan *plan = &curve->plan;
  if (!table_read_plan(arguments[0], PLAN_OF_TRADES, plan, task)) return false;
  if (plan->count == 0) return true;
  Rule rule = rule_beyond_swings(&plan->rules);
  if (rule != RULE_COUNT) return FAIL(task, CAUSE_NO_CURVE, detail_words(rule_name(rule)));
  curve->total = amount_neutral(rules_has(&plan->rules, RULE_CAPITAL));
  if (!find_gains(plan, &curve->gains, task)) return false;
  curve->order = sort_indexes(curve->gains.count, compare_gains, curve->gains.items, task);
  return curve->order != NULL;
}

static bool curve_next(void *state, Task *task) {
  Curve *curve = state;
  if (curve->trades == curve->gains.count) return false;
  const Plan *plan = &curve->plan;
  bool compounds = rules_has(&plan->rules, RULE_CAPITAL);
  Amount gain = curve->gains.items[curve->order[curve->trades++]];
  Amount before = curve->total;
  curve->total = amount_chain(compounds, before, gain);
  if (compounds)
    gain = amount_multiply(amount_subtract(curve->total, before),
                           amount_of(plan->rules.values[RULE_CAPITAL]));
  return rules_profit(&plan->rules, curve->total, plan->is_real, &curve->profit, task) &&
         amount_to_number(gain, plan->is_real, &curve->gain, task);
}

static void curve_column(void *state, int column, sqlite3_context *context, Task *task) {
  (void)task;
  const Curve *curve = state;
  if (column == CURVE_TRADES)
    sqlite3_result_int64(context, curve->trades);
  else
    result_number(context, column == CURVE_PROFIT ? curve->profit : curve->gain);
}

static void curve_close(void *state) {
  best_gains_close(&((Curve *)state)->gains);
  host_free(((Curve *)state)->order);
}

const TableKind *curve_table(void) {
  static const TableKind kind = {
      .name = "max_profit_curve",
      .schema = "CREATE TABLE x(trades INTEGER, profit, gain, plan_data HIDDEN)",
      .column_count = CURVE_COLUMNS,
      .argument_count = 1,
      .state_size = sizeof(Curve),
      .open = curve_open,
      .next = curve_next,
      .column = curve_column,
      .close = curve_close};
  return &kind;
}

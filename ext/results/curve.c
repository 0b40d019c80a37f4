#include "curve.h"

#include "../base/sort.h"
#include "../trading/swings.h"
#include "faults.h"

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

bool curve_open(Curve *curve, const Plan *plan, Task *task) {
  if (plan->count == 0) return true;
  Rule rule = rule_beyond_swings(&plan->rules);
  if (rule != RULE_COUNT) return FAIL(task, CAUSE_NO_CURVE, detail_words(rule_name(rule)));
  curve->plan = plan;
  curve->total = amount_neutral(rules_has(&plan->rules, RULE_CAPITAL));
  if (!find_gains(plan, &curve->gains, task)) return false;
  curve->order = sort_indexes(curve->gains.count, compare_gains, curve->gains.items, task);
  return curve->order != NULL;
}

void curve_close(Curve *curve) {
  best_gains_close(&curve->gains);
  host_free(curve->order);
}

bool curve_next(Curve *curve, Task *task) {
  if (curve->trades == curve->gains.count) return false;
  const Plan *plan = curve->plan;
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

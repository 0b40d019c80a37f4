#include "battery.h"

#include "faults.h"

#define MOST_TIED_PASSES 32

/* Finds a wear that no unit could earn back, so that only what `final` forces is delivered. */
static bool prohibitive_wear(const Plant *plant, double *wear, Task *task) {
  double size = DBL_MIN;
  for (int64_t row = 0; row < queue_end(plant->quotes); row++) {
    Interval interval = interval_at(plant, row);
    if (interval.export_size > size) size = interval.export_size;
    if (interval.import_size > size) size = interval.import_size;
    if (!task_work(task, 1)) return false;
  }
  *wear = 8 * size / plant->efficiency;
  return true;
}

static void swap_dispatches(Dispatch *a, Dispatch *b) {
  Dispatch was_a = *a;
  *a = *b;
  *b = was_a;
}

/* The objective under which the two dispatches are equally good. */
static Objective objective_between(const Dispatch *within, const Dispatch *beyond) {
  double more = beyond->delivered - within->delivered;
  double wear = beyond->cash > within->cash ? (beyond->cash - within->cash) / more : 0;
  double doubt = BATTERY_ROUNDING * fabs(within->cash) + BATTERY_ROUNDING * fabs(beyond->cash) +
                 BATTERY_ROUNDING * wear * beyond->delivered;
  return (Objective){{wear, doubt / more}, (beyond->charged - within->charged) / more};
}

/* The best cash is concave in the energy delivered, and the two dispatches are points on that
 * curve. Their objective finds the point that is furthest above the line between them. Where the
 * curve is that line and any final level will do, it may still find one that charges less. */
static bool close_in(Battery *battery, double limit, Dispatch *trial, Task *task) {
  Dispatch *within = &battery->within;
  Dispatch *beyond = &battery->beyond;
  for (int ties = 0; ties < MOST_TIED_PASSES;) {
    Objective objective = objective_between(within, beyond);
    if (!dispatch_find(&battery->plant, objective, trial, task)) return false;
    double more = trial->delivered - within->delivered;
    double gain = trial->cash - within->cash - objective.surcharge.wear * more;
    double doubt = objective.surcharge.doubt * (beyond->delivered - within->delivered);
    if (!(gain > doubt)) {
      double spared = within->charged + objective.credit * more - trial->charged;
      if (!(gain >= -doubt && spared > BATTERY_TOLERANCE * (within->charged + beyond->charged)))
        break;
      ties++;
    }
    swap_dispatches(trial->delivered <= limit ? within : beyond, trial);
  }
  return true;
}

/* How much more than the limit it delivers, or 0 if that is only rounding. */
static double excess_of(const Dispatch *dispatch, double limit) {
  double excess = dispatch->delivered - limit;
  return fabs(excess) <= dispatch->rounding && fabs(excess) <= limit * BATTERY_TOLERANCE ? 0
                                                                                         : excess;
}

static bool limit_cycles(Battery *battery, const Rules *rules, Task *task) {
  const Plant *plant = &battery->plant;
  Dispatch *within = &battery->within;
  Dispatch *beyond = &battery->beyond;
  double limit = rules_real(rules, RULE_MAX_CYCLES) * plant->capacity;
  double least = plant->initial - plant->final;
  if (least - limit > plant->capacity * BATTERY_TOLERANCE)
    return FAIL(task, CAUSE_FINAL_PAST_CYCLES, detail_real(plant->final), detail_real(least),
                rules_detail(rules, RULE_MAX_CYCLES), detail_real(limit));
  if (excess_of(within, limit) <= 0) return true;

  Objective objective = {.credit = LEAST_MOVED};
  swap_dispatches(within, beyond);
  if (!prohibitive_wear(plant, &objective.surcharge.wear, task) ||
      !dispatch_find(plant, objective, within, task))
    return false;
  if (within->delivered > limit) limit = within->delivered;
  Dispatch trial = {0};
  bool ok = beyond->delivered <= limit || close_in(battery, limit, &trial, task);
  dispatch_close(&trial);
  if (excess_of(beyond, limit) <= 0)
    swap_dispatches(within, beyond);
  else if (excess_of(within, limit) < 0)
    battery->share = (limit - within->delivered) / (beyond->delivered - within->delivered);
  return ok;
}

static Plant plant_of(const Rules *rules, const QuoteQueue *quotes) {
  Rule final = rules_has(rules, RULE_FINAL) ? RULE_FINAL : RULE_INITIAL;
  bool is_limited = rules_has(rules, RULE_EXPORT_LIMIT);
  return (Plant){.capacity = rules_real(rules, RULE_CAPACITY),
                 .efficiency = rules_real(rules, RULE_EFFICIENCY),
                 .wear = rules_real(rules, RULE_FEE),
                 .initial = rules_real(rules, RULE_INITIAL),
                 .final = rules_real(rules, final),
                 .export_limit = is_limited ? rules_real(rules, RULE_EXPORT_LIMIT) : HUGE_VAL,
                 .costs = costs_of(rules),
                 .quotes = quotes};
}

bool battery_solve(Battery *battery, const Rules *rules, const QuoteQueue *quotes, Task *task) {
  Plant plant = plant_of(rules, quotes);
  Level level = {amount_real(plant.initial), plant.initial};
  *battery = (Battery){.plant = plant, .levels = {level, level}};
  if (queue_end(quotes) == 0) return true;
  bool ok = dispatch_find(&plant, (Objective){.credit = LEAST_MOVED}, &battery->within, task) &&
            (!rules_has(rules, RULE_MAX_CYCLES) || limit_cycles(battery, rules, task));
  battery->profit = share_between(battery->within.cash, battery->beyond.cash, battery->share) + 0.0;
  bool may_idle = plant.final == plant.initial || plant.final == ANY_LEVEL;
  if (may_idle && battery->profit < 0) battery->profit = 0;
  return ok && (real_is_finite(battery->profit) || task_fail(task, CAUSE_BATTERY_OVERFLOW));
}

void battery_close(Battery *battery) {
  dispatch_close(&battery->within);
  dispatch_close(&battery->beyond);
}

Flow battery_next(Battery *battery) {
  int64_t row = battery->row++;
  Flow flow = dispatch_flow(&battery->plant, &battery->within, row, &battery->levels[0]);
  if (battery->share == 0) return flow;
  Flow other = dispatch_flow(&battery->plant, &battery->beyond, row, &battery->levels[1]);
  return flow_between(flow, other, battery->share);
}

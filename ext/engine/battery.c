#include "battery.h"

#include "faults.h"

#define LEAST_SPACING 99 /* in percent of a row's length */
#define CLOCK_CHANGE 60  /* minutes */

static bool check_gap(const QuoteQueue *quotes, int64_t row, Task *task) {
  Time start = queue_at(quotes, row - 1).stamp.time;
  Time next = queue_at(quotes, row).stamp.time;
  double minutes = queue_terms(quotes, row - 1)->minutes;
  double seconds = (double)(next.value.integer - start.value.integer) +
                   (double)(next.nanos - start.nanos) / NANOS_PER_SECOND;
  if (seconds * 100 >= minutes * 60 * LEAST_SPACING) return true;
  if (seconds > 0)
    return FAIL(task, CAUSE_ROWS_OVERLAP, detail_time(start), detail_time(next),
                detail_real(seconds / 60), detail_real(minutes));
  if (queue_terms(quotes, row)->minutes < minutes) minutes = queue_terms(quotes, row)->minutes;
  return minutes >= CLOCK_CHANGE || queue_repeats(quotes, row) ||
         FAIL(task, CAUSE_ROWS_INTERLEAVE, detail_time(start), detail_real(minutes));
}

bool battery_check_spacing(const QuoteQueue *quotes, Task *task) {
  if (quotes->kind == TIME_NUMBER) return true;
  for (int64_t row = 1; row < queue_end(quotes); row++)
    if (!check_gap(quotes, row, task) || !task_work(task, 1)) return false;
  return true;
}

/* More wear than any unit could earn back, so that none is delivered which need not be. */
static bool prohibitive_wear(const Plant *plant, double *wear, Task *task) {
  double size = DBL_MIN;
  for (int64_t row = 0; row < queue_end(plant->quotes); row++) {
    Period period = period_at(&plant->cells, plant->quotes, row);
    if (period.export_size > size) size = period.export_size;
    if (period.import_size > size) size = period.import_size;
    if (!task_work(task, 1)) return false;
  }
  *wear = 8 * size / plant->cells.efficiency;
  return true;
}

static void swap_dispatches(Dispatch *a, Dispatch *b) {
  Dispatch was_a = *a;
  *a = *b;
  *b = was_a;
}

/* The best cash is concave in the energy delivered, and the two dispatches are points on that
 * curve. The slope between them, as a surcharge, finds the point that is furthest above their line.
 */
static bool close_in(Battery *battery, double limit, Offers *offers, Dispatch *trial, Task *task) {
  Dispatch *within = &battery->within;
  Dispatch *beyond = &battery->beyond;
  for (;;) {
    double wear = (beyond->cash - within->cash) / (beyond->delivered - within->delivered);
    if (!(wear > 0)) return true;
    if (!dispatch_find(&battery->plant, wear, offers, trial, task)) return false;
    double gain = (trial->cash - within->cash) - wear * (trial->delivered - within->delivered);
    double size = fabs(trial->cash) + fabs(within->cash) + wear * trial->delivered;
    if (!(gain > size * BATTERY_ROUNDING)) return true;
    swap_dispatches(trial->delivered <= limit ? within : beyond, trial);
  }
}

static bool limit_cycles(Battery *battery, const Rules *rules, Offers *offers, Task *task) {
  const Plant *plant = &battery->plant;
  Dispatch *within = &battery->within;
  Dispatch *beyond = &battery->beyond;
  double limit = rules_real(rules, RULE_MAX_CYCLES) * plant->cells.capacity;
  double least = plant->initial - plant->final;
  if (least - limit > plant->cells.capacity * BATTERY_TOLERANCE)
    return FAIL(task, CAUSE_FINAL_PAST_CYCLES, detail_real(plant->final), detail_real(least),
                rules_detail(rules, RULE_MAX_CYCLES), detail_real(limit));
  if (within->delivered <= limit * (1 + BATTERY_ROUNDING)) return true;

  double wear = 0;
  swap_dispatches(within, beyond);
  if (!prohibitive_wear(plant, &wear, task) || !dispatch_find(plant, wear, offers, within, task))
    return false;
  if (within->delivered > limit) limit = within->delivered;
  if (beyond->delivered <= limit) return true;
  Dispatch trial = {0};
  bool ok = close_in(battery, limit, offers, &trial, task);
  host_free(trial.changes);
  if (beyond->delivered <= limit * (1 + BATTERY_ROUNDING))
    swap_dispatches(within, beyond);
  else if (within->delivered < limit * (1 - BATTERY_ROUNDING))
    battery->share = (limit - within->delivered) / (beyond->delivered - within->delivered);
  return ok;
}

static Plant plant_of(const Rules *rules, const QuoteQueue *quotes) {
  return (Plant){{rules_real(rules, RULE_CAPACITY), rules_real(rules, RULE_EFFICIENCY),
                  rules_real(rules, RULE_FEE), costs_of(rules)},
                 rules_real(rules, RULE_INITIAL),
                 rules_real(rules, rules_has(rules, RULE_FINAL) ? RULE_FINAL : RULE_INITIAL),
                 quotes};
}

bool battery_solve(Battery *battery, const Rules *rules, const QuoteQueue *quotes, Task *task) {
  Plant plant = plant_of(rules, quotes);
  Gauge gauge = {amount_real(plant.initial), plant.initial};
  *battery = (Battery){.plant = plant, .gauges = {gauge, gauge}};
  if (queue_end(quotes) == 0) return true;
  Offers offers = {0};
  bool ok = dispatch_find(&plant, 0, &offers, &battery->within, task) &&
            (!rules_has(rules, RULE_MAX_CYCLES) || limit_cycles(battery, rules, &offers, task));
  offers_close(&offers);
  double cash = battery->within.cash;
  battery->profit = cash + battery->share * (battery->beyond.cash - cash) + 0.0;
  bool may_idle = plant.final == plant.initial || plant.final == ANY_LEVEL;
  if (may_idle && battery->profit < 0) battery->profit = 0;
  return ok && (real_is_finite(battery->profit) || task_fail(task, CAUSE_BATTERY_OVERFLOW));
}

void battery_close(Battery *battery) {
  host_free(battery->within.changes);
  host_free(battery->beyond.changes);
}

Flow battery_next(Battery *battery) {
  int64_t row = battery->row++;
  Flow flow = dispatch_flow(&battery->plant, &battery->within, row, &battery->gauges[0]);
  if (battery->share == 0) return flow;
  return flow_between(flow,
                      dispatch_flow(&battery->plant, &battery->beyond, row, &battery->gauges[1]),
                      battery->share);
}

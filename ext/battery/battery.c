#include "battery.h"

bool battery_solve(Battery *battery, const Rules *rules, const QuoteQueue *quotes, Task *task) {
  double initial = rules_real(rules, RULE_INITIAL);
  *battery = (Battery){.sum = amount_real(initial), .level = initial};
  if (queue_end(quotes) == 0) return true;
  Plant *plant = &battery->plant;
  Dispatch *dispatch = &battery->dispatch;
  bool ok =
      plant_survey(plant, rules, quotes, task) && dispatch_solve(plant, rules, dispatch, task);
  bool may_idle = plant->final == initial || plant->final == ANY_LEVEL;
  battery->profit = may_idle && dispatch->cash < 0 ? 0 : dispatch->cash + 0.0;
  return ok;
}

void battery_close(Battery *battery) { host_free(battery->dispatch.changes); }

static double snap_level(const Plant *plant, const Dispatch *dispatch, double level) {
  double rounding = real_between(dispatch->rounding, 0, dispatch->moved * BATTERY_TOLERANCE);
  if (fabs(level - plant->final) <= rounding) return plant->final;
  if (level <= rounding) return 0;
  return level >= plant->capacity - rounding ? plant->capacity : level;
}

static void read_meter(const Terms *terms, Flow *flow) {
  double hours = terms->minutes / 60;
  double meter = terms->load * hours + flow->charged - flow->discharged;
  double past_limit = -(terms->load + terms->export_limit) * hours - flow->charged;
  flow->imported = meter > 0 ? meter : 0;
  flow->exported = meter < 0 ? real_between(-meter, 0, terms->export_limit * hours) : 0;
  flow->curtailed = past_limit > 0 ? past_limit : 0;
  flow->minutes = terms->minutes;
}

Flow battery_next(Battery *battery) {
  const Plant *plant = &battery->plant;
  const Dispatch *dispatch = &battery->dispatch;
  int64_t row = battery->row++;
  Flow flow = plant_flow(plant, row, dispatch->changes[row], dispatch->rounding);
  battery->sum = amount_add(battery->sum, amount_real(dispatch->changes[row]));
  if (flow.charged > 0 || flow.discharged > 0)
    battery->level = snap_level(plant, dispatch, battery->sum.high);
  flow.level = battery->level;
  read_meter(queue_terms(plant->quotes, row), &flow);
  return flow;
}

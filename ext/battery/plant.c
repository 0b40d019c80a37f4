#include "plant.h"

#include "faults.h"

/* One row, in energy rather than power. The site's own load is the first to be served, and its
 * surplus the first to be stored, starting with what would be curtailed. */
typedef struct Interval {
  double export_price; /* these two include fee_rate */
  double import_price;
  double export_size; /* the absolute prices without fee_rate, which bound their rounding */
  double import_size;
  double most_discharged;
  double most_served;  /* to the site's load */
  double most_rescued; /* from being curtailed */
  double most_stored;  /* of the site's surplus */
  double most_charged;
} Interval;

static ALWAYS_INLINE Interval interval_at(const Plant *plant, int64_t row) {
  Quote quote = queue_at(plant->quotes, row);
  const Terms *terms = queue_terms(plant->quotes, row);
  double hours = terms->minutes / 60;
  double headroom = terms->load + terms->export_limit;
  return (Interval){cash_of_sale(&plant->costs, quote.price).high,
                    -cash_of_purchase(&plant->costs, quote.ask).high,
                    fabs(number_to_real(quote.price)),
                    fabs(number_to_real(quote.ask)),
                    real_between(headroom, 0, terms->power) * hours,
                    real_between(terms->load, 0, terms->power) * hours,
                    real_between(-headroom, 0, terms->charge_power) * hours,
                    real_between(-terms->load, 0, terms->charge_power) * hours,
                    terms->charge_power * hours};
}

int plant_sides(const Plant *plant, int64_t row, const Objective *objective, RowSide *sides) {
  Interval in = interval_at(plant, row);
  /* No row can change the level by more than the capacity, however great its power. */
  Range allowed = plant->allowed ? plant->allowed[row] : (Range){-plant->capacity, plant->capacity};
  double efficiency = plant->efficiency;
  double wear = plant->wear + objective->surcharge;
  double ends[] = {-in.most_served, 0, in.most_rescued * efficiency, in.most_stored * efficiency,
                   in.most_charged * efficiency};
  double prices[] = {in.export_price, in.import_price, 0, in.export_price, in.import_price};
  double sizes[] = {in.export_size, in.import_size, 0, in.export_size, in.import_size};
  double from = real_between(-in.most_discharged, allowed.least, allowed.most);
  int count = 0;
  for (int i = 0; i < COUNT_OF(ends); i++) {
    double to = ends[i] < allowed.most ? ends[i] : allowed.most;
    if (to <= from) continue;
    double doubt = BATTERY_ROUNDING * sizes[i];
    if (from < 0) {
      doubt += BATTERY_ROUNDING * wear + objective->doubt;
      sides[count++] = (RowSide){{from, to}, prices[i] - wear, doubt, true};
    } else {
      sides[count++] = (RowSide){{from, to}, prices[i] / efficiency, doubt / efficiency, false};
    }
    from = to;
  }
  return count;
}

static bool check_reach(const Plant *plant, bool limits_exports, Task *task) {
  double nearest = real_between(plant->final, plant->reach.least, plant->reach.most);
  return plant->final == ANY_LEVEL ||
         fabs(plant->final - nearest) <= plant->capacity * BATTERY_TOLERANCE ||
         FAIL(task, CAUSE_FINAL_PAST_POWER, detail_real(plant->final),
              detail_real(plant->reach.least), detail_real(plant->reach.most),
              detail_words(limits_exports ? " under 'export_limit'" : ""));
}

bool plant_survey(Plant *plant, const Rules *rules, const QuoteQueue *quotes, Task *task) {
  Rule final = rules_has(rules, RULE_FINAL) ? RULE_FINAL : RULE_INITIAL;
  *plant = (Plant){.capacity = rules_real(rules, RULE_CAPACITY),
                   .efficiency = rules_real(rules, RULE_EFFICIENCY),
                   .wear = rules_real(rules, RULE_FEE),
                   .initial = rules_real(rules, RULE_INITIAL),
                   .final = rules_real(rules, final),
                   .costs = costs_of(rules),
                   .quotes = quotes,
                   .greatest_price = DBL_MIN,
                   .is_convex = true};
  Range change = {0, 0};
  bool limits_exports = false;
  uint64_t logarithms = 0, prices = 0; /* the top bits of a double are nearly its logarithm */
  for (int64_t row = 0; row < queue_end(quotes); row++) {
    RowSide sides[ROW_SIDES];
    int count = plant_sides(plant, row, &LEAST_MOVED, sides);
    for (int i = 0; i < count; i++) {
      double price = fabs(sides[i].slope);
      if (!real_is_finite(price)) return task_fail(task, CAUSE_BATTERY_OVERFLOW);
      if (i > 0 && side_compare(&sides[i], &sides[i - 1]) < 0) plant->is_convex = false;
      if (price > plant->greatest_price) plant->greatest_price = price;
      logarithms += number_real(price).bits >> 32;
      prices += price > 0;
    }
    change.least += count ? sides[0].ends[0] : 0;
    change.most += count ? sides[count - 1].ends[1] : 0;
    limits_exports |= queue_terms(quotes, row)->export_limit < HUGE_VAL;
    if (!task_work(task, 1)) return false;
  }
  plant->typical_price = prices ? number_from_bits(logarithms / prices << 32, true).real : 1;
  plant->reach = (Range){real_between(plant->initial + change.least, 0, plant->capacity),
                         real_between(plant->initial + change.most, 0, plant->capacity)};
  return check_reach(plant, limits_exports, task);
}

static double snap_drawn(const Interval *in, double drawn, double rounding) {
  double bends[] = {0,
                    -in->most_discharged,
                    in->most_charged,
                    -in->most_served,
                    in->most_stored,
                    in->most_rescued};
  double most = drawn < 0 ? in->most_discharged : in->most_charged;
  rounding = real_between(rounding, 0, most * BATTERY_TOLERANCE);
  for (int i = 0; i < COUNT_OF(bends); i++)
    if (fabs(drawn - bends[i]) <= rounding) return bends[i];
  return real_between(drawn, -in->most_discharged, in->most_charged);
}

Flow plant_flow(const Plant *plant, int64_t row, double change, double rounding) {
  Interval in = interval_at(plant, row);
  double gain = change < 0 ? 1 : plant->efficiency;
  double drawn = snap_drawn(&in, change / gain, rounding / gain);
  if (drawn >= 0) {
    double stored = real_between(in.most_stored, 0, drawn);
    double unsold = stored - real_between(in.most_rescued, 0, stored);
    return (Flow){.charged = drawn,
                  .cash = 0 - unsold * in.export_price - (drawn - stored) * in.import_price};
  }
  double served = real_between(in.most_served, 0, -drawn);
  return (Flow){.discharged = -drawn,
                .cash = served * (in.import_price - plant->wear) +
                        (-drawn - served) * (in.export_price - plant->wear)};
}

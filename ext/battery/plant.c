#include "plant.h"

#include "faults.h"

#define ROW_BENDS 6
#define NUDGE 1e-10

/* The energy that a row draws at each bend, and what each unit costs up to the next. A discharge
 * serves the site's load before it exports. A charge takes what would be curtailed, then the rest
 * of the surplus, and then imports. */
typedef struct Bends {
  double drawn[ROW_BENDS];
  double prices[ROW_BENDS - 1];
} Bends;

static ALWAYS_INLINE Bends bends_at(const Plant *plant, int64_t row) {
  Quote quote = queue_at(plant->quotes, row);
  const Terms *terms = queue_terms(plant->quotes, row);
  double hours = terms->minutes / 60;
  double headroom = terms->load + terms->export_limit;
  double sale = cash_of_sale(&plant->costs, quote.price).high;
  double purchase = -cash_of_purchase(&plant->costs, quote.ask).high;
  return (Bends){{-real_between(headroom, 0, terms->power) * hours,
                  -real_between(terms->load, 0, terms->power) * hours, 0,
                  real_between(-headroom, 0, terms->charge_power) * hours,
                  real_between(-terms->load, 0, terms->charge_power) * hours,
                  terms->charge_power * hours},
                 {sale - plant->wear, purchase - plant->wear, 0, sale, purchase}};
}

Polyline plant_cost(const Plant *plant, int64_t row, double surcharge, Corner room[ROW_CORNERS]) {
  Bends bends = bends_at(plant, row);
  /* No row can change the level by more than the capacity, however great its power. */
  Range range = {-plant->capacity, plant->capacity};
  const Hold *hold = plant->holds;
  while (hold && hold->row != row) hold = hold->next;
  if (hold) range = hold->range;
  double nudge = plant->nudge * plant->typical_price;
  Corner *last = room;
  *last = (Corner){real_between(bends.drawn[0], range.least, range.most), 0, HUGE_VAL};
  for (int i = 1; i < ROW_BENDS; i++) {
    double to = bends.drawn[i] > 0 ? bends.drawn[i] * plant->efficiency : bends.drawn[i];
    if (to > range.most) to = range.most;
    if (to <= last->level) continue;
    double price = bends.prices[i - 1];
    double lean = nudge + BATTERY_ROUNDING * (fabs(price) + (to > 0 ? 0 : plant->wear));
    last->slope = to > 0 ? (price + lean) / plant->efficiency : price - lean - surcharge;
    last[1] = (Corner){to, to > 0 ? last->cost + last->slope * (to - last->level) : 0, HUGE_VAL};
    last++;
  }
  /* Costs count outwards from rest, so that small ones are exact. */
  for (Corner *at = last; at > room; at--)
    if (at->level <= 0) at[-1].cost = at->cost - at[-1].slope * (at->level - at[-1].level);
  return (Polyline){room, (int)(last - room) + 1, 0};
}

static bool check_reach(const Plant *plant, Range change, const Rules *rules, Task *task) {
  double fall = real_between(-change.least, 0, plant->most_delivered);
  double least = real_between(plant->initial - fall, 0, plant->capacity);
  double most = real_between(plant->initial + change.most, 0, plant->capacity);
  double miss = fabs(plant->final - real_between(plant->final, least, most));
  return plant->final == ANY_LEVEL || miss <= plant->capacity * BATTERY_TOLERANCE ||
         FAIL(task, CAUSE_FINAL_OUT_OF_REACH, detail_real(plant->final), detail_real(least),
              detail_real(most),
              detail_words(fall < -change.least                  ? " under 'max_cycles'"
                           : rules_has(rules, RULE_EXPORT_LIMIT) ? " under 'export_limit'"
                                                                 : ""));
}

bool plant_survey(Plant *plant, const Rules *rules, const QuoteQueue *quotes, Task *task) {
  Rule final = rules_has(rules, RULE_FINAL) ? RULE_FINAL : RULE_INITIAL;
  double cycles = rules_has(rules, RULE_MAX_CYCLES) ? rules_real(rules, RULE_MAX_CYCLES) : HUGE_VAL;
  *plant = (Plant){.capacity = rules_real(rules, RULE_CAPACITY),
                   .efficiency = rules_real(rules, RULE_EFFICIENCY),
                   .wear = rules_real(rules, RULE_FEE),
                   .initial = rules_real(rules, RULE_INITIAL),
                   .final = rules_real(rules, final),
                   .costs = costs_of(rules),
                   .quotes = quotes,
                   .most_delivered = cycles * rules_real(rules, RULE_CAPACITY),
                   .prices = {DBL_MAX, DBL_MIN},
                   .is_convex = true};
  Range change = {0, 0};
  uint64_t logarithms = 0, prices = 0; /* the top bits of a double are nearly its logarithm */
  for (int64_t row = 0; row < queue_end(quotes); row++) {
    Corner corners[ROW_CORNERS];
    int count = plant_cost(plant, row, 0, corners).count - 1;
    for (int i = 0; i < count; i++) {
      double price = fabs(corners[i].slope);
      if (!real_is_finite(price)) return task_fail(task, CAUSE_BATTERY_OVERFLOW);
      if (i > 0 && corners[i].slope < corners[i - 1].slope) plant->is_convex = false;
      if (price > plant->prices.most) plant->prices.most = price;
      if (price <= BATTERY_TOLERANCE * plant->wear) continue;
      if (price < plant->prices.least) plant->prices.least = price;
      logarithms += number_real(price).bits >> 32;
      prices++;
    }
    change.least += corners[0].level;
    change.most += corners[count].level;
    if (!task_work(task, 1)) return false;
  }
  plant->typical_price = prices ? number_from_bits(logarithms / prices << 32, true).real : 1;
  plant->most_moved = change.most - change.least;
  if (!plant->is_convex || cycles < HUGE_VAL) plant->nudge = NUDGE;
  return check_reach(plant, change, rules, task);
}

Flow plant_flow(const Plant *plant, int64_t row, double change, double rounding) {
  if (change == 0) return (Flow){0};
  Bends bends = bends_at(plant, row);
  const double *at = bends.drawn;
  double gain = change < 0 ? 1 : plant->efficiency;
  double drawn = real_between(change / gain, at[0], at[ROW_BENDS - 1]);
  double most = change < 0 ? -at[0] : at[ROW_BENDS - 1];
  rounding = real_between(rounding / gain, 0, most * BATTERY_TOLERANCE);
  if (fabs(drawn) <= rounding) return (Flow){0};
  for (int i = 0; i < ROW_BENDS; i++)
    if (fabs(drawn - at[i]) <= rounding) drawn = at[i];
  Flow flow = {.charged = drawn > 0 ? drawn : 0, .discharged = drawn < 0 ? -drawn : 0};
  for (int i = 0; i < ROW_BENDS - 1; i++)
    flow.cash -= bends.prices[i] *
                 (real_between(drawn, at[i], at[i + 1]) - real_between(0, at[i], at[i + 1]));
  return flow;
}

#include "hull.h"

Interval interval_at(const Plant *plant, int64_t row) {
  Quote quote = queue_at(plant->quotes, row);
  const Terms *terms = queue_terms(plant->quotes, row);
  double hours = terms->minutes / 60;
  double headroom = terms->load + terms->export_limit;
  return (Interval){cash_of_sale(&plant->costs, quote.price).high,
                    -cash_of_purchase(&plant->costs, quote.ask).high,
                    fabs(number_to_real(quote.price)),
                    fabs(number_to_real(quote.ask)),
                    real_between(headroom, 0, terms->power) * hours,
                    terms->charge_power * hours,
                    terms->load * hours,
                    headroom < 0 ? -headroom * hours : 0};
}

static inline Slope slope_between(Slope a, double a_length, Slope b, double b_length) {
  double a_share = a_length / (a_length + b_length);
  double b_share = b_length / (a_length + b_length);
  return (Slope){a.cost * a_share + b.cost * b_share, a.doubt * a_share + b.doubt * b_share,
                 a.delivery * a_share + b.delivery * b_share};
}

/* Adds a corner on the right, and drops those that it leaves above the hull. */
static ALWAYS_INLINE void extend_hull(Hull *hull, double drawn, double change, Slope slope) {
  int side = hull->sides;
  if (!(change > hull->change[side])) return;
  bool switches = false;
  for (; side > 0 && slope_compare(&slope, &hull->slopes[side - 1]) < 0; side--) {
    slope = slope_between(hull->slopes[side - 1], hull->change[side] - hull->change[side - 1],
                          slope, change - hull->change[side]);
    switches = true;
  }
  hull->slopes[side] = slope;
  hull->switches[side] = switches;
  hull->sides = side + 1;
  hull->drawn[side + 1] = drawn;
  hull->change[side + 1] = change;
}

static inline Slope slope_of_delivery(double price, double size, Surcharge total) {
  return (Slope){price - total.wear, BATTERY_ROUNDING * size + total.doubt, -1};
}

static inline Slope slope_of_drawing(double price, double size, double efficiency) {
  return (Slope){price / efficiency, BATTERY_ROUNDING * size / efficiency, 0};
}

/* The site's own load is the first to be served, and its surplus the first to be stored, starting
 * with what would be curtailed. */
void hull_build(const Plant *plant, const Interval *interval, Surcharge surcharge, Hull *hull) {
  Surcharge wear = {plant->wear + surcharge.wear, surcharge.doubt};
  wear.doubt += BATTERY_ROUNDING * wear.wear;
  double efficiency = plant->efficiency;
  double served = real_between(interval->load, 0, interval->most_discharged);
  double stored = real_between(-interval->load, 0, interval->most_charged);
  double rescued = real_between(interval->curtailed, 0, stored);
  hull->sides = 0;
  hull->drawn[0] = hull->change[0] = -interval->most_discharged;
  extend_hull(hull, -served, -served,
              slope_of_delivery(interval->export_price, interval->export_size, wear));
  if (served > 0)
    extend_hull(hull, 0, 0, slope_of_delivery(interval->import_price, interval->import_size, wear));
  if (rescued > 0) extend_hull(hull, rescued, rescued * efficiency, (Slope){0});
  if (stored > 0)
    extend_hull(hull, stored, stored * efficiency,
                slope_of_drawing(interval->export_price, interval->export_size, efficiency));
  extend_hull(hull, interval->most_charged, interval->most_charged * efficiency,
              slope_of_drawing(interval->import_price, interval->import_size, efficiency));
}

/* At one power, for the whole row. */
static Flow steady_flow(const Plant *plant, const Interval *interval, double drawn) {
  if (drawn >= 0) {
    double stored = real_between(-interval->load, 0, drawn);
    double unsold = stored - real_between(interval->curtailed, 0, stored);
    return (Flow){.charged = drawn,
                  .cash =
                      -unsold * interval->export_price - (drawn - stored) * interval->import_price};
  }
  double served = real_between(interval->load, 0, -drawn);
  return (Flow){.discharged = -drawn,
                .cash = served * (interval->import_price - plant->wear) +
                        (-drawn - served) * (interval->export_price - plant->wear)};
}

Flow hull_flow(const Plant *plant, const Interval *interval, const Hull *hull, double change,
               double rounding) {
  if (hull->sides == 0) return (Flow){0};
  int side = 0;
  while (side + 1 < hull->sides && change >= hull->change[side + 1]) side++;
  double length = hull->change[side + 1] - hull->change[side];
  int near = change - hull->change[side] <= hull->change[side + 1] - change ? side : side + 1;
  int far = near == side ? side + 1 : side;
  double away = near == side ? change - hull->change[near] : hull->change[near] - change;
  if (away <= rounding && away <= length * BATTERY_TOLERANCE)
    return steady_flow(plant, interval, hull->drawn[near]);
  if (!hull->switches[side])
    return steady_flow(plant, interval, change < 0 ? change : change / plant->efficiency);
  return flow_between(steady_flow(plant, interval, hull->drawn[near]),
                      steady_flow(plant, interval, hull->drawn[far]), away / length);
}

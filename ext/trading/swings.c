#include "swings.h"

void swings_open(Swings *swings, const Rules *rules) {
  Costs costs = costs_of(rules);
  *swings = (Swings){.costs = costs,
                     .side = (Side)rules_integer(rules, RULE_SIDE),
                     .is_limited = rules_has(rules, RULE_MAX_TRADES),
                     .best.limit = rules_integer(rules, RULE_MAX_TRADES),
                     .best.floor = costs.compounds ? amount_real(1) : costs.fee,
                     .tally.growth = amount_real(1)};
}

void swings_close(Swings *swings) {
  host_free(swings->open[SIDE_LONG].items);
  host_free(swings->open[SIDE_SHORT].items);
  best_gains_close(&swings->best);
}

static ALWAYS_INLINE Swing swing_of(double low, double high) {
  return (Swing){amount_real(low), amount_real(high)};
}

/* The sale less the purchase, before the fee. */
static ALWAYS_INLINE Amount margin_of(Swing swing, double rate) {
  if (rate == 0 && swing.high.low == 0 && swing.low.low == 0)
    return two_sum(swing.high.high, -swing.low.high);
  return amount_subtract(amount_with_rate(swing.high, -rate), amount_with_rate(swing.low, rate));
}

static Amount growth_of(Swing swing, double rate) {
  return amount_divide(amount_with_rate(swing.high, -rate), amount_with_rate(swing.low, rate));
}

static ALWAYS_INLINE bool offer_swing(BestGains *best, Swing swing, Costs costs, Task *task) {
  Amount gain = costs.compounds ? growth_of(swing, costs.rate) : margin_of(swing, costs.rate);
  return best_gains_offer(best, gain, task);
}

static ALWAYS_INLINE bool open_swing(OpenSwings *open, Swing swing, Task *task) {
  Swing *items = task_reserve(task, open->items, &open->capacity, open->count + 1, sizeof *items);
  if (!items) return false;
  open->items = items;
  items[open->count++] = swing;
  return true;
}

/* This is the rainflow rule. A rise that starts as low as the last open swing closes that swing. A
 * rise that ends as high joins it, and closes the dip between them. */
static ALWAYS_INLINE bool pair_rise(Swings *swings, OpenSwings *open, Swing rise, Task *task) {
  for (; open->count > 0; open->count--) {
    Swing closed = open->items[open->count - 1];
    if (amount_less(closed.low, rise.low)) {
      if (amount_less(rise.high, closed.high)) break;
      Swing dip = {rise.low, closed.high};
      rise.low = closed.low;
      closed = dip;
    }
    if (!offer_swing(&swings->best, closed, swings->costs, task)) return false;
  }
  /* Nothing can come of a rise that lies within as many swings as there may be trades. */
  return open->count == swings->best.limit || open_swing(open, rise, task);
}

static ALWAYS_INLINE void tally_swing(Tally *tally, Swing swing, Costs costs) {
  Amount margin = margin_of(swing, costs.rate);
  if (!amount_less(costs.fee, margin)) return;
  tally->trades++;
  Amount sum = two_sum(tally->margins.high, margin.high);
  tally->margins = (Amount){sum.high, tally->margins.low + (sum.low + margin.low)};
  if (costs.compounds) tally->growth = amount_multiply(tally->growth, growth_of(swing, costs.rate));
}

/* Without a limit every gain counts, and their sum is the same however their ends pair up. So a dip
 * that pays may close a swing at once, and only one swing is ever open. */
static ALWAYS_INLINE void tally_rise(Tally *tally, Swing *open, Swing rise, Costs costs) {
  Amount dip = margin_of((Swing){rise.low, open->high}, costs.rate);
  if (amount_less(costs.fee, dip) || amount_less(rise.low, open->low)) {
    tally_swing(tally, *open, costs);
    *open = rise;
  } else {
    open->high = amount_max(open->high, rise.high);
  }
}

static bool add_rise(Swings *swings, OpenSwings *open, Swing rise, Task *task) {
  if (swings->is_limited) return pair_rise(swings, open, rise, task);
  if (open->count == 0) return open_swing(open, rise, task);
  tally_rise(&swings->tally, open->items, rise, swings->costs);
  return true;
}

/* These two add many rises, each as a low and then a high, which `sign` may mirror. */
static bool pair_rises(Swings *swings, OpenSwings *open, const double *ends, const double *stop,
                       double sign, Task *task) {
  for (; stop - ends >= 2; ends += 2)
    if (!pair_rise(swings, open, swing_of(sign * ends[0], sign * ends[1]), task)) return false;
  return true;
}

static void tally_rises(Swings *swings, Swing *open, const double *ends, const double *stop,
                        double sign) {
  Costs costs = swings->costs;
  Tally tally = swings->tally;
  Swing swing = *open;
  /* A fee alone is the commonest case. Spelling it out lets the compiler use plain doubles. */
  bool is_plain = costs.rate == 0 && !costs.compounds && swing.low.low == 0 && swing.high.low == 0;
  for (; is_plain && stop - ends >= 2; ends += 2) {
    swing = swing_of(swing.low.high, swing.high.high);
    tally_rise(&tally, &swing, swing_of(sign * ends[0], sign * ends[1]), (Costs){.fee = costs.fee});
  }
  for (; stop - ends >= 2; ends += 2)
    tally_rise(&tally, &swing, swing_of(sign * ends[0], sign * ends[1]), costs);
  tally.margins = two_sum(tally.margins.high, tally.margins.low);
  swings->tally = tally;
  *open = swing;
}

static bool has_side(const Swings *swings, Side side) {
  return swings->side == side || swings->side == SIDE_BOTH;
}

/* A fall ends in a rise of 0. */
static ALWAYS_INLINE Swing rise_between(Amount from, Amount to) {
  return (Swing){amount_less(to, from) ? to : from, to};
}

static ALWAYS_INLINE bool add_price(Swings *swings, Amount price, Task *task) {
  Amount previous = swings->started ? swings->previous : price;
  swings->started = true;
  swings->previous = price;
  Swing rise = rise_between(previous, price);
  Swing fall = rise_between(amount_negate(previous), amount_negate(price));
  return (!has_side(swings, SIDE_LONG) || add_rise(swings, &swings->open[SIDE_LONG], rise, task)) &&
         (!has_side(swings, SIDE_SHORT) ||
          add_rise(swings, &swings->open[SIDE_SHORT], fall, task)) &&
         task_work(task, 1);
}

static bool add_turns(Swings *swings, const double *turns, int count, Task *task) {
  if (!add_price(swings, amount_real(turns[0]), task)) return false;
  swings->previous = amount_real(turns[count - 1]);
  Side first_to_rise = turns[0] < turns[1] ? SIDE_LONG : SIDE_SHORT;
  for (Side side = SIDE_LONG; side <= SIDE_SHORT; side++) {
    if (!has_side(swings, side)) continue;
    OpenSwings *open = &swings->open[side];
    const double *ends = side == first_to_rise ? turns : turns + 1;
    double sign = side == SIDE_LONG ? 1 : -1;
    if (!swings->is_limited)
      tally_rises(swings, open->items, ends, turns + count, sign);
    else if (!pair_rises(swings, open, ends, turns + count, sign, task))
      return false;
  }
  return task_work(task, count);
}

static bool add_waiting(Swings *swings, Task *task) {
  if (swings->waiting_count == 0) return true;
  double turns[MOST_TURNS];
  int count = turns_of_reals(swings->waiting, swings->waiting_count, turns);
  swings->waiting_count = 0;
  return add_turns(swings, turns, count, task);
}

bool swings_add(Swings *swings, Number price, Task *task) {
  Amount exact = amount_of(price);
  if (exact.low != 0) /* an integer that no double can hold */
    return add_waiting(swings, task) && add_price(swings, exact, task);
  swings->waiting[swings->waiting_count++] = exact.high;
  return swings->waiting_count < LONGEST_RUN || add_waiting(swings, task);
}

/* No swing in the run can count unless it spans more than this. Under `capital` the floor is a
 * ratio, which may have been rounded up by DBL_EPSILON. */
static double noise_in(const Swings *swings, const ScaledRun *run) {
  Costs costs = swings->costs;
  double floor = swings->best.floor.high;
  double least = costs.rate > 0 || costs.compounds ? scaled_least(run) : 0;
  double spread = least > 0 ? 2 * costs.rate * least : 0;
  return spread + (costs.compounds ? (floor - 1 - DBL_EPSILON) * least : floor);
}

bool swings_add_run(Swings *swings, const ScaledRun *run, Task *task) {
  double turns[MOST_TURNS];
  int count = turns_of_scaled(run, noise_in(swings, run), turns);
  return add_waiting(swings, task) && add_turns(swings, turns, count, task);
}

bool swings_gains(Swings *swings, BestGains *gains, Task *task) {
  *gains = (BestGains){0};
  if (!add_waiting(swings, task) || !best_gains_copy(&swings->best, gains, task)) return false;
  for (const OpenSwings *open = swings->open; open <= &swings->open[SIDE_SHORT]; open++)
    for (int i = 0; i < open->count; i++)
      if (!offer_swing(gains, open->items[i], swings->costs, task) || !task_work(task, 1))
        return false;
  if (!best_gains_trim(gains, task)) return false;
  for (int i = 0; i < gains->count; i++)
    gains->items[i] = amount_subtract(gains->items[i], swings->costs.fee);
  return true;
}

static bool total_of_best(Swings *swings, Amount *total, Task *task) {
  BestGains gains;
  bool ok = swings_gains(swings, &gains, task);
  *total = amount_neutral(swings->costs.compounds);
  for (int i = 0; ok && i < gains.count; i++) {
    *total = amount_chain(swings->costs.compounds, *total, gains.items[i]);
    ok = task_work(task, 1);
  }
  best_gains_close(&gains);
  return ok;
}

bool swings_total(Swings *swings, Amount *total, Task *task) {
  if (swings->is_limited) return total_of_best(swings, total, task);
  if (!add_waiting(swings, task)) return false;
  Tally tally = swings->tally;
  for (const OpenSwings *open = swings->open; open <= &swings->open[SIDE_SHORT]; open++)
    if (open->count) tally_swing(&tally, open->items[0], swings->costs);
  Amount fees = amount_multiply(swings->costs.fee, amount_real((double)tally.trades));
  *total = swings->costs.compounds ? tally.growth : amount_subtract(tally.margins, fees);
  return true;
}

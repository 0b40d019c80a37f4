#include "swings.h"

void swings_open(Swings *swings, const Rules *rules) {
  Costs costs = costs_of(rules);
  *swings = (Swings){.costs = costs,
                     .side = (Side)rules_integer(rules, RULE_SIDE),
                     .is_limited = rules_has(rules, RULE_MAX_TRADES),
                     .best.limit = rules_integer(rules, RULE_MAX_TRADES),
                     .best.floor = costs.compounds ? amount_real(1) : costs.fee,
                     .tally.total = amount_neutral(costs.compounds)};
  Swing none = {amount_real(HUGE_VAL), AMOUNT_UNREACHABLE}; /* any rise closes it, for nothing */
  swings->latest[SIDE_LONG] = swings->latest[SIDE_SHORT] = none;
}

void swings_close(Swings *swings) {
  host_free(swings->open[SIDE_LONG].items);
  host_free(swings->open[SIDE_SHORT].items);
  host_free(swings->best.items);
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
  if (open->count == swings->best.limit) return true;
  Swing *items = task_reserve(task, open->items, &open->capacity, open->count + 1, sizeof rise);
  if (!items) return false;
  open->items = items;
  items[open->count++] = rise;
  return true;
}

static ALWAYS_INLINE void tally_swing(Tally *tally, Swing swing, Costs costs) {
  Amount margin = margin_of(swing, costs.rate);
  if (!amount_less(costs.fee, margin)) return;
  tally->trades++;
  tally->total = amount_chain(costs.compounds, tally->total,
                              costs.compounds ? growth_of(swing, costs.rate) : margin);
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

static ALWAYS_INLINE bool add_rise(Swings *swings, Side side, Swing rise, Task *task) {
  if (swings->is_limited) return pair_rise(swings, &swings->open[side], rise, task);
  tally_rise(&swings->tally, &swings->latest[side], rise, swings->costs);
  return true;
}

/* The power of two at or within a price, with its sign. */
static double binade_of(double price) {
  return number_from_bits(number_real(price).bits >> 52 << 52, true).real;
}

/* tally_rise() for many rises under a fee alone, without a branch. It is the running sum again: a
 * high adds what it is above the basis, which is the latest sale, or a cheaper purchase and its
 * fee.
 *
 * Plain doubles round none of that if all share one binade, and the fee is a multiple of their
 * step. So it is done for the multiple on each side of the fee, and the two sums differ by a step
 * for each trade. If the prices are too far apart for that, this is false and adds nothing. */
static bool tally_close_rises(Tally *tally, Swing *open, double fee, PriceRun *turns) {
  double least = open->low.high;
  double greatest = open->high.high;
  double binade = binade_of(least);
  double step = fabs(binade) * DBL_EPSILON;
  double below = least + fee - least;
  if (below > fee) below -= step;
  double fees[2] = {below, below + step};
  double bases[2], sums[2];
  for (int i = 0; i < 2; i++) {
    bases[i] = greatest > least + fees[i] ? greatest : least + fees[i];
    sums[i] = bases[i] - (least + fees[i]);
  }
  double scale = turns->scale;
  turns->scale = 0;
  for (int turn = 0, count = turns->count; turn < count; turn += 2) {
    if (scale > 0) run_unscale_pair(turns, turn, scale); /* while the sums wait for one another */
    const double *rise = turns->prices + turn;
    least = least < rise[0] ? least : rise[0];
    greatest = greatest > rise[1] ? greatest : rise[1];
    for (int i = 0; i < 2; i++) {
      double cost = bases[i] < rise[0] + fees[i] ? bases[i] : rise[0] + fees[i];
      bases[i] = cost > rise[1] ? cost : rise[1];
      sums[i] += bases[i] - cost;
    }
  }
  double trades = (sums[0] - sums[1]) / step;
  double margins = sums[0] + trades * fees[0];
  if (binade_of(least) != binade || binade_of(greatest + fees[1]) != binade ||
      !(margins < fabs(binade)) || open->low.low != 0 || open->high.low != 0)
    return false;
  /* A later high may extend the last trade, so a swing is taken off the tally and stays open. */
  bool has_sold = bases[0] == bases[1];
  double low = has_sold ? least : bases[0] - fees[0];
  *open = (Swing){{low, 0}, {has_sold ? bases[0] : low, 0}};
  tally->trades += (int64_t)trades - has_sold;
  tally->total = amount_add(tally->total, amount_real(margins - (open->high.high - low)));
  return true;
}

/* Rises are joined across each dip that is too small to count. That is judged in plain doubles, so
 * it errs low. Under `capital` the floor is a ratio, which may have been rounded up. */
static bool add_rises(Swings *swings, Side side, PriceRun *turns, Task *task) {
  Costs costs = swings->costs;
  if (!swings->is_limited && costs.rate == 0 && !costs.compounds && costs.fee.low == 0 &&
      tally_close_rises(&swings->tally, &swings->latest[side], costs.fee.high, turns))
    return true;
  run_unscale(turns);
  double floor = swings->best.floor.high;
  double noise = (costs.compounds ? 0 : floor) * (1 - 1e-12);
  double slope = (2 * costs.rate + (costs.compounds ? floor - 1 - DBL_EPSILON : 0)) * (1 - 1e-12);
  for (const double *rise = turns->prices, *stop = rise + turns->count; rise < stop;) {
    double low = rise[0];
    double high = rise[1];
    for (rise += 2; rise < stop && *rise >= low && high - *rise < noise + slope * *rise; rise += 2)
      high = high > rise[1] ? high : rise[1];
    if (!add_rise(swings, side, (Swing){{low, 0}, {high, 0}}, task)) return false;
  }
  return true;
}

static bool add_turns(Swings *swings, PriceRun *turns, Task *task) {
  if (swings->side != SIDE_SHORT && !add_rises(swings, SIDE_LONG, turns, task)) return false;
  if (swings->side == SIDE_LONG) return task_work(task, turns->count / 4);
  /* In the mirror image, each end is a rise of 0. */
  run_unscale(turns);
  turns->prices[turns->count + 1] = -turns->prices[turns->count - 1];
  for (int i = turns->count; i > 0; i--) turns->prices[i] = -turns->prices[i - 1];
  turns->prices[0] = turns->prices[1];
  turns->count += 2;
  return add_rises(swings, SIDE_SHORT, turns, task) && task_work(task, turns->count / 4);
}

static bool add_waiting(Swings *swings, Task *task) {
  if (swings->waiting.count == 0) return true;
  run_keep_turns(&swings->waiting, &swings->waiting);
  bool ok = add_turns(swings, &swings->waiting, task);
  swings->waiting.count = 0;
  return ok;
}

/* An integer that no double can hold goes by itself, as a rise of 0. */
static bool add_large_price(Swings *swings, Amount price, Task *task) {
  Amount mirrored = amount_negate(price);
  return add_waiting(swings, task) && task_work(task, 1) &&
         (swings->side == SIDE_SHORT || add_rise(swings, SIDE_LONG, (Swing){price, price}, task)) &&
         (swings->side == SIDE_LONG ||
          add_rise(swings, SIDE_SHORT, (Swing){mirrored, mirrored}, task));
}

bool swings_add(Swings *swings, Number price, Task *task) {
  Amount exact = amount_of(price);
  if (exact.low != 0) return add_large_price(swings, exact, task);
  swings->waiting.prices[swings->waiting.count++] = exact.high;
  return swings->waiting.count < LONGEST_RUN || add_waiting(swings, task);
}

bool swings_add_turns(Swings *swings, PriceRun *turns, Task *task) {
  return add_waiting(swings, task) && add_turns(swings, turns, task);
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
  host_free(gains.items);
  return ok;
}

bool swings_total(Swings *swings, Amount *total, Task *task) {
  if (swings->is_limited) return total_of_best(swings, total, task);
  if (!add_waiting(swings, task)) return false;
  Tally tally = swings->tally;
  tally_swing(&tally, swings->latest[SIDE_LONG], swings->costs);
  tally_swing(&tally, swings->latest[SIDE_SHORT], swings->costs);
  Amount fees = amount_multiply(swings->costs.fee, amount_real((double)tally.trades));
  *total = amount_subtract(tally.total, fees);
  return true;
}

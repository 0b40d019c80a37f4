/* The whole idea: with one unit and free trading, the best profit is the sum of the rises between
 * neighbouring prices. So keep the previous price and a running sum.
 *
 * Integers add exactly and reals with compensation. A zeroed RunningSum is empty. */
#ifndef MAX_PROFIT_RUNNING_SUM_H
#define MAX_PROFIT_RUNNING_SUM_H

#include "amount.h"

typedef struct RunningSum {
  Number previous;
  bool started;
  bool is_real;   /* whether any price was */
  double real;    /* the rises that involve a real */
  uint64_t whole; /* those between integers, modulo 2^64 */
  int64_t wraps;  /* how often `whole` passed 2^64 */
  /* What rounding took from `real`. The two stand apart, or gcc would use slower vector code. */
  double lost;
} RunningSum;

static inline void running_sum_add_rise(RunningSum *sum, Amount rise) {
  Amount total = two_sum(sum->real, rise.high);
  sum->real = total.high;
  sum->lost += total.low + rise.low;
}

/* Prices rise and fall at random, so a fall adds a rise of 0 in place of a branch. */
static ALWAYS_INLINE void running_sum_add(RunningSum *sum, Number price) {
  Number previous = sum->started ? sum->previous : price;
  if (!price.is_real && !previous.is_real) {
    uint64_t rise = (price.bits - previous.bits) * (price.integer > previous.integer);
    sum->whole += rise;
    sum->wraps += sum->whole < rise;
  } else if (price.is_real && previous.is_real) {
    double top = price.real > previous.real ? price.real : previous.real;
    running_sum_add_rise(sum, two_sum(top, -previous.real));
  } else if (number_compare(price, previous) > 0) {
    running_sum_add_rise(sum, amount_subtract(amount_of(price), amount_of(previous)));
  }
  sum->previous = price;
  sum->started = true;
  sum->is_real |= price.is_real;
}

static inline Amount running_sum_total(const RunningSum *sum) {
  Amount whole = two_sum((double)(sum->whole >> 32 << 32), (double)(uint32_t)sum->whole);
  Amount wraps = amount_real((double)sum->wraps * 2 * TWO_TO_THE_63);
  return amount_add(amount_add(whole, wraps), (Amount){sum->real, sum->lost});
}

#endif

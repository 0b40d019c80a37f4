/* An amount of money, held as the sum of two doubles: about 106 bits.
 *
 * One type thus serves both kinds of history. Sums of 64-bit integers are exact in it, and sums of
 * reals are rounded once, at the end, so a small profit survives beside a large price.
 *
 * Two amounts are special. Minus infinity marks what cannot be reached. Plus infinity marks an
 * overflow in either direction: it wins every comparison, so it cannot be lost on the way. */
#ifndef MAX_PROFIT_AMOUNT_H
#define MAX_PROFIT_AMOUNT_H

#include "../base/task.h"

#define INEXACT_BUILD                                                                              \
  "this build reorders or shortens arithmetic, and would give wrong numbers; build it without "    \
  "-ffast-math, -funsafe-math-optimizations and their parts, and on 32-bit x86, with -msse2 "      \
  "-mfpmath=sse"

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) ||     \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || FLT_EVAL_METHOD == 2
_Static_assert(0, INEXACT_BUILD);
#endif

/* The same, found by trial, since not every compiler owns up to those flags. */
bool arithmetic_is_exact(void);

typedef struct Amount {
  double high; /* the nearest double */
  double low;  /* the rest */
} Amount;

#define AMOUNT_UNREACHABLE ((Amount){-HUGE_VAL, 0})

static inline Amount amount_real(double value) { return (Amount){value, 0}; }
static inline Amount amount_negate(Amount a) { return (Amount){-a.high, -a.low}; }

/* a + b with nothing lost (Knuth's two-sum). */
static inline Amount two_sum(double a, double b) {
  double high = a + b;
  double b_part = high - a;
  return (Amount){high, (a - (high - b_part)) + (b - b_part)};
}

static inline Amount amount_of(Number n) {
  if (n.is_real) return amount_real(n.real);
  int64_t rest = n.integer % 2048; /* what remains fits a double's 53 bits */
  return two_sum((double)(n.integer - rest), (double)rest);
}

/* The result of an operation on a and b, from its leading part and a small correction. */
static ALWAYS_INLINE Amount amount_settle(double lead, double correction, Amount a, Amount b) {
  double high = lead + correction;
  if (real_is_finite(high)) return (Amount){high, correction - (high - lead)};
  return amount_real(a.high == -HUGE_VAL || b.high == -HUGE_VAL ? -HUGE_VAL : HUGE_VAL);
}

static ALWAYS_INLINE Amount amount_add(Amount a, Amount b) {
  Amount lead = two_sum(a.high, b.high);
  return amount_settle(lead.high, lead.low + (a.low + b.low), a, b);
}

static inline Amount amount_subtract(Amount a, Amount b) { return amount_add(a, amount_negate(b)); }

static inline bool amount_less(Amount a, Amount b) {
  return a.high < b.high || (a.high == b.high && a.low < b.low);
}

static inline Amount amount_max(Amount a, Amount b) { return amount_less(a, b) ? b : a; }

Amount amount_multiply(Amount a, Amount b);
Amount amount_divide(Amount a, Amount b);

/* The amount of doing nothing, and of doing one thing after another. Amounts that compound are
 * growth factors. */
static inline Amount amount_neutral(bool compounds) { return amount_real(compounds ? 1 : 0); }

static inline Amount amount_chain(bool compounds, Amount a, Amount b) {
  return compounds ? amount_multiply(a, b) : amount_add(a, b);
}

/* The nearest real, or the exact integer. Fails if it is out of range. */
bool amount_to_number(Amount a, bool is_real, Number *out, Task *task);

#endif

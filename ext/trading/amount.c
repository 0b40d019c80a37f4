#include "amount.h"

#include "faults.h"

bool arithmetic_is_exact(void) {
  static volatile const double inputs[] = {1e16, 1, 35, DBL_MAX};
  volatile double lost = two_sum(inputs[0], inputs[1]).low;
  volatile double quotient = inputs[2] / 100; /* 35 * 0.01 is another double */
  volatile double huge = inputs[3] * inputs[2];
  return lost == 1 && quotient == 0.35 && !real_is_finite(huge);
}

/* The leading 26 bits. Products of such halves are exact, with no need for libm's fma(). */
static double upper_half(double value) {
  return number_from_bits(number_real(value).bits >> 27 << 27, true).real;
}

Amount amount_multiply(Amount a, Amount b) {
  double a1 = upper_half(a.high);
  double a2 = a.high - a1;
  double b1 = upper_half(b.high);
  double b2 = b.high - b1;
  Amount cross = two_sum(a1 * b2, a2 * b1);
  Amount lead = two_sum(a1 * b1, cross.high);
  Amount total = two_sum(lead.high, lead.low + a2 * b2);
  double correction = total.low + cross.low + (a.high * b.low + a.low * b.high);
  return amount_settle(total.high, correction, a, b);
}

Amount amount_divide(Amount a, Amount b) {
  double inverse = 1 / b.high;
  double guess = a.high * inverse;
  Amount back = amount_multiply(b, amount_real(guess));
  return amount_settle(guess, ((a.high - back.high) - back.low + a.low) * inverse, b, b);
}

bool amount_to_number(Amount a, bool is_real, Number *out, Task *task) {
  if (is_real) {
    *out = number_real(a.high + 0.0); /* never -0.0 */
    return real_is_finite(a.high) || task_fail(task, CAUSE_REAL_OVERFLOW);
  }
  if (amount_less(amount_of(number_integer(INT64_MAX)), a) ||
      amount_less(a, amount_of(number_integer(INT64_MIN))))
    return task_fail(task, CAUSE_INTEGER_OVERFLOW);
  /* The greatest integers have 2^63 as their high part, which needs an unsigned type. */
  uint64_t high = a.high < 0 ? (uint64_t)(int64_t)a.high : (uint64_t)a.high;
  *out = number_from_bits(high + (uint64_t)(int64_t)a.low, false);
  return true;
}

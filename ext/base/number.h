/* A number as SQLite has it: a 64-bit integer or a finite double. */
#ifndef MAX_PROFIT_NUMBER_H
#define MAX_PROFIT_NUMBER_H

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define SIGN_BIT ((uint64_t)1 << 63)
#define TWO_TO_THE_53 (INT64_C(1) << 53)
#define TWO_TO_THE_63 9223372036854775808.0

/* For the few functions that every row passes through: a call would push the row to memory. */
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define ALWAYS_INLINE inline
#endif

/* All that a double holds exactly. */
static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                       1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

typedef struct Number {
  union {
    int64_t integer;
    double real;
    uint64_t bits;
  };
  bool is_real;
} Number;

static inline Number number_integer(int64_t value) { return (Number){.integer = value}; }
static inline Number number_real(double value) { return (Number){.real = value, .is_real = true}; }

static inline Number number_from_bits(uint64_t bits, bool is_real) {
  return (Number){.bits = bits, .is_real = is_real};
}

static inline bool real_is_finite(double value) { return fabs(value) <= DBL_MAX; }
static inline double number_to_real(Number n) { return n.is_real ? n.real : (double)n.integer; }

/* False if `n` has a fraction or does not fit. */
static inline bool number_to_integer(Number n, int64_t *out) {
  if (n.is_real && !(n.real >= -TWO_TO_THE_63 && n.real < TWO_TO_THE_63)) return false;
  *out = n.is_real ? (int64_t)n.real : n.integer;
  return !n.is_real || (double)*out == n.real;
}

static inline int bit_length(uint64_t value) {
  int bits = 0;
  for (; value; value >>= 1) bits++;
  return bits;
}

/* An unsigned number that rises with the real. */
static inline uint64_t real_rank(double value) {
  uint64_t bits = number_real(value + 0.0).bits; /* -0.0 becomes 0.0 */
  return bits & SIGN_BIT ? ~bits : bits | SIGN_BIT;
}

static inline int integer_compare(int64_t a, int64_t b) { return (a > b) - (a < b); }

/* -1, 0 or 1. Exact, also between a real and an integer that no double can hold. */
static ALWAYS_INLINE int number_compare(Number a, Number b) {
  if (!a.is_real && !b.is_real) return integer_compare(a.integer, b.integer);
  double x = number_to_real(a);
  double y = number_to_real(b);
  if (x != y || a.is_real == b.is_real) return (x > y) - (x < y);
  if (x >= TWO_TO_THE_63) return a.is_real ? 1 : -1;
  return a.is_real ? integer_compare((int64_t)x, b.integer)
                   : integer_compare(a.integer, (int64_t)y);
}

#endif

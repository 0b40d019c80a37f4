/* The times that a query asks for: spans in order, which each comparison narrows. */
#ifndef MAX_PROFIT_SPANS_H
#define MAX_PROFIT_SPANS_H

#include "key.h"

/* Both ends are included. */
typedef struct Span {
  Stamp low, high;
} Span;

/* Zeroed, it has no times. */
typedef struct Spans {
  Span *items;
  int count;
  int capacity;
} Spans;

/* Each is the set of the outcomes that it accepts: below, equal and above. */
typedef enum Comparison {
  COMPARE_NONE = 0,
  COMPARE_LT = 1,
  COMPARE_EQ = 2,
  COMPARE_GT = 4,
  COMPARE_LE = COMPARE_LT | COMPARE_EQ,
  COMPARE_GE = COMPARE_GT | COMPARE_EQ,
  COMPARE_NE = COMPARE_LT | COMPARE_GT
} Comparison;

/* Which sides it shuts out. */
static inline Comparison comparison_limits(Comparison comparison) {
  return comparison ? (Comparison)(~comparison & COMPARE_NE) : COMPARE_NONE;
}

/* The times that equal a bound. For a text that no date has, the ends are the wrong way round. */
Span span_of_bound(TimeBound bound);

bool spans_add(Spans *spans, Span span, Task *task);

/* Keeps the times that compare so with a bound. That is not for =. */
bool spans_compare(Spans *spans, Comparison comparison, TimeBound bound, Task *task);

/* Keeps those that are in `values`, which may be in any order. */
bool spans_keep(Spans *spans, const Spans *values, Task *task);

#endif

/* Which rows of a store a query asks for, and in what order. Its times are spans in order, which
 * each comparison narrows. */
#ifndef MAX_PROFIT_SELECTION_H
#define MAX_PROFIT_SELECTION_H

#include "../base/slice_set.h"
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

/* Keeps the times that compare so with a bound. */
bool spans_compare(Spans *spans, Comparison comparison, TimeBound bound, Task *task);

/* Keeps those that are in `values`, which may be in any order. */
bool spans_keep(Spans *spans, const Spans *values, Task *task);

typedef enum ScanOrder {
  SCAN_FORWARDS,
  SCAN_BACKWARDS,
  SCAN_TIMES_BACKWARDS /* with tiebreaks forwards */
} ScanOrder;

typedef struct Selection {
  bool names_symbols;
  SliceSet symbols;
  Buffer least_key, end_key; /* of the symbols, unless it names them; empty for no limit */
  Spans spans;
  ScanOrder order;
} Selection;

/* Selects everything, forwards. The selection may be a zeroed one. */
bool selection_reset(Selection *selection, Task *task);
void selection_free(Selection *selection);

/* Sets the lower or the upper limit of the symbols, in place of any earlier one. */
bool selection_limit_symbols(Selection *selection, Comparison comparison, TimeKind kind,
                             Slice symbol, Task *task);

#endif

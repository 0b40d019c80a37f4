/* The times that a query asks for, as spans in order. Each comparison narrows them. */
#ifndef MAX_PROFIT_SPANS_H
#define MAX_PROFIT_SPANS_H

#include "../time/zone.h"
#include "key.h"

#define NO_SPELLING (-1)

/* Both ends are included. A span of one time may take only the rows that spell it in one way. */
typedef struct Span {
  Stamp low, high;
  int spelling; /* 0 for all rows, or NO_SPELLING for none */
} Span;

static inline bool span_takes_spelling(const Span *span, int spelling) {
  return !span->spelling || span->spelling == spelling;
}

/* Zeroed, it has no times. */
typedef struct Spans {
  Span *items;
  int count;
  int capacity;
} Spans;

/* Each is a letter, so that a list of them can be a string. */
typedef enum Comparison {
  COMPARE_EQ = '=',
  COMPARE_NE = '!',
  COMPARE_LT = '<',
  COMPARE_LE = '[',
  COMPARE_GT = '>',
  COMPARE_GE = ']'
} Comparison;

static inline bool comparison_is_upper(Comparison comparison) {
  return comparison == COMPARE_LT || comparison == COMPARE_LE;
}

/* The times that equal a value. For a text that no date has, the ends are the wrong way round. */
Span span_of_time(Time time);
Span span_of_bound(TimeBound bound);

bool spans_set_all(Spans *spans, Task *task);
bool spans_add(Spans *spans, Span span, Task *task);

/* Keeps the times that compare so with a value. COMPARE_NE also keeps the rows that equal the value
 * and have its spelling. */
bool spans_compare(Spans *spans, Comparison comparison, Span value, Task *task);

/* The same by a zone's clock, for COMPARE_GE and COMPARE_LT. */
bool spans_compare_local(Spans *spans, Comparison comparison, Zone *zone, Time local, Task *task);

/* Keeps those that are in `values`, which may be in any order. */
bool spans_keep(Spans *spans, const Spans *values, Task *task);

#endif

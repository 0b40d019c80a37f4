/* The times that a query asks for, as spans in order. Each comparison narrows them. */
#ifndef MAX_PROFIT_SPANS_H
#define MAX_PROFIT_SPANS_H

#include "key.h"

/* Both ends are included. */
typedef struct Span {
  StoredTime low, high;
} Span;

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

/* The times that equal a value. For a text that no date has, the ends are the wrong way round. */
Span span_of_time(StoredTime when);
Span span_of_text(Slice text);

bool spans_set_all(Spans *spans, Task *task);
bool spans_add(Spans *spans, Span span, Task *task);

/* Keeps the stored times that compare so with a value. */
bool spans_compare(Spans *spans, Comparison comparison, Span value, Task *task);

/* Keeps those that are in `values`, which may be in any order. */
bool spans_keep(Spans *spans, const Spans *values, Task *task);

#endif

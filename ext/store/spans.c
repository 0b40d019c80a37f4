#include "spans.h"

#include "../base/sort.h"

Span span_of_bound(TimeBound bound) {
  Stamp last = {bound.time, INT64_MAX};
  return (Span){{bound.time, INT64_MIN}, bound.is_instant ? last : stamp_past_time(bound.time, -1)};
}

bool spans_add(Spans *spans, Span span, Task *task) {
  if (stamp_compare(&span.low, &span.high) > 0) return true;
  Span *items = task_reserve(task, spans->items, &spans->capacity, spans->count + 1, sizeof *items);
  if (!items) return false;
  spans->items = items;
  spans->items[spans->count++] = span;
  return true;
}

static int compare_spans(const void *items, uint64_t a, uint64_t b) {
  return stamp_compare(&((const Span *)items)[a].low, &((const Span *)items)[b].low);
}

bool spans_keep(Spans *spans, const Spans *values, Task *task) {
  uint64_t *order = sort_indexes(values->count, compare_spans, values->items, task);
  Spans kept = {0};
  bool ok = order != NULL;
  for (int i = 0, j = 0; ok && i < spans->count && j < values->count;) {
    Span both = spans->items[i];
    const Span *value = &values->items[order[j]];
    bool repeats = j > 0 && compare_spans(values->items, order[j - 1], order[j]) == 0;
    bool value_ends = repeats || stamp_compare(&value->high, &both.high) < 0;
    if (stamp_compare(&value->low, &both.low) > 0) both.low = value->low;
    if (value_ends) both.high = value->high;
    ok = repeats || spans_add(&kept, both, task);
    j += value_ends;
    i += !value_ends;
  }
  host_free(order);
  host_free(spans->items);
  *spans = kept;
  return ok;
}

bool spans_compare(Spans *spans, Comparison comparison, TimeBound bound, Task *task) {
  Span equal = span_of_bound(bound);
  Span sides[] = {{stamp_beyond_all(-1), stamp_past_time(equal.low.time, -1)},
                  {stamp_past_time(equal.high.time, 1), stamp_beyond_all(1)}};
  if (comparison == COMPARE_LE) sides[0].high = equal.high;
  if (comparison == COMPARE_GE) sides[1].low = equal.low;
  Spans kept = {comparison & COMPARE_LT ? sides : sides + 1, comparison == COMPARE_NE ? 2 : 1, 0};
  return spans_keep(spans, &kept, task);
}

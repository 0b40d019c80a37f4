#include "selection.h"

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
  if (comparison == COMPARE_NE) return spans_keep(spans, &(Spans){sides, 2, 2}, task);
  if (comparison == COMPARE_LE) sides[0].high = equal.high;
  if (comparison == COMPARE_GE) sides[1].low = equal.low;
  Span kept = comparison == COMPARE_EQ ? equal : sides[comparison & COMPARE_LT ? 0 : 1];
  return spans_keep(spans, &(Spans){&kept, 1, 1}, task);
}

bool selection_reset(Selection *selection, Task *task) {
  selection_free(selection);
  *selection = (Selection){.order = SCAN_FORWARDS};
  return spans_add(&selection->spans, (Span){stamp_beyond_all(-1), stamp_beyond_all(1)}, task);
}

void selection_free(Selection *selection) {
  slices_clear(&selection->symbols);
  host_free(selection->least_key.data);
  host_free(selection->end_key.data);
  host_free(selection->spans.items);
}

bool selection_limit_symbols(Selection *selection, Comparison comparison, TimeKind kind,
                             Slice symbol, Task *task) {
  Buffer *key = comparison & COMPARE_LT ? &selection->end_key : &selection->least_key;
  buffer_empty(key);
  prefix_put(key, kind, symbol);
  if (!buffer_check(key, task)) return false;
  if (comparison == COMPARE_GT || comparison == COMPARE_LE) prefix_pass(key);
  return true;
}

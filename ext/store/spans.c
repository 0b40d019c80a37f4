#include "spans.h"

#include "../base/sort.h"

Span span_of_time(Time time) { return (Span){.low = {time, INT64_MIN}, .high = {time, INT64_MAX}}; }

/* Without the end. */
static Span span_between(Time start, Time end) {
  return (Span){.low = {start, INT64_MIN}, .high = stamp_past_time(end, -1)};
}

Span span_of_bound(TimeBound bound) {
  return bound.is_instant ? span_of_time(bound.time) : span_between(bound.time, bound.time);
}

bool spans_add(Spans *spans, Span span, Task *task) {
  if (stamp_compare(&span.low, &span.high) > 0) return true;
  Span *items = task_reserve(task, spans->items, &spans->capacity, spans->count + 1, sizeof *items);
  if (!items) return false;
  spans->items = items;
  spans->items[spans->count++] = span;
  return true;
}

bool spans_set_all(Spans *spans, Task *task) {
  spans->count = 0;
  return spans_add(spans, (Span){stamp_beyond_all(-1), stamp_beyond_all(1), 0}, task);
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
    if (value->spelling) both.spelling = value->spelling;
    ok = repeats || spans_add(&kept, both, task);
    j += value_ends;
    i += !value_ends;
  }
  host_free(order);
  host_free(spans->items);
  *spans = kept;
  return ok;
}

/* The pieces are in order, and may be empty. */
static bool keep_pieces(Spans *spans, Span *pieces, int count, Task *task) {
  Spans values = {pieces, 0, count};
  for (int i = 0; i < count; i++)
    if (stamp_compare(&pieces[i].low, &pieces[i].high) <= 0) pieces[values.count++] = pieces[i];
  return spans_keep(spans, &values, task);
}

bool spans_compare(Spans *spans, Comparison comparison, Span value, Task *task) {
  Span below = {stamp_beyond_all(-1), stamp_past_time(value.low.time, -1), 0};
  Span above = {stamp_past_time(value.high.time, 1), stamp_beyond_all(1), 0};
  if (comparison == COMPARE_NE) return keep_pieces(spans, (Span[]){below, value, above}, 3, task);
  if (comparison == COMPARE_EQ) return keep_pieces(spans, &value, 1, task);
  if (comparison == COMPARE_LE) below.high = value.high;
  if (comparison == COMPARE_GE) above.low = value.low;
  return keep_pieces(spans, comparison_is_upper(comparison) ? &below : &above, 1, task);
}

/* Where the clock goes back over the time, it passes that time twice. */
bool spans_compare_local(Spans *spans, Comparison comparison, Zone *zone, Time local, Task *task) {
  Occurrences at = zone_occurrences(zone, local);
  Time edges[] = {stamp_beyond_all(-1).time, at.earlier, at.back, at.later,
                  stamp_beyond_all(1).time};
  const Time *edge = edges + (comparison == COMPARE_GE);
  Span pieces[] = {span_between(edge[0], edge[1]), span_between(edge[2], edge[3])};
  return keep_pieces(spans, pieces, COUNT_OF(pieces), task);
}

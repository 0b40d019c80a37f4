#include "spans.h"

#include "../base/sort.h"

static Span span_of_spellings(Time time, int shortest, int longest) {
  return (Span){{{time, INT64_MIN}, shortest}, {{time, INT64_MAX}, longest}};
}

Span span_of_time(StoredTime when) {
  return span_of_spellings(when.stamp.time, when.spelling, when.spelling);
}

static bool spells_below(int64_t seconds, int64_t nanos, Slice text) {
  TimeText storage;
  Time time = {number_integer(seconds), (int32_t)nanos, TIME_DATE};
  return slice_compare(date_spell(time, LONGEST_SPELLING, &storage), text) < 0;
}

/* Finds the first instant whose longest spelling is not below the text. Only its spellings can lie
 * on both sides. */
Span span_of_text(Slice text) {
  int64_t seconds = FIRST_SECOND;
  for (int64_t step = INT64_C(1) << 38; step; step /= 2)
    if (seconds + step - 1 <= LAST_SECOND &&
        spells_below(seconds + step - 1, NANOS_PER_SECOND - 1, text))
      seconds += step;
  if (seconds > LAST_SECOND) return span_of_spellings(stored_time_beyond_all(1).stamp.time, 0, -1);
  int64_t nanos = 0;
  for (int64_t step = 1 << 29; step; step /= 2)
    if (nanos + step <= NANOS_PER_SECOND && spells_below(seconds, nanos + step - 1, text))
      nanos += step;

  TimeText storage;
  Time time = {number_integer(seconds), (int32_t)nanos, TIME_DATE};
  Slice full = date_spell(time, LONGEST_SPELLING, &storage);
  size_t common = 0;
  while (common < text.size && common < full.size && text.data[common] == full.data[common])
    common++;
  return span_of_spellings(time, (int)common + (common < text.size), (int)common);
}

bool spans_add(Spans *spans, Span span, Task *task) {
  if (stored_time_compare(&span.low, &span.high) > 0) return true;
  Span *items = task_reserve(task, spans->items, &spans->capacity, spans->count + 1, sizeof *items);
  if (!items) return false;
  spans->items = items;
  spans->items[spans->count++] = span;
  return true;
}

bool spans_set_all(Spans *spans, Task *task) {
  spans->count = 0;
  return spans_add(spans, (Span){stored_time_beyond_all(-1), stored_time_beyond_all(1)}, task);
}

static int compare_spans(const void *items, uint64_t a, uint64_t b) {
  return stored_time_compare(&((const Span *)items)[a].low, &((const Span *)items)[b].low);
}

bool spans_keep(Spans *spans, const Spans *values, Task *task) {
  uint64_t *order = sort_indexes(0, values->count, compare_spans, values->items, task);
  Spans kept = {0};
  bool ok = order != NULL;
  for (int i = 0, j = 0; ok && i < spans->count && j < values->count;) {
    Span both = spans->items[i];
    const Span *value = &values->items[order[j]];
    bool repeats = j > 0 && compare_spans(values->items, order[j - 1], order[j]) == 0;
    bool value_ends = repeats || stored_time_compare(&value->high, &both.high) < 0;
    if (stored_time_compare(&value->low, &both.low) > 0) both.low = value->low;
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

bool spans_compare(Spans *spans, Comparison comparison, Span value, Task *task) {
  Span below = {stored_time_beyond_all(-1), value.high};
  Span above = {value.low, stored_time_beyond_all(1)};
  if (comparison != COMPARE_LE) below.high.spelling = value.low.spelling - 1;
  if (comparison != COMPARE_GE) above.low.spelling = value.high.spelling + 1;
  Span allowed[] = {below, above};
  if (comparison == COMPARE_EQ) allowed[0] = value;
  if (comparison == COMPARE_GT || comparison == COMPARE_GE) allowed[0] = above;
  return spans_keep(spans, &(Spans){allowed, comparison == COMPARE_NE ? 2 : 1, 2}, task);
}

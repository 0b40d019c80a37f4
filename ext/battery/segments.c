/* An interval heap. Node n is the items 2n and 2n + 1: the cheapest and the dearest of it and of
 * all below it, starting with the nodes 2n + 1 and 2n + 2. The last node may have one item for
 * both. */
#include "segments.h"

/* Whether `a` belongs nearer to that end than `b`. Of equal segments the later row's is the
 * cheaper, so that energy is held no longer than it must be. Those of one row keep their order, so
 * that a small move is never the difference of large ones. */
static ALWAYS_INLINE bool is_nearer(const Segment *a, const Segment *b, SegmentEnd end) {
  int order = slope_compare(&a->slope, &b->slope);
  if (order == 0) order = integer_compare(b->row, a->row);
  if (order == 0) order = a->ends[END_CHEAP] < b->ends[END_CHEAP] ? -1 : 1;
  return end == END_CHEAP ? order < 0 : order > 0;
}

static int64_t item_above(int64_t at, SegmentEnd end) { return (at / 2 - 1) / 2 * 2 + end; }

bool segments_add(Segments *segments, const Segment *segment, Task *task) {
  Segment *items =
      task_reserve(task, segments->items, &segments->capacity, segments->count + 1, sizeof *items);
  if (!items) return false;
  segments->items = items;
  int64_t at = segments->count++;
  SegmentEnd end = END_DEAR;
  int64_t cheap = at % 2 ? at - 1 : item_above(at, END_CHEAP);
  if (at > 0 && is_nearer(segment, &items[cheap], END_CHEAP)) {
    items[at] = items[cheap];
    at = cheap;
    end = END_CHEAP;
  }
  for (; at > 1 && is_nearer(segment, &items[item_above(at, end)], end); at = item_above(at, end))
    items[at] = items[item_above(at, end)];
  items[at] = *segment;
  return true;
}

void segments_remove(Segments *segments, SegmentEnd end) {
  Segment *items = segments->items;
  int64_t last = --segments->count - 1;
  int64_t at = end;
  if (at > last) return;
  Segment moving = items[last + 1];
  for (;;) {
    int64_t partner = at ^ 1;
    if (partner <= last && is_nearer(&items[partner], &moving, end)) {
      Segment nearer = items[partner];
      items[partner] = moving;
      moving = nearer;
    }
    int64_t first = at / 2 * 4 + 2; /* the first item of the nodes below */
    if (first > last) break;
    int64_t below = first == last ? last : first + end;
    int64_t other = first + 2 == last ? last : first + 2 + end;
    if (other <= last && is_nearer(&items[other], &items[below], end)) below = other;
    if (!is_nearer(&items[below], &moving, end)) break;
    items[at] = items[below];
    at = below;
  }
  items[at] = moving;
}

void segments_close(Segments *segments) { host_free(segments->items); }

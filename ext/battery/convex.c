#include "convex.h"

#define WORK_PER_SEGMENT 2

typedef enum SegmentEnd { END_CHEAP, END_DEAR } SegmentEnd;

/* What is undecided of a piece of a row's cost: taking raises its first end, and leaving lowers its
 * second. */
typedef struct Segment {
  double ends[2];
  double slope;
  double idle; /* the point of the whole piece that is nearest to no change */
  int64_t row;
} Segment;

/* An interval heap, which gives both the cheapest and the dearest. Node n is the items 2n and
 * 2n + 1: the cheapest and the dearest of it and of all below it, starting with the nodes 2n + 1
 * and 2n + 2. The last node may have one item for both. */
typedef struct Segments {
  Segment *items;
  int count;
  int capacity;
} Segments;

/* Of equal segments, one that delivers less is cheaper than one that draws more, and then the later
 * row's, so that energy is held no longer than it must be. Those of one row keep their order, so
 * that a small move is never the difference of large ones. */
static ALWAYS_INLINE bool is_cheaper(const Segment *a, const Segment *b) {
  if (a->slope != b->slope) return a->slope < b->slope;
  if (a->row != b->row && (a->ends[0] < 0) == (b->ends[0] < 0)) return a->row > b->row;
  return a->ends[0] < b->ends[0];
}

static ALWAYS_INLINE bool is_nearer(const Segment *a, const Segment *b, SegmentEnd end) {
  return end == END_CHEAP ? is_cheaper(a, b) : is_cheaper(b, a);
}

static int64_t item_above(int64_t at, SegmentEnd end) { return (at / 2 - 1) / 2 * 2 + end; }

static bool segments_add(Segments *segments, const Segment *segment, Task *task) {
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

static void segments_remove(Segments *segments, SegmentEnd end) {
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

/* Takes or leaves segments until that end's margin is no longer below 0, or there are none. The
 * margin counts exactly what they lose, so rounding cannot build up. */
static ALWAYS_INLINE bool trim_segments(Segments *segments, SegmentEnd end, Amount *margin,
                                        double *changes, Task *task) {
  double inwards = end == END_CHEAP ? 1 : -1;
  while (margin->high < 0 && segments->count > 0) {
    Segment *segment = &segments->items[segments->count > 1 ? end : END_CHEAP];
    double from = inwards * segment->ends[end];
    double to = inwards * segment->ends[!end];
    double cut = (from - margin->high) - margin->low;
    *margin = amount_add(*margin, two_sum(cut < to ? cut : to, -from));
    if (cut < to) {
      segment->ends[end] = inwards * cut;
      break;
    }
    changes[segment->row] += segment->ends[!end] - segment->idle;
    segments_remove(segments, end);
    if (!task_work(task, WORK_PER_SEGMENT)) return false;
  }
  return true;
}

static bool add_rows(const Plant *plant, double surcharge, Segments *segments, double *changes,
                     Task *task) {
  Amount below = amount_real(plant->initial); /* from empty to the lowest level in reach */
  Amount above = two_sum(plant->capacity, -plant->initial); /* from the highest to full */
  for (int64_t row = 0; row < queue_end(plant->quotes); row++) {
    Corner corners[ROW_CORNERS];
    const Corner *last = corners + plant_cost(plant, row, surcharge, corners).count - 1;
    changes[row] = 0;
    for (const Corner *at = corners; at < last; at++) {
      Segment segment = {{at->level, at[1].level}, at->slope, at[at->level < 0].level, row};
      if (!segments_add(segments, &segment, task)) return false;
    }
    below = amount_add(below, amount_real(corners->level));
    above = amount_add(above, amount_real(-last->level));
    if (!task_work(task, (int64_t)ROW_CORNERS * WORK_PER_SEGMENT) ||
        !trim_segments(segments, END_CHEAP, &below, changes, task) ||
        !trim_segments(segments, END_DEAR, &above, changes, task))
      return false;
  }
  if (plant->final == ANY_LEVEL) return true;
  below = amount_add(below, amount_real(-plant->final));
  return trim_segments(segments, END_CHEAP, &below, changes, task);
}

bool convex_solve(const Plant *plant, double surcharge, double *changes, Task *task) {
  Segments segments = {0};
  bool ok = add_rows(plant, surcharge, &segments, changes, task);
  for (int i = 0; ok && i < segments.count; i++) {
    const Segment *segment = &segments.items[i];
    bool pays = segment->slope < 0 || (segment->slope == 0 && segment->ends[0] < 0);
    changes[segment->row] += segment->ends[pays && plant->final == ANY_LEVEL] - segment->idle;
    ok = task_work(task, 1);
  }
  host_free(segments.items);
  return ok;
}

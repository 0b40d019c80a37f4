/* The segments of a battery's cost that it has yet to take or leave, in a heap that gives both the
 * cheapest and the dearest. A zeroed Segments is empty. */
#ifndef MAX_PROFIT_SEGMENTS_H
#define MAX_PROFIT_SEGMENTS_H

#include "hull.h"

typedef enum SegmentEnd { END_CHEAP, END_DEAR } SegmentEnd;

/* A stretch of a row's change of level, at one slope. */
typedef struct Segment {
  Slope slope;
  double ends[2]; /* of what is undecided: taking raises the first, and leaving lowers the second */
  double idle;    /* the point of the whole stretch that is nearest to no change */
  int64_t row;
} Segment;

typedef struct Segments {
  Segment *items;
  int count;
  int capacity;
} Segments;

bool segments_add(Segments *segments, const Segment *segment, Task *task);

/* These two need a segment to be there. */
static inline Segment *segments_at(const Segments *segments, SegmentEnd end) {
  return &segments->items[segments->count > 1 ? end : END_CHEAP];
}

void segments_remove(Segments *segments, SegmentEnd end);

void segments_close(Segments *segments);

#endif

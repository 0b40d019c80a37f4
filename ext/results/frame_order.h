/* The items of a frame, kept in time order as it moves.
 *
 * Items are numbered as they arrive, and leave oldest arrival first. The frame from `first` up to
 * `end` has places with those same numbers, so an item that arrives in order stays in the place of
 * its own number. One that is d places out costs about d steps when it comes, and when it goes.
 *
 * The places run forwards or backwards in time, whichever lets items come at the end and go at the
 * start. Its owner sets the first three fields, and clears the places in the end. */
#ifndef MAX_PROFIT_FRAME_ORDER_H
#define MAX_PROFIT_FRAME_ORDER_H

#include "../base/pages.h"
#include "../base/sort.h"

typedef struct FrameOrder {
  Pages places;        /* each is an int64_t */
  ItemCompare compare; /* by time */
  const void *owner;
  bool descending;
  /* The last move left the places from here up to there as they were. They may be none. */
  int64_t steady_first;
  int64_t steady_end;
  int64_t displaced; /* how many of the items that stayed it gave another place */
} FrameOrder;

/* Items before `first` are never compared, so their owner may have dropped them already. */
bool frame_order_move(FrameOrder *order, int64_t first, int64_t end, Task *task);

static inline int64_t frame_order_item(const FrameOrder *order, int64_t place) {
  return *(const int64_t *)pages_at(&order->places, place);
}

#endif

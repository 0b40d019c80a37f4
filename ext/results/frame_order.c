#include "frame_order.h"

static void place_item(FrameOrder *order, int64_t place, int64_t item) {
  *(int64_t *)pages_at(&order->places, place) = item;
}

static int compare_in_direction(const void *frame_order, uint64_t a, uint64_t b) {
  const FrameOrder *order = frame_order;
  return order->descending ? order->compare(order->owner, b, a)
                           : order->compare(order->owner, a, b);
}

static bool belongs_before(const FrameOrder *order, int64_t item, int64_t place) {
  return compare_in_direction(order, (uint64_t)item, (uint64_t)frame_order_item(order, place)) < 0;
}

/* Reverses the places up to `end`. This is done when an item comes or goes in the wrong half, which
 * costs as much anyway. So a wrong guess at the direction is cheap, and the next item undoes it. */
static void turn_places(FrameOrder *order, int64_t end) {
  for (int64_t low = order->places.first, high = end - 1; low < high; low++, high--) {
    int64_t item = frame_order_item(order, low);
    place_item(order, low, frame_order_item(order, high));
    place_item(order, high, item);
  }
  order->descending = !order->descending;
  order->steady_first = order->steady_end = order->places.first;
}

static bool let_items_go(FrameOrder *order, int64_t first, Task *task) {
  Pages *places = &order->places;
  while (places->end < first) { /* these came and went between two moves */
    if (!pages_add(places, task)) return false;
    pages_drop(places, places->end);
  }
  int64_t reach = places->first;
  for (int64_t leaving = first - places->first; leaving > 0; reach++)
    leaving -= frame_order_item(order, reach) < first;
  for (int64_t from = reach - 1, to = from; to >= first; from--)
    if (frame_order_item(order, from) >= first)
      place_item(order, to--, frame_order_item(order, from));
  pages_drop(places, first);
  order->steady_first = reach;
  order->steady_end = places->end;
  if (reach - first > places->end - reach) turn_places(order, places->end);
  return task_work(task, reach - first);
}

static bool sort_places(FrameOrder *order, int64_t first, Task *task) {
  int64_t count = order->places.end - first;
  uint64_t *items = task_allocate(task, 2 * count, sizeof *items);
  if (!items) return false;
  for (int64_t i = 0; i < count; i++) items[i] = (uint64_t)frame_order_item(order, first + i);
  bool ok = sort_items(items, items + count, count, compare_in_direction, order, task);
  for (int64_t i = 0; ok && i < count; i++) place_item(order, first + i, (int64_t)items[i]);
  host_free(items);
  return ok;
}

/* Sorts the items from `newcomers` on, and those of the others that any of them must pass. */
static bool settle_newcomers(FrameOrder *order, int64_t newcomers, Task *task) {
  int64_t first = order->places.first;
  int64_t end = order->places.end;
  if (belongs_before(order, end - 1, first + (end - 1 - first) / 2)) turn_places(order, newcomers);
  int64_t reach = newcomers;
  for (int64_t item = newcomers; item < end && reach > first;) {
    if (belongs_before(order, item, reach - 1))
      reach--;
    else
      item++;
    if (!task_work(task, 1)) return false;
  }
  if (reach < order->steady_end) order->steady_end = reach;
  return sort_places(order, reach, task);
}

bool frame_order_move(FrameOrder *order, int64_t first, int64_t end, Task *task) {
  if (!let_items_go(order, first, task)) return false;
  int64_t newcomers = order->places.end;
  bool in_order = true;
  for (int64_t item = newcomers; item < end; item++) {
    int64_t *place = pages_add(&order->places, task);
    if (!place || !task_work(task, 1)) return false;
    *place = item;
    in_order = in_order && (item == first || !belongs_before(order, item, item - 1));
  }
  if (!in_order && !settle_newcomers(order, newcomers, task)) return false;
  order->displaced = (order->steady_first - first) + (newcomers - order->steady_end);
  return true;
}

#include "scan.h"

void scan_open(Scan *scan, Shelf *shelf) {
  memset(scan, 0, offsetof(Scan, reader));
  scan->shelf = shelf;
  shelf->scans++;
}

void scan_close(Scan *scan) {
  if (scan->shelf) scan->shelf->scans--;
  symbols_clear(&scan->selection.symbols);
  held_block_free(&scan->held);
  void *owned[] = {scan->selection.spans.items, scan->symbol_order, scan->series.data,
                   scan->symbol.data, scan->sought.data};
  for (int i = 0; i < COUNT_OF(owned); i++) host_free(owned[i]);
}

static bool is_up_to_date(const Scan *scan) {
  return scan->holds_block && scan->edition == scan->shelf->edition;
}

/* Holds the block that covers `sought`. */
static bool hold_block(Scan *scan, Reach reach, Task *task) {
  Slice key = buffer_slice(&scan->sought);
  const Block *block = &scan->held.block;
  if (is_up_to_date(scan) && keys_cover(block->key, block->next, key, reach)) return true;
  scan->edition = scan->shelf->edition;
  scan->holds_block = shelf_load(scan->shelf, key, reach, &scan->held, task);
  block_reader_open(&scan->reader, block);
  return scan->holds_block;
}

bool scan_prepare(Scan *scan, Task *task) {
  if (scan->kind_edition != scan->shelf->edition) {
    buffer_empty(&scan->sought);
    if (!hold_block(scan, REACH_AT_OR_BEFORE, task)) return false;
    scan->kind_edition = scan->edition;
    scan->has_rows = scan->held.block.next.size > 0;
    scan->kind = scan->has_rows ? kind_of_key(scan->held.block.next) : TIME_NUMBER;
  }
  symbols_clear(&scan->selection.symbols);
  scan->selection = (Selection){.spans = scan->selection.spans};
  return spans_set_all(&scan->selection.spans, task);
}

static bool is_in_series(const Scan *scan) {
  return slice_equal(scan->held.block.series, buffer_slice(&scan->series));
}

/* Moves to the nearest row in a direction from a moment of the series, whatever its symbol. Without
 * a series, it starts from that end of the store. */
static bool seek_row(Scan *scan, Moment from, int direction, Task *task) {
  const Block *block = &scan->held.block;
  Slice series = buffer_slice(&scan->series);
  Reach reach = REACH_AT_OR_BEFORE;
  if (!(series.size ? key_set(&scan->sought, series, &from.stamp, task)
                    : buffer_set(&scan->sought, direction > 0 ? series : key_above_all(), task)))
    return false;
  while (hold_block(scan, reach, task)) {
    int order = series.size ? integer_compare(slice_compare(block->series, series), 0) : direction;
    scan->row = direction > 0 ? 0 : block->count - 1;
    if (order == 0) scan->row = block_find(&scan->reader, &from, direction);
    if (order != -direction && scan->row >= 0 && scan->row < block->count) {
      scan->landed = *block_moment(&scan->reader, scan->row);
      scan->reader.failed |= order == 0 && moment_compare(&scan->landed, &from) == -direction;
      return scan_check(scan, task);
    }
    Slice edge = direction > 0 ? block->next : block->key;
    if (!scan_check(scan, task) || !edge.size || !buffer_set(&scan->sought, edge, task))
      return false;
    reach = direction > 0 ? REACH_AT_OR_BEFORE : REACH_BEFORE;
  }
  return false;
}

/* The nearest moment in a direction that has another time. */
static Moment past_time(Moment moment, int direction) {
  moment.spelling += direction;
  moment.stamp.tiebreak = direction > 0 ? INT64_MIN : INT64_MAX;
  return moment;
}

static Moment past_moment(Moment moment, int direction) {
  if (moment.stamp.tiebreak == (direction > 0 ? INT64_MAX : INT64_MIN))
    return past_time(moment, direction);
  moment.stamp.tiebreak += direction;
  return moment;
}

static bool landed_at_time(const Scan *scan, const Moment *moment) {
  return is_in_series(scan) && scan->landed.spelling == moment->spelling &&
         time_compare(&scan->landed.stamp.time, &moment->stamp.time) == 0;
}

static int time_direction(const Scan *scan) {
  return scan->selection.order == SCAN_FORWARDS ? 1 : -1;
}

/* Moves to the nearest row of the series that lies in a span. */
static bool seek_in_spans(Scan *scan, Moment from, Task *task) {
  const Spans *spans = &scan->selection.spans;
  int direction = time_direction(scan);
  for (; scan->span >= 0 && scan->span < spans->count; scan->span += direction) {
    const Span *span = &spans->items[scan->span];
    const Moment *near = direction > 0 ? &span->low : &span->high;
    const Moment *far = direction > 0 ? &span->high : &span->low;
    if (moment_compare(&from, far) == direction) continue;
    if (moment_compare(near, &from) == direction) from = *near;
    if (!seek_row(scan, from, direction, task) || !is_in_series(scan)) return false;
    from = scan->landed;
    if (moment_compare(&from, far) == direction) continue;
    if (direction > 0) scan->quick_end = block_find(&scan->reader, far, -1) + 1;
    scan->reader.failed |= direction > 0 && scan->quick_end <= scan->row;
    if (scan->selection.order != SCAN_TIMES_BACKWARDS) return scan_check(scan, task);
    from.stamp.tiebreak = INT64_MIN;
    if (seek_row(scan, from, 1, task) && landed_at_time(scan, &from)) return true;
    return !task->fault && shelf_refuse(scan->shelf, task);
  }
  return false;
}

static bool next_series(Scan *scan, Task *task) {
  const Selection *selection = &scan->selection;
  int direction = selection->symbols_backwards ? -1 : 1;
  if (!selection->names_symbols)
    return seek_row(scan, moment_beyond_all(direction), direction, task) &&
           buffer_set(&scan->series, scan->held.block.series, task);
  uint32_t count = selection->symbols.count;
  if (scan->symbols_done == count) return false;
  uint32_t turn = scan->symbols_done++;
  uint64_t number = scan->symbol_order[direction > 0 ? turn : count - 1 - turn];
  buffer_empty(&scan->series);
  series_put(&scan->series, scan->kind, symbols_name(&selection->symbols, (uint32_t)number));
  return buffer_check(&scan->series, task);
}

static bool enter_next_series(Scan *scan, Task *task) {
  int direction = time_direction(scan);
  while (!task->fault && next_series(scan, task)) {
    scan->span = direction > 0 ? 0 : scan->selection.spans.count - 1;
    if (!seek_in_spans(scan, moment_beyond_all(-direction), task)) continue;
    buffer_empty(&scan->symbol);
    series_put_symbol(&scan->symbol, buffer_slice(&scan->series));
    return buffer_check(&scan->symbol, task);
  }
  return false;
}

bool scan_start(Scan *scan, Task *task) {
  const Selection *selection = &scan->selection;
  scan->quick_end = 0;
  scan->symbols_done = 0;
  buffer_empty(&scan->series);
  if (!scan->has_rows || selection->spans.count == 0) return false;
  host_free(scan->symbol_order);
  scan->symbol_order = symbols_sorted(&selection->symbols, task);
  return scan->symbol_order && enter_next_series(scan, task);
}

bool scan_next(Scan *scan, Task *task) {
  Moment at = *block_moment(&scan->reader, scan->row);
  scan->reader.failed |= moment_compare(&at, &scan->landed) < 0; /* which could make a circle */
  scan->quick_end = 0;
  if (!scan_check(scan, task)) return false;
  Moment from = past_moment(at, time_direction(scan));
  if (scan->selection.order == SCAN_TIMES_BACKWARDS) {
    if (seek_row(scan, past_moment(at, 1), 1, task) && landed_at_time(scan, &at)) return true;
    from = past_time(at, -1);
  }
  return !task->fault && (seek_in_spans(scan, from, task) || enter_next_series(scan, task));
}

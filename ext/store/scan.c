#include "scan.h"

void scan_open(Scan *scan, Storage *storage) {
  memset(scan, 0, offsetof(Scan, reader));
  scan->storage = storage;
  storage_count_scans(storage, 1);
}

void scan_close(Scan *scan) {
  if (scan->storage) storage_count_scans(scan->storage, -1);
  symbols_clear(&scan->selection.symbols);
  held_block_free(&scan->held);
  void *owned[] = {scan->selection.spans.items, scan->symbol_order, scan->prefix.data,
                   scan->symbol.data, scan->sought.data};
  for (int i = 0; i < COUNT_OF(owned); i++) host_free(owned[i]);
}

/* Holds the block that covers `sought`. */
static bool hold_block(Scan *scan, SeekOp op, Task *task) {
  Slice key = buffer_slice(&scan->sought);
  const Block *block = &scan->held.block;
  uint64_t generation = scan->storage->generation;
  if (scan->generation == generation && keys_cover(block->key, block->next, key, op)) return true;
  bool ok = storage_load(scan->storage, key, op, &scan->held, task);
  scan->generation = ok ? generation : 0;
  block_reader_open(&scan->reader, block);
  return ok;
}

bool scan_prepare(Scan *scan, Task *task) {
  if (scan->kind_generation != scan->storage->generation) {
    buffer_empty(&scan->sought);
    if (!hold_block(scan, SEEK_OP_LE, task)) return false;
    scan->kind_generation = scan->generation;
    scan->has_rows = scan->held.block.next.size > 0;
    scan->kind = scan->has_rows ? kind_of_key(scan->held.block.next) : TIME_NUMBER;
  }
  symbols_clear(&scan->selection.symbols);
  scan->selection = (Selection){.spans = scan->selection.spans};
  return spans_set_all(&scan->selection.spans, task);
}

static bool is_in_symbol(const Scan *scan) {
  return slice_equal(scan->held.block.prefix, buffer_slice(&scan->prefix));
}

/* A damaged block may have its rows out of order, which could make a scan go round for ever. */
static bool check_order(const Scan *scan, bool is_in_order, Task *task) {
  return is_in_order ? scan_check(scan, task) : storage_refuse(scan->storage, task);
}

/* Moves to the nearest row in a direction from a time of the scan's symbol, even if that row has
 * another symbol. Without a symbol, it starts from that end of the store. */
static bool seek_row(Scan *scan, StoredTime from, int direction, Task *task) {
  const Block *block = &scan->held.block;
  Slice prefix = buffer_slice(&scan->prefix);
  SeekOp op = SEEK_OP_LE;
  if (!(prefix.size ? key_set(&scan->sought, prefix, &from.stamp, task)
                    : buffer_set(&scan->sought, direction > 0 ? prefix : key_above_all(), task)))
    return false;
  while (hold_block(scan, op, task)) {
    int order = prefix.size ? integer_compare(slice_compare(block->prefix, prefix), 0) : direction;
    scan->row = direction > 0 ? 0 : block->count - 1;
    if (order == 0) scan->row = block_find(&scan->reader, &from, direction);
    if (order != -direction && scan->row >= 0 && scan->row < block->count) {
      scan->found = *block_time(&scan->reader, scan->row);
      return check_order(scan, order != 0 || stored_time_compare(&scan->found, &from) != -direction,
                         task);
    }
    Slice edge = direction > 0 ? block->next : block->key;
    if (!scan_check(scan, task) || !edge.size || !buffer_set(&scan->sought, edge, task))
      return false;
    op = direction > 0 ? SEEK_OP_LE : SEEK_OP_LT;
  }
  return false;
}

/* The nearest place in a direction that is past every tiebreak of this time. */
static StoredTime past_time(StoredTime when, int direction) {
  when.spelling += direction;
  when.stamp.tiebreak = direction > 0 ? INT64_MIN : INT64_MAX;
  return when;
}

static StoredTime past_row(StoredTime when, int direction) {
  if (when.stamp.tiebreak == (direction > 0 ? INT64_MAX : INT64_MIN))
    return past_time(when, direction);
  when.stamp.tiebreak += direction;
  return when;
}

static bool found_at_time(const Scan *scan, const StoredTime *when) {
  return is_in_symbol(scan) && scan->found.spelling == when->spelling &&
         time_compare(&scan->found.stamp.time, &when->stamp.time) == 0;
}

static int time_direction(const Scan *scan) {
  return scan->selection.order == SCAN_FORWARDS ? 1 : -1;
}

/* Moves to the nearest row of the symbol that lies in a span. */
static bool seek_in_spans(Scan *scan, StoredTime from, Task *task) {
  const Spans *spans = &scan->selection.spans;
  int direction = time_direction(scan);
  for (; scan->span >= 0 && scan->span < spans->count; scan->span += direction) {
    const Span *span = &spans->items[scan->span];
    const StoredTime *near = direction > 0 ? &span->low : &span->high;
    const StoredTime *far = direction > 0 ? &span->high : &span->low;
    if (stored_time_compare(&from, far) == direction) continue;
    if (stored_time_compare(near, &from) == direction) from = *near;
    if (!seek_row(scan, from, direction, task) || !is_in_symbol(scan)) return false;
    from = scan->found;
    if (stored_time_compare(&from, far) == direction) continue;
    if (direction > 0) scan->quick_end = block_find(&scan->reader, far, -1) + 1;
    if (scan->selection.order != SCAN_TIMES_BACKWARDS)
      return check_order(scan, direction < 0 || scan->quick_end > scan->row, task);
    from.stamp.tiebreak = INT64_MIN;
    if (seek_row(scan, from, 1, task) && found_at_time(scan, &from)) return true;
    return !task->fault && storage_refuse(scan->storage, task);
  }
  return false;
}

static bool next_prefix(Scan *scan, Task *task) {
  const Selection *selection = &scan->selection;
  int direction = selection->symbols_backwards ? -1 : 1;
  if (!selection->names_symbols)
    return seek_row(scan, stored_time_beyond_all(direction), direction, task) &&
           buffer_set(&scan->prefix, scan->held.block.prefix, task);
  uint32_t count = selection->symbols.count;
  if (scan->symbols_done == count) return false;
  uint32_t turn = scan->symbols_done++;
  uint64_t number = scan->symbol_order[direction > 0 ? turn : count - 1 - turn];
  buffer_empty(&scan->prefix);
  prefix_put(&scan->prefix, scan->kind, symbols_name(&selection->symbols, (uint32_t)number));
  return buffer_check(&scan->prefix, task);
}

static bool enter_next_symbol(Scan *scan, Task *task) {
  int direction = time_direction(scan);
  while (!task->fault && next_prefix(scan, task)) {
    scan->span = direction > 0 ? 0 : scan->selection.spans.count - 1;
    if (!seek_in_spans(scan, stored_time_beyond_all(-direction), task)) continue;
    buffer_empty(&scan->symbol);
    prefix_put_symbol(&scan->symbol, buffer_slice(&scan->prefix));
    return buffer_check(&scan->symbol, task);
  }
  return false;
}

bool scan_start(Scan *scan, Task *task) {
  const Selection *selection = &scan->selection;
  scan->quick_end = 0;
  scan->symbols_done = 0;
  buffer_empty(&scan->prefix);
  if (!scan->has_rows || selection->spans.count == 0) return false;
  host_free(scan->symbol_order);
  scan->symbol_order = symbols_sorted(&selection->symbols, task);
  return scan->symbol_order && enter_next_symbol(scan, task);
}

bool scan_next(Scan *scan, Task *task) {
  StoredTime at = *block_time(&scan->reader, scan->row);
  scan->quick_end = 0;
  if (!check_order(scan, stored_time_compare(&at, &scan->found) >= 0, task)) return false;
  StoredTime from = past_row(at, time_direction(scan));
  if (scan->selection.order == SCAN_TIMES_BACKWARDS) {
    if (seek_row(scan, past_row(at, 1), 1, task) && found_at_time(scan, &at)) return true;
    from = past_time(at, -1);
  }
  return !task->fault && (seek_in_spans(scan, from, task) || enter_next_symbol(scan, task));
}

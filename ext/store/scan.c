#include "scan.h"

void scan_open(Scan *scan, Storage *storage) {
  memset(scan, 0, offsetof(Scan, reader));
  scan->storage = storage;
  storage_count_scans(storage, 1);
}

void scan_close(Scan *scan) {
  if (scan->storage) storage_count_scans(scan->storage, -1);
  held_block_free(&scan->held);
  slices_clear(&scan->symbols);
  void *owned[] = {scan->least_key.data, scan->end_key.data, scan->spans.items, scan->symbol_order,
                   scan->prefix.data,    scan->symbol.data,  scan->sought.data};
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
  slices_clear(&scan->symbols);
  scan->names_symbols = false;
  scan->least_key.size = scan->end_key.size = 0;
  scan->order = 0;
  scan->spans.count = 0;
  if (!spans_add(&scan->spans, (Span){stamp_beyond_all(-1), stamp_beyond_all(1)}, task))
    return false;
  if (scan->kind_generation == scan->storage->generation) return true;
  buffer_empty(&scan->sought);
  if (!hold_block(scan, SEEK_OP_LE, task)) return false;
  scan->kind_generation = scan->generation;
  scan->has_rows = scan->held.block.next.size > 0;
  scan->kind = scan->has_rows ? kind_of_key(scan->held.block.next) : TIME_NUMBER;
  return true;
}

bool scan_limit_symbols(Scan *scan, Comparison comparison, Slice symbol, Task *task) {
  Buffer *key = comparison & COMPARE_LT ? &scan->end_key : &scan->least_key;
  buffer_empty(key);
  prefix_put(key, scan->kind, symbol);
  if (!buffer_check(key, task)) return false;
  if (comparison == COMPARE_GT || comparison == COMPARE_LE) prefix_pass(key);
  return true;
}

/* A damaged block may have its rows out of order, which could make a scan go round for ever. */
static bool check_order(const Scan *scan, bool is_in_order, Task *task) {
  return is_in_order ? scan_check(scan, task) : storage_refuse(scan->storage, task);
}

/* Moves to the symbol's nearest row in a direction, from one stamp up to another. If there is none,
 * `found` is where the next could be. */
static bool seek_row(Scan *scan, Stamp from, const Stamp *far, int direction, Task *task) {
  const Block *block = &scan->held.block;
  Slice prefix = buffer_slice(&scan->prefix);
  SeekOp op = SEEK_OP_LE;
  if (!key_set(&scan->sought, prefix, &from, task)) return false;
  while (hold_block(scan, op, task)) {
    bool has_symbol = slice_equal(block->prefix, prefix);
    scan->row = has_symbol ? block_find(&scan->reader, &from, direction) : -1;
    if (scan->row >= 0 && scan->row < block->count) {
      scan->found = block_time(&scan->reader, scan->row)->stamp;
      return check_order(scan, stamp_compare(&scan->found, &from) != -direction, task) &&
             stamp_compare(&scan->found, far) != direction;
    }
    Slice edge = direction > 0 ? block->next : block->key;
    bool goes_on = key_has_prefix(edge, prefix);
    scan->found = goes_on ? stamp_of_key(edge) : stamp_beyond_all(direction);
    /* The key at an edge belongs to the later block. */
    bool is_too_far = (stamp_compare(&scan->found, far) > 0) == (direction > 0);
    if (!scan_check(scan, task) || !goes_on || is_too_far || !buffer_set(&scan->sought, edge, task))
      return false;
    op = direction > 0 ? SEEK_OP_LE : SEEK_OP_LT;
  }
  return false;
}

static Stamp past_row(Stamp stamp, int direction) {
  if (stamp.tiebreak == (direction > 0 ? INT64_MAX : INT64_MIN))
    return stamp_past_time(stamp.time, direction);
  stamp.tiebreak += direction;
  return stamp;
}

static int time_direction(const Scan *scan) { return scan->order & BACKWARD_TIMES ? -1 : 1; }

/* Moves to the nearest row of the symbol that lies in a span. */
static bool seek_in_spans(Scan *scan, Stamp from, Task *task) {
  const Spans *spans = &scan->spans;
  int direction = time_direction(scan);
  for (; !task->fault && scan->span >= 0 && scan->span < spans->count; scan->span += direction) {
    const Span *span = &spans->items[scan->span];
    const Stamp *near = direction > 0 ? &span->low : &span->high;
    const Stamp *far = direction > 0 ? &span->high : &span->low;
    if (stamp_compare(&from, far) == direction) continue;
    if (stamp_compare(near, &from) == direction) from = *near;
    bool has_row = seek_row(scan, from, far, direction, task);
    from = scan->found;
    if (!has_row) continue;
    if (direction > 0) scan->quick_end = block_find(&scan->reader, far, -1) + 1;
    if (direction > 0 || scan->order & BACKWARD_TIEBREAKS)
      return check_order(scan, direction < 0 || scan->quick_end > scan->row, task);
    return seek_row(scan, (Stamp){from.time, INT64_MIN}, &(Stamp){from.time, INT64_MAX}, 1, task) ||
           (!task->fault && check_order(scan, false, task));
  }
  return false;
}

static bool next_named_prefix(Scan *scan, Task *task) {
  uint32_t count = scan->symbols.count;
  if (scan->symbols_done == count) return false;
  uint32_t done = scan->symbols_done++;
  uint64_t number = scan->symbol_order[scan->order & BACKWARD_SYMBOLS ? count - 1 - done : done];
  buffer_empty(&scan->prefix);
  prefix_put(&scan->prefix, scan->kind, slices_at(&scan->symbols, (uint32_t)number));
  return buffer_check(&scan->prefix, task);
}

/* A symbol's last block names the next symbol, which need not be loaded to be ruled out. */
static bool next_stored_prefix(Scan *scan, Task *task) {
  Slice least = buffer_slice(&scan->least_key);
  Slice end =
      scan->end_key.size ? buffer_slice(&scan->end_key) : slice_of("\2"); /* above every key */
  const Block *block = &scan->held.block;
  bool backwards = scan->order & BACKWARD_SYMBOLS;
  Slice from = scan->prefix.size ? buffer_slice(&scan->prefix) : backwards ? end : least;
  if ((backwards && slice_equal(from, least)) || !buffer_set(&scan->sought, from, task))
    return false;
  if (scan->prefix.size && !backwards) prefix_pass(&scan->sought);
  if (!hold_block(scan, backwards ? SEEK_OP_LT : SEEK_OP_LE, task)) return false;
  Slice prefix = block->prefix;
  if (!backwards && !(prefix.size && slice_equal(prefix, buffer_slice(&scan->sought))))
    prefix = prefix_of_key(block->next);
  return prefix.size && slice_compare(prefix, least) >= 0 && slice_compare(prefix, end) < 0 &&
         buffer_set(&scan->prefix, prefix, task);
}

bool scan_next_symbol(Scan *scan, Task *task) {
  int direction = time_direction(scan);
  while (!task->fault &&
         (scan->names_symbols ? next_named_prefix : next_stored_prefix)(scan, task)) {
    scan->span = direction > 0 ? 0 : scan->spans.count - 1;
    if (!seek_in_spans(scan, stamp_beyond_all(-direction), task)) continue;
    buffer_empty(&scan->symbol);
    prefix_put_symbol(&scan->symbol, buffer_slice(&scan->prefix));
    return buffer_check(&scan->symbol, task);
  }
  return false;
}

bool scan_start(Scan *scan, Task *task) {
  scan->quick_end = 0;
  scan->symbols_done = 0;
  buffer_empty(&scan->prefix);
  if (!scan->has_rows || scan->spans.count == 0) return false;
  host_free(scan->symbol_order);
  scan->symbol_order = slices_sorted(&scan->symbols, task);
  return scan->symbol_order && scan_next_symbol(scan, task);
}

bool scan_next(Scan *scan, Task *task) {
  Stamp at = block_time(&scan->reader, scan->row)->stamp;
  scan->quick_end = 0;
  if (!check_order(scan, stamp_compare(&at, &scan->found) >= 0, task)) return false;
  Stamp from = past_row(at, time_direction(scan));
  if (scan->order & BACKWARD_TIMES && !(scan->order & BACKWARD_TIEBREAKS)) {
    if (seek_row(scan, past_row(at, 1), &(Stamp){at.time, INT64_MAX}, 1, task)) return true;
    from = stamp_past_time(at.time, -1);
  }
  return seek_in_spans(scan, from, task) || scan_next_symbol(scan, task);
}

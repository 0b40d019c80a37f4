#include "write_buffer.h"

#include "rewrite.h"

/* More than a dirty block takes when empty, which keeps their list short enough to insert into. */
#define DIRTY_BLOCK_OVERHEAD 2048

static Slice dirty_block_key(const DirtyBlock *dirty) { return buffer_slice(&dirty->held.key); }

static size_t dirty_block_bytes(const DirtyBlock *dirty) {
  return DIRTY_BLOCK_OVERHEAD + 2 * dirty->held.key.capacity + dirty->held.bytes.capacity +
         (size_t)dirty->capacity * row_size(dirty->changes.width);
}

static void free_dirty_block(DirtyBlock *dirty) {
  held_block_free(&dirty->held);
  host_free(dirty->next.data);
  host_free(dirty->changes.data);
  host_free(dirty);
}

static void remove_dirty_block(WriteBuffer *writes, int at) {
  DirtyBlock *dirty = writes->items[at];
  writes->bytes -= dirty_block_bytes(dirty);
  writes->count--;
  memmove(&writes->items[at], &writes->items[at + 1],
          (size_t)(writes->count - at) * sizeof(DirtyBlock *));
  writes->reading = NULL;
  if (writes->full == dirty) writes->full = NULL;
  free_dirty_block(dirty);
}

/* Also makes room for it in the list. */
static DirtyBlock *new_dirty_block(WriteBuffer *writes, Task *task) {
  if (!writes->reader) writes->reader = task_allocate(task, 1, sizeof *writes->reader);
  if (!writes->reader) return NULL;
  DirtyBlock **items =
      task_reserve(task, writes->items, &writes->capacity, writes->count + 1, sizeof(DirtyBlock *));
  if (!items) return NULL;
  writes->items = items;
  return task_allocate_zeros(task, 1, sizeof(DirtyBlock));
}

static DirtyBlock *insert_dirty_block(WriteBuffer *writes, int at, DirtyBlock *dirty) {
  dirty->prefix = prefix_of_key(dirty_block_key(dirty));
  dirty->changes.width = writes->storage->width;
  memmove(&writes->items[at + 1], &writes->items[at],
          (size_t)(writes->count - at) * sizeof(DirtyBlock *));
  writes->count++;
  writes->bytes += dirty_block_bytes(dirty);
  writes->recent = at;
  return writes->items[at] = dirty;
}

static bool dirty_block_covers(const WriteBuffer *writes, int at, Slice key, SeekOp op) {
  return at >= 0 && at < writes->count &&
         keys_cover(dirty_block_key(writes->items[at]), buffer_slice(&writes->items[at]->next), key,
                    op);
}

/* The storage is up to date wherever no dirty block covers it. */
DirtyBlock *write_buffer_find(WriteBuffer *writes, Slice key, SeekOp op, Task *task) {
  if (dirty_block_covers(writes, writes->recent, key, op)) return writes->items[writes->recent];
  int low = 0;
  for (int high = writes->count; low < high;) {
    int middle = (low + high) / 2;
    if (keys_cover(dirty_block_key(writes->items[middle]), slice_of(""), key, op))
      low = middle + 1;
    else
      high = middle;
  }
  if (dirty_block_covers(writes, low - 1, key, op)) return writes->items[writes->recent = low - 1];
  DirtyBlock *dirty = new_dirty_block(writes, task);
  if (!dirty) return NULL;
  if (storage_load(writes->storage, key, op, &dirty->held, task) &&
      buffer_set(&dirty->next, dirty->held.block.next, task))
    return insert_dirty_block(writes, low, dirty);
  free_dirty_block(dirty);
  return NULL;
}

static void swap_next(DirtyBlock *a, DirtyBlock *b) {
  Buffer next = a->next;
  a->next = b->next;
  b->next = next;
}

DirtyBlock *write_buffer_start_symbol(WriteBuffer *writes, DirtyBlock *dirty, Slice prefix,
                                      Task *task) {
  DirtyBlock *start = new_dirty_block(writes, task);
  if (!start) return NULL;
  if (!buffer_set(&start->held.key, prefix, task) || !buffer_set(&start->next, prefix, task)) {
    free_dirty_block(start);
    return NULL;
  }
  swap_next(dirty, start);
  return insert_dirty_block(writes, writes->recent + 1, start);
}

BlockReader *write_buffer_read(WriteBuffer *writes, const DirtyBlock *dirty) {
  if (writes->reading != dirty) block_reader_open(writes->reader, &dirty->held.block);
  writes->reading = dirty;
  return writes->reader;
}

static int compare_change(const DirtyBlock *dirty, int index, const Stamp *stamp) {
  return stamp_compare(&row_at(dirty->changes, index)->when.stamp, stamp);
}

DirtyBlock *write_buffer_extended_by(const WriteBuffer *writes, Slice prefix, const Time *time) {
  DirtyBlock *dirty = writes->recent < writes->count ? writes->items[writes->recent] : NULL;
  if (!dirty || dirty->changes.count == 0 || !slice_equal(dirty->prefix, prefix)) return NULL;
  const Block *block = &dirty->held.block;
  const Time *latest = &row_at(dirty->changes, dirty->changes.count - 1)->when.stamp.time;
  if (time_compare(latest, time) >= 0 ||
      (block->count && time_compare(&block->last.stamp.time, time) >= 0))
    return NULL;
  return key_has_prefix(buffer_slice(&dirty->next), prefix) ? NULL : dirty;
}

int dirty_block_find_change(const DirtyBlock *dirty, const Stamp *stamp) {
  int low = 0;
  int high = dirty->changes.count;
  if (high == 0 || compare_change(dirty, high - 1, stamp) < 0)
    return high; /* most rows come in order */
  while (low < high) {
    int middle = (low + high) / 2;
    if (compare_change(dirty, middle, stamp) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static bool widen_dirty_block(WriteBuffer *writes, DirtyBlock *dirty, Task *task) {
  RowArray *changes = &dirty->changes;
  writes->bytes -= dirty_block_bytes(dirty);
  char *data = task_reserve(task, changes->data, &dirty->capacity, changes->count + 1,
                            row_size(changes->width));
  if (data) changes->data = data;
  writes->bytes += dirty_block_bytes(dirty);
  return data != NULL;
}

bool write_buffer_change(WriteBuffer *writes, DirtyBlock *dirty, const StoredRow *row, Task *task) {
  RowArray *changes = &dirty->changes;
  size_t size = row_size(changes->width);
  int at = dirty_block_find_change(dirty, &row->when.stamp);
  if (at == changes->count || compare_change(dirty, at, &row->when.stamp) != 0) {
    if (changes->count == dirty->capacity && !widen_dirty_block(writes, dirty, task)) return false;
    if (at < changes->count)
      memmove(row_at(*changes, at + 1), row_at(*changes, at), (size_t)(changes->count - at) * size);
    changes->count++;
  }
  memcpy(row_at(*changes, at), row, size);
  /* Flush early when rows arrive newest first, since each one then shifts the whole array. */
  if (changes->count >= DIRTY_BLOCK_ROWS || changes->count - at > DIRTY_BLOCK_ROWS / 2)
    writes->full = dirty;
  storage_note_change(writes->storage);
  return true;
}

/* A dirty block without rows leaves its range to the one before it. */
static bool give_up_range(WriteBuffer *writes, DirtyBlock *dirty, Task *task) {
  DirtyBlock *before = write_buffer_find(writes, dirty_block_key(dirty), SEEK_OP_LT, task);
  if (!before || (dirty->held.bytes.size &&
                  !writes->storage->change(writes->storage, STORAGE_REMOVE, dirty_block_key(dirty),
                                           slice_of(""), task)))
    return false;
  swap_next(before, dirty);
  remove_dirty_block(writes, writes->recent + 1);
  return true;
}

static bool write_dirty_block(WriteBuffer *writes, int at, Task *task) {
  DirtyBlock *dirty = writes->items[at];
  Rewritten outcome = rewrite_block(writes->storage, &dirty->held, buffer_slice(&dirty->next),
                                    dirty->changes, write_buffer_read(writes, dirty), task);
  if (outcome == REWRITTEN_EMPTY) return give_up_range(writes, dirty, task);
  if (outcome == REWRITTEN_WHOLE) remove_dirty_block(writes, at);
  writes->is_half_written = outcome == REWRITTEN_IN_PART;
  return outcome == REWRITTEN_WHOLE;
}

bool write_buffer_flush(WriteBuffer *writes, Task *task) {
  while (writes->count > 0)
    if (!write_dirty_block(writes, writes->count - 1, task)) return false;
  return true;
}

bool write_buffer_make_room(WriteBuffer *writes, Task *task) {
  if (writes->full &&
      !(write_buffer_find(writes, dirty_block_key(writes->full), SEEK_OP_LE, task) &&
        write_dirty_block(writes, writes->recent, task)))
    return false;
  return writes->bytes <= WRITE_BUFFER_BYTES || write_buffer_flush(writes, task);
}

void write_buffer_discard(WriteBuffer *writes) {
  for (int i = 0; i < writes->count; i++) free_dirty_block(writes->items[i]);
  host_free(writes->items);
  host_free(writes->reader);
  *writes = (WriteBuffer){.storage = writes->storage};
}

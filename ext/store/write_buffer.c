#include "write_buffer.h"

#include "rewrite.h"

#define ALLOCATION_OVERHEAD 8

void write_buffer_open(WriteBuffer *writes, Storage *storage) {
  *writes = (WriteBuffer){.storage = storage};
}

static int side_of_dirty(const DirtyBlock *dirty, Slice key, SeekOp op) {
  return side_of_keys(dirty_block_key(dirty), dirty->next, key, op);
}

/* Sleator and Tarjan's top-down splay. The new root covers the key, or else is its neighbour. */
static DirtyBlock *splay(DirtyBlock *root, Slice key, SeekOp op) {
  DirtyBlock *passed[2] = {NULL, NULL};
  DirtyBlock **ends[2] = {&passed[0], &passed[1]};
  int side = side_of_dirty(root, key, op);
  while (side && root->children[side > 0]) {
    int way = side > 0;
    DirtyBlock *child = root->children[way];
    int next_side = side_of_dirty(child, key, op);
    if (next_side == side) {
      root->children[way] = child->children[!way];
      child->children[!way] = root;
      root = child;
      child = root->children[way];
      if (!child) break;
      next_side = side_of_dirty(child, key, op);
    }
    *ends[!way] = root;
    ends[!way] = &root->children[way];
    root = child;
    side = next_side;
  }
  for (int way = 0; way < 2; way++) {
    *ends[way] = root->children[way];
    root->children[way] = passed[way];
  }
  return root;
}

/* The root must be its neighbour. */
static DirtyBlock *add_dirty_block(WriteBuffer *writes, Slice key, Slice next, Task *task) {
  size_t size = offsetof(DirtyBlock, key) + key.size + next.size;
  DirtyBlock *dirty = task_allocate_zeros(task, 1, size < sizeof *dirty ? sizeof *dirty : size);
  if (!dirty) return NULL;
  writes->bytes += size + 2 * (size_t)ALLOCATION_OVERHEAD;
  dirty->older = writes->newest;
  dirty->changes.width = (int16_t)writes->storage->width;
  dirty->last = stamp_beyond_all(-1).time;
  dirty->key_size = (uint32_t)key.size;
  memcpy(dirty->key, key.data, key.size);
  dirty->next = (Slice){memcpy(dirty->key + key.size, next.data, next.size), next.size};
  DirtyBlock *root = writes->root;
  if (root) {
    int way = slice_compare(key, dirty_block_key(root)) > 0;
    dirty->children[!way] = root;
    dirty->children[way] = root->children[way];
    root->children[way] = NULL;
  }
  return writes->root = writes->newest = dirty;
}

static size_t held_block_bytes(const HeldBlock *held) {
  return held ? sizeof *held + held->key.capacity + held->bytes.capacity : 0;
}

static void empty_dirty_block(WriteBuffer *writes, DirtyBlock *dirty) {
  writes->cached_bytes -= held_block_bytes(dirty->cached);
  writes->bytes -= held_block_bytes(dirty->cached) +
                   (size_t)dirty->changes.capacity * change_size(&dirty->changes);
  if (dirty->cached) held_block_free(dirty->cached);
  host_free(dirty->cached);
  host_free(dirty->changes.data);
  dirty->cached = NULL;
  dirty->changes = (Changes){0};
}

static void remove_dirty_block(WriteBuffer *writes, DirtyBlock *dirty) {
  Slice key = dirty_block_key(dirty);
  DirtyBlock *const *children = splay(writes->root, key, SEEK_OP_LE)->children;
  writes->root = children[0] ? splay(children[0], key, SEEK_OP_LE) : children[1];
  if (children[0]) writes->root->children[1] = children[1];
  if (writes->full == dirty) writes->full = NULL;
  empty_dirty_block(writes, dirty);
}

static void free_dirty_blocks(WriteBuffer *writes) {
  while (writes->newest) {
    DirtyBlock *dirty = writes->newest;
    writes->newest = dirty->older;
    empty_dirty_block(writes, dirty);
    host_free(dirty);
  }
  writes->holding = writes->reading = NULL;
  writes->bytes = 0;
}

static bool hold_stored_block(WriteBuffer *writes, Slice key, SeekOp op, Task *task) {
  writes->holding = writes->reading = NULL;
  return storage_load(writes->storage, key, op, &writes->held, task);
}

/* Gives it the block that is held, which must be its own. */
static bool cache_stored_block(WriteBuffer *writes, DirtyBlock *dirty, Task *task) {
  dirty->cached = task_allocate(task, 1, sizeof *dirty->cached);
  if (!dirty->cached) return false;
  *dirty->cached = writes->held;
  writes->held = (HeldBlock){0};
  writes->holding = writes->reading = NULL;
  writes->bytes += held_block_bytes(dirty->cached);
  writes->cached_bytes += held_block_bytes(dirty->cached);
  return true;
}

/* The storage is up to date wherever no dirty block covers it. */
DirtyBlock *write_buffer_find(WriteBuffer *writes, Slice key, SeekOp op, Task *task) {
  if (writes->root) writes->root = splay(writes->root, key, op);
  if (writes->root && side_of_dirty(writes->root, key, op) == 0) return writes->root;
  const Block *block = &writes->held.block;
  if (!hold_stored_block(writes, key, op, task)) return NULL;
  DirtyBlock *dirty = add_dirty_block(writes, block->key, block->next, task);
  if (!dirty) return NULL;
  dirty->is_stored = true;
  if (block->count) dirty->last = block->last.stamp.time;
  writes->holding = dirty;
  /* A stand-in ends at the next entry, so it may differ when it is loaded again. */
  return !block_is_stand_in(block) || cache_stored_block(writes, dirty, task) ? dirty : NULL;
}

static void relink_dirty_block(DirtyBlock *dirty, Slice next) {
  dirty->next = next;
  dirty->is_changed = true;
}

DirtyBlock *write_buffer_start_symbol(WriteBuffer *writes, Slice prefix, Task *task) {
  DirtyBlock *before = writes->root;
  DirtyBlock *start = add_dirty_block(writes, prefix, slice_of(""), task);
  if (!start) return NULL;
  relink_dirty_block(start, before->next);
  relink_dirty_block(before, dirty_block_key(start));
  return start;
}

static BlockReader *open_stored_block(WriteBuffer *writes, const DirtyBlock *dirty, Task *task) {
  if (writes->reading == dirty) return writes->reader;
  if (!writes->reader) writes->reader = task_allocate(task, 1, sizeof *writes->reader);
  if (!writes->reader) return NULL;
  if (!dirty->cached && writes->holding != dirty) {
    if (!hold_stored_block(writes, dirty_block_key(dirty), SEEK_OP_LE, task)) return NULL;
    writes->holding = dirty;
  }
  block_reader_open(writes->reader, dirty->cached ? &dirty->cached->block : &writes->held.block);
  writes->reading = dirty;
  return writes->reader;
}

/* A block that is searched once tends to be searched again. Half of the room is kept for changes.
 */
BlockReader *write_buffer_read(WriteBuffer *writes, DirtyBlock *dirty, Task *task) {
  BlockReader *reader = open_stored_block(writes, dirty, task);
  if (!reader || dirty->cached || writes->cached_bytes > WRITE_BUFFER_BYTES / 2) return reader;
  return cache_stored_block(writes, dirty, task) ? open_stored_block(writes, dirty, task) : NULL;
}

DirtyBlock *write_buffer_extended_by(const WriteBuffer *writes, Slice prefix, const Time *time) {
  DirtyBlock *dirty = writes->root;
  if (!dirty || !dirty_block_has_prefix(dirty, prefix) || key_has_prefix(dirty->next, prefix))
    return NULL;
  const Changes *changes = &dirty->changes;
  Stamp earliest = {*time, INT64_MIN};
  bool is_last = time_compare(&dirty->last, time) < 0 &&
                 (!changes->count || change_compare(changes, changes->count - 1, &earliest) < 0);
  return is_last ? dirty : NULL;
}

static bool reserve_changes(WriteBuffer *writes, DirtyBlock *dirty, int more, Task *task) {
  int capacity = dirty->changes.capacity;
  if (!changes_reserve(&dirty->changes, more, task)) return false;
  writes->bytes += (size_t)(dirty->changes.capacity - capacity) * change_size(&dirty->changes);
  return true;
}

bool write_buffer_change(WriteBuffer *writes, DirtyBlock *dirty, const StoredRow *row, Task *task) {
  if (!reserve_changes(writes, dirty, 1, task)) return false;
  int at = changes_put(&dirty->changes, row);
  dirty->is_changed = true;
  /* Flush early when rows arrive newest first, since each one then shifts the whole array. */
  if (dirty->changes.count >= DIRTY_BLOCK_ROWS || dirty->changes.count - at > DIRTY_BLOCK_ROWS / 2)
    writes->full = dirty;
  storage_note_change(writes->storage);
  return true;
}

static Rewritten rewrite_dirty_block(WriteBuffer *writes, const DirtyBlock *dirty, RowArray *few,
                                     Task *task) {
  BlockReader *old = dirty->is_stored ? open_stored_block(writes, dirty, task) : NULL;
  if (dirty->is_stored && !old) return REWRITTEN_NOT;
  return rewrite_block(writes->storage, dirty_block_key(dirty), dirty->next, old, &dirty->changes,
                       few, task);
}

/* A dirty block with few rows, or none, leaves them and its range to the one before it. */
static Rewritten give_up_range(WriteBuffer *writes, const DirtyBlock *dirty, RowArray rows,
                               Task *task) {
  Slice key = dirty_block_key(dirty);
  DirtyBlock *before = write_buffer_find(writes, key, SEEK_OP_LT, task);
  if (!before) return REWRITTEN_NOT;
  if (rows.count && !dirty_block_has_prefix(before, prefix_of_key(key)))
    return rewrite_dirty_block(writes, dirty, NULL, task);
  if (!reserve_changes(writes, before, rows.count, task) ||
      (dirty->is_stored &&
       !storage_change(writes->storage, STORAGE_REMOVE, key, slice_of(""), task)))
    return REWRITTEN_NOT;
  for (int i = 0; i < rows.count; i++) changes_put(&before->changes, row_at(rows, i));
  writes->root = splay(writes->root, key, SEEK_OP_LE); /* while only one range has that key */
  relink_dirty_block(before, dirty->next);
  return REWRITTEN_WHOLE;
}

static bool write_dirty_block(WriteBuffer *writes, DirtyBlock *dirty, Task *task) {
  RowArray few = {0};
  writes->has_written = true;
  Rewritten outcome =
      dirty->is_changed ? rewrite_dirty_block(writes, dirty, &few, task) : REWRITTEN_WHOLE;
  if (outcome == REWRITTEN_TOO_FEW) outcome = give_up_range(writes, dirty, few, task);
  host_free(few.data);
  if (outcome == REWRITTEN_WHOLE) remove_dirty_block(writes, dirty);
  writes->is_half_written = outcome == REWRITTEN_IN_PART;
  return outcome == REWRITTEN_WHOLE;
}

/* The last goes first, since it may leave rows to the one before it. */
bool write_buffer_flush(WriteBuffer *writes, Task *task) {
  while (writes->root) {
    writes->root = splay(writes->root, key_above_all(), SEEK_OP_LE);
    if (!write_dirty_block(writes, writes->root, task)) return false;
  }
  free_dirty_blocks(writes);
  return true;
}

/* A stand-in cannot be written between the deletions of its two rows. */
static bool is_half_deleted(const DirtyBlock *dirty) {
  return dirty && dirty->cached && block_is_stand_in(&dirty->cached->block) &&
         dirty->changes.count == 1;
}

bool write_buffer_make_room(WriteBuffer *writes, Task *task) {
  if (writes->full && !write_dirty_block(writes, writes->full, task)) return false;
  return writes->bytes <= WRITE_BUFFER_BYTES || is_half_deleted(writes->root) ||
         write_buffer_flush(writes, task);
}

void write_buffer_discard(WriteBuffer *writes) {
  free_dirty_blocks(writes);
  held_block_free(&writes->held);
  host_free(writes->reader);
  write_buffer_open(writes, writes->storage);
}

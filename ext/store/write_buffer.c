#include "write_buffer.h"

#define ALLOCATION_OVERHEAD 8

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
  dirty->changes.width = writes->storage->width;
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
  return sizeof *held + held->key.capacity + held->bytes.capacity;
}

static void drop_stored_block(WriteBuffer *writes, DirtyBlock *dirty) {
  if (!dirty || !dirty->stored) return;
  writes->stored_bytes -= held_block_bytes(dirty->stored);
  held_block_free(dirty->stored);
  host_free(dirty->stored);
  dirty->stored = NULL;
  writes->reading = NULL;
}

static void empty_dirty_block(WriteBuffer *writes, DirtyBlock *dirty) {
  drop_stored_block(writes, dirty);
  writes->bytes -= dirty->capacity * row_size(dirty->changes.width);
  host_free(dirty->changes.data);
  dirty->changes.data = NULL;
  dirty->capacity = 0;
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
  writes->passing = NULL;
  writes->bytes = 0;
}

/* Gives the stored block that covers a key to its dirty block, which it adds if `dirty` is NULL. */
static DirtyBlock *load_stored_block(WriteBuffer *writes, Slice key, SeekOp op, DirtyBlock *dirty,
                                     Task *task) {
  drop_stored_block(writes, writes->passing);
  HeldBlock *held = task_allocate_zeros(task, 1, sizeof *held);
  if (!held) return NULL;
  const Block *block = &held->block;
  if (!storage_load(writes->storage, key, op, held, task) ||
      !(dirty || (dirty = add_dirty_block(writes, block->key, block->next, task)))) {
    held_block_free(held);
    host_free(held);
    return NULL;
  }
  dirty->stored = held;
  dirty->is_stored = true;
  if (block->count) dirty->last = block->last.stamp.time;
  writes->stored_bytes += held_block_bytes(held);
  /* A stand-in stays, since it ends at the next entry, and may differ when it is loaded again. */
  writes->passing = block_is_stand_in(block) ? NULL : dirty;
  return dirty;
}

/* The storage is up to date wherever no dirty block covers it. */
DirtyBlock *write_buffer_find(WriteBuffer *writes, Slice key, SeekOp op, Task *task) {
  if (writes->root) writes->root = splay(writes->root, key, op);
  if (writes->root && side_of_dirty(writes->root, key, op) == 0) return writes->root;
  return load_stored_block(writes, key, op, NULL, task);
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

/* A block that is read once tends to be read again. Half of the room is kept for changes. */
BlockReader *write_buffer_read(WriteBuffer *writes, DirtyBlock *dirty, Task *task) {
  if (writes->reading == dirty) return writes->reader;
  if (!writes->reader) writes->reader = task_allocate(task, 1, sizeof *writes->reader);
  if (!writes->reader) return NULL;
  if (!dirty->stored && !load_stored_block(writes, dirty_block_key(dirty), SEEK_OP_LE, dirty, task))
    return NULL;
  if (writes->passing == dirty && writes->stored_bytes <= WRITE_BUFFER_BYTES / 2)
    writes->passing = NULL;
  block_reader_open(writes->reader, &dirty->stored->block);
  writes->reading = dirty;
  return writes->reader;
}

int dirty_block_find(const DirtyBlock *dirty, const Stamp *stamp) {
  int low = 0;
  int high = dirty->changes.count;
  /* Most rows come in order, so the first look is at the last. */
  for (int middle = high - 1; low < high; middle = (low + high) / 2) {
    if (row_compare(row_at(dirty->changes, middle), stamp) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

DirtyBlock *write_buffer_extended_by(const WriteBuffer *writes, Slice prefix, const Time *time) {
  DirtyBlock *dirty = writes->root;
  if (!dirty || !dirty_block_has_prefix(dirty, prefix) || key_has_prefix(dirty->next, prefix))
    return NULL;
  int last = dirty->changes.count - 1;
  bool is_last =
      time_compare(&dirty->last, time) < 0 &&
      (last < 0 || row_compare(row_at(dirty->changes, last), &(Stamp){*time, INT64_MIN}) < 0);
  return is_last ? dirty : NULL;
}

/* A short array has little to spare, since very many symbols may each have a few changes. */
static bool reserve_changes(WriteBuffer *writes, DirtyBlock *dirty, int more, Task *task) {
  int needed = dirty->changes.count + more;
  if (needed <= dirty->capacity) return true;
  int capacity = needed + needed / (needed < CHUNK_ROWS ? 8 : 2);
  size_t size = row_size(dirty->changes.width);
  char *data = task_resize(task, dirty->changes.data, capacity, size);
  if (!data) return false;
  writes->bytes += (size_t)(capacity - dirty->capacity) * size;
  dirty->changes.data = data;
  dirty->capacity = (uint16_t)capacity;
  return true;
}

/* Puts a row in place of any earlier change at its stamp, and gives its place. It needs room. */
static int put_change(DirtyBlock *dirty, const StoredRow *row) {
  RowArray changes = dirty->changes;
  StoredTime when = row_time(row);
  int at = dirty_block_find(dirty, &when.stamp);
  size_t size = row_size(changes.width);
  size_t later = (size_t)(changes.count - at);
  if (!later || row_compare(row_at(changes, at), &when.stamp) != 0) {
    if (later) memmove(row_at(changes, at + 1), row_at(changes, at), later * size);
    dirty->changes.count++;
  }
  memcpy(row_at(changes, at), row, size);
  return at;
}

bool write_buffer_change(WriteBuffer *writes, DirtyBlock *dirty, const StoredRow *row, Task *task) {
  if (!reserve_changes(writes, dirty, 1, task)) return false;
  int at = put_change(dirty, row);
  dirty->is_changed = true;
  /* Flush early when rows arrive newest first, since each one then shifts the whole array. */
  if (dirty->changes.count >= DIRTY_BLOCK_ROWS || dirty->changes.count - at > DIRTY_BLOCK_ROWS / 2)
    writes->full = dirty;
  writes->storage->generation++;
  return true;
}

static bool rewrite_dirty_block(WriteBuffer *writes, DirtyBlock *dirty, RowArray *few, Task *task) {
  BlockReader *old = dirty->is_stored ? write_buffer_read(writes, dirty, task) : NULL;
  return (old || !dirty->is_stored) && storage_rewrite(writes->storage, dirty_block_key(dirty),
                                                       dirty->next, old, dirty->changes, few, task);
}

/* A dirty block with few rows, or none, leaves them and its range to the one before it. */
static bool give_up_range(WriteBuffer *writes, DirtyBlock *dirty, RowArray rows, Task *task) {
  Slice key = dirty_block_key(dirty);
  DirtyBlock *before = write_buffer_find(writes, key, SEEK_OP_LT, task);
  if (!before) return false;
  if (rows.count && !dirty_block_has_prefix(before, prefix_of_key(key)))
    return rewrite_dirty_block(writes, dirty, NULL, task);
  if (!reserve_changes(writes, before, rows.count, task) ||
      (dirty->is_stored &&
       !storage_change(writes->storage, STORAGE_REMOVE, key, slice_of(""), task)))
    return false;
  for (int i = 0; i < rows.count; i++) put_change(before, row_at(rows, i));
  writes->root = splay(writes->root, key, SEEK_OP_LE); /* while only one range has that key */
  relink_dirty_block(before, dirty->next);
  return true;
}

static bool write_dirty_block(WriteBuffer *writes, DirtyBlock *dirty, Task *task) {
  RowArray few = {0};
  writes->has_written = true;
  bool ok = !dirty->is_changed || (rewrite_dirty_block(writes, dirty, &few, task) &&
                                   (!few.data || give_up_range(writes, dirty, few, task)));
  host_free(few.data);
  if (ok) remove_dirty_block(writes, dirty);
  return ok;
}

/* The last goes first, since it may leave rows to the one before it. */
bool write_buffer_flush(WriteBuffer *writes, Task *task) {
  while (writes->root) {
    writes->root = splay(writes->root, slice_of("\2"), SEEK_OP_LE); /* above every key */
    if (!write_dirty_block(writes, writes->root, task)) return false;
  }
  free_dirty_blocks(writes);
  return true;
}

/* A stand-in cannot be written between the deletions of its two rows. */
static bool is_half_deleted(const DirtyBlock *dirty) {
  return dirty && dirty->stored && block_is_stand_in(&dirty->stored->block) &&
         dirty->changes.count == 1;
}

bool write_buffer_make_room(WriteBuffer *writes, Task *task) {
  if (writes->full && !write_dirty_block(writes, writes->full, task)) return false;
  return writes->bytes + writes->stored_bytes <= WRITE_BUFFER_BYTES ||
         is_half_deleted(writes->root) || write_buffer_flush(writes, task);
}

void write_buffer_discard(WriteBuffer *writes) {
  free_dirty_blocks(writes);
  host_free(writes->reader);
  *writes = (WriteBuffer){.storage = writes->storage};
  writes->storage->is_half_written = false;
}

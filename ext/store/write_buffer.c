/* The changes that wait in an editor: a tree of dirty blocks, and when each is written. */
#include "editor.h"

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
static DirtyBlock *add_dirty_block(Editor *editor, Slice key, Slice next, Task *task) {
  size_t size = offsetof(DirtyBlock, key) + key.size + next.size;
  DirtyBlock *dirty = task_allocate_zeros(task, 1, size < sizeof *dirty ? sizeof *dirty : size);
  if (!dirty) return NULL;
  editor->bytes += size + 2 * (size_t)ALLOCATION_OVERHEAD;
  dirty->older = editor->newest;
  dirty->changes.width = editor->storage->width;
  dirty->last = stamp_beyond_all(-1).time;
  dirty->key_size = (uint32_t)key.size;
  memcpy(dirty->key, key.data, key.size);
  dirty->next = (Slice){memcpy(dirty->key + key.size, next.data, next.size), next.size};
  DirtyBlock *root = editor->root;
  if (root) {
    int way = slice_compare(key, dirty_block_key(root)) > 0;
    dirty->children[!way] = root;
    dirty->children[way] = root->children[way];
    root->children[way] = NULL;
  }
  return editor->root = editor->newest = dirty;
}

static size_t held_block_bytes(const HeldBlock *held) {
  return sizeof *held + held->key.capacity + held->bytes.capacity;
}

static void set_spare_block(Editor *editor, HeldBlock *held) {
  if (editor->spare) held_block_free(editor->spare);
  host_free(editor->spare);
  editor->spare = held;
}

static void drop_stored_block(Editor *editor, DirtyBlock *dirty) {
  if (!dirty || !dirty->stored) return;
  editor->stored_bytes -= held_block_bytes(dirty->stored);
  set_spare_block(editor, dirty->stored);
  dirty->stored = NULL;
  editor->reading = NULL;
}

static void empty_dirty_block(Editor *editor, DirtyBlock *dirty) {
  drop_stored_block(editor, dirty);
  editor->bytes -= dirty->capacity * row_size(dirty->changes.width);
  host_free(dirty->changes.data);
  dirty->changes.data = NULL;
  dirty->capacity = 0;
}

static void remove_dirty_block(Editor *editor, DirtyBlock *dirty) {
  Slice key = dirty_block_key(dirty);
  DirtyBlock *const *children = splay(editor->root, key, SEEK_OP_LE)->children;
  editor->root = children[0] ? splay(children[0], key, SEEK_OP_LE) : children[1];
  if (children[0]) editor->root->children[1] = children[1];
  if (editor->full == dirty) editor->full = NULL;
  empty_dirty_block(editor, dirty);
}

static void free_dirty_blocks(Editor *editor) {
  while (editor->newest) {
    DirtyBlock *dirty = editor->newest;
    editor->newest = dirty->older;
    empty_dirty_block(editor, dirty);
    host_free(dirty);
  }
  editor->passing = NULL;
  editor->bytes = 0;
}

/* Gives the stored block that covers a key to its dirty block, which it adds if `dirty` is NULL. */
static DirtyBlock *load_stored_block(Editor *editor, Slice key, SeekOp op, DirtyBlock *dirty,
                                     Task *task) {
  drop_stored_block(editor, editor->passing);
  if (!editor->spare) editor->spare = task_allocate_zeros(task, 1, sizeof *editor->spare);
  HeldBlock *held = editor->spare;
  if (!held || !storage_load(editor->storage, key, op, held, task)) return NULL;
  const Block *block = &held->block;
  if (!dirty) dirty = add_dirty_block(editor, block->key, block->next, task);
  if (!dirty) return NULL;
  editor->spare = NULL;
  dirty->stored = held;
  dirty->is_stored = true;
  if (block->count) dirty->last = block->last.stamp.time;
  editor->stored_bytes += held_block_bytes(held);
  /* A stand-in stays, since it ends at the next entry, and may differ when it is loaded again. */
  editor->passing = block_is_stand_in(block) ? NULL : dirty;
  return dirty;
}

/* The storage is up to date wherever no dirty block covers it. */
DirtyBlock *write_buffer_find(Editor *editor, Slice key, SeekOp op, Task *task) {
  if (editor->root) editor->root = splay(editor->root, key, op);
  if (editor->root && side_of_dirty(editor->root, key, op) == 0) return editor->root;
  return load_stored_block(editor, key, op, NULL, task);
}

static void relink_dirty_block(DirtyBlock *dirty, Slice next) {
  dirty->next = next;
  dirty->is_changed = true;
}

DirtyBlock *write_buffer_start_symbol(Editor *editor, Slice prefix, Task *task) {
  DirtyBlock *before = editor->root;
  DirtyBlock *start = add_dirty_block(editor, prefix, slice_of(""), task);
  if (!start) return NULL;
  relink_dirty_block(start, before->next);
  relink_dirty_block(before, dirty_block_key(start));
  return start;
}

/* A block that is read once tends to be read again. Half of the room is kept for changes. */
BlockReader *write_buffer_read(Editor *editor, DirtyBlock *dirty, Task *task) {
  if (editor->reading == dirty) return editor->reader;
  if (!editor->reader) editor->reader = task_allocate(task, 1, sizeof *editor->reader);
  if (!editor->reader) return NULL;
  if (!dirty->stored && !load_stored_block(editor, dirty_block_key(dirty), SEEK_OP_LE, dirty, task))
    return NULL;
  if (editor->passing == dirty && editor->stored_bytes <= WRITE_BUFFER_BYTES / 2)
    editor->passing = NULL;
  block_reader_open(editor->reader, &dirty->stored->block);
  editor->reading = dirty;
  return editor->reader;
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

/* A short array has little to spare, since very many symbols may each have a few changes. */
static bool reserve_changes(Editor *editor, DirtyBlock *dirty, int more, Task *task) {
  int needed = dirty->changes.count + more;
  if (needed <= dirty->capacity) return true;
  int capacity = needed + needed / (needed < CHUNK_ROWS ? 8 : 2);
  size_t size = row_size(dirty->changes.width);
  char *data = task_resize(task, dirty->changes.data, capacity, size);
  if (!data) return false;
  editor->bytes += (size_t)(capacity - dirty->capacity) * size;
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

bool write_buffer_change(Editor *editor, DirtyBlock *dirty, const StoredRow *row, Task *task) {
  if (!reserve_changes(editor, dirty, 1, task)) return false;
  int at = put_change(dirty, row);
  dirty->is_changed = true;
  /* Flush early when rows arrive newest first, since each one then shifts the whole array. */
  if (dirty->changes.count >= DIRTY_BLOCK_ROWS || dirty->changes.count - at > DIRTY_BLOCK_ROWS / 2)
    editor->full = dirty;
  editor->storage->generation++;
  return true;
}

static bool rewrite_dirty_block(Editor *editor, DirtyBlock *dirty, RowArray *few, Task *task) {
  BlockReader *old = dirty->is_stored ? write_buffer_read(editor, dirty, task) : NULL;
  return (old || !dirty->is_stored) && rewrite_block(editor->storage, dirty, old, few, task);
}

/* A dirty block with few rows, or none, leaves them and its range to the one before it. */
static bool give_up_range(Editor *editor, DirtyBlock *dirty, RowArray rows, Task *task) {
  Slice key = dirty_block_key(dirty);
  DirtyBlock *before = write_buffer_find(editor, key, SEEK_OP_LT, task);
  if (!before) return false;
  if (rows.count && !dirty_block_has_prefix(before, prefix_of_key(key)))
    return rewrite_dirty_block(editor, dirty, NULL, task);
  if (!reserve_changes(editor, before, rows.count, task) ||
      (dirty->is_stored &&
       !storage_change(editor->storage, STORAGE_REMOVE, key, slice_of(""), task)))
    return false;
  for (int i = 0; i < rows.count; i++) put_change(before, row_at(rows, i));
  editor->root = splay(editor->root, key, SEEK_OP_LE); /* while only one range has that key */
  relink_dirty_block(before, dirty->next);
  return true;
}

static bool write_dirty_block(Editor *editor, DirtyBlock *dirty, Task *task) {
  RowArray few = {0};
  editor->has_written = true;
  bool ok = !dirty->is_changed || (rewrite_dirty_block(editor, dirty, &few, task) &&
                                   (!few.data || give_up_range(editor, dirty, few, task)));
  host_free(few.data);
  if (ok) remove_dirty_block(editor, dirty);
  return ok;
}

/* The last goes first, since it may leave rows to the one before it. */
bool editor_flush(Editor *editor, Task *task) {
  while (editor->root) {
    editor->root = splay(editor->root, slice_of("\2"), SEEK_OP_LE); /* above every key */
    if (!write_dirty_block(editor, editor->root, task)) return false;
  }
  free_dirty_blocks(editor);
  return true;
}

/* A stand-in cannot be written between the deletions of its two rows. */
static bool is_half_deleted(const DirtyBlock *dirty) {
  return dirty && dirty->stored && block_is_stand_in(&dirty->stored->block) &&
         dirty->changes.count == 1;
}

bool write_buffer_make_room(Editor *editor, Task *task) {
  if (editor->full && !write_dirty_block(editor, editor->full, task)) return false;
  return editor->bytes + editor->stored_bytes <= WRITE_BUFFER_BYTES ||
         is_half_deleted(editor->root) || editor_flush(editor, task);
}

void editor_discard(Editor *editor) {
  free_dirty_blocks(editor);
  set_spare_block(editor, NULL);
  host_free(editor->reader);
  host_free(editor->prefix.data);
  host_free(editor->key.data);
  slices_clear(&editor->updated);
  slices_clear(&editor->targets);
  *editor = (Editor){.storage = editor->storage};
  editor->storage->is_half_written = false;
}

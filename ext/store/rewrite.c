/* Merging changes into a block, and splitting the rows into blocks again. */
#include "editor.h"

/* A block should nearly fill whole pages of SQLite's usual size, or the rest of one is wasted. Two
 * of them halve the lookups of a scan, and still leave one row quick to find and to change. */
#define BLOCK_BYTES 8080
#define BLOCK_OVERHEAD 128 /* about: the envelope, the keys' times and the header */

/* Rows that trickle in start a new block after so many, which keeps each commit cheap. */
#define TRICKLE_ROWS 512

/* A block with fewer rows than this, and fewer bytes, joins the one before it. */
#define SPARSE_ROWS 256
#define SPARSE_BYTES (BLOCK_BYTES / 4)

typedef struct Rewrite {
  Storage *storage;
  Task *task;
  BlockReader *old;
  Slice key, prefix, next;
  RowArray rows;
  Buffer chunks;
  size_t *starts; /* of each chunk, and the end of the last */
  int chunk_count;
  Buffer keys[2]; /* of the block at hand and the next, in turn */
  Buffer block;   /* the one at hand */
  int written;
} Rewrite;

static bool store_block(Rewrite *r, Slice key) {
  StorageChange change = r->written == 0 && r->old ? STORAGE_REPLACE : STORAGE_ADD;
  if (change == STORAGE_REPLACE && block_is_stand_in(r->old->block)) { /* it may have no entry */
    if (!storage_change(r->storage, STORAGE_REMOVE, key, slice_of(""), r->task)) return false;
    change = STORAGE_ADD;
  }
  bool ok = storage_change(r->storage, change, key, buffer_slice(&r->block), r->task);
  r->written += ok;
  return ok;
}

/* Merges the first `stored` rows of the block with the changes. */
static bool merge_changes(Rewrite *r, int stored, RowArray changes) {
  RowArray *rows = &r->rows;
  rows->data = task_allocate(r->task, stored + changes.count, row_size(rows->width));
  if (!rows->data) return false;
  for (int i = 0, j = 0; i < stored || j < changes.count;) {
    int order = i == stored ? 1 : -1;
    if (i < stored && j < changes.count)
      order = -row_compare(row_at(changes, j), &block_time(r->old, i)->stamp);
    if (order < 0)
      block_row(r->old, i, row_at(*rows, rows->count++));
    else if (!row_at(changes, j)->is_deleted)
      memcpy(row_at(*rows, rows->count++), row_at(changes, j), row_size(rows->width));
    i += order <= 0;
    j += order >= 0;
  }
  return !stored || !r->old->failed || storage_refuse(r->storage, r->task);
}

static bool pack_chunks(Rewrite *r) {
  r->chunk_count = (r->rows.count + CHUNK_ROWS - 1) / CHUNK_ROWS;
  r->starts = task_allocate_zeros(r->task, r->chunk_count + 1, sizeof *r->starts);
  for (int i = 0; r->starts && i < r->chunk_count; i++) {
    block_pack_chunk(r->rows, i * CHUNK_ROWS, &r->chunks);
    r->starts[i + 1] = r->chunks.size;
  }
  return r->starts && buffer_check(&r->chunks, r->task) &&
         task_work(r->task, (int64_t)r->rows.count * r->rows.width);
}

/* Rows at the end of a symbol fill each block. Others are shared out evenly, to leave room for
 * more, and the part of a chunk that is left over gets no block of its own. */
static int end_of_block(const Rewrite *r, int first, bool appends) {
  size_t overhead = BLOCK_OVERHEAD + (size_t)r->rows.width * STATS_BYTES + 3 * r->prefix.size;
  int end = first + 1;
  while (end < r->chunk_count && end - first < MOST_CHUNKS &&
         overhead + r->starts[end + 1] - r->starts[first] <= BLOCK_BYTES)
    end++;
  if (appends) return end;
  int rest = r->chunk_count - first;
  int blocks = (rest + end - first - 1) / (end - first);
  end = first + (rest + blocks - 1) / blocks;
  return r->rows.count - end * CHUNK_ROWS < CHUNK_ROWS ? r->chunk_count : end;
}

/* The key at which the block that starts with a chunk begins. */
static bool key_of_chunk(Rewrite *r, int chunk, Slice *key) {
  Buffer *room = &r->keys[r->written % 2];
  *key = r->next;
  if (chunk == r->chunk_count) return true;
  StoredTime start = row_time(row_at(r->rows, chunk * CHUNK_ROWS));
  bool ok = key_set(room, r->prefix, &start.stamp, r->task);
  *key = buffer_slice(room);
  return ok;
}

static bool write_rows(Rewrite *r, Slice key, bool appends) {
  for (int first = 0; first < r->chunk_count;) {
    int end = end_of_block(r, first, appends);
    int end_row = end == r->chunk_count ? r->rows.count : end * CHUNK_ROWS;
    RowArray rows = {(char *)row_at(r->rows, first * CHUNK_ROWS), end_row - first * CHUNK_ROWS,
                     r->rows.width};
    Slice chunks = {r->chunks.data + r->starts[first], r->starts[end] - r->starts[first]};
    Slice next;
    if (!key_of_chunk(r, end, &next) || !block_write(&r->block, key, next, rows, chunks, r->task) ||
        !store_block(r, key))
      return false;
    key = next;
    first = end;
  }
  return true;
}

/* It appends if there are changes only after all of the symbol's rows. */
static bool rewrite_rows(Rewrite *r, RowArray changes, RowArray *few) {
  int stored = r->old ? r->old->block->count : 0;
  bool appends = changes.count == 0 ||
                 (!key_has_prefix(r->next, r->prefix) &&
                  (!r->old || row_compare(row_at(changes, 0), &r->old->block->last.stamp) > 0));
  bool keeps_block = r->old && appends && !block_is_stand_in(r->old->block) &&
                     (changes.count == 0 || (stored >= TRICKLE_ROWS && changes.count < CHUNK_ROWS));
  if (!merge_changes(r, keeps_block ? 0 : stored, changes) || !pack_chunks(r)) return false;
  bool is_sparse = !appends && r->rows.count < SPARSE_ROWS && r->chunks.size < SPARSE_BYTES;
  bool starts_symbol = r->key.size == r->prefix.size;
  if (few && !keeps_block && (r->rows.count == 0 || (is_sparse && !starts_symbol))) {
    *few = r->rows;
    r->rows.data = NULL;
    return true;
  }
  Slice key = r->key;
  if (!keeps_block) return write_rows(r, key, appends);
  return key_of_chunk(r, 0, &key) && block_relink(&r->block, r->old->block, key, r->task) &&
         store_block(r, r->key) && write_rows(r, key, appends);
}

bool rewrite_block(Storage *storage, const DirtyBlock *dirty, BlockReader *old, RowArray *few,
                   Task *task) {
  Slice key = dirty_block_key(dirty);
  Rewrite r = {
      storage, task, old, key, prefix_of_key(key), dirty->next, .rows.width = storage->width};
  bool ok = rewrite_rows(&r, dirty->changes, few);
  storage->is_half_written = !ok && r.written > 0;
  void *owned[] = {r.rows.data,    r.chunks.data,  r.starts,
                   r.keys[0].data, r.keys[1].data, r.block.data};
  for (int i = 0; i < COUNT_OF(owned); i++) host_free(owned[i]);
  return ok;
}

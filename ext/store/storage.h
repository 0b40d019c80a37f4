/* Where a store keeps its blocks: entries of bytes, in the order of their keys.
 *
 * A DELETE can get rid of a damaged or missing block, though SQLite deletes only the rows that a
 * scan gives it. So a stand-in takes the lost block's place. It has two rows, at the very ends of
 * the lost range, and nothing in it can be unpacked. Once both are deleted, the range is given up
 * as any empty block's is. A statement that meets a stand-in and leaves it there must fail, so only
 * one that commits by itself is shown any. */
#ifndef MAX_PROFIT_STORAGE_H
#define MAX_PROFIT_STORAGE_H

#include "../base/slice_set.h"
#include "block_reader.h"

typedef enum SeekOp { SEEK_OP_LE, SEEK_OP_LT, SEEK_OP_GT } SeekOp;
typedef enum StorageChange {
  STORAGE_ADD = SEEK_OP_GT + 1,
  STORAGE_REPLACE,
  STORAGE_REMOVE,
  STORAGE_LOCK /* changes nothing */
} StorageChange;

typedef struct Storage {
  const char *name;
  int width;
  int scans;            /* that are open */
  int64_t searches;     /* that have begun since none was open */
  uint64_t generation;  /* from 1; it rises whenever the store's rows may have changed */
  uint64_t additions;   /* it rises whenever a block, and so a symbol, may have been added */
  bool is_half_written; /* a write failed midway, so only a rollback can mend it */
  bool shows_stand_ins;
  SliceSet stand_ins; /* the bytes of those that it has shown */
} Storage;

static inline void storage_count_scans(Storage *storage, int more) {
  if (storage->scans == 0) storage->searches = 0;
  storage->scans += more;
}

/* A block with the memory that it points into. A zeroed one is empty. */
typedef struct HeldBlock {
  Buffer key;
  Buffer bytes;
  Block block;
} HeldBlock;

void held_block_free(HeldBlock *held);

/* sqlite/store/shadow.c supplies these two. The first copies the nearest entry whose key is <=, <
 * or > `sought`, or leaves both buffers empty. It refuses a key that is no BLOB. */
bool storage_fetch(Storage *storage, Slice sought, SeekOp op, HeldBlock *held, Task *task);
bool storage_change(Storage *storage, StorageChange change, Slice key, Slice bytes, Task *task);

/* 0 if the keys from `key` up to `next` include the one sought, or for SEEK_OP_LT, those just
 * before it. Otherwise -1 if it lies before them, and 1 if after. */
static inline int side_of_keys(Slice key, Slice next, Slice sought, SeekOp op) {
  int limit = op == SEEK_OP_LT ? 0 : 1;
  if (slice_compare(key, sought) >= limit) return -1;
  return next.size && slice_compare(next, sought) < limit;
}

static inline bool keys_cover(Slice key, Slice next, Slice sought, SeekOp op) {
  return side_of_keys(key, next, sought, op) == 0;
}

/* Loads the block that covers a key, which must not lie in `held`. */
bool storage_load(Storage *storage, Slice sought, SeekOp op, HeldBlock *held, Task *task);

/* Fails, since the store is damaged. */
bool storage_refuse(const Storage *storage, Task *task);

/* Says whether a lost block is loaded as a stand-in, and forgets those that were. */
void storage_show_stand_ins(Storage *storage, bool shows);

/* Shows no more stand-ins, and fails unless all that it has shown were deleted. */
bool storage_check_stand_ins(Storage *storage, Task *task);

/* Writes the head of a new store. */
bool storage_start(Storage *storage, Task *task);

/* Reads every row of every block, and fails if anything is amiss. */
bool storage_verify(Storage *storage, Task *task);

#endif

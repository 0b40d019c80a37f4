/* The changes that a transaction has not written yet. A dirty block is the range of keys of a
 * stored block, or of a new symbol, and the changes that wait to be merged into it. */
#ifndef MAX_PROFIT_WRITE_BUFFER_H
#define MAX_PROFIT_WRITE_BUFFER_H

#include "storage.h"

#define DIRTY_BLOCK_ROWS 4096         /* changes that a dirty block gathers before it is written */
#define WRITE_BUFFER_BYTES (32 << 20) /* what all of them may take */

typedef struct DirtyBlock DirtyBlock;

/* It is small, since a load may have one for each of very many symbols. */
struct DirtyBlock {
  DirtyBlock *children[2]; /* with lower keys, and with higher ones */
  DirtyBlock *older;
  Slice next;        /* it may point into any other, so they are all freed together */
  RowArray changes;  /* new rows and deletions, in order */
  Time last;         /* of the stored rows, or else before all times */
  HeldBlock *stored; /* its block, or NULL while that is not loaded */
  uint32_t key_size;
  uint16_t capacity; /* of its changes */
  bool is_stored, is_changed;
  char key[];
};

/* It is empty if all but its storage is zero. */
typedef struct WriteBuffer {
  Storage *storage;
  DirtyBlock *root;   /* of a splay tree, so it is the one that was found last */
  DirtyBlock *newest; /* of all that have not been freed */
  DirtyBlock *full;
  size_t bytes;        /* of the dirty blocks and their changes */
  size_t stored_bytes; /* of the blocks that they have loaded */
  bool has_written;    /* since the latest search began */
  DirtyBlock *passing; /* the one that must drop its stored block when another is loaded */
  BlockReader *reader;
  const DirtyBlock *reading; /* the one that the reader is on, or NULL */
} WriteBuffer;

static inline Slice dirty_block_key(const DirtyBlock *dirty) {
  return (Slice){dirty->key, dirty->key_size};
}

static inline bool dirty_block_has_prefix(const DirtyBlock *dirty, Slice prefix) {
  return dirty->key_size >= prefix.size && memcmp(dirty->key, prefix.data, prefix.size) == 0;
}

/* The place of the first change at or after the stamp, or their count. */
int dirty_block_find(const DirtyBlock *dirty, const Stamp *stamp);

/* The dirty block that covers a key. It lasts until the next call that writes. */
DirtyBlock *write_buffer_find(WriteBuffer *writes, Slice key, SeekOp op, Task *task);

/* The dirty block that was found last, if the time is after all of the symbol's rows, or NULL. */
DirtyBlock *write_buffer_extended_by(const WriteBuffer *writes, Slice prefix, const Time *time);

/* Splits off the range of a new symbol from the dirty block that was found last. */
DirtyBlock *write_buffer_start_symbol(WriteBuffer *writes, Slice prefix, Task *task);

/* The reader, on the stored rows of a dirty block that has some. */
BlockReader *write_buffer_read(WriteBuffer *writes, DirtyBlock *dirty, Task *task);

/* Notes a row or its deletion, in place of any earlier change at its stamp. */
bool write_buffer_change(WriteBuffer *writes, DirtyBlock *dirty, const StoredRow *row, Task *task);

/* These two write. The first does only what is needed to stay within the limits above. A failure
 * loses no change, unless it leaves the storage half written. */
bool write_buffer_make_room(WriteBuffer *writes, Task *task);
bool write_buffer_flush(WriteBuffer *writes, Task *task);

/* Forgets every change, and frees everything. */
void write_buffer_discard(WriteBuffer *writes);

#endif

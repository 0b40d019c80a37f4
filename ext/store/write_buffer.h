/* The changes that a transaction has not written yet. A dirty block is a block as it is stored, and
 * the changes to its range of keys that wait to be merged into it.
 *
 * A zeroed WriteBuffer needs only its storage. */
#ifndef MAX_PROFIT_WRITE_BUFFER_H
#define MAX_PROFIT_WRITE_BUFFER_H

#include "block_reader.h"
#include "storage.h"

#define DIRTY_BLOCK_ROWS 4096         /* changes that a dirty block gathers before it is written */
#define WRITE_BUFFER_BYTES (32 << 20) /* what all of them may take */

typedef struct DirtyBlock {
  HeldBlock held; /* without bytes, if the symbol is new */
  Buffer next;    /* may differ from the block's */
  Slice prefix;
  RowArray changes; /* in order */
  int capacity;
} DirtyBlock;

typedef struct WriteBuffer {
  Storage *storage;
  DirtyBlock **items; /* in the order of their keys */
  int count;
  int capacity;
  int recent; /* a guess at the next to be sought */
  DirtyBlock *full;
  size_t bytes;
  bool is_half_written; /* a write failed midway, so only a rollback can mend the storage */
  BlockReader *reader;
  const DirtyBlock *reading; /* the one that the reader is on, or NULL */
} WriteBuffer;

/* The dirty block that covers a key. It lasts until the next call that writes. */
DirtyBlock *write_buffer_find(WriteBuffer *writes, Slice key, SeekOp op, Task *task);

/* The dirty block that was found last, if the time is after all of the symbol's rows, or NULL. */
DirtyBlock *write_buffer_extended_by(const WriteBuffer *writes, Slice prefix, const Time *time);

/* Splits off the range of a new symbol from `dirty`, which must be the one that was found last. */
DirtyBlock *write_buffer_start_symbol(WriteBuffer *writes, DirtyBlock *dirty, Slice prefix,
                                      Task *task);

/* The reader, on the stored rows of that dirty block. */
BlockReader *write_buffer_read(WriteBuffer *writes, const DirtyBlock *dirty);

/* The first change at or after the stamp, or their count. */
int dirty_block_find_change(const DirtyBlock *dirty, const Stamp *stamp);

/* Notes a row or its deletion, in place of any earlier change at its stamp. */
bool write_buffer_change(WriteBuffer *writes, DirtyBlock *dirty, const StoredRow *row, Task *task);

/* These two write. The first does only what is needed to stay within the limits above. A failure
 * loses no change, unless it sets `is_half_written`. */
bool write_buffer_make_room(WriteBuffer *writes, Task *task);
bool write_buffer_flush(WriteBuffer *writes, Task *task);

/* Forgets every change, and frees everything. */
void write_buffer_discard(WriteBuffer *writes);

#endif

/* Inserting, updating and deleting rows, under the rules of a store's key.
 *
 * Changes wait in a write buffer of dirty blocks. Each is the range of keys of a stored block, or
 * of a new symbol, and the changes that are to be merged into it.
 *
 * All of a symbol's rows at one instant have one spelling. A new row takes that of the others, and
 * an update of the time gives them its own. A conflict or a refusal changes nothing. */
#ifndef MAX_PROFIT_EDITOR_H
#define MAX_PROFIT_EDITOR_H

#include "storage.h"

#define DIRTY_BLOCK_ROWS 4096         /* changes that a dirty block gathers before it is written */
#define WRITE_BUFFER_BYTES (32 << 20) /* what all of them may take */

/* It is small, since a load may have one for each of very many symbols. */
typedef struct DirtyBlock {
  struct DirtyBlock *children[2]; /* with lower keys, and with higher ones */
  struct DirtyBlock *older;
  Slice next;        /* it may point into any other, so they are all freed together */
  RowArray changes;  /* new rows and deletions, in order */
  Time last;         /* of the stored rows, or else before all times */
  HeldBlock *stored; /* its block, or NULL while that is not loaded */
  uint32_t key_size;
  uint16_t capacity; /* of its changes */
  bool is_stored, is_changed;
  char key[];
} DirtyBlock;

/* It is empty if all but its storage is zero. */
typedef struct Editor {
  Storage *storage;
  DirtyBlock *root;   /* of a splay tree, so it is the one that was found last */
  DirtyBlock *newest; /* of all that have not been freed */
  DirtyBlock *full;
  size_t bytes;        /* of the dirty blocks and their changes */
  size_t stored_bytes; /* of the blocks that they have loaded */
  bool has_written;    /* since the latest search began */
  DirtyBlock *passing; /* the one that must drop its stored block when another is loaded */
  HeldBlock *spare;    /* the last that was dropped, whose memory the next one takes */
  BlockReader *reader;
  const DirtyBlock *reading; /* the one that the reader is on, or NULL */
  Buffer prefix;             /* of the row that is being written */
  Buffer key;
  SliceSet updated; /* the old keys of an UPDATE, if it may come to a row twice */
  SliceSet targets; /* keys that it has aimed rows at, and from which it must move none */
} Editor;

typedef struct Edit {
  Slice symbol;
  StoredRow row;      /* a deletion needs only `is_deleted` and the old key */
  char *const *names; /* of its values */
  Slice old_key;      /* empty for a new row */
  bool replaces;      /* any other row that has its key */
} Edit;

/* Call it once a search of the store has begun. Each UPDATE makes all its own before it writes. */
void editor_note_search(Editor *editor);

/* False on a fault, and also for a new row that is already there, or an old one that is not. */
bool editor_write(Editor *editor, Edit *edit, Task *task);

/* Writes every change. A failure loses none, unless it leaves the storage half written. */
bool editor_flush(Editor *editor, Task *task);

/* Forgets every change, and frees everything. */
void editor_discard(Editor *editor);

/* The rest is for editor.c, write_buffer.c and rewrite.c alone. */
static inline Slice dirty_block_key(const DirtyBlock *dirty) {
  return (Slice){dirty->key, dirty->key_size};
}

static inline bool dirty_block_has_prefix(const DirtyBlock *dirty, Slice prefix) {
  return dirty->key_size >= prefix.size && memcmp(dirty->key, prefix.data, prefix.size) == 0;
}

/* The place of the first change at or after the stamp, or their count. */
int dirty_block_find(const DirtyBlock *dirty, const Stamp *stamp);

/* The dirty block that covers a key. It lasts until the next call that writes. */
DirtyBlock *write_buffer_find(Editor *editor, Slice key, SeekOp op, Task *task);

/* Splits off the range of a new symbol from the dirty block that was found last. */
DirtyBlock *write_buffer_start_symbol(Editor *editor, Slice prefix, Task *task);

/* The reader, on the stored rows of a dirty block that has some. */
BlockReader *write_buffer_read(Editor *editor, DirtyBlock *dirty, Task *task);

/* Notes a row or its deletion, in place of any earlier change at its stamp. */
bool write_buffer_change(Editor *editor, DirtyBlock *dirty, const StoredRow *row, Task *task);

/* As editor_flush(), but only as far as is needed to stay within the limits above. */
bool write_buffer_make_room(Editor *editor, Task *task);

/* Merges a dirty block's changes with its stored rows, which `old` is on if it has any. Rows that
 * are too few for a block go to `few`, whose data the caller frees, unless that is NULL. */
bool rewrite_block(Storage *storage, const DirtyBlock *dirty, BlockReader *old, RowArray *few,
                   Task *task);

#endif

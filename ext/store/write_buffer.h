/* The blocks that a transaction is changing. A draft is a block as it is stored, and the changes to
 * its range of keys that wait to be merged into it. This is the only code that writes blocks.
 *
 * A zeroed Drafts needs only its shelf. */
#ifndef MAX_PROFIT_DRAFTS_H
#define MAX_PROFIT_DRAFTS_H

#include "block_reader.h"
#include "storage.h"

#define DRAFT_ROWS 4096         /* changes that a draft gathers before it is written */
#define DRAFTS_BYTES (32 << 20) /* what all of them may take */

typedef struct Draft {
  HeldBlock held; /* without bytes, if the symbol is new */
  Buffer next;    /* may differ from the block's */
  Slice series;
  RowArray changes; /* in order */
  int capacity;
} Draft;

typedef struct Drafts {
  Shelf *shelf;
  Draft **items; /* in the order of their keys */
  int count;
  int capacity;
  int recent; /* a guess at the next to be sought */
  Draft *full;
  size_t bytes;
  bool is_torn; /* a draft was written in part, so only a rollback can mend the shelf */
  BlockReader *reader;
} Drafts;

/* The draft that covers a key. It lasts until the next call that writes. */
Draft *drafts_find(Drafts *drafts, Slice key, Task *task);

/* The last draft that was found, if the time is later than every row of the series; or else NULL.
 */
Draft *drafts_extended_by(const Drafts *drafts, Slice series, const Time *time);

/* Cuts a draft for a new series out of the range of `draft`, the last that was found. */
Draft *drafts_start_series(Drafts *drafts, Draft *draft, Slice series, Task *task);

/* The reader, on that draft's block. */
BlockReader *drafts_read(Drafts *drafts, const Draft *draft);

/* The first change at or after the stamp, or their count. */
int draft_find_change(const Draft *draft, const Stamp *stamp);

/* Notes a row or its deletion, in place of any earlier change at its stamp. */
bool drafts_change(Drafts *drafts, Draft *draft, const StoredRow *row, Task *task);

/* These two write. The first does only what is needed to stay within the limits above. Unless it
 * leaves them torn, a failure loses no change. */
bool drafts_make_room(Drafts *drafts, Task *task);
bool drafts_flush(Drafts *drafts, Task *task);

/* Forgets every change, and frees everything. */
void drafts_discard(Drafts *drafts);

#endif

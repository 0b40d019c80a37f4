/* Merging changes into a block, and splitting the rows into blocks again. */
#ifndef MAX_PROFIT_REWRITE_H
#define MAX_PROFIT_REWRITE_H

#include "block_reader.h"
#include "changes.h"
#include "storage.h"

typedef enum Rewritten {
  REWRITTEN_WHOLE,
  REWRITTEN_TOO_FEW, /* the rows are not worth a block, and nothing was written */
  REWRITTEN_NOT,     /* a fault, before the storage was changed */
  REWRITTEN_IN_PART  /* a fault, after that */
} Rewritten;

/* The blocks that it writes take the keys from `key` up to `next`. `old` is on the block that is
 * stored at that key, or NULL. Rows that are too few go to `few`, whose data the caller frees.
 * If that is NULL, even one row is written. */
Rewritten rewrite_block(Storage *storage, Slice key, Slice next, BlockReader *old,
                        const Changes *changes, RowArray *few, Task *task);

#endif

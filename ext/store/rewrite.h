/* Merging changes into a block, and splitting the rows into blocks again. */
#ifndef MAX_PROFIT_REWRITE_H
#define MAX_PROFIT_REWRITE_H

#include "storage.h"

/* The blocks that it writes take the keys from `key` up to `next`. `old` is on the block that is
 * stored at that key, or NULL. Rows that are too few for a block go to `few` instead, whose data
 * the caller frees. If that is NULL, even one row is written. */
bool rewrite_block(Storage *storage, Slice key, Slice next, BlockReader *old, RowArray changes,
                   RowArray *few, Task *task);

#endif

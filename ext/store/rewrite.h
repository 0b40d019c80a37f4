/* Merging changes into a block, and splitting the rows into blocks again. */
#ifndef MAX_PROFIT_REWRITE_H
#define MAX_PROFIT_REWRITE_H

#include "block_reader.h"
#include "storage.h"

typedef enum Rewritten {
  REWRITTEN_WHOLE,
  REWRITTEN_EMPTY,  /* no row is left, and nothing was written */
  REWRITTEN_NOT,    /* a fault, before the storage was changed */
  REWRITTEN_IN_PART /* a fault, after that */
} Rewritten;

/* The blocks that it writes take the keys from that of `old` up to `next`. `reader` is on `old`. */
Rewritten rewrite_block(Storage *storage, const HeldBlock *old, Slice next, RowArray changes,
                        BlockReader *reader, Task *task);

#endif

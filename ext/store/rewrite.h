/* Merging a dirty block's changes into its block, and cutting the rows into blocks again. */
#ifndef MAX_PROFIT_REWRITE_H
#define MAX_PROFIT_REWRITE_H

#include "write_buffer.h"

typedef enum Rewritten {
  REWRITTEN_WHOLE,
  REWRITTEN_EMPTY,  /* no row is left, and nothing was written */
  REWRITTEN_NOT,    /* a fault, before the storage was changed */
  REWRITTEN_IN_PART /* a fault, after that */
} Rewritten;

/* `reader` is on the dirty block's block. */
Rewritten rewrite_dirty_block(Storage *storage, const DirtyBlock *dirty, BlockReader *reader,
                              Task *task);

#endif

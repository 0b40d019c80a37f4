/* Merging a draft's changes into its block, and cutting the rows into blocks again. */
#ifndef MAX_PROFIT_REWRITE_H
#define MAX_PROFIT_REWRITE_H

#include "write_buffer.h"

typedef enum Rewritten {
  REWRITTEN_WHOLE,
  REWRITTEN_EMPTY,  /* no row is left, and nothing was written */
  REWRITTEN_NOT,    /* a fault, before the shelf was changed */
  REWRITTEN_IN_PART /* a fault, after that */
} Rewritten;

/* `reader` is on the draft's block. */
Rewritten rewrite_draft(Shelf *shelf, const Draft *draft, BlockReader *reader, Task *task);

#endif

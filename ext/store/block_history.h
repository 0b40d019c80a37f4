/* A history that arrives as the blocks of max_profit_blocks, in any order.
 *
 * It keeps them packed, puts them in order, and then hands their rows to a History. With `sorted`,
 * it hands each on at once. A zeroed BlockHistory is empty. */
#ifndef MAX_PROFIT_BLOCK_HISTORY_H
#define MAX_PROFIT_BLOCK_HISTORY_H

#include "../results/history.h"
#include "price_block.h"

typedef struct BlockHistory {
  bool has_ask;
  Pages parts;
  int64_t prices;         /* in all the blocks so far */
  int64_t fed;            /* blocks that the history has had */
  StoredTime first, last; /* of the latest of those */
  BlockReader *reader;    /* set by the first block */
} BlockHistory;

/* `history` has been opened with the rules of the call, and has no quotes. A plan's times go to
 * `texts`. */
bool block_history_add(BlockHistory *blocks, Slice bytes, History *history, Buffer *texts,
                       Task *task);

/* Hands on the blocks that were kept. */
bool block_history_finish(BlockHistory *blocks, History *history, Buffer *texts, Task *task);

void block_history_close(BlockHistory *blocks);

#endif

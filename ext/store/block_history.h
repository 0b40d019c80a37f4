/* One symbol's history, which arrives as the blocks of max_profit_blocks, in any order.
 *
 * It keeps them packed, puts them in order, and then hands their rows to a History. With `sorted`,
 * it hands each on at once. */
#ifndef MAX_PROFIT_BLOCK_HISTORY_H
#define MAX_PROFIT_BLOCK_HISTORY_H

#include "../results/history.h"
#include "price_block.h"

typedef struct BlockHistory {
  History *history;
  Rules *rules;
  Pages kept;
  int64_t prices;         /* in all the blocks so far */
  int64_t fed;            /* blocks that the history has had */
  StoredTime first, last; /* of the latest of those */
  BlockReader *reader;    /* set by the first block */
  Buffer prefix;          /* of that block's keys */
} BlockHistory;

/* The history will have these rules, and no quotes but the blocks'. The first block adds the rules
 * that it stands for: `tiebreak`, and perhaps `ask`. A zeroed BlockHistory may be closed, too. */
void block_history_open(BlockHistory *blocks, History *history, Rules *rules);

bool block_history_add(BlockHistory *blocks, Slice bytes, Task *task);

/* Hands on the blocks that were kept. */
bool block_history_finish(BlockHistory *blocks, Task *task);

void block_history_close(BlockHistory *blocks);

#endif

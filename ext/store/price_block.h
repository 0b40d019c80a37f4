/* The rows of max_profit_blocks: a scan's rows, split at the ends of its span and of each period.
 *
 * A price block is a small envelope that says which columns are the prices, and then a block. Where
 * it can be, that is the stored block itself. Price blocks are not stored data. */
#ifndef MAX_PROFIT_PRICE_BLOCK_H
#define MAX_PROFIT_PRICE_BLOCK_H

#include "../time/period.h"
#include "scan.h"

#define NO_ASK 255

typedef struct BlockSplitter {
  PeriodUnit unit; /* the length of a period of dates, or 0 */
  Number span;     /* that of a period of numbers, or 0 */
  Zone *zone;      /* or NULL */
  int price;
  int ask;
} BlockSplitter;

/* A row of max_profit_blocks. Zeroed, it is empty. */
typedef struct BlockRow {
  Buffer symbol;
  Period period; /* for numbers, it has no name */
  Number start;  /* of a period of numbers */
  Buffer bytes;
} BlockRow;

/* Takes rows from the scan's row on, and leaves the scan on the last that it took. */
bool splitter_next(const BlockSplitter *splitter, Scan *scan, BlockRow *out, Task *task);

typedef struct PriceBlock {
  int price;
  int ask;
  Block block;
  ColumnStats stats; /* of its prices */
} PriceBlock;

/* By its first bytes alone. */
bool price_block_is_likely(Slice bytes);

bool price_block_read(Slice bytes, PriceBlock *priced, Task *task);

/* Fails, since a price block is damaged. */
bool price_block_refuse(Task *task);

#endif

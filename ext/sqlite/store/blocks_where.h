/* The conditions on max_profit_blocks: which it takes over, and which are mistakes. */
#ifndef MAX_PROFIT_STORE_BLOCKS_WHERE_H
#define MAX_PROFIT_STORE_BLOCKS_WHERE_H

#include "../../store/price_block.h"
#include "bounds.h"

enum { BLOCKS_SYMBOL, BLOCKS_PERIOD, BLOCKS_BLOCK, BLOCKS_COLUMNS };

void blocks_best_index(sqlite3 *db, sqlite3_index_info *info, const Conditions *conditions);

/* Keeps at least the periods that meet a condition, which need not have been taken. */
bool blocks_select_periods(const BlockSplitter *splitter, const Scan *scan, Spans *spans,
                           const Condition *condition, sqlite3_value **values, Task *task);

#endif

/* The table max_profit_blocks. */
#ifndef MAX_PROFIT_SQLITE_STORE_BLOCKS_H
#define MAX_PROFIT_SQLITE_STORE_BLOCKS_H

#include "../table.h"

const TableKind *blocks_table(void);

#endif

/* What ext/max_profit.c registers from this folder. */
#ifndef MAX_PROFIT_STORE_H
#define MAX_PROFIT_STORE_H

#include "../marks.h"
#include "../table.h"

int store_register(sqlite3 *db, Marks *marks);
const TableKind *blocks_table(void);

#endif

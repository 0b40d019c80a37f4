/* How a query reads a store. xBestIndex takes the conditions that it can use, and xFilter makes a
 * selection of them. idxNum is the order. */
#ifndef MAX_PROFIT_STORE_BEST_INDEX_H
#define MAX_PROFIT_STORE_BEST_INDEX_H

#include "bounds.h"

/* `WHERE max_profit_key = ?`, given a pointer of this type to a StoreTable *, sets that. */
#define STORE_POINTER "max_profit_store"

int store_best_index(sqlite3_vtab *base, sqlite3_index_info *info);

/* The scan must be prepared. */
bool store_select(StoreTable *table, Scan *scan, Selection *selection, int order,
                  const Conditions *conditions, sqlite3_value **values, Task *task);

#endif

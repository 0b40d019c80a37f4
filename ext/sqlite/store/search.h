/* How a query reads a store. best_index.c takes the conditions that it can use, search.c narrows a
 * scan to them, and cursor.c gives the scan's rows. The blocks share part of that. */
#ifndef MAX_PROFIT_STORE_SEARCH_H
#define MAX_PROFIT_STORE_SEARCH_H

#include "columns.h"

/* `WHERE max_profit_key = ?`, given a pointer of this type to a StoreTable *, sets that. */
#define STORE_POINTER "max_profit_store"

/* idxNum is a ScanOrder and these. */
enum { ORDER_OF_TIMES = 3, ORDER_OF_SYMBOLS_BACKWARDS = 4, ORDER_OF_ONE_SYMBOL = 8 };

int store_best_index(sqlite3_vtab *base, sqlite3_index_info *info);
int store_open(sqlite3_vtab *table, sqlite3_vtab_cursor **out);
int store_close(sqlite3_vtab_cursor *base);
int store_filter(sqlite3_vtab_cursor *base, int order, const char *plan, int count,
                 sqlite3_value **values);
int store_next(sqlite3_vtab_cursor *base);
int store_at_end(sqlite3_vtab_cursor *base);
int store_column(sqlite3_vtab_cursor *base, sqlite3_context *context, int column);

/* Whether a condition on the symbol can spare the reading of other symbols. */
bool store_limits_symbol(sqlite3 *db, const Condition *condition);

/* Steps through a taken condition's one value, or its list. `*value` starts as NULL. */
bool store_next_value(const Scan *scan, const Condition *condition, sqlite3_value **values,
                      sqlite3_value **value, Task *task);

/* These narrow a scan that is prepared. The second leaves at least the symbols that meet its
 * condition, and may be given only one =. */
bool store_select(StoreTable *table, Scan *scan, const Condition *conditions,
                  sqlite3_value **values, Task *task);
bool store_select_symbols(StoreTable *table, Scan *scan, const Condition *condition,
                          sqlite3_value **values, Task *task);

/* False for a NULL. Fails if the value is of another kind than the store's times, or would mislead
 * in that comparison. */
bool store_read_bound(const Scan *scan, Comparison comparison, sqlite3_value *value,
                      TimeBound *bound, Task *task);

#endif

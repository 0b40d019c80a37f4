/* The values that a query compares a store's symbols and times with, for the store and its blocks
 * alike. The scan must be prepared, and may be moved. */
#ifndef MAX_PROFIT_STORE_BOUNDS_H
#define MAX_PROFIT_STORE_BOUNDS_H

#include "columns.h"

/* Steps through a taken condition's one value, or its list. `*value` starts as NULL. */
bool store_next_value(const Scan *scan, const Condition *condition, sqlite3_value **values,
                      sqlite3_value **value, Task *task);

/* Whether a condition on the symbol can spare the reading of other symbols. */
bool store_limits_symbol(sqlite3 *db, const Condition *condition);

/* Selects at least the symbols that meet it. Only one = may be applied to a selection. */
bool store_select_symbols(StoreTable *table, Scan *scan, Selection *selection,
                          const Condition *condition, sqlite3_value **values, Task *task);

/* The value must not be NULL. Fails if it is of another kind than the store's times, or would
 * mislead in that comparison. */
bool store_read_bound(const Scan *scan, Comparison comparison, sqlite3_value *value,
                      TimeBound *bound, Task *task);

#endif

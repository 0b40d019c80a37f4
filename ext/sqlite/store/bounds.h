/* SQL values as a store takes them in a comparison. */
#ifndef MAX_PROFIT_STORE_BOUNDS_H
#define MAX_PROFIT_STORE_BOUNDS_H

#include "../../store/scan.h"
#include "../values.h"
#include "columns.h"

/* Adds a symbol that a query names, unless none could equal it. */
bool store_select_symbol(Scan *scan, sqlite3_value *value, Task *task);

/* The times that equal a value, which must not be NULL. Fails if it is of another kind. */
bool store_read_bound(const Scan *scan, sqlite3_value *value, Span *span, Task *task);

#endif

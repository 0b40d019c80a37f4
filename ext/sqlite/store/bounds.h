/* SQL values as a store takes them in a comparison. The scan must be prepared. */
#ifndef MAX_PROFIT_STORE_BOUNDS_H
#define MAX_PROFIT_STORE_BOUNDS_H

#include "../../store/scan.h"
#include "../values.h"
#include "columns.h"

/* Adds a symbol that a query names, unless none could equal it. */
bool store_select_symbol(Selection *selection, sqlite3_value *value, Task *task);

typedef struct Bound {
  Span span; /* the times that equal it, with the spelling of the rows that SQLite finds equal */
  bool is_local; /* a text without an offset */
} Bound;

/* The value must not be NULL. Fails if it is of another kind than the store's times, or would
 * mislead in that comparison. */
bool store_read_bound(const Scan *scan, Comparison comparison, sqlite3_value *value, Bound *bound,
                      Task *task);

#endif

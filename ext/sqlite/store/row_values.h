/* SQL values as a store takes them in a row. */
#ifndef MAX_PROFIT_STORE_ROW_VALUES_H
#define MAX_PROFIT_STORE_ROW_VALUES_H

#include "../../store/scan.h"
#include "../values.h"
#include "columns.h"

/* The edit points into the values, which are in the order of the columns. */
bool store_read_edit(const StoreTable *table, sqlite3_value **values, Edit *edit, Task *task);

#endif

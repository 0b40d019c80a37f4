/* Giving each row its symbol, from the symbol's column or else from the header. */
#ifndef MAX_PROFIT_CSV_SYMBOL_COLUMN_H
#define MAX_PROFIT_CSV_SYMBOL_COLUMN_H

#include "rows.h"

/* Replaces any symbols that the rows had. A name that is written only on the first of its rows, as
 * in a pivot table, goes for them all. */
bool symbol_column_read(const Format *format, Rows *rows, Task *task);

#endif

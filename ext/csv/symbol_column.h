/* Giving each row its symbol, so that no two series are mixed.
 *
 * A symbol column shows by its name, or by what it does: times repeat all through the file, and
 * hardly at all within each of its values. If the rows of one time differ in a way that no single
 * column accounts for, that is an error. Ticks that merely share a time are not. */
#ifndef MAX_PROFIT_CSV_SYMBOL_COLUMN_H
#define MAX_PROFIT_CSV_SYMBOL_COLUMN_H

#include "rows.h"

/* Gives the rows their symbols, and the format its symbol column if it finds one. */
bool symbol_column_find(Format *format, Rows *rows, Task *task);

#endif

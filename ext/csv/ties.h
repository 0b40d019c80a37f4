/* Ties are rows that have the symbol and the time of an earlier one. They show whether a file mixes
 * series. A column names those if times repeat all through the file, and hardly at all within each
 * of its values. If it takes several columns to tell the ties apart, that is an error. Ticks that
 * merely share a time are not. */
#ifndef MAX_PROFIT_CSV_TIES_H
#define MAX_PROFIT_CSV_TIES_H

#include "rows.h"

/* The rows must be in order. Gives the format a symbol column, if it has none and one shows. */
bool ties_examine(Format *format, const Rows *rows, Task *task);

#endif

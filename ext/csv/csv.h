/* From the bytes of a price file to its rows in order. docs/files.md says what it reads.
 *
 * Each step is a module, and they run in this order:
 *   layout         the separator, the names in the header and the first row, from `records`
 *   columns        which has which role, by the `ranks` of their `profile`s and `names`; `wide` if
 *                  a row has several prices
 *   rows           the quotes, with their `times` and `prices`
 *   symbol_column  each row's symbol
 *   order          by symbol and time; the `ties` that are left may show a mixture of symbols
 *   series         what only a symbol's rows together can show
 *   cells          a row as JSON, if it is asked for */
#ifndef MAX_PROFIT_CSV_H
#define MAX_PROFIT_CSV_H

#include "cells.h"
#include "columns.h"

typedef struct Csv {
  char *converted; /* the text, if the bytes were UTF-16 */
  Format format;
  Rows rows;
  CellWriter cells;
} Csv;

/* The Csv must be zeroed first, but for its format's notation and zone, and `bytes` and the zone
 * must outlive it. Close it even after a failure, but not before the fault is reported. */
bool csv_read(Slice bytes, const ColumnChoice choices[CHOSEN_ROLES], Csv *csv, Task *task);
void csv_close(Csv *csv);

#endif

/* Reading a table's rows into quotes, in the order of the file. */
#ifndef MAX_PROFIT_CSV_ROWS_H
#define MAX_PROFIT_CSV_ROWS_H

#include "../series/quote_queue.h"
#include "../series/symbols.h"
#include "cells.h"

/* A quote's label holds these flags, and its symbol's number above them. */
enum { ROW_HAS_CLOCK = 1, ROW_HAS_OFFSET = 2, ROW_HAS_ASK = 4, ROW_SYMBOL_SHIFT = 3 };

static inline uint32_t row_symbol(const Quote *row) {
  return (uint32_t)(row->label >> ROW_SYMBOL_SHIFT);
}

typedef struct Rows {
  Notation notation;
  QuoteQueue quotes;
  Symbols symbols; /* without a symbol column, one that is blank */
} Rows;

/* Clear the rows even after a failure. */
bool rows_read(const Layout *layout, const Columns *columns, Rows *rows, Task *task);
void rows_clear(Rows *rows);

#endif

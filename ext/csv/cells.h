/* A row's cells as a JSON object. Nothing is prepared before the first is asked for. */
#ifndef MAX_PROFIT_CSV_CELLS_H
#define MAX_PROFIT_CSV_CELLS_H

#include "rows.h"

/* It must be zeroed first. */
typedef struct CellWriter {
  PriceReader numbers;
  Records record;
  int *firsts; /* the first column that goes with every price, and then each ticker's first */
  int *nexts;  /* for each column, the next of its group, or NO_COLUMN */
  SliceSet keys;
  uint32_t *key_of; /* for each column */
  Buffer json;
  uint32_t *ends; /* with tickers, where each quote's object ends */
} CellWriter;

/* The object for a quote, by its number. It lasts until the next call. With tickers, it has only
 * the cells of the quote's own. */
bool cells_write(CellWriter *writer, const Format *format, const Rows *rows, int64_t number,
                 Slice *json, Task *task);
void cells_close(CellWriter *writer);

#endif

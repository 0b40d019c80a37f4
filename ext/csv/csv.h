/* From the bytes of a price file to its rows in order. docs/files.md says what it reads. */
#ifndef MAX_PROFIT_CSV_H
#define MAX_PROFIT_CSV_H

#include "rows.h"

/* What is zero here is worked out from the file. */
typedef struct CsvOptions {
  ColumnChoice price_column;
  ColumnChoice time_column;
  Notation notation;
} CsvOptions;

typedef struct Csv {
  Columns columns;
  Rows rows;
  uint32_t *order;
} Csv;

/* The Csv must be zeroed first, and keeps nothing of `bytes`. Close it even after a failure. */
bool csv_read(Slice bytes, const CsvOptions *options, Csv *csv, Task *task);
void csv_close(Csv *csv);

static inline int64_t csv_count(const Csv *csv) { return queue_end(&csv->rows.quotes); }

static inline Quote csv_row(const Csv *csv, int64_t index) {
  return queue_at(&csv->rows.quotes, csv->order[index]);
}

#endif

#include "csv.h"

#include "encoding.h"
#include "symbol_column.h"

bool csv_read(Slice bytes, const ColumnChoice choices[CHOSEN_ROLES], Csv *csv, Task *task) {
  Format *format = &csv->format;
  Slice text;
  return decode_file(bytes, &csv->decoded, &text, task) &&
         layout_find(text, &format->layout, task) &&
         header_read(&format->layout, &format->header, task) &&
         columns_choose(format, choices, task) && rows_read(format, &csv->rows, task) &&
         symbol_column_find(format, &csv->rows, task) && order_rows(format, &csv->rows, task);
}

void csv_close(Csv *csv) {
  host_free(csv->decoded.data);
  header_close(&csv->format.header);
  columns_close(&csv->format.columns);
  host_free(csv->format.words.data);
  rows_close(&csv->rows);
  cells_close(&csv->cells);
}

#include "csv.h"

#include "faults.h"
#include "order.h"
#include "series.h"
#include "symbol_column.h"
#include "ties.h"

#define SIGNATURE_BYTES 16 /* archives and workbooks have a NUL among their first bytes */

/* Turns the bytes into UTF-8 without a byte order mark, or the control-Z that ended DOS's files. */
static bool find_text(Slice *text, Csv *csv, Task *task) {
  Slice start = *text;
  if (slice_take(&start, "\xff\xfe") || slice_take(&start, "\xfe\xff")) {
    HostAnswer answer;
    text->data = csv->converted =
        host_from_utf16(task->connection, text->data, &text->size, &answer);
    if (answer == HOST_NO_MEMORY) return task_out_of_memory(task);
    if (answer == HOST_STOP) return FAIL_AS(task, FAULT_INTERRUPTED, NULL, {0});
  }
  if (!text->data ||
      memchr(text->data, 0, text->size < SIGNATURE_BYTES ? text->size : SIGNATURE_BYTES))
    return task_fail(task, CAUSE_BINARY_FILE);
  slice_take(text, "\xef\xbb\xbf");
  if (text->size && text->data[text->size - 1] == '\x1a') text->size--;
  return trim_unicode(*text).size > 0 || task_fail(task, CAUSE_EMPTY_FILE);
}

/* Sorts once more if the ties show which column has the symbols. */
static bool sort_by_symbol(Format *format, Rows *rows, Task *task) {
  for (int column = INT32_MIN; column != format_column(format, ROLE_SYMBOL);) {
    column = format_column(format, ROLE_SYMBOL);
    if (!symbol_column_read(format, rows, task) || !order_rows(format, rows, task) ||
        !ties_examine(format, rows, task))
      return false;
  }
  return true;
}

bool csv_read(Slice bytes, const ColumnChoice choices[CHOSEN_ROLES], Csv *csv, Task *task) {
  Format *format = &csv->format;
  return find_text(&bytes, csv, task) &&
         layout_find(bytes, &format->layout, &format->header, task) &&
         columns_choose(format, choices, task) && rows_read(format, &csv->rows, task) &&
         sort_by_symbol(format, &csv->rows, task) && series_finish(format, &csv->rows, task);
}

void csv_close(Csv *csv) {
  host_free(csv->converted);
  format_close(&csv->format);
  rows_close(&csv->rows);
  cells_close(&csv->cells);
}

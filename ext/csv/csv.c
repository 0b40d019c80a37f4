#include "csv.h"

#include "encoding.h"
#include "order.h"

static bool load_rows(const Layout *layout, int symbol_column, Csv *csv, Task *task) {
  rows_clear(&csv->rows);
  host_free(csv->order);
  csv->order = NULL;
  csv->columns.symbol = symbol_column;
  if (rows_read(layout, &csv->columns, &csv->rows, task)) csv->order = rows_order(&csv->rows, task);
  return csv->order != NULL;
}

/* The rows that have the symbol and the time of the one before. */
static int64_t count_ties(const Csv *csv) {
  int64_t ties = 0;
  for (int64_t i = 1; i < csv_count(csv); i++) {
    Quote before = csv_row(csv, i - 1);
    Quote row = csv_row(csv, i);
    ties +=
        row_symbol(&before) == row_symbol(&row) && stamp_compare(&before.stamp, &row.stamp) == 0;
  }
  return ties;
}

/* A symbol column can have any name, or none. It shows by what it does: times repeat all through
 * the file, and hardly at all within each of its values. */
static bool find_unnamed_symbols(const Layout *layout, Csv *csv, Task *task) {
  int64_t ties = csv->columns.suspect_count ? count_ties(csv) : 0;
  if (ties < 2 || ties < csv_count(csv) / 16) return true;
  for (int i = 0; i < csv->columns.suspect_count; i++) {
    if (!load_rows(layout, csv->columns.suspects[i], csv, task)) return false;
    if (csv->rows.symbols.count <= csv_count(csv) / 2 && count_ties(csv) <= ties / 16) return true;
  }
  return load_rows(layout, NO_COLUMN, csv, task);
}

bool csv_read(Slice bytes, const CsvOptions *options, Csv *csv, Task *task) {
  csv->rows.notation = options->notation;
  Buffer storage = {0};
  Slice text;
  Layout layout;
  bool ok =
      decode_file(bytes, &storage, &text, task) && layout_find(text, &layout, task) &&
      columns_choose(&layout, options->price_column, options->time_column, &csv->columns, task) &&
      load_rows(&layout, csv->columns.symbol, csv, task) &&
      find_unnamed_symbols(&layout, csv, task);
  host_free(storage.data);
  return ok;
}

void csv_close(Csv *csv) {
  columns_close(&csv->columns);
  rows_clear(&csv->rows);
  host_free(csv->order);
}

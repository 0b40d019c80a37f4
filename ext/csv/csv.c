#include "csv.h"

#include "encoding.h"
#include "symbol_column.h"

static void name_choices(Csv *csv) {
  const Format *format = &csv->format;
  for (Role role = 0; role < CHOSEN_ROLES; role++) {
    int column = format_column(format, role);
    if (column == NO_COLUMN) continue;
    csv->goes_by_name[role] = columns_owner(&format->columns, column) != NO_OWNER ||
                              header_names_alone(&format->header, column);
  }
}

bool csv_read(Slice bytes, const CsvOptions *options, Csv *csv, Task *task) {
  Format *format = &csv->format;
  format->notation = options->notation;
  Slice text;
  bool ok = decode_file(bytes, &csv->decoded, &text, task) &&
            layout_find(text, &format->layout, task) &&
            header_read(&format->layout, &format->header, task) &&
            columns_choose(format, options->columns, task) && rows_read(format, &csv->rows, task) &&
            symbol_column_find(format, &csv->rows, task) &&
            order_rows(format, &csv->rows, &csv->order, task);
  if (ok) name_choices(csv);
  return ok;
}

void csv_close(Csv *csv) {
  host_free(csv->decoded.data);
  header_close(&csv->format.header);
  columns_close(&csv->format.columns);
  host_free(csv->format.words.data);
  rows_close(&csv->rows);
  host_free(csv->order.numbers);
  host_free(csv->order.tiebreaks);
  cells_close(&csv->cells);
}

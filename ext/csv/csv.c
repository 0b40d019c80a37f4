#include "csv.h"

#include "encoding.h"
#include "symbol_column.h"

static void name_choices(Csv *csv) {
  const Sheet *sheet = &csv->sheet;
  for (Role role = 0; role < CHOSEN_ROLES; role++) {
    int column = sheet_column(sheet, role);
    if (column == NO_COLUMN) continue;
    csv->goes_by_name[role] = columns_owner(&sheet->columns, column) != NO_OWNER ||
                              header_names_alone(&sheet->header, column);
  }
}

bool csv_read(Slice bytes, const CsvOptions *options, Csv *csv, Task *task) {
  Sheet *sheet = &csv->sheet;
  sheet->notation = options->notation;
  Slice text;
  bool ok = decode_file(bytes, &csv->decoded, &text, task) &&
            layout_find(text, &sheet->layout, task) &&
            header_read(&sheet->layout, &sheet->header, task) &&
            columns_choose(&sheet->layout, &sheet->header, options->columns, &sheet->columns,
                           &sheet->words, task) &&
            rows_read(sheet, &csv->rows, task) && series_find(sheet, &csv->rows, task) &&
            order_rows(sheet, &csv->rows, &csv->order, task);
  if (ok) name_choices(csv);
  return ok;
}

void csv_close(Csv *csv) {
  host_free(csv->decoded.data);
  header_close(&csv->sheet.header);
  columns_close(&csv->sheet.columns);
  host_free(csv->sheet.words.data);
  rows_close(&csv->rows);
  host_free(csv->order.numbers);
  host_free(csv->order.tiebreaks);
  cells_close(&csv->cells);
}

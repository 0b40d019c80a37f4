#include "cells.h"

#include "../base/sort.h"
#include "faults.h"

static void put_json_text(Buffer *out, Slice text) {
  buffer_put(out, "\"", 1);
  size_t start = 0;
  for (size_t i = 0; i < text.size; i++) {
    uint8_t c = (uint8_t)text.data[i];
    if (c >= ' ' && c != '"' && c != '\\') continue;
    buffer_put(out, text.data + start, i - start);
    buffer_format(out, c < ' ' ? "\\u%04x" : "\\%c", c);
    start = i + 1;
  }
  buffer_put(out, text.data + start, text.size - start);
  buffer_put(out, "\"", 1);
}

/* A column goes by its number if it has no name, or one that the object has used. */
static void put_json_key(CellWriter *writer, const Sheet *sheet, int column) {
  const Columns *columns = &sheet->columns;
  bool is_field = columns_owner(columns, column) != NO_OWNER;
  uint32_t name = is_field ? columns->fields[column] : header_row(&sheet->header, MAIN_ROW)[column];
  if (name == NO_NAME || writer->used[name] == writer->objects)
    buffer_format(&writer->json, "\"%d\"", column + 1);
  else
    put_json_text(&writer->json, symbols_name(&sheet->header.names, name));
  writer->used[name] = writer->objects;
  buffer_put(&writer->json, ":", 1);
}

static bool put_json_value(CellWriter *writer, const Sheet *sheet, int column, Task *task) {
  Slice cell = records_cell(&writer->record, column);
  Number number;
  if (price_is_missing(cell))
    buffer_put_string(&writer->json, "null");
  else if (prices_try(&writer->numbers, cell, &number, task))
    number_format(&writer->json, number);
  else
    put_json_text(&writer->json, cell);
  if (task->fault != FAULT_INPUT || task->line) return !task->fault && task_work(task, 8);
  size_t start = (size_t)(writer->record.place.rest.data - sheet->layout.text.data);
  task->line = layout_line(&sheet->layout, start);
  return FAIL(task, CAUSE_OPEN_CELL, detail_text(cell), detail_count(column + 1));
}

static bool put_json_object(CellWriter *writer, const Sheet *sheet, const Quote *quote,
                            Task *task) {
  const char *start = sheet->layout.text.data + row_start(quote);
  if (writer->record.place.rest.data != start &&
      !rows_reread(sheet, row_start(quote), &writer->record, task))
    return false;
  writer->objects++;
  const char *mark = "{";
  uint32_t groups[] = {0, 1 + row_series(quote)};
  for (int group = 0; group < (sheet->columns.owners ? 2 : 1); group++) {
    for (int i = writer->starts[groups[group]]; i < writer->starts[groups[group] + 1]; i++) {
      int column = (int)writer->columns[i];
      buffer_put(&writer->json, mark, 1);
      mark = ",";
      put_json_key(writer, sheet, column);
      if (!put_json_value(writer, sheet, column, task)) return false;
    }
  }
  buffer_put(&writer->json, "}", 1);
  return buffer_check(&writer->json, task);
}

static int group_of(const Columns *columns, uint64_t column) {
  return columns_owner(columns, (int)column) + 1;
}

static int compare_groups(const void *columns, uint64_t a, uint64_t b) {
  return group_of(columns, a) - group_of(columns, b);
}

/* Separators at the end of the header make no columns, unless the rows fill them. */
static int count_columns(const Sheet *sheet) {
  int count = sheet->header.width;
  while (count > sheet->layout.filled && !sheet->columns.profiles[count - 1].kind) count--;
  return count;
}

static bool prepare_writer(CellWriter *writer, const Sheet *sheet, Task *task) {
  const Columns *columns = &sheet->columns;
  int count = count_columns(sheet);
  writer->numbers = (PriceReader){sheet, .mark = sheet->notation.decimal_mark, .reads_all = true};
  writer->record = sheet_rows(sheet);
  writer->used = task_allocate_zeros(task, sheet->header.names.count, sizeof *writer->used);
  writer->starts = task_allocate_zeros(task, columns->series_count + 2, sizeof *writer->starts);
  if (!task->fault) writer->columns = sort_indexes(0, count, compare_groups, columns, task);
  if (!writer->columns) return false;
  for (int i = 0; i < count; i++) writer->starts[group_of(columns, writer->columns[i]) + 1] = i + 1;
  return true;
}

/* Rows are asked for by symbol, and splitting a wide line again for each ticker would take time as
 * the square of its width. So their objects are all written at once, in the order of the file. */
static bool write_all_objects(CellWriter *writer, const Sheet *sheet, const Rows *rows,
                              Task *task) {
  writer->ends = task_allocate(task, rows_count(rows), sizeof *writer->ends);
  for (int64_t i = 0; i < rows_count(rows) && writer->ends; i++) {
    Quote quote = queue_at(&rows->quotes, i);
    if (!put_json_object(writer, sheet, &quote, task)) return false;
    writer->ends[i] = (uint32_t)writer->json.size;
  }
  return writer->ends != NULL;
}

bool cells_write(CellWriter *writer, const Sheet *sheet, const Rows *rows, int64_t number,
                 Slice *json, Task *task) {
  if (!writer->columns && !prepare_writer(writer, sheet, task)) return false;
  if (sheet->columns.owners) {
    if (!writer->ends && !write_all_objects(writer, sheet, rows, task)) return false;
    uint32_t start = number ? writer->ends[number - 1] : 0;
    *json = (Slice){writer->json.data + start, writer->ends[number] - start};
    return true;
  }
  Quote quote = queue_at(&rows->quotes, number);
  writer->json.size = 0;
  if (!put_json_object(writer, sheet, &quote, task)) return false;
  *json = buffer_slice(&writer->json);
  return true;
}

void cells_close(CellWriter *writer) {
  records_close(&writer->record);
  host_free(writer->columns);
  host_free(writer->starts);
  host_free(writer->used);
  host_free(writer->json.data);
  host_free(writer->ends);
}

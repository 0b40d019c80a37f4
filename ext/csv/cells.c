#include "cells.h"

#include "faults.h"
#include "names.h"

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

/* A code such as 000973, NA or 12345E107 keeps its spelling, which a plain integer does anyway. */
static bool is_code(const Format *format, int column, Slice cell) {
  const Profile *profile = &format->columns.profiles[column];
  if (column != format_column(format, ROLE_SYMBOL) &&
      (profile->is_price ||
       !(profile->meanings & (NAME_SERIES | NAME_KEY) || rank_symbol(profile))))
    return false;
  Number number;
  return cell.size && (!number_parse(cell, &number) || number.is_real ||
                       (cell.size > 1 && cell.data[cell.data[0] == '-'] < '1'));
}

static bool put_json_value(CellWriter *writer, const Format *format, int column, Task *task) {
  Slice cell = records_cell(&writer->record, column);
  Number number;
  bool is_text = is_code(format, column, cell);
  if (!is_text && price_is_missing(cell))
    buffer_put_string(&writer->json, "null");
  else if (!is_text && prices_try(&writer->numbers, cell, &number, task))
    number_format(&writer->json, number);
  else
    put_json_text(&writer->json, cell);
  if (task->fault != FAULT_INPUT || task->line)
    return !task->fault && layout_check_text(&format->layout, cell, task) && task_work(task, 8);
  task->line = layout_line(&format->layout, writer->record.place.rest.data);
  return FAIL(task, CAUSE_OPEN_CELL, detail_text(cell), detail_count(column + 1));
}

static bool put_json_object(CellWriter *writer, const Format *format, Quote quote, Task *task) {
  if (!rows_reread(format, quote, &writer->record, task)) return false;
  const char *mark = "{";
  uint32_t groups[] = {0, 1 + row_price_index(quote)};
  for (int group = 0; group < (format->columns.form == FIELDS_PER_TICKER ? 2 : 1); group++) {
    for (int column = writer->firsts[groups[group]]; column >= 0; column = writer->nexts[column]) {
      buffer_put(&writer->json, mark, 1);
      mark = ",";
      put_json_text(&writer->json, slices_at(&writer->keys, writer->key_of[column]));
      buffer_put(&writer->json, ":", 1);
      if (!put_json_value(writer, format, column, task)) return false;
    }
  }
  buffer_put(&writer->json, "}", 1);
  return buffer_check(&writer->json, task);
}

/* A column's key is its name, unless that is blank or the same object has it already. `holders` has
 * for each key the latest group, from 1, that took it. */
static void key_by_name(CellWriter *writer, const Format *format, int column, int *holders,
                        Task *task) {
  const Columns *columns = &format->columns;
  int group = columns->profiles[column].owner + 2;
  uint32_t name =
      group > 1 ? columns->fields[column] : header_row(&format->header, MAIN_ROW)[column];
  uint32_t key = 0;
  Slice text = slices_at(&format->header.names, name);
  if (!layout_check_text(&format->layout, text, task) ||
      !slices_add(&writer->keys, text, &key, task))
    return;
  if (holders[key] == 1 || holders[key] == group) return;
  holders[key] = group;
  writer->key_of[column] = key;
}

/* Otherwise it is its number, with underscores after it for as long as that is another's name. */
static void key_by_number(CellWriter *writer, int column, Task *task) {
  Buffer *text = &writer->json;
  for (uint32_t known = writer->keys.count; writer->keys.count == known && !task->fault;) {
    buffer_format(text, text->size ? "_" : "%d", column + 1);
    if (buffer_check(text, task))
      slices_add(&writer->keys, buffer_slice(text), &writer->key_of[column], task);
  }
  buffer_empty(text);
}

static bool prepare_writer(CellWriter *writer, const Format *format, Task *task) {
  const Columns *columns = &format->columns;
  /* Separators at the end of the header make no columns, unless the rows fill them. */
  int count = format->header.width;
  while (count > format->layout.filled && !columns->profiles[count - 1].kind) count--;
  writer->numbers = (PriceReader){format, .mark = format->notation.decimal_mark, .reads_all = true};
  writer->record = format_rows(format);
  writer->key_of = task_allocate_zeros(task, count, sizeof *writer->key_of);
  writer->firsts = task_allocate(task, columns->price_count + 1, sizeof *writer->firsts);
  writer->nexts = task_allocate(task, count, sizeof *writer->nexts);
  int *holders = task_allocate_zeros(task, count + 1, sizeof *holders);
  slices_add(&writer->keys, slice_of(""), &(uint32_t){NO_NAME}, task);
  for (int group = 0; group <= columns->price_count && !task->fault; group++)
    writer->firsts[group] = NO_COLUMN;
  for (int i = count - 1; i >= 0 && !task->fault; i--) {
    writer->nexts[i] = writer->firsts[columns->profiles[i].owner + 1];
    writer->firsts[columns->profiles[i].owner + 1] = i;
  }
  for (int group = 0; group <= columns->price_count && !task->fault; group++)
    for (int i = writer->firsts[group]; i >= 0 && !task->fault; i = writer->nexts[i])
      key_by_name(writer, format, i, holders, task);
  for (int i = 0; i < count && !task->fault; i++)
    if (writer->key_of[i] == NO_NAME) key_by_number(writer, i, task);
  host_free(holders);
  return !task->fault;
}

/* Rows are asked for by symbol, and splitting a wide line again for each ticker would take time as
 * the square of its width. So their objects are all written at once, in the order of the file. */
static bool write_all_objects(CellWriter *writer, const Format *format, const Rows *rows,
                              Task *task) {
  writer->ends = task_allocate(task, rows_count(rows), sizeof *writer->ends);
  for (int64_t i = 0; i < rows_count(rows) && writer->ends; i++) {
    if (!put_json_object(writer, format, rows_at(rows, i), task)) return false;
    writer->ends[i] = (uint32_t)writer->json.size;
  }
  return writer->ends != NULL;
}

bool cells_write(CellWriter *writer, const Format *format, const Rows *rows, int64_t number,
                 Slice *json, Task *task) {
  if (!writer->key_of && !prepare_writer(writer, format, task)) return false;
  if (format->columns.form == FIELDS_PER_TICKER) {
    if (!writer->ends && !write_all_objects(writer, format, rows, task)) return false;
    uint32_t start = number ? writer->ends[number - 1] : 0;
    *json = (Slice){writer->json.data + start, writer->ends[number] - start};
    return true;
  }
  writer->json.size = 0;
  if (!put_json_object(writer, format, rows_at(rows, number), task)) return false;
  *json = buffer_slice(&writer->json);
  return true;
}

void cells_close(CellWriter *writer) {
  records_close(&writer->record);
  host_free(writer->firsts);
  host_free(writer->nexts);
  slices_clear(&writer->keys);
  host_free(writer->key_of);
  host_free(writer->json.data);
  host_free(writer->ends);
}

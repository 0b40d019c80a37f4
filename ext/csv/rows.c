#include "rows.h"

#include "../series/faults.h"
#include "faults.h"

typedef struct RowReader {
  const Layout *layout;
  const Columns *columns;
  Rows *rows;
  Records records;
  Records header;
  CellReader cells;
  Task *task;
} RowReader;

static bool keep_row(RowReader *reader, const Quote *quote) {
  QuoteQueue *quotes = &reader->rows->quotes;
  Time time = quote->stamp.time;
  if (queue_end(quotes) == 0) {
    int ask = reader->columns->ask == NO_COLUMN ? 0 : FIELD_ASK;
    *quotes = queue_new(FIELD_TIME | FIELD_LABEL | ask, time.kind);
  } else if (time.kind != quotes->kind) {
    return FAIL(reader->task, CAUSE_MIXED_TIMES, detail_time(queue_at(quotes, 0).stamp.time),
                detail_time(time));
  }
  return queue_add(quotes, quote, reader->task);
}

/* Files that were joined end to end repeat their header. */
static bool repeats_header(const RowReader *reader) {
  const Records *header = &reader->header;
  if (reader->records.filled != header->filled) return false;
  for (int i = 0; i < header->filled; i++)
    if (!slice_equal(reader->records.cells[i], header->cells[i])) return false;
  return true;
}

/* Empty cells at the end are harmless, unless they could hide a cell that was split in two. */
static bool is_too_long(const Records *row, const Layout *layout) {
  return row->count > layout->width &&
         (row->filled > layout->filled ||
          (row->count > layout->typical_count && row->filled > layout->typical_filled));
}

static bool read_row(RowReader *reader) {
  const Records *row = &reader->records;
  const Columns *columns = reader->columns;
  const Layout *layout = reader->layout;
  if (is_too_long(row, layout))
    return FAIL(reader->task, CAUSE_LONG_ROW, detail_count(row->count),
                detail_count(layout->width));
  if (row->count <= columns->price || row->count <= columns->time)
    return FAIL(reader->task, CAUSE_SHORT_ROW, detail_text(row->cells[0]), detail_count(row->count),
                detail_count(layout->width));
  Slice price = row->cells[columns->price];
  WrittenTime written;
  /* Words in place of a time may head another table, and must not pass for a gap in this one. */
  if (price_is_missing(price))
    return price_is_missing(row->cells[columns->time]) ||
           cells_scan_time(&reader->cells, row, &written);

  Quote quote = {0};
  if (!cells_read_time(&reader->cells, row, &written, &quote.stamp.time) ||
      !cells_read_price(&reader->cells, price, &quote.price))
    return false;
  quote.label = written.has_clock * ROW_HAS_CLOCK | written.has_offset * ROW_HAS_OFFSET;
  quote.ask = quote.price;
  Slice ask = records_cell(row, columns->ask);
  if (!price_is_missing(ask)) {
    if (!cells_read_price(&reader->cells, ask, &quote.ask)) return false;
    quote.label |= ROW_HAS_ASK;
  }
  uint32_t symbol = 0;
  if (!symbols_add(&reader->rows->symbols, records_cell(row, columns->symbol), &symbol,
                   reader->task))
    return false;
  quote.label |= (uint64_t)symbol << ROW_SYMBOL_SHIFT;
  return keep_row(reader, &quote);
}

/* One cell, or a sentence that the separator has cut up. */
static bool is_prose(const Records *row) {
  Slice first = row->cells[0];
  return first.size && !is_digit(first.data[0]) &&
         (row->filled == 1 || memchr(first.data, ' ', first.size)) && record_is_wordy(row);
}

/* Prose may close the file, but nothing like a row may follow it. */
static bool is_footer(RowReader *reader) {
  if (!is_prose(&reader->records)) return false;
  Records rows = layout_records(reader->layout, reader->records.next);
  bool all_prose = true;
  while (all_prose && records_next_row(&rows, reader->task)) all_prose = is_prose(&rows);
  records_close(&rows);
  return all_prose || reader->task->fault;
}

bool rows_read(const Layout *layout, const Columns *columns, Rows *rows, Task *task) {
  RowReader reader = {layout,
                      columns,
                      rows,
                      layout_records(layout, layout->data),
                      layout_records(layout, layout->header),
                      {layout, columns, &rows->notation, .task = task},
                      task};
  bool ok = !layout->has_header || records_next(&reader.header, task);
  while (ok && records_next_row(&reader.records, task)) {
    task->line = reader.records.place.line;
    ok = repeats_header(&reader) || read_row(&reader);
  }
  /* Only a row that could not be read can start a footer. */
  if (task->fault == FAULT_INPUT) {
    task->fault = FAULT_NONE;
    if (!is_footer(&reader)) task->fault = FAULT_INPUT;
  }
  records_close(&reader.records);
  records_close(&reader.header);
  if (task->fault) return false;
  task->line = 0;
  return cells_finish(&reader.cells);
}

void rows_clear(Rows *rows) {
  queue_clear(&rows->quotes);
  symbols_clear(&rows->symbols);
}

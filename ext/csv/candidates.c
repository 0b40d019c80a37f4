#include "candidates.h"

#define FROM_ABOVE 0x80000000U /* marks a name that its own row leaves blank */

static bool is_mostly_blank(const Labels *labels) { return labels->blank >= labels->written; }
static bool is_written_once(const Labels *labels) { return labels->written < labels->names.count; }

bool labels_are_unclear(const Labels *labels) {
  return labels->blank && !labels->starts_blank &&
         is_mostly_blank(labels) != is_written_once(labels);
}

/* Gives the cell's name to the quotes from `first` up to `end`. */
static bool label_quotes(Labels *labels, const Records *row, int64_t first, int64_t end,
                         Task *task) {
  Slice cell = records_cell(row, labels->column);
  if (cell.size == 0 && labels->blank++ == 0) {
    labels->blank_line = row->place.line;
    labels->starts_blank = labels->written == 0;
  }
  labels->written += cell.size > 0;
  if (cell.size && !slice_equal(cell, symbols_name(&labels->names, labels->latest)) &&
      !symbols_add(&labels->names, cell, &labels->latest, task))
    return false;
  for (int64_t i = first; i < end; i++)
    labels->of[i] = labels->latest | (cell.size ? 0 : FROM_ABOVE);
  if (labels->names.count > labels->most_names) labels_close(labels);
  return true;
}

static void settle_blanks(Labels *labels, int64_t count) {
  bool fills = !labels->starts_blank && is_mostly_blank(labels) && is_written_once(labels);
  for (int64_t i = 0; i < count; i++)
    if (labels->of[i] & FROM_ABOVE) labels->of[i] = fills ? labels->of[i] - FROM_ABOVE : NO_NAME;
}

static bool quote_starts_at(const Rows *rows, int64_t number, ptrdiff_t start) {
  if (number == rows_count(rows)) return false;
  Quote quote = queue_at(&rows->quotes, number);
  return row_start(&quote) == (uint32_t)start;
}

/* A row without a price counts too, since it may be the one on which a name is written. */
static bool label_rows(const Sheet *sheet, const Rows *rows, Labels *labels, int count,
                       Records *row, Task *task) {
  for (int64_t end = 0; records_next(row, task);) {
    int64_t first = end;
    while (quote_starts_at(rows, end, row->place.rest.data - sheet->layout.text.data)) end++;
    if (first == end && (row->is_comment || record_is_wordy(row))) continue;
    if (row->is_comment && !records_read_row(row, row->place, task)) return false;
    for (int i = 0; i < count; i++)
      if (labels[i].of && !label_quotes(&labels[i], row, first, end, task)) return false;
    if (!task_work(task, count)) return false;
  }
  return !task->fault;
}

bool labels_read(const Sheet *sheet, const Rows *rows, Labels *labels, int count, Task *task) {
  for (int i = 0; i < count; i++) {
    labels[i].of = task_allocate_zeros(task, rows_count(rows), sizeof *labels[i].of);
    if (!labels[i].of || !symbols_add(&labels[i].names, slice_of(""), &labels[i].latest, task))
      return false;
  }
  Records row = sheet_rows(sheet);
  bool ok = label_rows(sheet, rows, labels, count, &row, task);
  records_close(&row);
  for (int i = 0; i < count && ok; i++) {
    if (labels[i].of && labels[i].blank) settle_blanks(&labels[i], rows_count(rows));
    ok = task_work(task, rows_count(rows) / 16);
  }
  return ok;
}

void labels_close(Labels *labels) {
  symbols_clear(&labels->names);
  host_free(labels->of);
  labels->of = NULL;
}

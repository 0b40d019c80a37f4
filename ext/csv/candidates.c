#include "candidates.h"

#include "faults.h"

#define FROM_ABOVE 0x80000000U /* marks a name that its own row leaves blank */

static bool is_mostly_blank(const Candidate *c) { return c->blank >= c->written; }
static bool is_written_once(const Candidate *c) { return c->written < c->names.count; }

bool candidate_check_blanks(const Candidate *c, Task *task) {
  if (!c->blank || c->starts_blank || is_mostly_blank(c) == is_written_once(c)) return true;
  task->line = c->blank_line;
  return FAIL(task, CAUSE_BLANK_SYMBOL, detail_count(c->column + 1));
}

/* Gives the cell's name to the quotes from `first` up to `end`. */
static bool name_quotes(Candidate *candidate, const Records *row, int64_t first, int64_t end,
                        Task *task) {
  Slice cell = records_cell(row, candidate->column);
  if (cell.size == 0 && candidate->blank++ == 0) {
    candidate->blank_line = row->place.line;
    candidate->starts_blank = candidate->written == 0;
  }
  candidate->written += cell.size > 0;
  if (cell.size && !slice_equal(cell, symbols_name(&candidate->names, candidate->latest)) &&
      !symbols_add(&candidate->names, cell, &candidate->latest, task))
    return false;
  for (int64_t i = first; i < end; i++)
    candidate->partition.part_of[i] = candidate->latest | (cell.size ? 0 : FROM_ABOVE);
  if (candidate->names.count > candidate->most_names) candidate_close(candidate);
  return true;
}

static void settle_blanks(Candidate *candidate, int64_t count) {
  bool fills = !candidate->starts_blank && is_mostly_blank(candidate) && is_written_once(candidate);
  uint32_t *names = candidate->partition.part_of;
  for (int64_t i = 0; i < count; i++)
    if (names[i] & FROM_ABOVE) names[i] = fills ? names[i] - FROM_ABOVE : NO_NAME;
}

/* A row without a price counts too, since it may be the one on which a name is written. */
static bool name_rows(const Format *format, const Rows *rows, Candidate *all, int count,
                      Records *row, Task *task) {
  for (int64_t end = 0; records_next(row, task);) {
    int64_t first = end;
    uint32_t start = (uint32_t)(row->place.rest.data - format->layout.text.data);
    while (end < rows_count(rows) && row_start(rows_at(rows, end)) == start) end++;
    if (first == end && (row->is_comment || record_is_wordy(row))) continue;
    if (row->is_comment && !records_read_row(row, row->place, task)) return false;
    for (int i = 0; i < count; i++)
      if (all[i].partition.part_of && !name_quotes(&all[i], row, first, end, task)) return false;
    if (!task_work(task, count)) return false;
  }
  return !task->fault;
}

bool candidates_read(const Format *format, const Rows *rows, Candidate *all, int count,
                     Task *task) {
  for (int i = 0; i < count; i++) {
    all[i].partition.part_of = task_allocate_zeros(task, rows_count(rows), sizeof(uint32_t));
    if (task->fault || !symbols_add(&all[i].names, slice_of(""), &all[i].latest, task))
      return false;
  }
  Records row = format_rows(format);
  bool ok = name_rows(format, rows, all, count, &row, task);
  records_close(&row);
  for (int i = 0; i < count && ok; i++) {
    if (all[i].partition.part_of && all[i].blank) settle_blanks(&all[i], rows_count(rows));
    all[i].partition.limit = all[i].names.count;
    ok = task_work(task, rows_count(rows) / 16);
  }
  return ok;
}

void candidate_close(Candidate *candidate) {
  symbols_clear(&candidate->names);
  host_free(candidate->partition.part_of);
  candidate->partition.part_of = NULL;
}

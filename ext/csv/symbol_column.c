/* Giving each quote its symbol, from the symbol's column or else from the header. A name that is
 * written only on the first of its rows, as in a pivot table, goes for them all. */
#include "csv.h"

/* Most files keep to the symbol of the row before, or go through their symbols in turn. */
bool symbol_column_add(Csv *csv, Slice cell) {
  uint32_t name = rows_count(csv) ? ((uint32_t *)csv->symbol_of.data)[rows_count(csv) - 1] : 0;
  bool is_known =
      slice_equal(cell, slices_at(&csv->symbols, name)) ||
      (++name < csv->symbols.count && slice_equal(cell, slices_at(&csv->symbols, name)));
  if (!is_known && !slices_add(&csv->symbols, cell, &name, csv->task)) return false;
  if (!cell.size) csv->numbered = NO_COLUMN; /* rows without a price may bear on a blank */
  buffer_put(&csv->symbol_of, &name, sizeof name);
  return buffer_check(&csv->symbol_of, csv->task);
}

/* Goes by all rows, with a price or without. Blanks stand for the name above them if most cells are
 * blank and no name comes twice. */
static bool read_column(Csv *csv, bool fills) {
  int64_t blanks = 0, others = 0, line = 0;
  uint32_t name = NO_NAME;
  csv->symbol_of.size = 0;
  slices_clear(&csv->symbols);
  if (!slices_add(&csv->symbols, slice_of(""), &name, csv->task)) return false;
  Records *row = layout_scout(&csv->layout, csv->layout.data);
  for (int64_t next = 0; records_next(row, csv->task);) {
    bool is_quote = next < rows_count(csv) &&
                    row->place.rest.data == csv->layout.text.data + row_start(rows_at(csv, next));
    if (!is_quote && (row->is_comment || record_is_wordy(row) || row->count < csv->layout.filled))
      continue;
    if (row->is_comment && !records_read_row(row, row->place, csv->task)) return false;
    Slice cell = records_cell(row, csv->column[ROLE_SYMBOL]);
    if (!cell.size && blanks++ == 0 && others) line = row->place.line;
    others += cell.size > 0;
    if ((cell.size || !fills) && !slices_add(&csv->symbols, cell, &name, csv->task)) return false;
    if (is_quote) buffer_put(&csv->symbol_of, &name, sizeof name);
    next += is_quote;
  }
  int signs = (blanks >= others) + (others < csv->symbols.count);
  if (csv->task->fault || fills || !line || signs == 0) return !csv->task->fault;
  if (signs == 2) return read_column(csv, true);
  if (csv->choices[ROLE_SYMBOL].is_given) return true;
  csv->task->line = line;
  return FAIL(csv->task, CAUSE_BLANK_SYMBOL, detail_count(csv->column[ROLE_SYMBOL] + 1));
}

/* Writes a name without its letter case, its width and a closing full stop. Unicode has two ways to
 * write a letter with an accent, so each such letter becomes a question mark. */
static Slice fold_name(Slice name, Buffer *out) {
  buffer_empty(out);
  if (name.size > 1 && name.data[name.size - 1] == '.') name.size--;
  while (name.size) {
    int c = utf8_take(&name);
    if (c >= 0x300 && c < 0x370 && out->size) out->size--;
    utf8_put(out, c >= 0xc0 && c < 0x370 ? '?' : lower_case(narrow_form(c)));
  }
  return buffer_slice(out);
}

static bool never_meet(const Csv *csv, const uint32_t pair[2]) {
  SliceSet times = {0};
  bool meet = false;
  for (int side = 0; side < 2; side++)
    for (int64_t i = 0;
         i < rows_count(csv) && !meet && !csv->task->fault && task_work(csv->task, 1); i++) {
      if (rows_symbol(csv, i) != pair[side]) continue;
      Slice time = {(const char *)&(uint64_t){queue_time_value(&csv->quotes, i).bits}, 8};
      meet = side ? slices_contain(&times, time)
                  : !slices_add(&times, time, &(uint32_t){0}, csv->task);
    }
  slices_clear(&times);
  return !meet && !csv->task->fault;
}

/* Names such as BCpC and BCPC are two symbols if they ever share a time. Otherwise one of them may
 * be a slip. The first such pair speaks for the file. */
static bool check_spellings(const Csv *csv) {
  Task *task = csv->task;
  const SliceSet *names = &csv->symbols;
  SliceSet folded = {0};
  Buffer text = {0};
  uint32_t pair[2] = {0, 0};
  while (pair[1] < names->count &&
         slices_add(&folded, fold_name(slices_at(names, pair[1]), &text), &pair[0], task) &&
         buffer_check(&text, task) && pair[0] == pair[1])
    pair[1]++;
  slices_clear(&folded);
  host_free(text.data);
  if (task->fault || pair[1] == names->count || !never_meet(csv, pair)) return !task->fault;
  return FAIL(task, CAUSE_TWO_SPELLINGS, detail_text(slices_at(names, pair[0])),
              detail_text(slices_at(names, pair[1])), detail_count(csv->column[ROLE_SYMBOL] + 1));
}

bool symbol_column_read(Csv *csv) {
  if (!csv->form && !csv_has(csv, ROLE_SYMBOL)) return true;
  if (csv->numbered != csv->column[ROLE_SYMBOL] && !read_column(csv, false)) return false;
  if (!buffer_check(&csv->symbol_of, csv->task)) return false;
  for (uint32_t i = 0; i < csv->symbols.count; i++)
    if (!layout_check_text(&csv->layout, slices_at(&csv->symbols, i), csv->task)) return false;
  return csv->form || csv->choices[ROLE_SYMBOL].is_given || check_spellings(csv);
}

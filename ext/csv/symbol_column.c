/* Giving each quote its symbol, from the symbol's column or else from the header. A name that is
 * written only on the first of its rows, as in a pivot table, goes for them all. */
#include "csv.h"

/* Of the file's rows, with a price or without. */
typedef struct Blanks {
  int64_t count, others;
  int64_t line; /* of the first, unless no name comes before it */
} Blanks;

static bool read_names(Csv *csv, bool fills, Blanks *blanks) {
  Records *row = layout_scout(&csv->layout, csv->layout.data);
  uint32_t name = NO_NAME;
  for (int64_t next = 0; records_next(row, csv->task);) {
    bool is_quote = next < rows_count(csv) &&
                    row->place.rest.data == csv->layout.text.data + row_start(rows_at(csv, next));
    if (!is_quote && (row->is_comment || record_is_wordy(row) || row->count < csv->layout.filled))
      continue;
    if (row->is_comment && !records_read_row(row, row->place, csv->task)) return false;
    Slice cell = records_cell(row, csv->column[ROLE_SYMBOL]);
    if (!cell.size && blanks->count++ == 0 && blanks->others) blanks->line = row->place.line;
    blanks->others += cell.size > 0;
    if ((cell.size || !fills) && !slices_add(&csv->symbols, cell, &name, csv->task)) return false;
    if (is_quote) csv->symbol_of[next++] = name;
  }
  return !csv->task->fault;
}

/* Blanks stand for the name above them if most cells are blank and no name comes twice. */
static bool read_column(Csv *csv) {
  Blanks blanks = {0};
  if (!read_names(csv, false, &blanks)) return false;
  int signs = (blanks.count >= blanks.others) + (blanks.others < csv->symbols.count);
  if (blanks.line && signs == 2) return read_names(csv, true, &blanks);
  if (!blanks.line || signs == 0 || csv->choices[ROLE_SYMBOL].is_given) return true;
  csv->task->line = blanks.line;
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
  Task *task = csv->task;
  SliceSet times[2] = {0};
  bool meet = false;
  for (int64_t i = 0; i < rows_count(csv) && !meet && !task->fault && task_work(task, 1); i++) {
    Number time = queue_time_value(&csv->quotes, i);
    Slice key = {(const char *)&time.bits, sizeof time.bits};
    bool side = csv->symbol_of[i] == pair[1];
    if (csv->symbol_of[i] == pair[side] && slices_add(&times[side], key, &(uint32_t){0}, task))
      meet = slices_contain(&times[!side], key);
  }
  bool never = !task->fault && !meet && times[0].count && times[1].count;
  for (int side = 0; side < 2; side++) slices_clear(&times[side]);
  return never;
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
  csv->symbol_of = task_allocate(csv->task, rows_count(csv), sizeof *csv->symbol_of);
  if (!csv->symbol_of || (!csv->form && !read_column(csv))) return false;
  for (int64_t i = 0; csv->form && i < rows_count(csv); i++)
    csv->symbol_of[i] = (uint32_t)row_price_index(rows_at(csv, i));
  for (uint32_t i = 0; i < csv->symbols.count; i++)
    if (!layout_check_text(&csv->layout, slices_at(&csv->symbols, i), csv->task)) return false;
  return csv->form || csv->choices[ROLE_SYMBOL].is_given || check_spellings(csv);
}

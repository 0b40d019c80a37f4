#include "symbol_column.h"

#include "faults.h"

/* Of the file's rows, with a price or without. */
typedef struct Blanks {
  int64_t count, others;
  int64_t line; /* of the first, unless no name comes before it */
} Blanks;

static bool read_names(const Format *format, Rows *rows, bool fills, Blanks *blanks, Task *task) {
  Records row = format_rows(format);
  uint32_t name = NO_NAME;
  for (int64_t next = 0; !task->fault && records_next(&row, task);) {
    bool is_quote =
        next < rows_count(rows) &&
        row.place.rest.data == format->layout.text.data + row_start(rows_at(rows, next));
    if (!is_quote && (row.is_comment || record_is_wordy(&row) || row.count < format->layout.filled))
      continue;
    if (row.is_comment && !records_read_row(&row, row.place, task)) break;
    Slice cell = format_cell(format, &row, ROLE_SYMBOL);
    if (!cell.size && blanks->count++ == 0 && blanks->others) blanks->line = row.place.line;
    blanks->others += cell.size > 0;
    if ((cell.size || !fills) && !slice_equal(cell, slices_at(&rows->symbols, name)))
      slices_add(&rows->symbols, cell, &name, task);
    if (is_quote) rows->symbol_of[next++] = name;
  }
  records_close(&row);
  return !task->fault;
}

/* Blanks stand for the name above them if most cells are blank and no name comes twice. */
static bool read_column(const Format *format, Rows *rows, Task *task) {
  Blanks blanks = {0};
  if (!slices_add(&rows->symbols, slice_of(""), &(uint32_t){NO_NAME}, task) ||
      !read_names(format, rows, false, &blanks, task))
    return false;
  int signs = (blanks.count >= blanks.others) + (blanks.others < rows->symbols.count);
  if (blanks.line && signs == 2) return read_names(format, rows, true, &blanks, task);
  if (!blanks.line || signs == 0 || format->columns.is_given[ROLE_SYMBOL]) return true;
  task->line = blanks.line;
  return FAIL(task, CAUSE_BLANK_SYMBOL, detail_count(format_column(format, ROLE_SYMBOL) + 1));
}

/* Writes a name without its letter case, its width and a closing full stop. Unicode has two ways to
 * write a letter with an accent, so each such letter becomes a question mark. */
static Slice fold_name(Slice name, Buffer *out) {
  buffer_empty(out);
  if (name.size > 1 && name.data[name.size - 1] == '.') name.size--;
  while (name.size) {
    int c = utf8_take(&name);
    if (c >= 0x300 && c < 0x370 && out->size) out->size--;
    utf8_put(out, c >= 0xc0 && c < 0x370 ? '?' : lower_case(c > 0xff00 ? c - 0xfee0 : c));
  }
  return buffer_slice(out);
}

static bool never_meet(const Rows *rows, const uint32_t pair[2], Task *task) {
  SliceSet times[2] = {0};
  bool meet = false;
  for (int64_t i = 0; i < rows_count(rows) && !meet && !task->fault && task_work(task, 1); i++) {
    Number time = queue_time_value(&rows->quotes, i);
    Slice key = {(const char *)&time.bits, sizeof time.bits};
    bool side = rows->symbol_of[i] == pair[1];
    if (rows->symbol_of[i] == pair[side] && slices_add(&times[side], key, &(uint32_t){0}, task))
      meet = slices_contain(&times[!side], key);
  }
  bool never = !task->fault && !meet && times[0].count && times[1].count;
  for (int side = 0; side < 2; side++) slices_clear(&times[side]);
  return never;
}

/* Names such as BCpC and BCPC are two symbols if they ever share a time. Otherwise one of them may
 * be a slip. The first such pair speaks for the file. */
static bool check_spellings(const Format *format, const Rows *rows, Task *task) {
  const SliceSet *names = &rows->symbols;
  SliceSet folded = {0};
  Buffer text = {0};
  uint32_t pair[2] = {0, 0};
  while (pair[1] < names->count &&
         slices_add(&folded, fold_name(slices_at(names, pair[1]), &text), &pair[0], task) &&
         buffer_check(&text, task) && pair[0] == pair[1])
    pair[1]++;
  slices_clear(&folded);
  host_free(text.data);
  if (task->fault || pair[1] == names->count || !never_meet(rows, pair, task)) return !task->fault;
  return FAIL(task, CAUSE_TWO_SPELLINGS, detail_text(slices_at(names, pair[0])),
              detail_text(slices_at(names, pair[1])),
              detail_count(format_column(format, ROLE_SYMBOL) + 1));
}

bool symbol_column_read(const Format *format, Rows *rows, Task *task) {
  const Columns *columns = &format->columns;
  bool has_column = format_column(format, ROLE_SYMBOL) != NO_COLUMN;
  slices_clear(&rows->symbols);
  if (has_column || columns->form != PRICE_PER_ROW)
    rows->symbol_of = task_allocate_zeros(task, rows_count(rows), sizeof *rows->symbol_of);
  if (has_column && !task->fault) read_column(format, rows, task);
  for (uint32_t i = 0; !has_column && i < columns->symbols.count && !task->fault; i++)
    slices_add(&rows->symbols, slices_at(&columns->symbols, i), &(uint32_t){0}, task);
  for (int64_t i = 0; columns->form && i < rows_count(rows) && !task->fault && task_work(task, 1);
       i++)
    rows->symbol_of[i] = row_price_index(rows_at(rows, i));
  for (uint32_t i = 0; i < rows->symbols.count && !task->fault; i++)
    layout_check_text(&format->layout, slices_at(&rows->symbols, i), task);
  return !task->fault &&
         (!has_column || columns->is_given[ROLE_SYMBOL] || check_spellings(format, rows, task));
}

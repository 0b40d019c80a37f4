#include "records.h"

#include "../text/time_text.h"
#include "faults.h"

#define EACH_BYTE UINT64_C(0x0101010101010101)

static bool is_line_end(char c) { return c == '\n' || c == '\r'; }

static bool at_cell_end(Slice rest, char separator) {
  return rest.size == 0 || rest.data[0] == separator || is_line_end(rest.data[0]);
}

int64_t count_line_ends(Slice text) {
  int64_t count = 0;
  for (size_t i = 0; i < text.size; i++)
    count += text.data[i] == '\r' || (text.data[i] == '\n' && (i == 0 || text.data[i - 1] != '\r'));
  return count;
}

/* The text up to the closing quote, with doubled quotes still in it. Its data is NULL if none. */
static Slice find_quoted(Slice rest, bool within_line) {
  for (size_t i = 0; i < rest.size && !(within_line && is_line_end(rest.data[i])); i++) {
    if (rest.data[i] != '"') continue;
    if (i + 1 == rest.size || rest.data[i + 1] != '"') return (Slice){rest.data, i};
    i++;
  }
  return (Slice){NULL, 0};
}

/* Text that had doubled quotes goes to the buffer, which may yet move; so until the record is
 * complete, such a cell has a size and no data. */
static Slice unquote(Buffer *unquoted, Slice quoted) {
  if (!memchr(quoted.data, '"', quoted.size)) return quoted;
  size_t start = unquoted->size;
  for (size_t i = 0; i < quoted.size; i += quoted.data[i] == '"' ? 2 : 1)
    buffer_put(unquoted, &quoted.data[i], 1);
  return (Slice){NULL, unquoted->size - start};
}

/* Passes over eight bytes at a time while none is the separator or as low as a line end. */
static Slice take_plain_cell(Slice *rest, char separator) {
  Slice cell = *rest;
  for (; rest->size >= 8; *rest = slice_after(*rest, 8)) {
    uint64_t word = word_at(rest->data), other = word ^ EACH_BYTE * (uint8_t)separator;
    uint64_t borrows = ((word - EACH_BYTE * ('\r' + 1)) & ~word) | ((other - EACH_BYTE) & ~other);
    if (borrows & EACH_BYTE * 0x80) break;
  }
  while (!at_cell_end(*rest, separator)) *rest = slice_after(*rest, 1);
  return (Slice){cell.data, cell.size - rest->size};
}

/* False, and with no fault, if the cell is plain after all. */
static bool take_quoted_cell(Records *records, Place *place, Buffer *unquoted, Task *task) {
  Slice rest = place->rest;
  while (slice_take(&rest, " ")) continue;
  if (!slice_take(&rest, "\"")) return false;
  Slice quoted = find_quoted(rest, records->is_comment);
  int64_t line_ends = count_line_ends(quoted);
  Slice after = slice_after(rest, quoted.data ? quoted.size + 1 : 0);
  while (!at_cell_end(after, records->separator) && is_space(after.data[0]))
    after = slice_after(after, 1);
  if (quoted.data && at_cell_end(after, records->separator)) {
    records->cells[records->count] = unquote(unquoted, quoted);
    *place = (Place){after, place->line + line_ends};
    records->quoted++;
    return true;
  }
  /* A quote that closes only on a later line, amid a cell, has swallowed rows. */
  if (records->is_comment || (quoted.data && !line_ends)) return false;
  task->line = place->line;
  return task_fail(task, CAUSE_UNCLOSED_QUOTE);
}

static bool make_room(Records *records, Task *task) {
  if (records->count == MOST_COLUMNS) {
    task->line = records->place.line;
    return FAIL(task, CAUSE_TOO_MANY_COLUMNS, detail_count(MOST_COLUMNS));
  }
  if (records->count < records->capacity) return true;
  Slice *cells =
      task_reserve(task, records->cells, &records->capacity, records->count + 1, sizeof *cells);
  if (cells) records->cells = cells;
  return cells != NULL;
}

static bool split_record(Records *records, Place *place, Buffer *unquoted, Task *task) {
  records->count = records->filled = records->quoted = 0;
  unquoted->size = 0;
  Slice rest = place->rest;
  for (bool more = true; more; records->count++) {
    if (!make_room(records, task)) return false;
    place->rest = rest;
    bool may_be_quoted = rest.size && (rest.data[0] == '"' || rest.data[0] == ' ');
    if (may_be_quoted && take_quoted_cell(records, place, unquoted, task))
      rest = place->rest;
    else if (may_be_quoted && task->fault)
      return false;
    else
      records->cells[records->count] = take_plain_cell(&rest, records->separator);
    more = rest.size && rest.data[0] == records->separator;
    rest = slice_after(rest, more);
  }
  slice_take(&rest, "\r");
  slice_take(&rest, "\n");
  *place = (Place){rest, place->line + 1};

  const char *text = unquoted->data;
  if (!buffer_check(unquoted, task)) return false;
  for (int i = 0; i < records->count; i++) {
    Slice *cell = &records->cells[i];
    if (!cell->data) {
      cell->data = text;
      text += cell->size;
    }
    *cell = trim_unicode(*cell);
    if (cell->size) records->filled = i + 1;
  }
  return task_work(task, records->count);
}

/* Whether a line that starts with # is a row all the same: its first cell is like #N/A or #AAPL,
 * and it has a digit. */
static bool is_row_with_hash(Slice line, char separator) {
  size_t at = 0;
  while (at < line.size && line.data[at] != separator && !is_space(line.data[at])) at++;
  if (at == line.size || line.data[at] != separator || !is_letter(line.data[0])) return false;
  while (at < line.size && !is_line_end(line.data[at]) && !is_digit(line.data[at])) at++;
  return at < line.size && is_digit(line.data[at]);
}

static bool take_comment_mark(Records *records) {
  Slice *rest = &records->next.rest;
  char separator = records->separator;
  if (slice_take(rest, "//")) return true;
  if (rest->data[0] != '#') return false;
  Slice after = *rest;
  while (slice_take(&after, "#")) continue;
  /* A lone # names a column. */
  if (after.size && (after.data[0] == separator || is_row_with_hash(after, separator)))
    return false;
  *rest = after;
  return true;
}

/* A spreadsheet that took a whole line for one cell saves it in one more pair of quotes. But
 * "Jan 2, 2024" before a separator is only a row without prices. */
static bool unwrap_line(Records *records, Task *task) {
  Place inner = {records->cells[0], records->place.line};
  if (!memchr(inner.rest.data, records->separator, inner.rest.size) || count_line_ends(inner.rest))
    return true;
  if (records->count > 1 && time_scan(inner.rest, &(WrittenTime){0})) return true;
  return split_record(records, &inner, &records->unquoted[1], task);
}

static bool read_record(Records *records, bool may_be_comment, Task *task) {
  records->place = records->next;
  records->is_comment = may_be_comment && take_comment_mark(records);
  return split_record(records, &records->next, &records->unquoted[0], task) &&
         (records->filled != 1 || records->quoted != 1 || unwrap_line(records, task));
}

bool records_next(Records *records, Task *task) {
  while (records->next.rest.size && read_record(records, !records->has_no_comments, task))
    if (records->filled) return true;
  return false;
}

bool records_next_row(Records *records, Task *task) {
  while (records_next(records, task))
    if (!records->is_comment) return true;
  return false;
}

bool records_read_row(Records *records, Place place, Task *task) {
  records->next = place;
  return read_record(records, false, task);
}

void records_close(Records *records) {
  host_free(records->cells);
  host_free(records->unquoted[0].data);
  host_free(records->unquoted[1].data);
}

#include "records.h"

#include "faults.h"

#define EACH_BYTE UINT64_C(0x0101010101010101)

static bool is_line_end(char c) { return c == '\n' || c == '\r'; }

static bool at_cell_end(const char *at, const char *end, char separator) {
  return at == end || *at == separator || is_line_end(*at);
}

int64_t count_line_ends(Slice text) {
  int64_t count = 0;
  for (size_t i = 0; i < text.size; i++)
    count += text.data[i] == '\r' || (text.data[i] == '\n' && (i == 0 || text.data[i - 1] != '\r'));
  return count;
}

/* Finds a mark or a line end. It looks at eight bytes at a time, for the first that is the mark or
 * as low as a line end. The product sums a 1 for each byte below that. */
static ALWAYS_INLINE const char *skip_to(const char *at, const char *end, char mark) {
  for (uint64_t found = 0; !found && end - at >= 8;) {
    uint64_t word = word_at(at), other = word ^ EACH_BYTE * (uint8_t)mark;
    found = ((word - EACH_BYTE * ('\r' + 1)) & ~word) | ((other - EACH_BYTE) & ~other);
    found = found >> 7 & EACH_BYTE;
    at += found ? ((found - 1) & ~found & EACH_BYTE) * EACH_BYTE >> 56 : 8;
  }
  while (!at_cell_end(at, end, mark)) at++;
  return at;
}

/* Text that had doubled quotes goes to the buffer, which may yet move; so until the record is
 * complete, such a cell has a size and no data. */
static Slice unquote(Buffer *unquoted, Slice quoted) {
  size_t start = unquoted->size;
  for (size_t i = 0; i < quoted.size; i += quoted.data[i] == '"' ? 2 : 1)
    buffer_put(unquoted, &quoted.data[i], 1);
  return (Slice){NULL, unquoted->size - start};
}

/* Gives the end of the cell that starts at `at`. NULL, and with no fault, if it is not quoted. */
static const char *take_quoted_cell(Records *records, const char *at, Place *place,
                                    Buffer *unquoted, Task *task) {
  const char *end = place->rest.data + place->rest.size;
  while (at < end && *at == ' ') at++;
  if (at == end || *at++ != '"') return NULL;
  Slice quoted = {at, 0};
  bool is_simple = true;
  for (; (at = skip_to(at, end, '"')) < end; at += *at == '"' ? 2 : 1, is_simple = false)
    if (*at == '"' ? at + 1 == end || at[1] != '"' : records->is_comment) break;
  quoted.size = (size_t)(at - quoted.data);
  int64_t line_ends = is_simple ? 0 : count_line_ends(quoted);
  bool is_closed = at < end && *at == '"';
  for (at += is_closed; !at_cell_end(at, end, records->separator) && is_space(*at);) at++;
  if (is_closed && at_cell_end(at, end, records->separator)) {
    records->cells[records->count] = is_simple ? quoted : unquote(unquoted, quoted);
    place->line += line_ends;
    records->quoted++;
    return at;
  }
  /* A quote that closes only on a later line, amid a cell, has swallowed rows. */
  if (records->is_comment || (is_closed && !line_ends)) return NULL;
  task->line = place->line;
  task_fail(task, CAUSE_UNCLOSED_QUOTE);
  return NULL;
}

static bool make_room(Records *records, Task *task) {
  if (records->count == MOST_COLUMNS) {
    task->line = records->place.line;
    return FAIL(task, CAUSE_TOO_MANY_COLUMNS, detail_count(MOST_COLUMNS));
  }
  Slice *cells =
      task_reserve(task, records->cells, &records->capacity, records->count + 1, sizeof *cells);
  if (cells) records->cells = cells;
  if (records->capacity > MOST_COLUMNS) records->capacity = MOST_COLUMNS;
  return cells != NULL;
}

static bool split_record(Records *records, Place *place, Buffer *unquoted, Task *task) {
  records->count = records->filled = records->quoted = 0;
  unquoted->size = 0;
  const char *at = place->rest.data, *end = at + place->rest.size;
  for (bool more = true; more; records->count++, at += more) {
    if (records->count == records->capacity && !make_room(records, task)) return false;
    const char *start = at;
    bool may_be_quoted = at < end && (*at == '"' || *at == ' ');
    if (!may_be_quoted || !(at = take_quoted_cell(records, start, place, unquoted, task))) {
      if (may_be_quoted && task->fault) return false;
      at = skip_to(start, end, records->separator);
      records->cells[records->count] = (Slice){start, (size_t)(at - start)};
    }
    more = at < end && *at == records->separator;
  }
  at += at < end && *at == '\r';
  at += at < end && *at == '\n';
  *place = (Place){{at, (size_t)(end - at)}, place->line + 1};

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

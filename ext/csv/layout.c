/* Data is known by its content: a time beside a number. The header is what stands above it. A row
 * with a time or a number in it is not taken for a header unless it plainly is one, so that a bad
 * first row is reported and not passed over. */
#include "layout.h"

#include "../text/time_text.h"
#include "faults.h"
#include "names.h"

#define MOST_HEADER_ROWS 32
#define LEAST_DATE_NUMBER 1e7 /* as in 20240131, and every epoch time */

typedef struct Shape {
  int count;
  int filled;
  int named;   /* cells that are not blank */
  int numbers; /* and marks for missing ones */
  int time_column;
  bool is_wordy;    /* it has no time and no number, or is plainly a header */
  bool is_numbered; /* 0,1,2, as pandas names columns that have no names */
  bool has_large;   /* a number that could be a date */
  size_t readable_bytes;
} Shape;

bool cell_number(Slice cell, Number *number) {
  return price_parse(cell, '.', number) || price_parse(cell, ',', number);
}

CellKind cell_kind(Slice cell) {
  if (price_is_missing(cell)) return cell.size ? CELL_MISSING : CELL_BLANK;
  if (cell_number(cell, &(Number){0})) return CELL_NUMBER;
  WrittenTime written;
  if (!time_scan(cell, &written)) return CELL_WORDS;
  if (written.may_be_name) return CELL_MONTH;
  return written.kind == TIME_DATE ? CELL_DATE : CELL_CLOCK;
}

bool cell_announces(Slice cell) {
  return cell.size > 5 && is_letter(cell.data[cell.size - 5]) && !is_letter(cell.data[0]) &&
         name_meanings(cell) & NAME_EVENT;
}

/* Names may be numbers: "Date,7203", or ",0" as pandas writes a series. */
static bool is_plainly_header(const Records *records) {
  Slice first = records->cells[0];
  if (first.size == 0) return slice_equal(records_cell(records, 1), slice_of("0"));
  return is_letter(first.data[0]) && name_is_only(first, NAME_WHEN | NAME_SYMBOL);
}

static Shape shape_of(const Records *records) {
  Shape shape = {records->count, records->filled, .time_column = NO_COLUMN, .is_wordy = true,
                 .is_numbered = true};
  int month_column = NO_COLUMN;
  for (int i = 0; i < records->filled; i++) {
    CellKind kind = cell_kind(records->cells[i]);
    Number number = {.is_real = true};
    bool is_plain = number_parse(records->cells[i], &number);
    shape.is_numbered &= is_plain && !number.is_real && number.integer == i;
    shape.has_large |= is_plain && number_to_real(number) >= LEAST_DATE_NUMBER;
    shape.named += kind != CELL_BLANK;
    shape.numbers += kind == CELL_NUMBER || kind == CELL_MISSING;
    if (kind == CELL_MONTH && month_column < 0) month_column = i;
    if (kind < CELL_NUMBER) continue;
    shape.is_wordy = false;
    shape.readable_bytes += records->cells[i].size;
    if (kind != CELL_NUMBER && shape.time_column < 0) shape.time_column = i;
  }
  if (shape.time_column < 0 && shape.numbers && month_column >= 0) {
    shape.time_column = month_column;
    shape.is_wordy = false;
  }
  shape.is_wordy |= shape.time_column < 0 && is_plainly_header(records);
  return shape;
}

bool record_is_wordy(const Records *records) {
  for (int i = 0; i < records->filled; i++)
    if (cell_kind(records->cells[i]) >= CELL_NUMBER) return false;
  return true;
}

/* How much a record looks like data, from 0 to 3. */
static int likeness(Shape shape) {
  if (shape.is_wordy || shape.count < 2) return 0;
  if (shape.time_column >= 0 && shape.numbers > 0) return 3;
  return shape.numbers >= 2 ? 2 : 1;
}

/* Gives a score for the separator: the bytes that it leaves in cells that can be read. The model is
 * a typical row: of those that look most like data, the first of the longest run of one shape. */
static size_t try_separator(Records *records, Shape *model, Task *task) {
  size_t score = 0;
  Shape run = {0};
  for (int i = 0, length = 0, best = 0; i < SAMPLED_RECORDS && records_next_row(records, task);
       i += sample_weight(records)) {
    Shape shape = shape_of(records);
    if (records->count > 1) score += 1 + 16 * shape.readable_bytes;
    if (likeness(shape) == 0) continue;
    if (likeness(shape) != likeness(run) || shape.count != run.count ||
        shape.time_column != run.time_column) {
      run = shape;
      length = 0;
    }
    run.has_large |= shape.has_large;
    if (++length * likeness(run) < best) continue;
    best = length * likeness(run);
    *model = run;
  }
  records_close(records);
  /* An unclosed quote opened a cell, or there were too many: either speaks for this separator. */
  return score + (task->fault == FAULT_INPUT);
}

static bool find_model(Place start, Layout *layout, Shape *model, Task *task) {
  size_t best = 0;
  layout->separator = ',';
  for (const char *separator = "\t;|,"; *separator; separator++) {
    size_t score = try_separator(&(Records){*separator, layout->has_no_comments, .next = start},
                                 &(Shape){0}, task);
    if (task->fault && task->fault != FAULT_INPUT) return false;
    task->fault = FAULT_NONE;
    task->line = 0;
    if (score > best) layout->separator = *separator;
    if (score > best) best = score;
  }
  try_separator(&(Records){layout->separator, layout->has_no_comments, .next = start}, model, task);
  return !task->fault;
}

/* pandas' 0,1 is a header only above dates, or above epoch times that have no other header. */
static bool is_heading(Shape shape, Shape model, bool under_header) {
  bool has_times = model.time_column >= 0 || (model.has_large && !under_header);
  return shape.is_wordy || (shape.is_numbered && shape.filled > 1 && has_times);
}

static bool is_like_model(Shape shape, Shape model, bool under_header) {
  if (model.time_column < 0)
    return likeness(shape) >= likeness(model) && shape.numbers * 2 >= model.numbers;
  bool lacks_numbers = shape.numbers == 0 && model.numbers > 0;
  return shape.count > 1 && shape.time_column == model.time_column &&
         (!lacks_numbers || (under_header && shape.time_column == 0 && shape.named > 1));
}

/* Such as "last update,2024-01-05"; or with no header above it, a narrow row such as "Rows,250". */
static bool is_note(Shape shape, Shape model, bool under_header) {
  if (shape.numbers == 0 && model.time_column >= 0 && shape.time_column != model.time_column)
    return true;
  return !under_header && (shape.count == 1 || shape.filled * 2 <= model.filled);
}

/* The data starts after the last wordy row or note that comes before a row like the model. */
static bool find_data(Records *records, Shape model, Layout *layout, Task *task) {
  layout->data = layout->headers = records->next;
  int64_t headers_end = 0;
  while (records_next_row(records, task)) {
    Shape shape = shape_of(records);
    shape.is_wordy = is_heading(shape, model, headers_end);
    if (is_like_model(shape, model, headers_end)) break;
    if (!shape.is_wordy && !is_note(shape, model, headers_end)) continue;
    layout->data = records->next;
    bool follows = records->place.line == headers_end;
    if (!follows && (!shape.is_wordy || shape.filled < 2)) continue;
    if (!follows) layout->headers = records->place;
    headers_end = records->next.line;
  }
  return !task->fault;
}

static int count_known_names(const Records *records) {
  int known = 0;
  for (int i = 0; i < records->filled; i++)
    known += (name_meanings(records->cells[i]) & NAME_KNOWN) != 0;
  return known;
}

/* A header that is one cell short may lack the first column's name, or the rows may have a cell
 * that was split in two. It takes the names, or R's quotes around the first cell, to show which. */
static bool lacks_first_name(const Records *header, Shape model, Slice first_row) {
  if (header->count + 1 != model.filled || model.count != model.filled) return false;
  int time = model.time_column;
  if (name_meanings(records_cell(header, time)) & (NAME_WHEN | NAME_TIME_UNIT)) return false;
  int before = name_meanings(records_cell(header, time ? time - 1 : 0));
  return before & (time ? NAME_WHEN : NAME_CLOSE | NAME_PRICE | NAME_BID | NAME_OTHER_FIGURE) ||
         (header->place.rest.data[0] == '"' && slice_take(&first_row, "\""));
}

/* Of several header rows, take one that is wide enough, then with the most names that we know, then
 * with the most names. A comment will do if nothing else does, and only if it fits exactly. */
static bool find_header(Records *records, Shape model, Layout *layout, Task *task) {
  int64_t best = 0;
  layout->width = layout->typical_count = model.count;
  layout->filled = layout->typical_filled = model.filled;
  while (records_next(records, task)) {
    if (!records->is_comment && records->place.line >= layout->data.line) break;
    Shape shape = shape_of(records);
    if (!is_heading(shape, model, false) || shape.filled < 2) continue;
    if (!task_work(task, (int64_t)shape.filled * NAME_STEPS)) return false;
    int64_t known = count_known_names(records);
    int64_t score = (int64_t)(shape.count >= model.filled) << 60 | known << 30 | shape.named << 1;
    if (records->is_comment) score = known && shape.count == model.count;
    if (score <= best) continue;
    best = score;
    layout->header = records->place;
    layout->has_row_names = lacks_first_name(records, model, layout->data.rest);
    layout->width = shape.count + layout->has_row_names;
    layout->filled = shape.filled + layout->has_row_names;
  }
  return !task->fault;
}

static bool add_header_row(Header *header, const Records *record, int shift, Task *task) {
  uint32_t *numbers = task_reserve(task, header->numbers, &header->capacity, header->rows + 1,
                                   (size_t)header->width * sizeof *numbers);
  if (!numbers) return false;
  header->numbers = numbers;
  uint32_t *row = header_row(header, header->rows++);
  for (int i = 0; i < header->width; i++)
    if (!slices_add(&header->names, records_cell(record, i - shift), &row[i], task)) return false;
  return task_work(task, header->width);
}

static bool read_header(const Layout *layout, Header *header, Task *task) {
  header->width = layout->width;
  Records records = layout_records(layout, layout->header);
  bool ok = slices_add(&header->names, slice_of(""), &(uint32_t){NO_NAME}, task) &&
            (!layout->header.line || records_next(&records, task)) &&
            add_header_row(header, &records, layout->has_row_names, task);
  Number number;
  for (int i = 0; ok && i < records.filled; i++)
    header->has_words |= records.cells[i].size && !number_parse(records.cells[i], &number);

  records.next = layout->headers;
  while (ok && header->rows < MOST_HEADER_ROWS && records_next_row(&records, task) &&
         records.place.line < layout->data.line)
    ok = add_header_row(header, &records, layout->has_row_names, task);
  records_close(&records);
  return !task->fault;
}

void header_name_time(Header *header, int column) {
  for (int row = 1; row < header->rows; row++)
    if (!(name_meanings(header_name(header, MAIN_ROW, column)) & NAME_WHEN) &&
        name_is_only(header_name(header, row, column), NAME_WHEN))
      header_row(header, MAIN_ROW)[column] = header_row(header, row)[column];
}

bool header_repeats(const Header *header, const Layout *layout, const Records *record) {
  int shift = layout->has_row_names;
  if (!layout->header.line || record->filled + shift != layout->filled) return false;
  for (int i = 0; i < record->filled; i++)
    if (!slice_equal(record->cells[i], header_name(header, MAIN_ROW, i + shift))) return false;
  return true;
}

bool layout_find(Slice text, Layout *layout, Header *header, Task *task) {
  Place start = {text, 1};
  *layout = (Layout){.text = text};
  Shape model = {0};
  if (!find_model(start, layout, &model, task)) return false;
  layout->has_no_comments = model.count == 0;
  if (layout->has_no_comments && !find_model(start, layout, &model, task)) return false;
  if (model.count == 0) return task_fail(task, CAUSE_NO_TABLE);

  Records records = layout_records(layout, start);
  bool ok = find_data(&records, model, layout, task);
  records.next = layout->headers;
  ok = ok && find_header(&records, model, layout, task);
  records_close(&records);
  return ok && read_header(layout, header, task);
}

bool layout_check_text(const Layout *layout, Slice cell, Task *task) {
  if (is_utf8(cell)) return true;
  Records records = layout_records(layout, layout->headers);
  while (!task->line && records_next(&records, task))
    for (int i = 0; i < records.filled; i++)
      if (slice_equal(records.cells[i], cell)) task->line = records.place.line;
  records_close(&records);
  return task->fault != FAULT_NO_MEMORY && FAIL(task, CAUSE_NOT_UTF8, detail_text(cell));
}

/* Data is known by its content: a time beside a number. The header is what stands above it. A row
 * with a time or a number in it is not taken for a header unless it plainly is one, so that a bad
 * first row is reported and not passed over. */
#include "layout.h"

#include "faults.h"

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
static size_t try_separator(Layout *layout, char separator, Shape *model, Task *task) {
  layout->row.separator = separator;
  Records *records = layout_scout(layout, (Place){layout->text, 1});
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
  /* An unclosed quote opened a cell, or there were too many: either speaks for this separator. */
  return score + (task->fault == FAULT_INPUT);
}

static bool find_model(Layout *layout, Shape *model, Task *task) {
  size_t best = 0;
  char chosen = ',';
  for (const char *separator = "\t;|,"; *separator; separator++) {
    size_t score = try_separator(layout, *separator, &(Shape){0}, task);
    if (task->fault && task->fault != FAULT_INPUT) return false;
    task->fault = FAULT_NONE;
    task->line = 0;
    if (score > best) chosen = *separator;
    if (score > best) best = score;
  }
  try_separator(layout, chosen, model, task);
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
static bool find_data(Layout *layout, Shape model, Task *task) {
  layout->data = layout->headers = (Place){layout->text, 1};
  Records *records = layout_scout(layout, layout->data);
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
static bool find_header(Layout *layout, Shape model, Task *task) {
  Records *records = layout_scout(layout, layout->headers);
  int64_t best = 0;
  layout->width = layout->typical_count = model.count;
  layout->filled = layout->typical_filled = model.filled;
  while (records_next(records, task)) {
    if (!records->is_comment && records->place.line >= layout->data.line) break;
    Shape shape = shape_of(records);
    if (!is_heading(shape, model, false) || shape.filled < 2) continue;
    if (!task_work(task, (int64_t)shape.filled * NAME_STEPS)) return false;
    int64_t known = 0;
    for (int i = 0; i < shape.filled; i++)
      known += !!(name_meanings(records->cells[i]) & NAME_KNOWN);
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

static bool add_header_row(Layout *layout, const Records *record, Task *task) {
  uint32_t *numbers =
      task_reserve(task, layout->numbers, &layout->capacity, layout->header_rows + 1,
                   (size_t)layout->width * sizeof *numbers);
  if (!numbers) return false;
  layout->numbers = numbers;
  uint32_t *row = header_row(layout, layout->header_rows++);
  for (int i = 0; i < layout->width && !task->fault; i++)
    slices_add(&layout->names, records_cell(record, i - layout->has_row_names), &row[i], task);
  return !task->fault && task_work(task, layout->width);
}

static bool read_header(Layout *layout, Task *task) {
  Records *records = &layout->row; /* which has no cells yet */
  records->next = layout->header;
  if (!slices_add(&layout->names, slice_of(""), &(uint32_t){NO_NAME}, task) ||
      (layout->header.line && !records_next(records, task)) ||
      !add_header_row(layout, records, task))
    return false;
  for (int i = 0; i < records->filled; i++)
    layout->has_words |= records->cells[i].size && !number_parse(records->cells[i], &(Number){0});
  records->next = layout->headers;
  while (layout->header_rows < MOST_HEADER_ROWS && records_next_row(records, task) &&
         records->place.line < layout->data.line)
    if (!add_header_row(layout, records, task)) return false;
  return !task->fault;
}

bool layout_find(Layout *layout, Slice text, Task *task) {
  layout->text = text;
  Shape model = {0};
  if (!find_model(layout, &model, task)) return false;
  layout->row.has_no_comments = model.count == 0; /* every row may start like one */
  if (model.count == 0 && !find_model(layout, &model, task)) return false;
  if (model.count == 0) return task_fail(task, CAUSE_NO_TABLE);
  return find_data(layout, model, task) && find_header(layout, model, task) &&
         read_header(layout, task);
}

void layout_close(Layout *layout) {
  records_close(&layout->row);
  records_close(&layout->scout);
  slices_clear(&layout->names);
  host_free(layout->numbers);
}

Records *layout_scout(Layout *layout, Place place) {
  layout->scout.separator = layout->row.separator;
  layout->scout.has_no_comments = layout->row.has_no_comments;
  layout->scout.next = place;
  return &layout->scout;
}

bool layout_check_text(Layout *layout, Slice cell, Task *task) {
  if (is_utf8(cell)) return true;
  for (Records *row = layout_scout(layout, layout->headers);
       !task->line && records_next(row, task);)
    for (int i = 0; i < row->filled; i++)
      if (slice_equal(row->cells[i], cell)) task->line = row->place.line;
  return task->fault != FAULT_NO_MEMORY && FAIL(task, CAUSE_NOT_UTF8, detail_text(cell));
}

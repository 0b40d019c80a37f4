/* Data is known by its content: a time beside a number. The header is what stands above it. A row
 * with a time or a number in it is not taken for a header unless it plainly is one, so that a bad
 * first row is reported and not passed over. */
#include "layout.h"

#include "../text/time_text.h"
#include "faults.h"
#include "names.h"

typedef struct Shape {
  int count;
  int filled;
  int named;   /* cells that are not blank */
  int numbers; /* and marks for missing ones */
  int time_column;
  bool is_wordy; /* it has no time and no number */
  size_t readable_bytes;
} Shape;

CellKind cell_kind(Slice cell) {
  if (price_is_missing(cell)) return cell.size ? CELL_MISSING : CELL_BLANK;
  Number number;
  if (price_parse(cell, '.', &number) || price_parse(cell, ',', &number)) return CELL_NUMBER;
  WrittenTime written;
  if (!time_scan(cell, &written)) return CELL_WORDS;
  return written.kind == TIME_DATE ? CELL_DATE : CELL_CLOCK;
}

/* Names may be numbers: "Date,7203", or ",0" as pandas writes a series. */
static bool is_plainly_header(const Records *records) {
  Slice first = records->cells[0];
  if (first.size == 0) return slice_equal(records_cell(records, 1), slice_of("0"));
  return is_letter(first.data[0]) && name_is_only_time(first);
}

static Shape shape_of(const Records *records) {
  Shape shape = {records->count, records->filled, .time_column = -1, .is_wordy = true};
  for (int i = 0; i < records->filled; i++) {
    CellKind kind = cell_kind(records->cells[i]);
    shape.named += kind != CELL_BLANK;
    shape.numbers += kind == CELL_NUMBER || kind == CELL_MISSING;
    if (kind < CELL_NUMBER) continue;
    shape.is_wordy = false;
    shape.readable_bytes += records->cells[i].size;
    if (kind != CELL_NUMBER && shape.time_column < 0) shape.time_column = i;
  }
  shape.is_wordy |= shape.time_column < 0 && is_plainly_header(records);
  return shape;
}

bool record_is_wordy(const Records *records) { return shape_of(records).is_wordy; }

/* How much a record looks like data, from 0 to 3. */
static int likeness(Shape shape) {
  if (shape.is_wordy || shape.count < 2) return 0;
  if (shape.time_column >= 0 && shape.numbers > 0) return 3;
  return shape.numbers >= 2 ? 2 : 1;
}

/* The right separator leaves the most bytes in cells that can be read. */
static bool find_separator(Place start, char *separator, Task *task) {
  size_t best = 0;
  *separator = ',';
  for (const char *candidate = "\t;|,"; *candidate; candidate++) {
    Records records = {.separator = *candidate, .next = start};
    size_t score = 0;
    for (int i = 0; i < SAMPLED_RECORDS && records_next_row(&records, task); i++)
      if (records.count > 1) score += 1 + 16 * shape_of(&records).readable_bytes;
    records_close(&records);
    if (task->fault && task->fault != FAULT_INPUT) return false;
    /* An unclosed quote opened a cell, which speaks for this separator. If it wins, the fault
     * recurs. */
    score += task->fault == FAULT_INPUT;
    task->fault = FAULT_NONE;
    task->line = 0;
    if (score <= best) continue;
    best = score;
    *separator = *candidate;
  }
  return true;
}

/* A typical row: of those that look most like data, the first of the longest run of one shape. */
static bool find_model(Records *records, Shape *model, Task *task) {
  Shape run = {0};
  int length = 0;
  int best = 0;
  for (int i = 0; i < SAMPLED_RECORDS && records_next_row(records, task); i++) {
    Shape shape = shape_of(records);
    if (likeness(shape) == 0) continue;
    if (likeness(shape) != likeness(run) || shape.count != run.count ||
        shape.time_column != run.time_column) {
      run = shape;
      length = 0;
    }
    int score = ++length * likeness(run);
    if (score < best) continue;
    best = score;
    *model = run;
  }
  return !task->fault && (best > 0 || task_fail(task, CAUSE_NO_TABLE));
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

/* Of several header rows, take one that is wide enough, then with the most names that we know, then
 * with the most names. A comment will do if nothing else does, and only if it fits exactly. */
static bool find_header(Records *records, Shape model, Layout *layout, Task *task) {
  int64_t best = 0;
  layout->width = layout->typical_count = model.count;
  layout->filled = layout->typical_filled = model.filled;
  while (records_next(records, task)) {
    if (!records->is_comment && records->place.line >= layout->data.line) break;
    Shape shape = shape_of(records);
    if (!shape.is_wordy || shape.filled < 2) continue;
    int64_t known = count_known_names(records);
    int64_t score = (int64_t)(shape.count >= model.filled) << 60 | known << 30 | shape.named << 1;
    if (records->is_comment) score = known && shape.count == model.count;
    if (score <= best) continue;
    best = score;
    layout->has_header = true;
    layout->header = records->place;
    layout->width = shape.count;
    layout->filled = shape.filled;
  }
  return !task->fault;
}

bool layout_find(Slice text, Layout *layout, Task *task) {
  Place start = {text, 1};
  *layout = (Layout){0};
  if (!find_separator(start, &layout->separator, task)) return false;
  Records records = layout_records(layout, start);
  Shape model = {0};
  bool ok = find_model(&records, &model, task);
  records.next = start;
  ok = ok && find_data(&records, model, layout, task);
  records.next = layout->headers;
  ok = ok && find_header(&records, model, layout, task);
  records_close(&records);
  return ok;
}

/* A row's cells as a JSON object. With tickers, it has only the cells of the quote's own. */
#include "csv.h"

static void put_json_text(Buffer *out, Slice text) {
  buffer_put(out, "\"", 1);
  size_t start = 0;
  for (size_t i = 0; i < text.size; i++) {
    uint8_t c = (uint8_t)text.data[i];
    if (c >= ' ' && c != '"' && c != '\\') continue;
    buffer_put(out, text.data + start, i - start);
    buffer_format(out, c < ' ' ? "\\u%04x" : "\\%c", c);
    start = i + 1;
  }
  buffer_put(out, text.data + start, text.size - start);
  buffer_put(out, "\"", 1);
}

/* A code such as 000973, NA or 12345E107 keeps its spelling, which a plain integer does anyway. */
static bool is_code(const Csv *csv, const Profile *profile, Slice cell) {
  bool is_named = profile->meanings & (NAME_SERIES | NAME_KEY) || rank_symbol(profile);
  if (profile->column != csv->column[ROLE_SYMBOL] && (profile->is_price || !is_named)) return false;
  Number number;
  return cell.size && (!number_parse(cell, &number) || number.is_real ||
                       (cell.size > 1 && cell.data[cell.data[0] == '-'] < '1'));
}

static bool put_json_value(Csv *csv, const Profile *profile) {
  Task *task = csv->task;
  Slice cell = csv_cell(csv, profile->column);
  Number number;
  bool is_text = is_code(csv, profile, cell);
  if (!is_text && price_is_missing(cell))
    buffer_put_string(&csv->json, "null");
  else if (!is_text && prices_try(csv, &csv->cell_marks, cell, &number))
    number_format(&csv->json, number);
  else
    put_json_text(&csv->json, cell);
  if (task->fault != FAULT_INPUT || task->line)
    return !task->fault && layout_check_text(&csv->layout, cell, task) && task_work(task, 8);
  task->line = layout_line(&csv->layout, csv->layout.row.place.rest.data);
  return FAIL(task, CAUSE_OPEN_CELL, detail_text(cell), detail_count(profile->column + 1));
}

static bool put_json_object(Csv *csv, Quote quote) {
  if (!rows_reread(csv, quote)) return false;
  const char *mark = "{";
  const Profile *groups[] = {csv->shared_cells, csv->prices[row_price_index(quote)].cells};
  for (int group = 0; group < COUNT_OF(groups); group++)
    for (const Profile *profile = groups[group]; profile; profile = profile->next, mark = ",") {
      buffer_put(&csv->json, mark, 1);
      put_json_text(&csv->json, slices_at(&csv->keys, profile->key));
      buffer_put(&csv->json, ":", 1);
      if (!put_json_value(csv, profile)) return false;
    }
  buffer_put(&csv->json, "}", 1);
  return buffer_check(&csv->json, csv->task);
}

/* A column's key is its name, unless that is blank or the same object has it already. `holders` has
 * for each key the latest group, from 1, that took it. */
static void key_by_names(Csv *csv, Profile *first, int *holders) {
  for (Profile *profile = first; profile && !csv->task->fault; profile = profile->next) {
    int group = profile->owner + 2;
    Slice name = group > 1 ? slices_at(&csv->layout.names, profile->field)
                           : header_name(&csv->layout, MAIN_ROW, profile->column);
    uint32_t key = 0;
    if (layout_check_text(&csv->layout, name, csv->task))
      slices_add(&csv->keys, name, &key, csv->task);
    if (csv->task->fault || holders[key] == 1 || holders[key] == group) continue;
    holders[key] = group;
    profile->key = key;
  }
}

/* Otherwise it is its number, with underscores after it for as long as that is another's name. */
static void key_by_number(Csv *csv, Profile *profile) {
  for (uint32_t known = csv->keys.count; csv->keys.count == known && !csv->task->fault;) {
    buffer_format(&csv->json, csv->json.size ? "_" : "%d", profile->column + 1);
    if (buffer_check(&csv->json, csv->task))
      slices_add(&csv->keys, buffer_slice(&csv->json), &profile->key, csv->task);
  }
  buffer_empty(&csv->json);
}

static bool prepare_keys(Csv *csv) {
  csv->cell_marks = (MarkSurvey){csv->marks.mark, .reads_all = true};
  /* Separators at the end of the header make no columns, unless the rows fill them. */
  int count = csv->layout.width;
  while (count > csv->layout.filled && !csv->profiles[count - 1].kind) count--;
  for (int i = count - 1; i >= 0; i--) {
    int owner = csv->profiles[i].owner;
    Profile **first = owner == NO_OWNER ? &csv->shared_cells : &csv->prices[owner].cells;
    csv->profiles[i].next = *first;
    *first = &csv->profiles[i];
  }
  int *holders = task_allocate_zeros(csv->task, count + 1, sizeof *holders);
  if (!holders) return false;
  slices_add(&csv->keys, slice_of(""), &(uint32_t){NO_NAME}, csv->task);
  key_by_names(csv, csv->shared_cells, holders);
  for (int i = 0; i < csv->price_count; i++) key_by_names(csv, csv->prices[i].cells, holders);
  host_free(holders);
  for (int i = 0; i < count; i++)
    if (csv->profiles[i].key == NO_NAME) key_by_number(csv, &csv->profiles[i]);
  return !csv->task->fault;
}

/* Rows are asked for by symbol, and splitting a wide line again for each ticker would take time as
 * the square of its width. So their objects are all written at once, in the order of the file. */
static bool write_all_objects(Csv *csv) {
  csv->json_ends = task_allocate_zeros(csv->task, rows_count(csv) + 1, sizeof *csv->json_ends);
  for (int64_t i = 0;
       csv->json_ends && i < rows_count(csv) && put_json_object(csv, rows_at(csv, i)); i++)
    csv->json_ends[i + 1] = (uint32_t)csv->json.size;
  return !csv->task->fault;
}

bool csv_cells(Csv *csv, int64_t number, Slice *json, Task *task) {
  csv->task = task;
  if (!csv->cell_marks.reads_all && !prepare_keys(csv)) return false;
  if (csv->form == FIELDS_PER_TICKER) {
    if (!csv->json_ends && !write_all_objects(csv)) return false;
    const uint32_t *ends = &csv->json_ends[number];
    *json = (Slice){csv->json.data + ends[0], ends[1] - ends[0]};
    return true;
  }
  csv->json.size = 0;
  if (!put_json_object(csv, rows_at(csv, number))) return false;
  *json = buffer_slice(&csv->json);
  return true;
}

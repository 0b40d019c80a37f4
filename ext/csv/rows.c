/* Reading a table's rows into quotes, in the order of the file. */
#include "csv.h"

#include "../series/faults.h"

/* Which records are rows */

/* Such as "#1,2024-01-02,5". A time or a price that starts with the mark was commented out. */
static bool comment_is_row(const Csv *csv, const Records *record) {
  int time = csv->column[ROLE_TIME];
  if (time == 0 || cell_kind(records_cell(record, time)) != csv->profiles[time].kind) return false;
  /* "# 2,2024-01-02,5" was commented out too, if the other rows start with a number. */
  Slice line = record->place.rest;
  if (slice_take(&line, "# ") && csv->profiles[0].kind == CELL_NUMBER &&
      cell_kind(record->cells[0]) == CELL_NUMBER)
    return false;
  for (int i = 0; i < csv->price_count && !csv->profiles[0].is_price; i++)
    if (cell_kind(records_cell(record, csv->prices[i].column[ROLE_PRICE])) == CELL_NUMBER)
      return true;
  return false;
}

static bool next_record(const Csv *csv, Records *record) {
  while (records_next(record, csv->task)) {
    if (!record->is_comment) return true;
    if (comment_is_row(csv, record)) return records_read_row(record, record->place, csv->task);
  }
  return false;
}

/* It has no time and no number, and is not a row whose time is only misspelt. */
static bool is_footnote(const Csv *csv, const Records *record) {
  Slice time = records_cell(record, csv->column[ROLE_TIME]);
  size_t digits = 0;
  for (size_t i = 0; i < time.size; i++) digits += is_digit(time.data[i]);
  bool is_misspelt = digits >= 4 && digits * 3 >= time.size && is_digit(time.data[0]);
  return !is_misspelt && cell_kind(time) != CELL_MONTH && record_is_wordy(record);
}

/* Footnotes may close the file, but nothing like a row may follow them. */
static bool starts_footer(Csv *csv) {
  bool all_notes = is_footnote(csv, &csv->layout.row);
  Records *rest = layout_scout(&csv->layout, csv->layout.row.next);
  while (all_notes && next_record(csv, rest)) all_notes = is_footnote(csv, rest);
  return all_notes;
}

/* Files that were joined end to end have their header over again. */
static bool repeats_header(const Records *row, const Layout *layout) {
  int shift = layout->has_row_names;
  if (!layout->header.line || row->filled + shift != layout->filled) return false;
  for (int i = 0; i < row->filled; i++)
    if (!slice_equal(row->cells[i], header_name(layout, MAIN_ROW, i + shift))) return false;
  return true;
}

/* Whether a row has the right count of cells */

/* Empty cells at the end are harmless, unless they could hide a cell that was split in two. */
static bool is_too_long(const Records *row, const Layout *layout) {
  return row->count > layout->width &&
         (row->filled > layout->filled ||
          (row->count > layout->typical_count && row->filled > layout->typical_filled));
}

/* A short row may have lost any of its cells, so what it lacks must be blank in other rows. It is
 * also let pass if most rows lack the column, or if several do and it holds no numbers. A download
 * that breaks off in a price leaves a last line that has no line end. */
static bool is_too_short(const Records *row, const Csv *csv) {
  const Profile *all = csv->profiles;
  int count = layout_count_cells(&csv->layout, row);
  char last = row->next.rest.data[-1];
  bool may_be_cut = last != '\n' && last != '\r' && count && all[count - 1].is_price;
  for (const Profile *lost = &all[count]; lost < &all[csv->layout.width]; lost++) {
    bool is_number = lost->kind == CELL_NUMBER;
    bool is_blank = lost->counts[CELL_BLANK] && !(may_be_cut && is_number && lost->lacking < 2);
    if (!is_blank && lost->lacking * 2 <= lost->sampled && (lost->lacking < 2 || is_number))
      return true;
  }
  return false;
}

static bool refuse_short_row(Csv *csv) {
  const Records *row = &csv->layout.row;
  return FAIL(csv->task, CAUSE_SHORT_ROW, detail_text(row->cells[0]), detail_count(row->count),
              detail_count(csv->layout.width));
}

/* A row's prices */

static bool has_sign(Slice cell, int sign) {
  Number number;
  return cell_number(cell, &number) && number_compare(number, number_integer(0)) == sign;
}

/* Whether the series has negative prices is known only later, so the row is only marked. */
static void mark_bar(Csv *csv, const RowPrice *roles, Quote *quote) {
  int sign = number_compare(quote->price, number_integer(0));
  Slice low = csv_cell(csv, roles->column[ROLE_LOW]);
  if (sign < 0 || (!price_is_bare(low) && has_sign(low, -1))) quote->origin |= ROW_GOES_NEGATIVE;
  if (sign != 0) return;
  bool is_part = false;
  for (Role part = ROLE_OPEN; part <= ROLE_CLOSE; part++) {
    bool is_price = part == ROLE_CLOSE && roles->column[part] == NO_COLUMN;
    if (!is_price && !has_sign(csv_cell(csv, roles->column[part]), 0)) return;
    is_part |= roles->column[part] == roles->column[ROLE_PRICE];
  }
  /* The volume of such a day really is 0. */
  int meanings = csv->profiles[roles->column[ROLE_PRICE]].meanings;
  if (is_part || !(meanings & NAME_OTHER_FIGURE)) quote->origin |= ROW_IS_ZERO_BAR;
}

static bool keep_ratio(Csv *csv, const RowPrice *roles, Number price) {
  Number adjusted;
  Slice cell = csv_cell(csv, roles->column[ROLE_ADJUSTED]);
  bool has_ratio = prices_try(csv, &csv->marks, cell, &adjusted) && number_to_real(adjusted) != 0;
  double ratio = has_ratio ? number_to_real(price) / number_to_real(adjusted) : 0;
  buffer_put(&csv->ratios, &ratio, sizeof ratio);
  return !csv->task->fault && buffer_check(&csv->ratios, csv->task);
}

static bool keep_quote(Csv *csv, const RowPrice *roles, const Quote *quote) {
  const Time *time = &quote->stamp.time;
  if (rows_count(csv) == 0) {
    int more = csv_has(csv, ROLE_ASK) * FIELD_ASK | csv_has(csv, ROLE_HOUR) * FIELD_TIEBREAK;
    csv->quotes = queue_new(FIELD_TIME | FIELD_ORIGIN | more, time->kind);
  } else if (time->kind != csv->quotes.kind) {
    return FAIL(csv->task, CAUSE_MIXED_TIMES, detail_time(rows_at(csv, 0).stamp.time),
                detail_time(*time));
  }
  csv->flags |= quote->origin;
  if (csv->form) buffer_put(&csv->symbol_of, &(uint32_t){(uint32_t)row_price_index(*quote)}, 4);
  if (csv->numbered != NO_COLUMN && !symbol_column_add(csv, csv_cell(csv, csv->numbered)))
    return false;
  return queue_add(&csv->quotes, quote, false, csv->task) &&
         (!csv_has(csv, ROLE_ADJUSTED) || keep_ratio(csv, roles, quote->price));
}

/* The quote has the time that the row's prices share. */
static bool read_price(Csv *csv, RowPrice *roles, Quote *quote) {
  Slice price = csv_cell(csv, roles->column[ROLE_PRICE]);
  quote->price.real = quote->ask.real = NAN;
  quote->price.is_real = quote->ask.is_real = true;
  if (price_is_missing(price))
    return !csv->zone || !(quote->origin & ROW_HAS_CLOCK) ||
           !zone_repeats(csv->zone, quote->stamp.time.value.integer) ||
           keep_quote(csv, roles, quote);
  if (!prices_read(csv, price, &quote->price)) return false;
  int ordinal = (int)quote->stamp.tiebreak / ORDINAL_SCALE;
  if (ordinal != NO_ORDINAL && ordinal > csv->last_ordinal) csv->last_ordinal = ordinal;
  quote->ask.is_real = quote->price.is_real; /* so that the queue need not note it for each */
  Slice ask = csv_cell(csv, roles->column[ROLE_ASK]);
  if (!price_is_missing(ask)) {
    if (!prices_read(csv, ask, &quote->ask)) return false;
    quote->origin |= ROW_HAS_ASK;
  }
  Slice currency = csv_cell(csv, roles->column[ROLE_CURRENCY]);
  if (currency.size && !layout_check_text(&csv->layout, currency, csv->task)) return false;
  if (currency.size || !price_is_bare(price) || !price_is_bare(ask))
    currencies_add_row(&roles->currencies, csv, roles);
  if (roles->column[ROLE_LOW] != NO_COLUMN) mark_bar(csv, roles, quote);
  return keep_quote(csv, roles, quote);
}

static bool read_prices(Csv *csv) {
  uint64_t start = (uint64_t)(csv->layout.row.place.rest.data - csv->layout.text.data);
  Quote quote;
  quote.origin = start << ROW_START_SHIFT;
  if (!times_read(csv, &quote)) return false;
  for (uint64_t i = 0, origin = quote.origin; i < (uint64_t)csv->price_count; i++) {
    quote.origin = origin | i << ROW_INDEX_SHIFT;
    if (!read_price(csv, &csv->prices[i], &quote)) return false;
  }
  return true;
}

static bool read_row(Csv *csv, const Records *row) {
  if (is_too_long(row, &csv->layout))
    return FAIL(csv->task, CAUSE_LONG_ROW, detail_count(row->count),
                detail_count(csv->layout.width));
  if (row->count <= csv->column[ROLE_TIME]) return refuse_short_row(csv);
  bool has_price = false;
  for (int i = 0; i < csv->price_count && !has_price; i++) {
    Slice price = records_cell(row, csv->prices[i].column[ROLE_PRICE]);
    has_price = !price_is_missing(price) && !cell_announces(price);
  }
  if (has_price) {
    if (!read_prices(csv)) return false;
  } else if (price_is_missing(row->cells[csv->column[ROLE_TIME]]) ||
             cell_announces(row->cells[row->filled - 1])) {
    return true;
  } else if (!times_scan(csv, &(WrittenTime){0})) {
    /* Words in place of a time may head another table, and must not pass for a gap in this one. */
    return row->count <= csv->prices[0].column[ROLE_PRICE] && refuse_short_row(csv);
  } else if (!read_prices(csv) && csv->task->fault == FAULT_INPUT) {
    csv->task->fault = FAULT_NONE; /* without a price, the time need not exist */
  }
  if (row->count < csv->layout.width && is_too_short(row, csv)) return refuse_short_row(csv);
  return !csv->task->fault && task_work(csv->task, csv->price_count);
}

/* Stops early if a row's time of day shows that those before it were misread. */
static bool read_all_rows(Csv *csv, Clocks assumed) {
  Task *task = csv->task;
  Records *row = &csv->layout.row;
  row->next = csv->layout.data;
  for (bool is_first = true; csv->clocks == assumed && next_record(csv, row); is_first = false) {
    task->line = row->place.line;
    if (repeats_header(row, &csv->layout) || read_row(csv, row)) continue;
    /* Only a row that could not be read can start a footer. */
    if (task->fault != FAULT_INPUT || is_first) return false;
    task->fault = FAULT_NONE;
    if (!starts_footer(csv) && !task->fault) task->fault = FAULT_INPUT;
    break;
  }
  if (!task->fault) task->line = 0;
  return !task->fault;
}

bool rows_read(Csv *csv) {
  bool is_order_given = csv->date_order;
  csv->numbered = csv->column[ROLE_SYMBOL];
  for (int i = 0; i < csv->layout.width && csv->numbered == NO_COLUMN && !csv->form; i++)
    if (csv->profiles[i].meanings & NAME_SERIES && csv->profiles[i].varies) csv->numbered = i;
  for (Clocks assumed = CLOCKS_MIDNIGHT;; assumed = csv->clocks) {
    if (!read_all_rows(csv, assumed)) return false;
    if (csv->clocks == assumed && !times_finish(csv, is_order_given)) return false;
    if (csv->clocks == assumed) return true;
    queue_clear(&csv->quotes);
    csv->flags = csv->ratios.size = csv->symbol_of.size = 0;
    csv->seen = (TimesSeen){0};
  }
}

bool rows_reread(Csv *csv, Quote row) {
  Place place = {slice_after(csv->layout.text, row_start(row)), 1};
  return csv->layout.row.place.rest.data == place.rest.data ||
         records_read_row(&csv->layout.row, place, csv->task);
}

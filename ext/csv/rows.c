#include "rows.h"

#include "../series/faults.h"
#include "faults.h"
#include "names.h"
#include "times.h"

typedef struct RowReader {
  const Format *format;
  Rows *rows;
  Records record;
  TimeReader times;
  PriceReader prices;
  bool has_rows;
  Task *task;
} RowReader;

/* Which records are rows */

/* Such as "#1,2024-01-02,5". A time or a price that starts with the mark was commented out. */
static bool comment_is_row(const Format *format, const Records *record) {
  const Columns *columns = &format->columns;
  int time = format_column(format, ROLE_TIME);
  if (time == 0 || cell_kind(records_cell(record, time)) != columns->profiles[time].kind)
    return false;
  /* "# 2,2024-01-02,5" was commented out too, if the other rows start with a number. */
  Slice line = record->place.rest;
  if (slice_take(&line, "# ") && columns->profiles[0].kind == CELL_NUMBER &&
      cell_kind(record->cells[0]) == CELL_NUMBER)
    return false;
  for (int i = 0; i < columns->price_count && !columns->profiles[0].is_price; i++)
    if (cell_kind(records_cell(record, columns->prices[i].column[ROLE_PRICE])) == CELL_NUMBER)
      return true;
  return false;
}

static bool next_record(const Format *format, Records *record, Task *task) {
  while (records_next(record, task)) {
    if (!record->is_comment) return true;
    if (comment_is_row(format, record)) return records_read_row(record, record->place, task);
  }
  return false;
}

/* It has no time and no number, and is not a row whose time is only misspelt. */
static bool is_footnote(const Format *format, const Records *record) {
  Slice time = format_cell(format, record, ROLE_TIME);
  size_t digits = 0;
  for (size_t i = 0; i < time.size; i++) digits += is_digit(time.data[i]);
  bool is_misspelt = digits >= 4 && digits * 3 >= time.size && is_digit(time.data[0]);
  return !is_misspelt && cell_kind(time) != CELL_MONTH && record_is_wordy(record);
}

/* Footnotes may close the file, but nothing like a row may follow them. */
static bool starts_footer(RowReader *reader) {
  const Format *format = reader->format;
  bool all_notes = is_footnote(format, &reader->record);
  Records rest = layout_records(&format->layout, reader->record.next);
  while (all_notes && next_record(format, &rest, reader->task))
    all_notes = is_footnote(format, &rest);
  records_close(&rest);
  return all_notes;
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
static bool is_too_short(const Records *row, const Format *format) {
  const Profile *all = format->columns.profiles;
  int count = layout_count_cells(&format->layout, row);
  char last = row->next.rest.data[-1];
  bool may_be_cut = last != '\n' && last != '\r' && count && all[count - 1].is_price;
  for (const Profile *lost = &all[count]; lost < &all[format->layout.width]; lost++) {
    bool is_number = lost->kind == CELL_NUMBER;
    bool is_blank = lost->counts[CELL_BLANK] && !(may_be_cut && is_number && lost->lacking < 2);
    if (!is_blank && lost->lacking * 2 <= lost->sampled && (lost->lacking < 2 || is_number))
      return true;
  }
  return false;
}

static bool refuse_short_row(RowReader *reader) {
  const Records *row = &reader->record;
  return FAIL(reader->task, CAUSE_SHORT_ROW, detail_text(row->cells[0]), detail_count(row->count),
              detail_count(reader->format->layout.width));
}

/* A row's prices */

static bool has_sign(Slice cell, int sign) {
  Number number;
  return cell_number(cell, &number) && number_compare(number, number_integer(0)) == sign;
}

/* Whether the series has negative prices is known only later, so the row is only marked. */
static void mark_bar(RowReader *reader, const Roles *roles, Quote *quote) {
  const Records *row = &reader->record;
  int sign = number_compare(quote->price, number_integer(0));
  Slice low = records_cell(row, roles->column[ROLE_LOW]);
  if (sign < 0 || (!price_is_bare(low) && has_sign(low, -1))) quote->origin |= ROW_GOES_NEGATIVE;
  if (sign != 0) return;
  bool is_part = false;
  for (Role part = ROLE_OPEN; part <= ROLE_CLOSE; part++) {
    bool is_price = part == ROLE_CLOSE && roles->column[part] == NO_COLUMN;
    if (!is_price && !has_sign(records_cell(row, roles->column[part]), 0)) return;
    is_part |= roles->column[part] == roles->column[ROLE_PRICE];
  }
  /* The volume of such a day really is 0. */
  int meanings = reader->format->columns.profiles[roles->column[ROLE_PRICE]].meanings;
  if (is_part || !(meanings & NAME_OTHER_FIGURE)) quote->origin |= ROW_IS_ZERO_BAR;
}

static bool keep_ratio(RowReader *reader, const Roles *roles, Number price) {
  Number adjusted;
  Slice cell = records_cell(&reader->record, roles->column[ROLE_ADJUSTED]);
  bool has_ratio =
      prices_try(&reader->prices, cell, &adjusted, reader->task) && number_to_real(adjusted) != 0;
  double ratio = has_ratio ? number_to_real(price) / number_to_real(adjusted) : 0;
  buffer_put(&reader->rows->ratios, &ratio, sizeof ratio);
  return !reader->task->fault && buffer_check(&reader->rows->ratios, reader->task);
}

static bool keep_quote(RowReader *reader, const Roles *roles, const Quote *quote) {
  QuoteQueue *quotes = &reader->rows->quotes;
  Time time = quote->stamp.time;
  if (queue_end(quotes) == 0) {
    int ask = format_column(reader->format, ROLE_ASK) == NO_COLUMN ? 0 : FIELD_ASK;
    int ordinal = format_column(reader->format, ROLE_HOUR) == NO_COLUMN ? 0 : FIELD_TIEBREAK;
    *quotes = queue_new(FIELD_TIME | FIELD_ORIGIN | ask | ordinal, time.kind);
  } else if (time.kind != quotes->kind) {
    return FAIL(reader->task, CAUSE_MIXED_TIMES, detail_time(queue_at(quotes, 0).stamp.time),
                detail_time(time));
  }
  reader->rows->flags |= quote->origin;
  return queue_add(quotes, quote, reader->task) &&
         (format_column(reader->format, ROLE_ADJUSTED) == NO_COLUMN ||
          keep_ratio(reader, roles, quote->price));
}

/* `quote` has the time that the row's prices share. */
static bool read_price(RowReader *reader, int index, Quote quote) {
  const Roles *roles = &reader->format->columns.prices[index];
  Slice price = records_cell(&reader->record, roles->column[ROLE_PRICE]);
  quote.origin |= (uint64_t)index << ROW_INDEX_SHIFT;
  Zone *zone = quote.origin & ROW_HAS_CLOCK ? reader->format->zone : NULL;
  if (price_is_missing(price))
    return !zone || !zone_repeats(zone, quote.stamp.time.value.integer) ||
           keep_quote(reader, roles, &quote);
  if (!prices_read(&reader->prices, price, &quote.price, reader->task)) return false;
  int ordinal = (int)quote.stamp.tiebreak / ORDINAL_SCALE;
  if (ordinal != NO_ORDINAL && ordinal > reader->rows->last_ordinal)
    reader->rows->last_ordinal = ordinal;
  quote.ask = number_from_bits(quote.price.bits, quote.price.is_real);
  Slice ask = records_cell(&reader->record, roles->column[ROLE_ASK]);
  if (!price_is_missing(ask)) {
    if (!prices_read(&reader->prices, ask, &quote.ask, reader->task)) return false;
    quote.origin |= ROW_HAS_ASK;
  }
  Slice currency = records_cell(&reader->record, roles->column[ROLE_CURRENCY]);
  if (currency.size && !layout_check_text(&reader->format->layout, currency, reader->task))
    return false;
  if (currency.size || !price_is_bare(price) || !price_is_bare(ask))
    prices_add_currencies(&reader->rows->currencies[index], &reader->record, roles);
  if (roles->column[ROLE_LOW] != NO_COLUMN) mark_bar(reader, roles, &quote);
  return keep_quote(reader, roles, &quote);
}

static bool read_prices(RowReader *reader) {
  const Format *format = reader->format;
  const Records *row = &reader->record;
  Quote quote = {.price = number_real(NAN)};
  quote.origin = (uint64_t)(row->place.rest.data - format->layout.text.data) << ROW_START_SHIFT;
  if (!times_read(&reader->times, row, &quote, reader->task)) return false;
  for (int i = 0; i < format->columns.price_count; i++)
    if (!read_price(reader, i, quote)) return false;
  return true;
}

static bool read_row(RowReader *reader) {
  const Format *format = reader->format;
  const Columns *columns = &format->columns;
  const Records *row = &reader->record;
  if (is_too_long(row, &format->layout))
    return FAIL(reader->task, CAUSE_LONG_ROW, detail_count(row->count),
                detail_count(format->layout.width));
  if (row->count <= format_column(format, ROLE_TIME)) return refuse_short_row(reader);
  bool has_price = false;
  for (int i = 0; i < columns->price_count && !has_price; i++) {
    Slice price = records_cell(row, columns->prices[i].column[ROLE_PRICE]);
    has_price = !price_is_missing(price) && !cell_announces(price);
  }
  if (has_price) {
    if (!read_prices(reader)) return false;
  } else if (price_is_missing(format_cell(format, row, ROLE_TIME)) ||
             cell_announces(row->cells[row->filled - 1])) {
    return true;
  } else if (!times_scan(&reader->times, row, &(WrittenTime){0}, reader->task)) {
    /* Words in place of a time may head another table, and must not pass for a gap in this one. */
    return row->count <= columns->prices[0].column[ROLE_PRICE] && refuse_short_row(reader);
  } else if (!read_prices(reader) && reader->task->fault == FAULT_INPUT) {
    reader->task->fault = FAULT_NONE; /* without a price, the time need not exist */
  }
  reader->has_rows = true;
  if (row->count < format->layout.width && is_too_short(row, format))
    return refuse_short_row(reader);
  return !reader->task->fault && task_work(reader->task, columns->price_count);
}

/* Stops early if a row's time of day shows that those before it were misread. */
static bool read_all_rows(RowReader *reader, Clocks assumed) {
  const Format *format = reader->format;
  Task *task = reader->task;
  while (format->notation.clocks == assumed && next_record(format, &reader->record, task)) {
    task->line = reader->record.place.line;
    if (header_repeats(&format->header, &format->layout, &reader->record) || read_row(reader))
      continue;
    /* Only a row that could not be read can start a footer. */
    if (task->fault != FAULT_INPUT || !reader->has_rows) return false;
    task->fault = FAULT_NONE;
    if (!starts_footer(reader) && !task->fault) task->fault = FAULT_INPUT;
    break;
  }
  if (task->fault) return false;
  task->line = 0;
  return format->notation.clocks != assumed || times_finish(&reader->times, task);
}

bool rows_read(Format *format, Rows *rows, Task *task) {
  for (Notation *notation = &format->notation, given = *notation;;
       given.clocks = notation->clocks) {
    *notation = given;
    RowReader reader = {format, rows, format_rows(format), .task = task};
    reader.times = (TimeReader){format, .is_order_given = given.date_order};
    reader.prices = (PriceReader){format, .mark = given.decimal_mark};
    rows->currencies = task_allocate_zeros(task, format->columns.price_count, sizeof(Currencies));
    bool ok = rows->currencies && read_all_rows(&reader, given.clocks);
    notation->decimal_mark = reader.prices.mark;
    records_close(&reader.record);
    if (!ok || notation->clocks == given.clocks) return ok;
    rows_close(rows);
    *rows = (Rows){0};
  }
}

void rows_close(Rows *rows) {
  queue_clear(&rows->quotes);
  slices_clear(&rows->symbols);
  host_free(rows->ratios.data);
  host_free(rows->currencies);
  host_free(rows->symbol_of);
  host_free(rows->order);
}

#include "rows.h"

#include "../series/faults.h"
#include "faults.h"
#include "names.h"
#include "times.h"

/* Whether rows may end before a column. */
typedef struct Gap {
  int64_t blank; /* rows in which it is */
  int64_t ended; /* rows that end just before it */
  Place first_ended;
} Gap;

typedef struct RowReader {
  const Format *format;
  Rows *rows;
  Records record;
  TimeReader times;
  PriceReader prices;
  Gap *gaps;
  int64_t records_read;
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

static bool refuse_short_row(RowReader *reader) {
  const Records *row = &reader->record;
  reader->task->line = row->place.line;
  return FAIL(reader->task, CAUSE_SHORT_ROW, detail_text(row->cells[0]), detail_count(row->count),
              detail_count(reader->format->layout.width));
}

/* A download that breaks off in a price leaves a last line that is short and has no line end. */
static bool is_cut_off(const RowReader *reader, int count) {
  const Slice text = reader->format->layout.text;
  const Columns *columns = &reader->format->columns;
  char last = text.data[text.size - 1];
  return reader->record.next.rest.size == 0 && last != '\n' && last != '\r' &&
         reader->gaps[count].ended == 0 && reader->gaps[count].blank &&
         columns->profiles[count - 1].is_price && columns->profiles[count].kind == CELL_NUMBER;
}

/* Where every line ends in a separator, the blank after a short row's is no cell of its own. */
static bool note_gaps(RowReader *reader) {
  const Records *row = &reader->record;
  const Layout *layout = &reader->format->layout;
  bool is_short = row->count < layout->width;
  int count =
      row->count - (is_short && row->filled < row->count && layout->filled < layout->width &&
                    layout->typical_count == layout->width);
  reader->records_read++;
  for (int i = 0; i < count && i < layout->width; i++) reader->gaps[i].blank += !row->cells[i].size;
  if (!is_short) return true;
  if (is_cut_off(reader, count)) return refuse_short_row(reader);
  if (reader->gaps[count].ended++ == 0) reader->gaps[count].first_ended = row->place;
  return true;
}

/* A short row may have lost any of its cells, so what it lacks must be blank in other rows. It is
 * also let pass if most rows lack the column, or if several do and it holds no numbers. */
static bool check_gaps(RowReader *reader) {
  const Columns *columns = &reader->format->columns;
  int64_t lacking = 0;
  Place first = {.line = INT64_MAX};
  Place refused = first;
  for (int i = 0; i < reader->format->layout.width; i++) {
    const Gap *gap = &reader->gaps[i];
    lacking += gap->ended;
    if (gap->ended && gap->first_ended.line < first.line) first = gap->first_ended;
    bool is_optional = gap->blank || lacking * 2 > reader->records_read ||
                       (lacking > 1 && columns->profiles[i].kind != CELL_NUMBER);
    if (!is_optional) refused = first;
  }
  if (!refused.rest.data) return true;
  return records_read_row(&reader->record, refused, reader->task) && refuse_short_row(reader);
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

static bool keep_quote(RowReader *reader, const Quote *quote) {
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
  reader->rows->open_count += row_is_open(*quote);
  return queue_add(quotes, quote, reader->task);
}

/* `quote` has the time that the row's prices share. */
static bool read_price(RowReader *reader, int index, Quote quote) {
  const Roles *roles = &reader->format->columns.prices[index];
  Slice price = records_cell(&reader->record, roles->column[ROLE_PRICE]);
  quote.origin |= (uint64_t)index << ROW_INDEX_SHIFT;
  Zone *zone = quote.origin & ROW_HAS_CLOCK ? reader->format->zone : NULL;
  if (price_is_missing(price))
    return !zone || !zone_repeats(zone, quote.stamp.time.value.integer) ||
           keep_quote(reader, &quote);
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
  if (roles->column[ROLE_CURRENCY] != NO_COLUMN || !price_is_bare(price) || !price_is_bare(ask))
    prices_add_currencies(&reader->rows->currencies[index], &reader->record, roles);
  if (roles->column[ROLE_LOW] != NO_COLUMN) mark_bar(reader, roles, &quote);
  return keep_quote(reader, &quote);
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
  for (int i = 0; i < columns->price_count && !has_price; i++)
    has_price = !price_is_missing(records_cell(row, columns->prices[i].column[ROLE_PRICE]));
  if (has_price) {
    if (!read_prices(reader)) return false;
  } else if (price_is_missing(format_cell(format, row, ROLE_TIME))) {
    return true;
  } else if (!times_scan(&reader->times, row, &(WrittenTime){0}, reader->task)) {
    /* Words in place of a time may head another table, and must not pass for a gap in this one. */
    return row->count <= columns->prices[0].column[ROLE_PRICE] && refuse_short_row(reader);
  } else if (format->zone && !read_prices(reader) && reader->task->fault == FAULT_INPUT) {
    reader->task->fault = FAULT_NONE; /* without a price, the time need not exist */
  }
  return !reader->task->fault && note_gaps(reader) && task_work(reader->task, columns->price_count);
}

static bool read_all_rows(RowReader *reader) {
  const Format *format = reader->format;
  Task *task = reader->task;
  while (next_record(format, &reader->record, task)) {
    task->line = reader->record.place.line;
    if (header_repeats(&format->header, &format->layout, &reader->record) || read_row(reader))
      continue;
    /* Only a row that could not be read can start a footer. */
    if (task->fault != FAULT_INPUT || reader->records_read == 0) return false;
    task->fault = FAULT_NONE;
    if (!starts_footer(reader) && !task->fault) task->fault = FAULT_INPUT;
    break;
  }
  if (task->fault || !check_gaps(reader)) return false;
  task->line = 0;
  return times_finish(&reader->times, task);
}

bool rows_read(Format *format, Rows *rows, Task *task) {
  RowReader reader = {format, rows, format_rows(format), .task = task};
  reader.times = (TimeReader){format, .order = format->notation.date_order};
  reader.prices = (PriceReader){format, .mark = format->notation.decimal_mark};
  reader.gaps = task_allocate_zeros(task, format->layout.width, sizeof(Gap));
  rows->currencies = task_allocate_zeros(task, format->columns.price_count, sizeof(Currencies));
  bool ok = !task->fault && read_all_rows(&reader);
  format->notation = (Notation){reader.times.order, reader.prices.mark};
  records_close(&reader.record);
  host_free(reader.gaps);
  return ok;
}

void rows_close(Rows *rows) {
  queue_clear(&rows->quotes);
  symbols_clear(&rows->symbols);
  host_free(rows->currencies);
  host_free(rows->symbol_of);
  host_free(rows->order);
}

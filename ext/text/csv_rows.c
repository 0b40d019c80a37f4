#include "csv_rows.h"

enum { TREND_RISES = 1, TREND_FALLS = 2, TREND_NONE = 3 };

/* What could show that two-digit years were misread. */
typedef struct ShortYears {
  int64_t count;
  bool early, late;   /* years on both sides of the turn from 2068 to 1969 */
  int64_t as_read;    /* the latest date, as it was read */
  int64_t year_first; /* and as if it were yy-mm-dd */
  int trend_as_read;
  int trend_year_first;
} ShortYears;

typedef struct RowReader {
  const Layout *layout;
  const Columns *columns;
  Rows *rows;
  Records records;
  Records header;
  bool order_given;
  bool order_sought;
  bool ranges_sought;
  bool has_ranges; /* what looks like an offset is the end of a range */
  ShortYears years;
  Task *task;
} RowReader;

static bool scan_row_time(const Columns *columns, const Records *row, WrittenTime *written) {
  Slice time = records_cell(row, columns->time);
  if (columns->clock == NO_COLUMN) return time_scan(time, written);
  return time_scan_pair(time, records_cell(row, columns->clock), written);
}

/* The first date in the column that exists in only one order settles it. */
static bool settle_date_order(RowReader *reader) {
  Records rows = layout_records(reader->layout, reader->layout->data);
  DateOrder *order = &reader->rows->date_order;
  WrittenTime written;
  while (!*order && records_next_row(&rows, reader->task))
    if (scan_row_time(reader->columns, &rows, &written)) *order = time_evidence(&written);
  records_close(&rows);
  reader->order_sought = true;
  return !reader->task->cause;
}

/* 08:00-09:00 is an hour, unless some row has an offset that cannot be the end of one. */
static bool settle_ranges(RowReader *reader) {
  Records rows = layout_records(reader->layout, reader->layout->data);
  WrittenTime written;
  reader->ranges_sought = reader->has_ranges = true;
  while (reader->has_ranges && records_next_row(&rows, reader->task))
    if (scan_row_time(reader->columns, &rows, &written))
      reader->has_ranges = written.may_be_range || !written.has_offset;
  records_close(&rows);
  return !reader->task->cause;
}

typedef struct MarkSurvey {
  char in_prices;
  bool points_elsewhere, commas_elsewhere;
  bool has_hundreds; /* a price such as 987, beside which 1.023 may well be a thousand */
} MarkSurvey;

static void survey_marks(const Columns *columns, const Records *row, MarkSurvey *survey) {
  for (int i = 0; i < row->filled && !survey->in_prices; i++) {
    if (i == columns->time || i == columns->clock || i == columns->symbol) continue;
    MarkEvidence evidence = price_evidence(row->cells[i]);
    bool is_price = i == columns->price || i == columns->ask;
    if (is_price && evidence >= MARK_COMMA) survey->in_prices = (char)evidence;
    Number price;
    if (is_price && evidence == MARK_IRRELEVANT && price_parse(row->cells[i], '.', &price))
      survey->has_hundreds |= number_to_real(price) >= 100;
    survey->points_elsewhere |= evidence == MARK_POINT;
    survey->commas_elsewhere |= evidence == MARK_COMMA;
  }
}

/* The first price that reads with only one mark settles it, or failing that, the other columns if
 * they agree. 1.234 is a plain number too, unless the file gives reason to doubt that. */
static bool settle_decimal_mark(RowReader *reader, Slice cell) {
  Records rows = layout_records(reader->layout, reader->layout->data);
  MarkSurvey survey = {0};
  while (!survey.in_prices && records_next_row(&rows, reader->task))
    survey_marks(reader->columns, &rows, &survey);
  records_close(&rows);
  if (reader->task->cause) return false;

  char mark = survey.in_prices;
  if (!mark && survey.points_elsewhere != survey.commas_elsewhere)
    mark = survey.points_elsewhere ? '.' : ',';
  char separator = reader->layout->separator;
  bool doubtful = memchr(cell.data, ',', cell.size) || survey.commas_elsewhere ||
                  separator == ';' || (separator != ',' && survey.has_hundreds);
  if (!mark && doubtful) return FAIL(reader->task, CAUSE_OPEN_DECIMAL_MARK, detail_text(cell));
  reader->rows->decimal_mark = (char)(mark ? mark : '.');
  return true;
}

static bool read_price_cell(RowReader *reader, Slice cell, Number *price) {
  char *mark = &reader->rows->decimal_mark;
  if (!*mark) {
    MarkEvidence evidence = price_evidence(cell);
    if (evidence >= MARK_COMMA) *mark = (char)evidence;
    if (evidence == MARK_OPEN && !settle_decimal_mark(reader, cell)) return false;
  }
  return price_read(cell, *mark, price, reader->task);
}

static int follow_trend(int64_t *latest, int64_t next, bool is_first) {
  int order = is_first ? 0 : integer_compare(next, *latest);
  *latest = next;
  return (order > 0) * TREND_RISES | (order < 0) * TREND_FALLS;
}

static void note_short_year(ShortYears *years, const WrittenTime *written, Time time) {
  Date date = written->date;
  bool is_first = years->count++ == 0;
  years->early |= date.year < 1975;
  years->late |= date.year > 2060;
  years->trend_as_read |=
      follow_trend(&years->as_read, days_in_seconds(time.value.integer), is_first);
  int64_t days = 0;
  Date turned = {2000 + date.day, date.month, date.year % 100};
  if (!written->needs_order || !date_to_days(turned, &days)) years->trend_year_first = TREND_NONE;
  years->trend_year_first |= follow_trend(&years->year_first, days, is_first);
}

static bool check_short_years(const RowReader *reader) {
  const ShortYears *years = &reader->years;
  if (years->early && years->late) return task_fail(reader->task, CAUSE_OPEN_CENTURY);
  bool year_may_lead = !reader->order_given && years->trend_as_read == TREND_NONE &&
                       years->trend_year_first != TREND_NONE;
  return !year_may_lead || task_fail(reader->task, CAUSE_OPEN_YEAR);
}

/* A date such as 31122023 would sort wrongly as a number. */
static bool is_compact_with_year_last(const Columns *columns, const WrittenTime *written) {
  if (!columns->time_is_date || written->kind != TIME_NUMBER || written->number.is_real)
    return false;
  int64_t number = written->number.integer;
  return number > 1000000 && number < 32000000 &&
         (number / 100 % 100 == 19 || number / 100 % 100 == 20);
}

static bool scan_time_cell(RowReader *reader, WrittenTime *written) {
  const Columns *columns = reader->columns;
  Slice cell = records_cell(&reader->records, columns->time);
  if (scan_row_time(columns, &reader->records, written) &&
      !is_compact_with_year_last(columns, written))
    return true;
  if (columns->clock != NO_COLUMN && time_scan_pair(cell, slice_of(""), written))
    cell = records_cell(&reader->records, columns->clock);
  return FAIL(reader->task, CAUSE_UNREADABLE_TIME, detail_text(cell));
}

static bool read_time_cell(RowReader *reader, Quote *quote) {
  Slice cell = records_cell(&reader->records, reader->columns->time);
  WrittenTime written;
  if (!scan_time_cell(reader, &written)) return false;
  if (written.may_be_range && !reader->ranges_sought && !settle_ranges(reader)) return false;
  if (reader->has_ranges) {
    written.offset = 0;
    written.has_offset = false;
  }
  if (written.needs_order && !reader->order_sought && !settle_date_order(reader)) return false;
  if (!time_resolve(&written, reader->rows->date_order, cell, &quote->stamp.time, reader->task))
    return false;
  if (written.has_short_year) note_short_year(&reader->years, &written, quote->stamp.time);
  quote->label |= written.has_clock * ROW_HAS_CLOCK | written.has_offset * ROW_HAS_OFFSET;
  return true;
}

static bool keep_row(RowReader *reader, const Quote *quote) {
  Quotes *quotes = &reader->rows->quotes;
  Time time = quote->stamp.time;
  if (quotes_end(quotes) == 0) {
    int ask = reader->columns->ask == NO_COLUMN ? 0 : FIELD_ASK;
    *quotes = quotes_new(FIELD_TIME | FIELD_LABEL | ask, time.kind);
  } else if (time.kind != quotes->kind) {
    return FAIL(reader->task, CAUSE_MIXED_TIMES, detail_time(quotes_at(quotes, 0).stamp.time),
                detail_time(time));
  }
  return quotes_add(quotes, quote, reader->task);
}

/* Files that were joined end to end repeat their header. */
static bool repeats_header(const RowReader *reader) {
  const Records *header = &reader->header;
  if (reader->records.filled != header->filled) return false;
  for (int i = 0; i < header->filled; i++)
    if (!slice_equal(reader->records.cells[i], header->cells[i])) return false;
  return true;
}

/* Empty cells at the end are harmless, unless they could hide a cell that was split in two. */
static bool is_too_long(const Records *row, const Layout *layout) {
  return row->count > layout->width &&
         (row->filled > layout->filled ||
          (row->count > layout->typical_count && row->filled > layout->typical_filled));
}

static bool read_row(RowReader *reader) {
  const Records *row = &reader->records;
  const Columns *columns = reader->columns;
  const Layout *layout = reader->layout;
  if (is_too_long(row, layout))
    return FAIL(reader->task, CAUSE_LONG_ROW, detail_count(row->count),
                detail_count(layout->width));
  if (row->count <= columns->price || row->count <= columns->time)
    return FAIL(reader->task, CAUSE_SHORT_ROW, detail_text(row->cells[0]), detail_count(row->count),
                detail_count(layout->width));
  Slice price = row->cells[columns->price];
  /* Words in place of a time may head another table, and must not pass for a gap in this one. */
  if (price_is_missing(price))
    return price_is_missing(row->cells[columns->time]) || scan_time_cell(reader, &(WrittenTime){0});

  Quote quote = {0};
  if (!read_time_cell(reader, &quote) || !read_price_cell(reader, price, &quote.price))
    return false;
  quote.ask = quote.price;
  Slice ask = records_cell(row, columns->ask);
  if (!price_is_missing(ask)) {
    if (!read_price_cell(reader, ask, &quote.ask)) return false;
    quote.label |= ROW_HAS_ASK;
  }
  uint32_t symbol = 0;
  if (!symbols_add(&reader->rows->symbols, records_cell(row, columns->symbol), &symbol,
                   reader->task))
    return false;
  quote.label |= (uint64_t)symbol << ROW_SYMBOL_SHIFT;
  return keep_row(reader, &quote);
}

/* One cell, or a sentence that the separator has cut up. */
static bool is_prose(const Records *row) {
  Slice first = row->cells[0];
  return first.size && !is_digit(first.data[0]) &&
         (row->filled == 1 || memchr(first.data, ' ', first.size)) && record_is_wordy(row);
}

/* Prose may close the file, but nothing like a row may follow it. */
static bool is_footer(RowReader *reader) {
  if (!is_prose(&reader->records)) return false;
  Records rows = layout_records(reader->layout, reader->records.next);
  bool all_prose = true;
  while (all_prose && records_next_row(&rows, reader->task)) all_prose = is_prose(&rows);
  records_close(&rows);
  return all_prose || reader->task->cause;
}

bool rows_read(const Layout *layout, const Columns *columns, Rows *rows, Task *task) {
  RowReader reader = {layout,
                      columns,
                      rows,
                      layout_records(layout, layout->data),
                      layout_records(layout, layout->header),
                      .order_given = rows->date_order != ORDER_UNKNOWN,
                      .task = task};
  bool ok = !layout->has_header || records_next(&reader.header, task);
  while (ok && records_next_row(&reader.records, task)) {
    task->line = reader.records.place.line;
    ok = repeats_header(&reader) || read_row(&reader);
  }
  /* Only a row that could not be read can start a footer. */
  Cause cause = task->cause;
  if (!ok && cause > CAUSE_INTERRUPTED) {
    task->cause = CAUSE_NONE;
    if (!is_footer(&reader)) task->cause = cause;
  }
  records_close(&reader.records);
  records_close(&reader.header);
  if (task->cause) return false;
  task->line = 0;
  return check_short_years(&reader);
}

void rows_clear(Rows *rows) {
  quotes_clear(&rows->quotes);
  symbols_clear(&rows->symbols);
}

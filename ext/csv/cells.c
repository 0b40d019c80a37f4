#include "cells.h"

#include "../text/faults.h"
#include "faults.h"

enum { TREND_RISES = 1, TREND_FALLS = 2, TREND_NONE = 3 };

static bool scan_row_time(const Columns *columns, const Records *row, WrittenTime *written) {
  Slice time = records_cell(row, columns->time);
  if (columns->clock == NO_COLUMN) return time_scan(time, written);
  return time_scan_pair(time, records_cell(row, columns->clock), written);
}

/* The first date in the column that exists in only one order settles it. */
static bool settle_date_order(CellReader *reader) {
  Records rows = layout_records(reader->layout, reader->layout->data);
  DateOrder *order = &reader->notation->date_order;
  WrittenTime written;
  reader->order_sought = true;
  reader->order_found = *order == ORDER_UNKNOWN;
  while (!*order && records_next_row(&rows, reader->task))
    if (scan_row_time(reader->columns, &rows, &written)) *order = time_evidence(&written);
  records_close(&rows);
  return !reader->task->fault;
}

/* 08:00-09:00 is an hour, unless some row has an offset that cannot be the end of one. */
static bool settle_ranges(CellReader *reader) {
  Records rows = layout_records(reader->layout, reader->layout->data);
  WrittenTime written;
  reader->ranges_sought = reader->has_ranges = true;
  while (reader->has_ranges && records_next_row(&rows, reader->task))
    if (scan_row_time(reader->columns, &rows, &written))
      reader->has_ranges = written.may_be_range || !written.has_offset;
  records_close(&rows);
  return !reader->task->fault;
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
static bool settle_decimal_mark(CellReader *reader, Slice cell) {
  Records rows = layout_records(reader->layout, reader->layout->data);
  MarkSurvey survey = {0};
  while (!survey.in_prices && records_next_row(&rows, reader->task))
    survey_marks(reader->columns, &rows, &survey);
  records_close(&rows);
  if (reader->task->fault) return false;

  char mark = survey.in_prices;
  if (!mark && survey.points_elsewhere != survey.commas_elsewhere)
    mark = survey.points_elsewhere ? '.' : ',';
  char separator = reader->layout->separator;
  bool doubtful = memchr(cell.data, ',', cell.size) || survey.commas_elsewhere ||
                  separator == ';' || (separator != ',' && survey.has_hundreds);
  if (!mark && doubtful) return FAIL(reader->task, CAUSE_OPEN_DECIMAL_MARK, detail_text(cell));
  reader->notation->decimal_mark = (char)(mark ? mark : '.');
  return true;
}

bool cells_read_price(CellReader *reader, Slice cell, Number *price) {
  char *mark = &reader->notation->decimal_mark;
  if (!*mark) {
    MarkEvidence evidence = price_evidence(cell);
    if (evidence == MARK_IRRELEVANT) return price_parse(cell, '.', price);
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

bool cells_finish(const CellReader *reader) {
  const ShortYears *years = &reader->years;
  if (years->early && years->late) return task_fail(reader->task, CAUSE_OPEN_CENTURY);
  bool year_may_lead = reader->order_found && years->trend_as_read == TREND_NONE &&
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

bool cells_scan_time(CellReader *reader, const Records *row, WrittenTime *written) {
  const Columns *columns = reader->columns;
  Slice cell = records_cell(row, columns->time);
  if (scan_row_time(columns, row, written) && !is_compact_with_year_last(columns, written))
    return true;
  if (columns->clock != NO_COLUMN && time_scan_pair(cell, slice_of(""), written))
    cell = records_cell(row, columns->clock);
  return FAIL(reader->task, CAUSE_UNREADABLE_TIME, detail_text(cell));
}

bool cells_read_time(CellReader *reader, const Records *row, WrittenTime *written, Time *time) {
  Slice cell = records_cell(row, reader->columns->time);
  if (!cells_scan_time(reader, row, written)) return false;
  if (written->may_be_range && !reader->ranges_sought && !settle_ranges(reader)) return false;
  if (reader->has_ranges) {
    written->offset = 0;
    written->has_offset = false;
  }
  if (written->needs_order && !reader->order_sought && !settle_date_order(reader)) return false;
  if (!time_resolve(written, reader->notation->date_order, cell, time, reader->task)) return false;
  if (written->has_short_year) note_short_year(&reader->years, written, *time);
  return true;
}

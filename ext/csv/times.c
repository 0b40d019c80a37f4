#include "times.h"

#include "../text/faults.h"
#include "faults.h"
#include "names.h"

#define HALF_A_DAY (SECONDS_PER_DAY / 2)

static bool scan_row_time(const Format *format, const Records *row, WrittenTime *written) {
  Slice time = format_cell(format, row, ROLE_TIME);
  if (format_column(format, ROLE_CLOCK) == NO_COLUMN) return time_scan(time, written);
  return time_scan_pair(time, format_cell(format, row, ROLE_CLOCK), written);
}

/* Ranges and offsets */

static bool is_likely_range(int length) { return length > 0 && length <= HALF_A_DAY; }

static void survey_dash(DashSurvey *survey, const WrittenTime *cell) {
  survey->shows_ranges |= cell->is_range && !cell->has_offset;
  survey->shows_offsets |= cell->has_offset;
  if (!cell->may_be_range) return;
  int length = second_of_day(cell->dashed - cell->second);
  int previous = second_of_day(survey->end - survey->start);
  survey->has_long |= length == 0 || length > SECONDS_PER_HOUR;
  if (survey->count++) {
    survey->starts_vary |= cell->second != survey->start;
    survey->lengths_vary |= length != previous || length == 0;
    survey->shows_ranges |= (cell->second == survey->end || cell->dashed == survey->start) &&
                            is_likely_range(length) && is_likely_range(previous);
  }
  survey->start = cell->second;
  survey->end = cell->dashed;
}

/* An offset stays put, while the end of a range moves with its start. So a column has ranges if one
 * cell can be nothing else, or starts where its neighbour ends; or if none has a plain offset, and
 * all last equally long or at most an hour. */
static bool has_ranges(const DashSurvey *survey) {
  bool are_even = !survey->has_long || (survey->starts_vary && !survey->lengths_vary);
  return survey->shows_ranges || (are_even && !survey->shows_offsets);
}

/* Looks down the column until a row answers the question. The order of dates is settled by the
 * first that exists in only one. */
static bool survey_times(TimeReader *reader, Question question, Task *task) {
  if (reader->has_asked[question]) return true;
  reader->has_asked[question] = true;
  Records rows = format_rows(reader->format);
  WrittenTime written;
  for (bool is_answered = false; !is_answered && records_next_row(&rows, task);) {
    if (!scan_row_time(reader->format, &rows, &written)) continue;
    if (question == ASK_ORDER) reader->order = time_evidence(&written);
    if (question == ASK_DASHES) survey_dash(&reader->dashes, &written);
    reader->has_clocks |= written.has_clock;
    bool answers[QUESTIONS] = {[ASK_ORDER] = reader->order != ORDER_UNKNOWN,
                               [ASK_DASHES] = reader->dashes.shows_ranges,
                               [ASK_CLOCKS] = reader->has_clocks};
    is_answered = answers[question];
  }
  records_close(&rows);
  return !task->fault;
}

/* Years of two digits */

/* 24/01/15 may have its year first, and Jan-24 may be a day, here of a leap year. */
static bool read_the_other_way(const WrittenTime *written, int64_t *days) {
  Date date = written->date;
  if (written->may_be_name) return date_to_days((Date){2000, date.month, date.year % 100}, days);
  Time time;
  if (!written->needs_order || !time_in_order(written, ORDER_YMD, &time)) return false;
  *days = days_in_seconds(time.value.integer);
  return true;
}

static void note_short_year(ShortYears *years, const WrittenTime *written, Time time) {
  Date date = written->date;
  int64_t days[2] = {days_in_seconds(time.value.integer), 0};
  int year = date_from_days(days[0]).year;
  years->early |= year < 1975;
  years->late |= year > 2060;
  years->is_certain = years->is_certain || !read_the_other_way(written, &days[1]);
  years->are_months = written->may_be_name;
  years->within_years |= written->may_be_name || !((date.day == 1 && date.month == 1) ||
                                                   (date.day == 31 && date.month == 12));
  years->within_months |= date.year % 100 != 1;
  for (int i = 0; i < 2; i++) {
    int64_t step = years->count ? days[i] - years->latest[i] : 0;
    years->travelled[i] += step < 0 ? -step : step;
    years->latest[i] = days[i];
  }
  years->count++;
}

/* Days taken for years make the dates leap about. The other reading is too likely to ignore if it
 * makes them travel less than half as far, or no farther and from month to month. */
bool times_finish(const TimeReader *reader, Task *task) {
  const ShortYears *years = &reader->years;
  if (years->early && years->late) return task_fail(task, CAUSE_OPEN_CENTURY);
  bool is_given = reader->format->notation.date_order && !years->are_months;
  if (is_given || years->is_certain || !years->within_years || !years->travelled[0]) return true;
  int64_t as_read = years->travelled[0];
  int64_t other = years->travelled[1];
  if (other * 2 >= as_read && (years->within_months || other > as_read * 2)) return true;
  return task_fail(task, years->are_months ? CAUSE_OPEN_MONTH : CAUSE_OPEN_YEAR);
}

/* A row's time */

/* A date such as 31122023 would sort wrongly as a number. */
static bool is_compact_with_year_last(const Format *format, const WrittenTime *written) {
  if (written->kind != TIME_NUMBER || written->number.is_real ||
      !(format->columns.profiles[format_column(format, ROLE_TIME)].meanings & NAME_DATE))
    return false;
  int64_t number = written->number.integer;
  return number > 1000000 && number < 32000000 &&
         (number / 100 % 100 == 19 || number / 100 % 100 == 20);
}

bool times_scan(const TimeReader *reader, const Records *row, WrittenTime *written, Task *task) {
  const Format *format = reader->format;
  if (scan_row_time(format, row, written) && !is_compact_with_year_last(format, written))
    return true;
  Slice cell = format_cell(format, row, ROLE_TIME);
  if (format_column(format, ROLE_CLOCK) != NO_COLUMN && time_scan_pair(cell, slice_of(""), written))
    cell = format_cell(format, row, ROLE_CLOCK);
  return FAIL(task, CAUSE_UNREADABLE_TIME, detail_text(cell));
}

/* The hour from 0 to 23, or -1 if the row's AM or PM is missing or does not fit. */
static int hour_in_half(const Format *format, const Records *row, int hour) {
  HalfDay half = time_half_day(format_cell(format, row, ROLE_HALF_DAY));
  if (half == HALF_NONE || hour > (half == HALF_AM ? 12 : 23)) return -1;
  return hour % 12 + (half == HALF_PM ? 12 : 0);
}

static bool complete_clock(const Format *format, const Records *row, WrittenTime *written,
                           Task *task) {
  if (format_column(format, ROLE_CLOCK) != NO_COLUMN && !format_cell(format, row, ROLE_CLOCK).size)
    return task_fail(task, CAUSE_BLANK_CLOCK);
  if (format_column(format, ROLE_HALF_DAY) == NO_COLUMN ||
      format_column(format, ROLE_HOUR) != NO_COLUMN)
    return true;
  int hour = hour_in_half(format, row, written->second / SECONDS_PER_HOUR);
  written->second = hour * SECONDS_PER_HOUR + written->second % SECONDS_PER_HOUR;
  return hour >= 0 ||
         FAIL(task, CAUSE_BAD_HALF_DAY, detail_text(format_cell(format, row, ROLE_HALF_DAY)));
}

/* A date alone is its first moment among times of day, and otherwise stays as it is. */
static bool apply_zone(TimeReader *reader, WrittenTime *written, Slice cell, Quote *quote,
                       Task *task) {
  Time *time = &quote->stamp.time;
  if (!written->has_clock && !survey_times(reader, ASK_CLOCKS, task)) return false;
  if (time->kind == TIME_NUMBER || (!written->has_clock && !reader->has_clocks)) return true;
  int repeat = 0;
  if (!time_in_zone(written, reader->format->zone, cell, time, &repeat, task)) return false;
  if (repeat && written->has_clock) quote->origin |= ROW_OPEN << ROW_OFFSET_SHIFT;
  written->has_offset = false;
  written->has_clock = true;
  return true;
}

static int ordinal_of(const Format *format, const Records *row) {
  int ordinal = ordinal_in(format_cell(format, row, ROLE_HOUR));
  if (format_column(format, ROLE_HALF_DAY) != NO_COLUMN)
    ordinal = hour_in_half(format, row, ordinal);
  bool has_intervals = format_column(format, ROLE_INTERVAL) != NO_COLUMN;
  int interval = has_intervals ? ordinal_in(format_cell(format, row, ROLE_INTERVAL)) : 0;
  return (ordinal < 0 ? NO_ORDINAL : ordinal) * ORDINAL_SCALE + interval;
}

bool times_read(TimeReader *reader, const Records *row, Quote *quote, Task *task) {
  const Format *format = reader->format;
  Time *time = &quote->stamp.time;
  WrittenTime written;
  if (!times_scan(reader, row, &written, task) || !complete_clock(format, row, &written, task))
    return false;
  if (written.may_be_range && !survey_times(reader, ASK_DASHES, task)) return false;
  if (written.may_be_range && !has_ranges(&reader->dashes)) time_take_offset(&written);
  if (written.needs_order && !reader->order && !survey_times(reader, ASK_ORDER, task)) return false;
  Slice cell = format_cell(format, row, ROLE_TIME);
  if (!time_resolve(&written, reader->order, cell, time, task)) return false;
  if (written.short_year) note_short_year(&reader->years, &written, *time);
  if ((format->zone || written.abbreviation.size) &&
      !apply_zone(reader, &written, cell, quote, task))
    return false;
  if (written.has_clock) quote->origin |= ROW_HAS_CLOCK;
  if (written.has_offset)
    quote->origin |= (uint64_t)(ROW_UTC + written.offset / 60) << ROW_OFFSET_SHIFT;
  if (format_column(format, ROLE_HOUR) != NO_COLUMN)
    quote->stamp.tiebreak = ordinal_of(format, row);
  return true;
}

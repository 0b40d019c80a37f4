#include "times.h"

#include "../text/faults.h"
#include "faults.h"
#include "names.h"

#include <stdlib.h>

static bool scan_row_time(const Format *format, const Records *row, WrittenTime *written) {
  Slice time = format_cell(format, row, ROLE_TIME);
  if (format_column(format, ROLE_CLOCK) == NO_COLUMN) return time_scan(time, written);
  return time_scan_pair(time, format_cell(format, row, ROLE_CLOCK), written);
}

/* Ranges and offsets */

static void survey_dash(DashSurvey *survey, const WrittenTime *cell) {
  survey->shows_ranges |= cell->is_range && !cell->has_offset;
  survey->shows_offsets |= cell->has_offset;
  if (!cell->may_be_range) return;
  if (!survey->longest) survey->first_end = cell->dashed;
  int length = second_of_day(cell->dashed - cell->second - 1) + 1;
  if (length > survey->longest) survey->longest = length;
  survey->ends_move |= abs(cell->dashed - survey->first_end) > SECONDS_PER_HOUR;
}

/* An offset moves by an hour at most, while the end of a range moves with its start. */
static bool has_ranges(const DashSurvey *survey) {
  int most = survey->ends_move ? SECONDS_PER_DAY / 2 : SECONDS_PER_HOUR;
  return survey->shows_ranges || (!survey->shows_offsets && survey->longest <= most);
}

/* Looks down the column until a row shows that it has ranges, or else the order of its dates. That
 * is settled by the first date that exists in only one. */
static bool survey_times(TimeReader *reader, bool for_order, Task *task) {
  reader->has_sought_order |= for_order;
  Records rows = format_rows(reader->format);
  WrittenTime written;
  while (!(for_order ? reader->format->notation.date_order : reader->dashes.shows_ranges) &&
         records_next_row(&rows, task)) {
    if (!scan_row_time(reader->format, &rows, &written)) continue;
    if (for_order)
      reader->format->notation.date_order = time_evidence(&written);
    else
      survey_dash(&reader->dashes, &written);
  }
  records_close(&rows);
  reader->dashes.is_done |= !for_order;
  return !task->fault;
}

/* What the whole column shows */

/* 24/01/15 may have its year first, and Jan-24 may be a day. */
static void note_short_year(ShortYears *years, const WrittenTime *written, Time time) {
  Date date = date_from_days(days_in_seconds(time.value.integer));
  years->early |= date.year < 1975;
  years->late |= date.year > 2060;
  years->are_months = written->may_be_name;
  years->is_certain |= written->may_be_name
                           ? date.year % 100 > 31
                           : !written->needs_order || !time_in_order(written, ORDER_YMD, &time);
  int month = date.month != years->latest.month;
  int least = years->are_months ? month : date.day != years->latest.day ? 1 : -month;
  if (years->latest.year) years->lead += least - (date.year != years->latest.year);
  years->latest = date;
}

static int clock_meanings(const Format *format) {
  int clock = format_column(format, ROLE_CLOCK);
  return name_meanings(header_name(&format->header, MAIN_ROW,
                                   clock == NO_COLUMN ? format_column(format, ROLE_TIME) : clock));
}

bool times_finish(TimeReader *reader, Task *task) {
  int meanings = clock_meanings(reader->format);
  bool is_day = meanings & (NAME_DATE | NAME_DAY) && !(meanings & NAME_TIME);
  if (reader->has_clocks && !reader->dates_vary && !is_day)
    reader->format->notation.clocks = CLOCKS_PLAIN;
  const ShortYears *years = &reader->years;
  if (years->early && years->late) return task_fail(task, CAUSE_OPEN_CENTURY);
  bool is_given = reader->is_order_given && !years->are_months;
  return is_given || !years->latest.year || years->is_certain || !reader->dates_vary ||
         years->lead > 0 || task_fail(task, years->are_months ? CAUSE_OPEN_MONTH : CAUSE_OPEN_YEAR);
}

bool is_night_of_change(int64_t seconds) {
  int64_t days = days_in_seconds(seconds + SECONDS_PER_HOUR);
  int month = date_from_days(days).month;
  bool is_season = month == 3 || month == 4 || (month >= 9 && month <= 11);
  return second_of_day(seconds + SECONDS_PER_HOUR) < 5 * SECONDS_PER_HOUR &&
         weekday_of(days) == 0 && is_season;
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
  return FAIL(task, is_utf8(cell) ? CAUSE_UNREADABLE_TIME : CAUSE_NOT_UTF8, detail_text(cell));
}

/* Applies a column of AM and PM, if there is one. Gives NO_ORDINAL unless its cell fits. */
static int hour_in_half(const Format *format, const Records *row, int hour) {
  if (format_column(format, ROLE_HALF_DAY) == NO_COLUMN) return hour;
  HalfDay half = time_half_day(format_cell(format, row, ROLE_HALF_DAY));
  if (half == HALF_NONE || hour > (half == HALF_AM ? 12 : 23)) return NO_ORDINAL;
  return hour % 12 + (half == HALF_PM ? 12 : 0);
}

static bool complete_clock(const Format *format, const Records *row, WrittenTime *written,
                           Task *task) {
  if (format_column(format, ROLE_CLOCK) != NO_COLUMN && !format_cell(format, row, ROLE_CLOCK).size)
    return task_fail(task, CAUSE_BLANK_CLOCK);
  if (format_column(format, ROLE_HALF_DAY) == NO_COLUMN || !written->has_clock) return true;
  int hour = hour_in_half(format, row, written->second / SECONDS_PER_HOUR);
  written->second = hour * SECONDS_PER_HOUR + written->second % SECONDS_PER_HOUR;
  return hour != NO_ORDINAL ||
         FAIL(task, CAUSE_BAD_HALF_DAY, detail_text(format_cell(format, row, ROLE_HALF_DAY)));
}

/* Reads the time of day by what all rows so far have in common, this one included. */
static void settle_clock(TimeReader *reader, WrittenTime *written) {
  Clocks *clocks = &reader->format->notation.clocks;
  bool is_hour = !written->nanos && written->second % SECONDS_PER_HOUR == 0;
  bool is_midnight = is_hour && written->kind == TIME_DATE && !written->second &&
                     !second_of_day(written->may_be_range ? written->dashed : written->end_second);
  if (*clocks == CLOCKS_MIDNIGHT && !is_midnight)
    *clocks =
        ~clock_meanings(reader->format) & (NAME_HOUR | NAME_ENDING) ? CLOCKS_PLAIN : CLOCKS_ENDING;
  if (*clocks == CLOCKS_ENDING && (!is_hour || written->is_range || written->may_be_range))
    *clocks = CLOCKS_PLAIN;
  if (*clocks == CLOCKS_ENDING && written->has_clock) written->second -= SECONDS_PER_HOUR;
  if (*clocks != CLOCKS_MIDNIGHT) return;
  reader->has_clocks |= written->has_clock;
  *written =
      (WrittenTime){TIME_DATE, .date = written->date, .short_year = written->short_year,
                    .needs_order = written->needs_order, .may_be_name = written->may_be_name};
}

/* A date alone is its first moment. If the clocks skipped the start of an hour that is named by its
 * end, the zone is applied to the end. An abbreviation becomes the offset that it stands for. */
static bool apply_zone(const TimeReader *reader, WrittenTime *written, Slice cell, Quote *quote,
                       Task *task) {
  Zone *zone = reader->format->zone;
  Time *time = &quote->stamp.time;
  int64_t local = time->value.integer;
  bool is_skipped = zone && reader->format->notation.clocks == CLOCKS_ENDING &&
                    !zone_occurrences(zone, *time).count;
  int shift = is_skipped ? SECONDS_PER_HOUR : 0;
  int repeat = 0;
  time->value.integer += shift;
  if (!time_in_zone(written, zone, cell, time, &repeat, task)) return false;
  time->value.integer -= shift;
  if (repeat && written->has_clock) quote->origin |= ROW_OPEN << ROW_OFFSET_SHIFT;
  written->has_offset |= written->abbreviation.size && !repeat;
  written->offset += (int)(local - time->value.integer);
  written->has_clock = true;
  return true;
}

static int ordinal_of(const Format *format, const Records *row) {
  int hour = hour_in_half(format, row, ordinal_in(format_cell(format, row, ROLE_HOUR)));
  bool has_intervals = format_column(format, ROLE_INTERVAL) != NO_COLUMN;
  int interval = has_intervals ? ordinal_in(format_cell(format, row, ROLE_INTERVAL)) : 0;
  return hour * ORDINAL_SCALE + interval;
}

bool times_read(TimeReader *reader, const Records *row, Quote *quote, Task *task) {
  const Format *format = reader->format;
  const Notation *notation = &format->notation;
  Time *time = &quote->stamp.time;
  WrittenTime written;
  if (!times_scan(reader, row, &written, task) || !complete_clock(format, row, &written, task))
    return false;
  if (written.may_be_range && !reader->dashes.is_done && !survey_times(reader, false, task))
    return false;
  if (written.may_be_range && !has_ranges(&reader->dashes)) time_take_offset(&written);
  if (written.needs_order && !reader->has_sought_order && !survey_times(reader, true, task))
    return false;
  reader->dates_vary =
      reader->dates_vary ||
      (reader->date.day && memcmp(&reader->date, &written.date, sizeof(Date)) != 0);
  reader->date = written.date;
  if (notation->clocks != CLOCKS_PLAIN) settle_clock(reader, &written);
  Slice cell = format_cell(format, row, ROLE_TIME);
  if (!time_resolve(&written, notation->date_order, cell, time, task)) return false;
  if (written.short_year) note_short_year(&reader->years, &written, *time);
  bool takes_zone = notation->clocks != CLOCKS_MIDNIGHT && time->kind != TIME_NUMBER;
  if ((format->zone || written.abbreviation.size) && takes_zone &&
      !apply_zone(reader, &written, cell, quote, task))
    return false;
  if (written.has_clock) quote->origin |= ROW_HAS_CLOCK;
  if (written.has_offset)
    quote->origin |= (uint64_t)(ROW_UTC + written.offset / 60) << ROW_OFFSET_SHIFT;
  if (format_column(format, ROLE_HOUR) != NO_COLUMN)
    quote->stamp.tiebreak = ordinal_of(format, row);
  return true;
}

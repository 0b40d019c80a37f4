/* Reading a row's time from its cells. What one row leaves open, such as whether its day or its
 * month comes first, is settled by looking down the whole column, once. */
#include "csv.h"

#include "../text/faults.h"

#include <stdlib.h>

static bool scan_row_time(const Csv *csv, const Records *row, WrittenTime *written) {
  Slice time = records_cell(row, csv->column[ROLE_TIME]);
  if (!csv_has(csv, ROLE_CLOCK)) return time_scan(time, written);
  return time_scan_pair(time, records_cell(row, csv->column[ROLE_CLOCK]), written);
}

/* What the whole column shows */

/* Whether 08:00-09:00 is a range, or a time with an offset. Unless some cell can be only one of
 * them: an offset moves by an hour at most, while the end of a range moves with its start. */
static bool survey_ranges(Csv *csv) {
  csv->has_sought_ranges = true;
  bool shows_offsets = false, ends_move = false;
  int longest = 0, first_end = 0;
  Records *row = layout_scout(&csv->layout, csv->layout.data);
  for (WrittenTime cell; !csv->has_ranges && records_next_row(row, csv->task);) {
    if (!scan_row_time(csv, row, &cell)) continue;
    csv->has_ranges = cell.is_range && !cell.has_offset;
    shows_offsets |= cell.has_offset;
    if (!cell.may_be_range) continue;
    if (!longest) first_end = cell.dashed;
    int length = second_of_day(cell.dashed - cell.second - 1) + 1;
    if (length > longest) longest = length;
    ends_move |= abs(cell.dashed - first_end) > SECONDS_PER_HOUR;
  }
  csv->has_ranges |= !shows_offsets && longest <= (ends_move ? 12 : 1) * SECONDS_PER_HOUR;
  return !csv->task->fault;
}

/* The first date that exists in only one order settles it. */
static bool survey_order(Csv *csv) {
  csv->has_sought_order = true;
  Records *row = layout_scout(&csv->layout, csv->layout.data);
  for (WrittenTime cell; !csv->date_order && records_next_row(row, csv->task);)
    if (scan_row_time(csv, row, &cell)) csv->date_order = time_evidence(&cell);
  return !csv->task->fault;
}

/* 24/01/15 may have its year first, and Jan-24 may be a day. */
static void note_short_year(TimesSeen *seen, const WrittenTime *written, Time time) {
  Date date = date_from_days(days_in_seconds(time.value.integer));
  seen->early |= date.year < 1975;
  seen->late |= date.year > 2060;
  seen->are_months = written->may_be_name;
  seen->is_certain |= written->may_be_name
                          ? date.year % 100 > 31
                          : !written->needs_order || !time_in_order(written, ORDER_YMD, &time);
  int month = date.month != seen->latest.month;
  int least = seen->are_months ? month : date.day != seen->latest.day ? 1 : -month;
  if (seen->latest.year) seen->lead += least - (date.year != seen->latest.year);
  seen->latest = date;
}

static int clock_meanings(const Csv *csv) {
  int column = csv->column[csv_has(csv, ROLE_CLOCK) ? ROLE_CLOCK : ROLE_TIME];
  return name_meanings(header_name(&csv->layout, MAIN_ROW, column));
}

bool times_finish(Csv *csv, bool is_order_given) {
  const TimesSeen *seen = &csv->seen;
  int meanings = clock_meanings(csv);
  bool is_day = meanings & (NAME_DATE | NAME_DAY) && !(meanings & NAME_TIME);
  if (seen->has_clocks && !seen->dates_vary && !is_day) csv->clocks = CLOCKS_PLAIN;
  if (seen->early && seen->late) return task_fail(csv->task, CAUSE_OPEN_CENTURY);
  if (!seen->latest.year || seen->is_certain || !seen->dates_vary || seen->lead > 0) return true;
  if (seen->are_months) return task_fail(csv->task, CAUSE_OPEN_MONTH);
  return is_order_given || task_fail(csv->task, CAUSE_OPEN_YEAR);
}

/* A row's time */

/* A date such as 31122023 would sort wrongly as a number. */
static bool is_compact_with_year_last(const Csv *csv, const WrittenTime *written) {
  if (written->kind != TIME_NUMBER || written->number.is_real ||
      !(csv->profiles[csv->column[ROLE_TIME]].meanings & NAME_DATE))
    return false;
  int64_t number = written->number.integer;
  return number > 1000000 && number < 32000000 &&
         (number / 100 % 100 == 19 || number / 100 % 100 == 20);
}

bool times_scan(const Csv *csv, WrittenTime *written) {
  if (scan_row_time(csv, &csv->layout.row, written) && !is_compact_with_year_last(csv, written))
    return true;
  Slice cell = csv_cell(csv, csv->column[ROLE_TIME]);
  if (csv_has(csv, ROLE_CLOCK) && time_scan_pair(cell, slice_of(""), written))
    cell = csv_cell(csv, csv->column[ROLE_CLOCK]);
  return FAIL(csv->task, is_utf8(cell) ? CAUSE_UNREADABLE_TIME : CAUSE_NOT_UTF8, detail_text(cell));
}

/* Applies a column of AM and PM, if there is one. Gives NO_ORDINAL unless its cell fits. */
static int hour_in_half(const Csv *csv, int hour) {
  if (!csv_has(csv, ROLE_HALF_DAY)) return hour;
  HalfDay half = time_half_day(csv_cell(csv, csv->column[ROLE_HALF_DAY]));
  if (half == HALF_NONE || hour > (half == HALF_AM ? 12 : 23)) return NO_ORDINAL;
  return hour % 12 + (half == HALF_PM ? 12 : 0);
}

static bool complete_clock(const Csv *csv, WrittenTime *written) {
  if (csv_has(csv, ROLE_CLOCK) && !csv_cell(csv, csv->column[ROLE_CLOCK]).size)
    return task_fail(csv->task, CAUSE_BLANK_CLOCK);
  if (!csv_has(csv, ROLE_HALF_DAY) || !written->has_clock) return true;
  int hour = hour_in_half(csv, written->second / SECONDS_PER_HOUR);
  written->second = hour * SECONDS_PER_HOUR + written->second % SECONDS_PER_HOUR;
  return hour != NO_ORDINAL || FAIL(csv->task, CAUSE_BAD_HALF_DAY,
                                    detail_text(csv_cell(csv, csv->column[ROLE_HALF_DAY])));
}

/* Reads the time of day by what all rows so far have in common, this one included. */
static void settle_clock(Csv *csv, WrittenTime *written) {
  Clocks *clocks = &csv->clocks;
  bool is_hour = !written->nanos && written->second % SECONDS_PER_HOUR == 0;
  bool is_midnight = is_hour && written->kind == TIME_DATE && !written->second &&
                     !second_of_day(written->may_be_range ? written->dashed : written->end_second);
  if (*clocks == CLOCKS_MIDNIGHT && !is_midnight)
    *clocks = ~clock_meanings(csv) & (NAME_HOUR | NAME_ENDING) ? CLOCKS_PLAIN : CLOCKS_ENDING;
  if (*clocks == CLOCKS_ENDING && (!is_hour || written->is_range || written->may_be_range))
    *clocks = CLOCKS_PLAIN;
  if (*clocks == CLOCKS_ENDING && written->has_clock) written->second -= SECONDS_PER_HOUR;
  if (*clocks != CLOCKS_MIDNIGHT) return;
  csv->seen.has_clocks |= written->has_clock;
  *written =
      (WrittenTime){TIME_DATE, .date = written->date, .short_year = written->short_year,
                    .needs_order = written->needs_order, .may_be_name = written->may_be_name};
}

/* A date alone is its first moment. If the clocks skipped the start of an hour that is named by its
 * end, the zone is applied to the end. An abbreviation becomes the offset that it stands for. */
static bool apply_zone(const Csv *csv, WrittenTime *written, Slice cell, Quote *quote) {
  Zone *zone = csv->zone;
  Time *time = &quote->stamp.time;
  int64_t local = time->value.integer;
  bool is_skipped = zone && csv->clocks == CLOCKS_ENDING && !zone_occurrences(zone, *time).count;
  int shift = is_skipped ? SECONDS_PER_HOUR : 0;
  int repeat = 0;
  time->value.integer += shift;
  if (!time_in_zone(written, zone, cell, time, &repeat, csv->task)) return false;
  time->value.integer -= shift;
  if (repeat && written->has_clock) quote->origin |= ROW_OPEN << ROW_OFFSET_SHIFT;
  written->has_offset |= written->abbreviation.size && !repeat;
  written->offset += (int)(local - time->value.integer);
  written->has_clock = true;
  return true;
}

static int ordinal_of(const Csv *csv) {
  int hour = hour_in_half(csv, ordinal_in(csv_cell(csv, csv->column[ROLE_HOUR])));
  int interval = csv->column[ROLE_INTERVAL];
  return hour * ORDINAL_SCALE + (interval == NO_COLUMN ? 0 : ordinal_in(csv_cell(csv, interval)));
}

bool times_read(Csv *csv, Quote *quote) {
  TimesSeen *seen = &csv->seen;
  Time *time = &quote->stamp.time;
  WrittenTime written;
  if (!times_scan(csv, &written) || !complete_clock(csv, &written)) return false;
  if (written.may_be_range && !csv->has_sought_ranges && !survey_ranges(csv)) return false;
  if (written.may_be_range && !csv->has_ranges) time_take_offset(&written);
  if (written.needs_order && !csv->has_sought_order && !survey_order(csv)) return false;
  if (!seen->dates_vary) {
    seen->dates_vary = seen->date.day && memcmp(&seen->date, &written.date, sizeof(Date)) != 0;
    seen->date = written.date;
  }
  if (csv->clocks != CLOCKS_PLAIN) settle_clock(csv, &written);
  Slice cell = csv_cell(csv, csv->column[ROLE_TIME]);
  if (!time_resolve(&written, csv->date_order, cell, time, csv->task)) return false;
  if (written.short_year) note_short_year(seen, &written, *time);
  bool takes_zone = csv->clocks != CLOCKS_MIDNIGHT && time->kind != TIME_NUMBER;
  if ((csv->zone || written.abbreviation.size) && takes_zone &&
      !apply_zone(csv, &written, cell, quote))
    return false;
  if (written.has_clock) quote->origin |= ROW_HAS_CLOCK;
  if (written.has_offset)
    quote->origin |= (uint64_t)(ROW_UTC + written.offset / 60) << ROW_OFFSET_SHIFT;
  quote->stamp.tiebreak = csv_has(csv, ROLE_HOUR) ? ordinal_of(csv) : 0;
  return true;
}

#include "series.h"

#include "../base/sort.h"
#include "faults.h"
#include "times.h"

#define EXTRA_HOUR 25
#define LEAST_TRADING_DAY 12    /* rows */
#define FIRST_LIKELY_SECOND 1e8 /* 1973, in seconds */
#define LAST_LIKELY_SECOND 1e10

static Quote stretch_at(const Stretch *stretch, int64_t i) {
  return rows_at(stretch->rows, stretch->order[i]);
}

static void point_at_row(const Stretch *stretch, int64_t i) {
  stretch->task->line = layout_line(&stretch->format->layout, row_start(stretch_at(stretch, i)));
}

/* Epoch times */

static double epoch_at(const Stretch *series, int64_t i) {
  return number_to_real(stretch_at(series, i).stamp.time.value);
}

/* Converts from seconds, milli-, micro- or nanoseconds. Gives 0 unless it is a likely time. */
static double epoch_seconds(double time) {
  for (int unit = 0; unit < 3 && time >= LAST_LIKELY_SECOND; unit++) time /= 1000;
  return time >= FIRST_LIKELY_SECOND && time < LAST_LIKELY_SECOND ? time : 0;
}

/* The place in the order of whichever of the rows comes first in the file. */
static int64_t first_in_file(const Stretch *series, int64_t start, int64_t end) {
  int64_t first = start;
  for (int64_t i = start; i < end; i++)
    if (series->order[i] < series->order[first]) first = i;
  return first;
}

/* Sorted, the numbers leap where the unit changes. That does no harm if time goes on there. */
static bool check_epoch_units(const Stretch *series) {
  if (epoch_at(series, series->count - 1) < epoch_at(series, 0) * 10) return true;
  for (int64_t i = 1; i < series->count; i++) {
    if (!task_work(series->task, 1)) return false;
    double seconds = epoch_seconds(epoch_at(series, i));
    if (seconds == 0 || seconds >= epoch_seconds(epoch_at(series, i - 1))) continue;
    int64_t coarse = first_in_file(series, 0, i);
    int64_t fine = first_in_file(series, i, series->count);
    point_at_row(series, series->order[coarse] < series->order[fine] ? fine : coarse);
    return FAIL(series->task, CAUSE_TWO_UNITS, detail_time(stretch_at(series, coarse).stamp.time),
                detail_time(stretch_at(series, fine).stamp.time));
  }
  return true;
}

/* The ordinals within a date */

typedef struct Steps {
  int64_t rises, falls;
  bool passes_midnight; /* from 23 to 0, or from 24 to 1 */
  int64_t extra_hour;   /* the place of one, or -1 */
} Steps;

static int64_t stretch_ordinal(const Stretch *date, int64_t i) {
  return stretch_at(date, i).stamp.tiebreak;
}

/* An hour 25 counts as no step, and nor does an hour that starts over at a clock change. Ordinals
 * that go beyond 25 are not hours, so their 25 is like any other. */
static Steps count_steps(const Stretch *date) {
  Steps steps = {.extra_hour = -1};
  int64_t latest = -1;
  int64_t opened = -1; /* the first ordinal of the latest hour */
  for (int64_t i = 0; i < date->count; i++) {
    int64_t ordinal = stretch_ordinal(date, i);
    if (ordinal / ORDINAL_SCALE == EXTRA_HOUR && date->rows->last_ordinal == EXTRA_HOUR) {
      steps.extra_hour = i;
      continue;
    }
    steps.passes_midnight |= latest / ORDINAL_SCALE - ordinal / ORDINAL_SCALE == 23;
    steps.rises += latest >= 0 && ordinal > latest;
    steps.falls += ordinal < latest && ordinal != opened;
    if (latest < 0 || ordinal / ORDINAL_SCALE != latest / ORDINAL_SCALE) opened = ordinal;
    latest = ordinal;
  }
  return steps;
}

/* A gas day runs from 6 to 23, and on from 0 to 5 under the same date. */
static bool is_trading_day(const Stretch *date, Steps steps) {
  int64_t first = stretch_ordinal(date, 0);
  return steps.falls == 1 && steps.passes_midnight && date->count >= LEAST_TRADING_DAY &&
         date->rows->last_ordinal <= EXTRA_HOUR && first / ORDINAL_SCALE < 24 &&
         stretch_ordinal(date, date->count - 1) < first;
}

static void reverse_stretch(const Stretch *date) {
  for (int64_t i = 0, j = date->count - 1; i < j; i++, j--) {
    uint32_t first = date->order[i];
    date->order[i] = date->order[j];
    date->order[j] = first;
  }
}

static int compare_ordinals(const void *date, uint64_t a, uint64_t b) {
  return integer_compare(stretch_ordinal(date, (int64_t)a), stretch_ordinal(date, (int64_t)b));
}

static bool sort_ordinals(const Stretch *date) {
  uint64_t *sorted = sort_indexes(0, date->count, compare_ordinals, date, date->task);
  if (!sorted) return false;
  for (int64_t i = 0; i < date->count; i++) sorted[i] = date->order[sorted[i]];
  for (int64_t i = 0; i < date->count; i++) date->order[i] = (uint32_t)sorted[i];
  host_free(sorted);
  return true;
}

/* A date's hours may run either way, whichever way the dates do. */
static bool order_ordinals(const Stretch *date) {
  for (int64_t i = 0; i < date->count; i++) {
    int64_t ordinal = stretch_ordinal(date, i);
    if (ordinal / ORDINAL_SCALE != NO_ORDINAL && ordinal % ORDINAL_SCALE != NO_ORDINAL) continue;
    point_at_row(date, i);
    Role role = ordinal / ORDINAL_SCALE == NO_ORDINAL ? ROLE_HOUR : ROLE_INTERVAL;
    return FAIL(date->task, CAUSE_BAD_ORDINAL, detail_count(format_column(date->format, role) + 1));
  }
  Steps steps = count_steps(date);
  if (steps.falls > steps.rises) {
    reverse_stretch(date);
    steps = count_steps(date);
  }
  if (steps.falls == 0 || is_trading_day(date, steps)) return true;
  if (steps.extra_hour < 0) return sort_ordinals(date);
  point_at_row(date, steps.extra_hour);
  return task_fail(date->task, CAUSE_EXTRA_HOUR);
}

static bool order_dates(const Stretch *series) {
  Stretch date = *series;
  for (int64_t start = 0; start < series->count; start += date.count) {
    Time time = stretch_at(series, start).stamp.time;
    date.order = series->order + start;
    for (date.count = 1; start + date.count < series->count; date.count++) {
      Time next = stretch_at(&date, date.count).stamp.time;
      if (time_compare(&time, &next) != 0) break;
    }
    if (!task_work(series->task, date.count) || (date.count > 1 && !order_ordinals(&date)))
      return false;
  }
  return true;
}

bool series_finish(const Stretch *series) {
  if (series->count < 2) return true;
  if (series->rows->quotes.kind == TIME_NUMBER && !check_epoch_units(series)) return false;
  return format_column(series->format, ROLE_HOUR) == NO_COLUMN || order_dates(series);
}

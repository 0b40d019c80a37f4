#include "series.h"

#include "../base/sort.h"
#include "faults.h"
#include "times.h"

#define EXTRA_HOUR 25
#define LEAST_TRADING_DAY 12    /* rows */
#define FIRST_LIKELY_SECOND 1e8 /* 1973, in seconds */
#define LAST_LIKELY_SECOND 1e10

/* Some of a symbol's rows. */
typedef struct Stretch {
  const Sheet *sheet;
  const Rows *rows;
  uint32_t *order;
  int64_t count;
  Task *task;
} Stretch;

static Quote stretch_at(const Stretch *stretch, int64_t i) {
  return queue_at(&stretch->rows->quotes, stretch->order[i]);
}

static void point_at_row(const Stretch *stretch, int64_t i) {
  Quote row = stretch_at(stretch, i);
  stretch->task->line = layout_line(&stretch->sheet->layout, row_start(&row));
}

/* Where prices can be negative, 0 is as good as any. Elsewhere it stands for a day without trade.
 */
static bool drop_zero_bars(Stretch *series) {
  for (int64_t i = 0; i < series->count; i++) {
    if (stretch_at(series, i).label & ROW_GOES_NEGATIVE) return true;
    if (!task_work(series->task, 1)) return false;
  }
  int64_t kept = 0;
  for (int64_t i = 0; i < series->count && task_work(series->task, 1); i++)
    if (!(stretch_at(series, i).label & ROW_IS_ZERO_BAR)) series->order[kept++] = series->order[i];
  series->count = kept;
  return !series->task->fault;
}

/* Epoch times */

static double epoch_at(const Stretch *series, int64_t i) {
  return number_to_real(queue_time_value(&series->rows->quotes, series->order[i]));
}

/* From seconds or any thousandth part of them. 0 unless it is a likely time. */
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
    bool starts_coarse = series->order[coarse] < series->order[fine];
    point_at_row(series, starts_coarse ? fine : coarse);
    return FAIL(series->task, CAUSE_TWO_UNITS, detail_time(stretch_at(series, coarse).stamp.time),
                detail_time(stretch_at(series, fine).stamp.time));
  }
  return true;
}

/* Hours and periods */

typedef struct Steps {
  int64_t rises, falls;
  bool passes_midnight; /* from 23 to 0, or from 24 to 1 */
  int64_t extra_hour;   /* the place of one, or -1 */
} Steps;

static int64_t stretch_period(const Stretch *date, int64_t i) {
  return stretch_at(date, i).stamp.tiebreak;
}

/* Neither an hour 25 is a step, nor an hour that a clock change starts over. Where there are
 * periods beyond 25, they are no hours. */
static Steps count_steps(const Stretch *date) {
  Steps steps = {.extra_hour = -1};
  int64_t latest = -1;
  int64_t opened = -1; /* the first period of the latest hour */
  for (int64_t i = 0; i < date->count; i++) {
    int64_t period = stretch_period(date, i);
    if (period / PERIOD_SCALE == EXTRA_HOUR && date->rows->last_period == EXTRA_HOUR) {
      steps.extra_hour = i;
      continue;
    }
    steps.passes_midnight |= latest / PERIOD_SCALE - period / PERIOD_SCALE == 23;
    steps.rises += latest >= 0 && period > latest;
    steps.falls += period < latest && period != opened;
    if (latest < 0 || period / PERIOD_SCALE != latest / PERIOD_SCALE) opened = period;
    latest = period;
  }
  return steps;
}

/* A gas day runs from 6 to 23, and on from 0 to 5 under the same date. */
static bool is_trading_day(const Stretch *date, Steps steps) {
  int64_t first = stretch_period(date, 0);
  return steps.falls == 1 && steps.passes_midnight && date->count >= LEAST_TRADING_DAY &&
         date->rows->last_period <= EXTRA_HOUR && first / PERIOD_SCALE < 24 &&
         stretch_period(date, date->count - 1) < first;
}

static void reverse_stretch(const Stretch *date) {
  for (int64_t i = 0, j = date->count - 1; i < j; i++, j--) {
    uint32_t first = date->order[i];
    date->order[i] = date->order[j];
    date->order[j] = first;
  }
}

static int compare_periods(const void *date, uint64_t a, uint64_t b) {
  return integer_compare(stretch_period(date, (int64_t)a), stretch_period(date, (int64_t)b));
}

static bool sort_periods(const Stretch *date) {
  uint64_t *sorted = sort_indexes(0, date->count, compare_periods, date, date->task);
  if (!sorted) return false;
  for (int64_t i = 0; i < date->count; i++) sorted[i] = date->order[sorted[i]];
  for (int64_t i = 0; i < date->count; i++) date->order[i] = (uint32_t)sorted[i];
  host_free(sorted);
  return true;
}

/* A date's hours may run either way, whichever way the dates do. */
static bool order_periods(const Stretch *date) {
  for (int64_t i = 0; i < date->count; i++) {
    int64_t period = stretch_period(date, i);
    if (period / PERIOD_SCALE != NO_PERIOD && period % PERIOD_SCALE != NO_PERIOD) continue;
    point_at_row(date, i);
    Role role = period / PERIOD_SCALE == NO_PERIOD ? ROLE_PERIOD : ROLE_INTERVAL;
    return FAIL(date->task, CAUSE_BAD_PERIOD, detail_count(sheet_column(date->sheet, role) + 1));
  }
  Steps steps = count_steps(date);
  if (steps.falls > steps.rises) {
    reverse_stretch(date);
    steps = count_steps(date);
  }
  if (steps.falls == 0 || is_trading_day(date, steps)) return true;
  if (steps.extra_hour < 0) return sort_periods(date);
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
    if (!task_work(series->task, date.count) || (date.count > 1 && !order_periods(&date)))
      return false;
  }
  return true;
}

bool review_series(const Sheet *sheet, const Rows *rows, uint32_t *order, int64_t *count,
                   Task *task) {
  Stretch series = {sheet, rows, order, *count, task};
  if (rows->has_zero_bars && !drop_zero_bars(&series)) return false;
  *count = series.count;
  if (series.count < 2) return true;
  if (rows->quotes.kind == TIME_NUMBER && !check_epoch_units(&series)) return false;
  return sheet_column(sheet, ROLE_PERIOD) == NO_COLUMN || order_dates(&series);
}

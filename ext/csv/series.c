/* What can be judged only once a symbol's rows stand together in time order: the units of epoch
 * times, the order of hours within a date, an hour that the zone repeats, splits and currencies. */
#include "csv.h"

#include "../base/sort.h"

#define EXTRA_HOUR 25
#define FIRST_LIKELY_SECOND 1e8 /* 1973, in seconds */
#define LAST_LIKELY_SECOND 1e10
#define WIDEST_DIVIDEND (1.1 + 1e-12) /* 10%, and the rounding of the ratios */

/* Rows that stand together in the order. */
typedef struct Stretch {
  Csv *csv;
  uint32_t *order; /* the numbers of their quotes */
  int64_t count;
  bool backwards; /* they are read from the file's end */
} Stretch;

static Quote stretch_at(const Stretch *stretch, int64_t i) {
  return rows_at(stretch->csv, stretch->order[i]);
}

static Stretch part_of_stretch(Stretch whole, int64_t start, int64_t end) {
  return (Stretch){whole.csv, whole.order + start, end - start, whole.backwards};
}

/* Gives the task, with the line of a row for its fault. */
static Task *at_row(const Stretch *stretch, int64_t i) {
  const Layout *layout = &stretch->csv->layout;
  stretch->csv->task->line =
      layout_line(layout, layout->text.data + row_start(stretch_at(stretch, i)));
  return stretch->csv->task;
}

static int64_t second_at(const Stretch *stretch, int64_t i) {
  return stretch_at(stretch, i).stamp.time.value.integer;
}

/* These two compare places: by time and ordinal, and by their turn as the file is read. */
static int compare_stamps_at(const void *stretch, uint64_t a, uint64_t b) {
  Quote first = stretch_at(stretch, (int64_t)a), second = stretch_at(stretch, (int64_t)b);
  return stamp_compare(&first.stamp, &second.stamp);
}

static int compare_turns(const void *owner, uint64_t a, uint64_t b) {
  const Stretch *stretch = owner;
  return integer_compare(stretch->order[a], stretch->order[b]) * (stretch->backwards ? -1 : 1);
}

static bool ties_with_previous(const Stretch *stretch, int64_t i) {
  return i > 0 && compare_stamps_at(stretch, (uint64_t)i - 1, (uint64_t)i) == 0;
}

static bool sort_stretch(const Stretch *stretch, ItemCompare compare) {
  uint64_t *sorted = sort_indexes(stretch->count, compare, stretch, stretch->csv->task);
  if (!sorted) return false;
  for (int64_t i = 0; i < stretch->count; i++) sorted[i] = stretch->order[sorted[i]];
  for (int64_t i = 0; i < stretch->count; i++) stretch->order[i] = (uint32_t)sorted[i];
  host_free(sorted);
  return true;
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

/* Sorted, the numbers leap where the unit changes. That does no harm if time goes on there. */
static bool check_epoch_units(const Stretch *series) {
  if (epoch_at(series, series->count - 1) < epoch_at(series, 0) * 10) return true;
  for (int64_t i = 1; i < series->count; i++) {
    if (!task_work(series->csv->task, 1)) return false;
    double seconds = epoch_seconds(epoch_at(series, i));
    if (seconds == 0 || seconds >= epoch_seconds(epoch_at(series, i - 1))) continue;
    return FAIL(at_row(series, series->order[0] < series->order[i] ? i : 0), CAUSE_TWO_UNITS,
                detail_time(stretch_at(series, 0).stamp.time),
                detail_time(stretch_at(series, i).stamp.time));
  }
  return true;
}

/* The ordinals within a date */

typedef struct Steps {
  int64_t rises, falls;
  bool passes_midnight; /* from 23 to 0, or from 24 to 1 */
  int64_t extra_hour;   /* the place of one, or -1 */
} Steps;

/* An hour 25 counts as no step, and nor does an hour that starts over at a clock change. Ordinals
 * that go beyond 25 are not hours, so their 25 is like any other. */
static Steps count_steps(const Stretch *date) {
  Steps steps = {.extra_hour = -1};
  int64_t latest = -1;
  int64_t opened = -1; /* the first ordinal of the latest hour */
  for (int64_t i = 0; i < date->count; i++) {
    int64_t ordinal = stretch_at(date, i).stamp.tiebreak;
    if (ordinal / ORDINAL_SCALE == EXTRA_HOUR && date->csv->last_ordinal == EXTRA_HOUR) {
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
  int64_t first = stretch_at(date, 0).stamp.tiebreak;
  return steps.falls == 1 && steps.passes_midnight && date->count >= LEAST_TRADING_DAY &&
         date->csv->last_ordinal <= EXTRA_HOUR && first / ORDINAL_SCALE < 24 &&
         stretch_at(date, date->count - 1).stamp.tiebreak < first;
}

/* A date's hours may run either way, whichever way the dates do. */
static bool order_ordinals(Stretch *date) {
  for (int64_t i = 0; i < date->count; i++) {
    int64_t ordinal = stretch_at(date, i).stamp.tiebreak;
    if (ordinal / ORDINAL_SCALE != NO_ORDINAL && ordinal % ORDINAL_SCALE != NO_ORDINAL) continue;
    Role role = ordinal / ORDINAL_SCALE == NO_ORDINAL ? ROLE_HOUR : ROLE_INTERVAL;
    return FAIL(at_row(date, i), CAUSE_BAD_ORDINAL, detail_count(date->csv->column[role] + 1));
  }
  Steps steps = count_steps(date);
  if (steps.falls > steps.rises) {
    date->backwards = !date->backwards;
    if (!sort_stretch(date, compare_turns)) return false;
    steps = count_steps(date);
  }
  if (steps.falls == 0 || is_trading_day(date, steps)) return true;
  if (steps.extra_hour < 0) return sort_stretch(date, compare_stamps_at);
  return task_fail(at_row(date, steps.extra_hour), CAUSE_EXTRA_HOUR);
}

static bool order_dates(const Stretch *series) {
  for (int64_t start = 0, end = 0; start < series->count; start = end) {
    while (++end < series->count &&
           rows_share_time(series->csv, series->order[start], series->order[end]))
      continue;
    Stretch date = part_of_stretch(*series, start, end);
    if (!task_work(series->csv->task, date.count) || (date.count > 1 && !order_ordinals(&date)))
      return false;
  }
  return true;
}

/* An hour that the zone repeats. Its rows have the earlier time, unless they gave an offset. */

static bool move_to_second_run(const Stretch *hour, int64_t i, int64_t length) {
  bool is_open = row_is_open(stretch_at(hour, i));
  if (is_open) queue_delay(&hour->csv->quotes, hour->order[i], length);
  return is_open;
}

/* Hourly bars never step back, and nor do bars that were sorted by the clock, but each time comes
 * twice. Ticks, which fall between the minutes, may share a time for no such reason. */
static bool split_pairs(const Stretch *hour, int64_t length) {
  for (int64_t i = hour->count - 1; i > 0; i--) {
    if (second_at(hour, i) % 60 || !ties_with_previous(hour, i)) continue;
    if (move_to_second_run(hour, i, length) && ties_with_previous(hour, i - 1))
      return task_fail(at_row(hour, i), CAUSE_OPEN_RUN);
  }
  return true;
}

/* The second run starts where the clock steps back, which it may do only once. Failing that, it
 * starts at a row that is marked as in it, unless later rows come in pairs. */
static bool split_runs(const Stretch *hour, int64_t back, int64_t length) {
  if (!sort_stretch(hour, compare_turns)) return false;
  int64_t step = 0, mark = hour->count;
  bool has_pairs = false;
  for (int64_t i = 0, latest = 0; i < hour->count; i++) {
    int64_t clock = (second_at(hour, i) - back + length) % length;
    if (latest - clock >= LEAST_CLOCK_CHANGE && step)
      return task_fail(at_row(hour, i), CAUSE_OPEN_RUN);
    if (latest - clock >= LEAST_CLOCK_CHANGE) step = i;
    has_pairs |= i > mark && clock == latest && clock % 60 == 0;
    if (i < mark && second_at(hour, i) >= back) mark = i;
    latest = clock;
  }
  if (step || !has_pairs)
    for (int64_t i = step ? step : mark; i < hour->count; i++) move_to_second_run(hour, i, length);
  return (step || (sort_stretch(hour, compare_stamps_at) && split_pairs(hour, length))) &&
         sort_stretch(hour, compare_stamps_at);
}

static bool split_repeated_hours(const Stretch *series) {
  for (int64_t i = 0; i < series->count && task_work(series->csv->task, 1); i++) {
    if (!row_is_open(stretch_at(series, i))) continue;
    Observance before = *zone_at(series->csv->zone, second_at(series, i));
    int64_t length = before.offset - zone_at(series->csv->zone, before.end)->offset;
    int64_t start = i;
    while (start > 0 && second_at(series, start - 1) >= before.end - length) start--;
    while (i + 1 < series->count && second_at(series, i + 1) < before.end + length) i++;
    Stretch hour = part_of_stretch(*series, start, i + 1);
    if (length > 0 && !split_runs(&hour, before.end, length)) return false;
  }
  return !series->csv->task->fault;
}

/* A whole series */

/* The rows are read again only if the file as a whole has several currencies. Two at one time are
 * two series, which the caller can filter by their cells. */
static bool check_currencies(const Stretch *series) {
  Csv *csv = series->csv;
  const RowPrice *price = &csv->prices[row_price_index(stretch_at(series, 0))];
  if (!*price->currencies.other) return true;
  Currency at_one_time = "";
  Currencies seen = {0};
  int64_t agreeing = 0;
  for (int64_t i = 0; i < series->count; i++) {
    if (!rows_reread(csv, stretch_at(series, i))) return false;
    if (!ties_with_previous(series, i)) *at_one_time = 0;
    if (!currency_add(at_one_time, csv_cell(csv, price->column[ROLE_CURRENCY]))) return true;
    currencies_add_row(&seen, csv, price);
    agreeing += !*seen.other;
  }
  return !*seen.other ||
         FAIL(at_row(series, agreeing), CAUSE_TWO_CURRENCIES, detail_text(slice_of(seen.other)),
              detail_text(slice_of(seen.earlier)));
}

/* A dividend moves the ratio of the close to the adjusted close a little, and a split moves it a
 * lot. */
static bool check_splits(const Stretch *series) {
  const Csv *csv = series->csv;
  double latest = 0;
  for (int64_t i = 0; i < series->count && task_work(series->csv->task, 1); i++) {
    double ratio = ((const double *)series->csv->ratios.data)[series->order[i]];
    if (ratio == 0) continue;
    if (latest != 0 && (ratio / latest > WIDEST_DIVIDEND || ratio / latest < 1 / WIDEST_DIVIDEND))
      return FAIL(at_row(series, i), CAUSE_SPLIT,
                  detail_text(header_name(&csv->layout, MAIN_ROW, csv->column[ROLE_PRICE])),
                  detail_text(header_name(&csv->layout, MAIN_ROW, csv->column[ROLE_ADJUSTED])));
    latest = ratio;
  }
  return !series->csv->task->fault;
}

/* Moves the rows up to those before them, and leaves out the blank ones. Bars of zeros stand for
 * days without trade, and are left out too, unless the symbol's prices can be negative. */
static void close_gaps(Stretch *series) {
  const Stretch all = *series;
  uint64_t gap = all.csv->flags & ROW_IS_ZERO_BAR;
  for (int64_t i = 0; i < all.count && gap; i++)
    if (stretch_at(&all, i).origin & ROW_GOES_NEGATIVE) gap = 0;
  series->order = all.csv->order + all.csv->ordered;
  series->count = 0;
  for (int64_t i = 0; i < all.count; i++) {
    Quote row = gap || all.csv->zone ? stretch_at(&all, i) : (Quote){0};
    if (!row_is_blank(row) && !(row.origin & gap)) series->order[series->count++] = all.order[i];
  }
  all.csv->ordered += series->count;
}

static bool finish_series(Stretch series) {
  bool has_hours = csv_has(series.csv, ROLE_HOUR);
  if (series.csv->zone && !has_hours && !split_repeated_hours(&series)) return false;
  close_gaps(&series);
  if (series.count < 2) return true;
  return (series.csv->quotes.kind != TIME_NUMBER || check_epoch_units(&series)) &&
         (!has_hours || order_dates(&series)) &&
         (!series.csv->ratios.size || check_splits(&series)) && check_currencies(&series);
}

bool series_finish(Csv *csv) {
  if (csv->passes_midnight) return task_fail(csv->task, CAUSE_NO_DATE);
  for (uint64_t i = 0, start = 0; i < csv->symbols.count; start = csv->ends[i++]) {
    Stretch series = {csv, csv->order + start, (int64_t)(csv->ends[i] - start), csv->backwards};
    if (!task_work(csv->task, series.count) || !finish_series(series)) return false;
  }
  return true;
}

/* The times of each column's first row, and of the last row, are enough to place the ticks. */
#include "time_axis.h"

#include "../text/time_text.h"

#define TEXT_GAP 18
#define FIRST_EPOCH 315532800.0 /* 1980 */
#define LAST_EPOCH 4102444800.0 /* 2100 */
#define SECONDS_PER_MONTH 2629746.0
#define FIRST_MONDAY (INT64_C(4) * SECONDS_PER_DAY)
#define WEEK (7.0 * SECONDS_PER_DAY)
#define EXACT_TICKS 1e13 /* the most steps from 0 at which reals still print differently */

typedef struct TimeAxis {
  const Chart *chart;
  int64_t per_second; /* where numbers count from 1970, or else 0 */
  int offset;         /* of the first time from UTC, in which all are shown */
  Time first, last;
  double least_gap;
} TimeAxis;

/* A step is a number, or seconds. Whole months count as SECONDS_PER_MONTH each. */
typedef struct TimeTicks {
  double step;
  Time times[MOST_TICKS + 1];
  int count;
  double width; /* that a tick's text needs */
} TimeTicks;

static int64_t sample_row(const Chart *chart, int sample) {
  return sample < chart->column_count ? chart->columns[sample].first_row : chart->plan->count - 1;
}

static Time time_of_epoch(Number epoch, int64_t per_second) {
  int64_t whole = epoch.is_real ? (int64_t)epoch.real : epoch.integer;
  int64_t unit = NANOS_PER_SECOND / per_second;
  int64_t nanos = whole * unit;
  if (epoch.is_real) /* such a real is good to a microsecond */
    nanos = (nanos + (int64_t)((epoch.real - (double)whole) * (double)unit) + 500) / 1000 * 1000;
  return (Time){number_integer(nanos / NANOS_PER_SECOND), (int32_t)(nanos % NANOS_PER_SECOND),
                TIME_DATE};
}

/* Only a forged plan has a time that cannot be read. */
static Time given_sample(const Chart *chart, int sample) {
  const Move *move = sample < chart->column_count ? &chart->columns[sample].first : &chart->last;
  Time time = {.value = move->time.number};
  return !move->time.text.data || time_parse(move->time.text, &time) ? time : (Time){0};
}

static Time shown_sample(const TimeAxis *axis, int sample) {
  Time time = given_sample(axis->chart, sample);
  if (axis->per_second) return time_of_epoch(time.value, axis->per_second);
  if (time.kind != TIME_NUMBER) time.value.integer += axis->offset;
  return time;
}

static double time_between(Time from, Time to) {
  return amount_add(amount_of(to.value), amount_negate(amount_of(from.value))).high +
         (double)(to.nanos - from.nanos) / NANOS_PER_SECOND;
}

/* As 2024013109 is for nine o'clock. */
static bool spells_an_hour(double number) {
  int64_t digits = (int64_t)number;
  int64_t days = 0;
  Date date = {(int)(digits / 1000000), (int)(digits / 10000 % 100), (int)(digits / 100 % 100)};
  return date.year >= 1900 && date.year < 2100 && digits % 100 <= 24 && date_to_days(date, &days);
}

/* Seconds, milliseconds, microseconds or nanoseconds, if all of them then lie in 1980 to 2099. */
static int64_t epoch_unit(double first, double last) {
  for (int64_t unit = 1; unit <= NANOS_PER_SECOND; unit *= 1000)
    if (first >= FIRST_EPOCH * (double)unit && last < LAST_EPOCH * (double)unit)
      return unit == 1 && spells_an_hour(first) && spells_an_hour(last) ? 0 : unit;
  return 0;
}

static int offset_of_text(Slice iso_time) {
  WrittenTime written = {0};
  if (time_scan(trim_ascii(iso_time), &written) && written.may_be_range) time_take_offset(&written);
  return written.offset;
}

/* False unless the times are of one kind and in order. */
static bool open_axis(TimeAxis *axis, const Chart *chart) {
  *axis = (TimeAxis){.chart = chart, .least_gap = HUGE_VAL};
  Time first = given_sample(chart, 0);
  Time last = first;
  for (int sample = 1; sample <= chart->column_count; sample++) {
    Time time = given_sample(chart, sample);
    if (time.kind != last.kind || time_compare(&last, &time) > 0) return false;
    double gap = time_between(last, time);
    if (gap > 0 && gap < axis->least_gap) axis->least_gap = gap;
    last = time;
  }
  if (first.kind == TIME_NUMBER)
    axis->per_second = epoch_unit(number_to_real(first.value), number_to_real(last.value));
  else
    axis->offset = offset_of_text(chart->columns[0].first.time.text);
  if (axis->per_second) axis->least_gap /= (double)axis->per_second;
  axis->first = shown_sample(axis, 0);
  axis->last = shown_sample(axis, chart->column_count);
  return true;
}

/* The least round step that is not below `least`. */
static double time_step(TimeKind kind, double least) {
  static const double clock_steps[] = {1,     2,     5,     10,    15,     30,   60,
                                       120,   300,   600,   900,   1800,   3600, 7200,
                                       10800, 21600, 43200, 86400, 172800, WEEK};
  static const double months[] = {1, 2, 3, 6, 12};
  if (kind == TIME_NUMBER || least < 0.5) return round_step(least);
  for (int i = 0; i < COUNT_OF(clock_steps); i++)
    if (least <= clock_steps[i]) return clock_steps[i];
  for (int i = 0; i < COUNT_OF(months); i++)
    if (least <= months[i] * SECONDS_PER_MONTH) return months[i] * SECONDS_PER_MONTH;
  return round_step(least / (12 * SECONDS_PER_MONTH)) * (12 * SECONDS_PER_MONTH);
}

/* These two give the nth round time, counted from one that is not after the first time. */
static Time number_tick(Number first, double step, int n) {
  int64_t whole = 0;
  if (step >= 1 && step < 1e17 && fabs(number_to_real(first)) < 7e18) {
    number_to_integer(first, &whole);
    return (Time){.value = number_integer((whole / (int64_t)step + n - 1) * (int64_t)step)};
  }
  double steps = number_to_real(first) / step;
  return (Time){.value =
                    number_real(fabs(steps) < EXACT_TICKS ? (double)((int64_t)steps + n - 1) * step
                                                          : HUGE_VAL)};
}

static Time clock_tick(Time first, double step, int n) {
  int64_t seconds = first.value.integer;
  int64_t nanos = 0;
  if (step < 1) {
    int64_t size = (int64_t)(step * NANOS_PER_SECOND + 0.5);
    nanos = (first.nanos / size + n) * size;
    seconds += nanos / NANOS_PER_SECOND;
  } else if (step < SECONDS_PER_MONTH) {
    int64_t origin = step < WEEK ? 0 : FIRST_MONDAY;
    seconds = ((seconds - origin) / (int64_t)step + n - 1) * (int64_t)step + origin;
  } else {
    int size = (int)(step / SECONDS_PER_MONTH);
    Date date = date_from_days(days_in_seconds(seconds));
    int month = ((date.year * 12 + date.month - 1) / size + n) * size;
    date_to_days((Date){month / 12, month % 12 + 1, 1}, &seconds);
    seconds *= SECONDS_PER_DAY;
  }
  return (Time){number_integer(seconds), (int32_t)(nanos % NANOS_PER_SECOND), first.kind};
}

/* As much of the time as tells ticks apart. A step of 0 gives all of it. */
static void put_tick(Buffer *out, Time time, double step) {
  if (time.kind == TIME_NUMBER) {
    if (time.value.is_real && step > 0)
      buffer_format(out, "%.15g", time.value.real);
    else
      number_format(out, time.value);
    return;
  }
  TimeText storage;
  Slice text = time_format(time, step > 0, &storage);
  if (step >= SECONDS_PER_DAY)
    text.size = step >= 12 * SECONDS_PER_MONTH ? 4 : step >= SECONDS_PER_MONTH ? 7 : 10;
  else if (step > 0 && time.kind == TIME_DATE)
    text = slice_after(text, 11);
  if (step >= 60 && step < SECONDS_PER_DAY) text.size = 5;
  buffer_put(out, text.data, text.size);
}

static void add_tick(const TimeAxis *axis, TimeTicks *ticks, Time time) {
  Buffer *out = axis->chart->out;
  size_t start = out->size;
  put_tick(out, time, ticks->step);
  double width = (double)(out->size - start) * GLYPH_WIDTH + TEXT_GAP;
  out->size = start;
  if (width > ticks->width) ticks->width = width;
  ticks->times[ticks->count++] = time;
}

static void list_ticks(const TimeAxis *axis, double step, TimeTicks *ticks) {
  *ticks = (TimeTicks){.step = step};
  for (int n = 0; n < MOST_TICKS + 3 && ticks->count <= MOST_TICKS; n++) {
    Time time = axis->first.kind == TIME_NUMBER ? number_tick(axis->first.value, step, n)
                                                : clock_tick(axis->first, step, n);
    if (time_compare(&axis->first, &time) <= 0 && time_compare(&time, &axis->last) <= 0)
      add_tick(axis, ticks, time);
  }
}

/* As many as fit, but no finer than the rows. If that leaves fewer than two, the ends will do. */
static void choose_ticks(const TimeAxis *axis, TimeTicks *ticks) {
  double span = time_between(axis->first, axis->last);
  double room = CHART_RIGHT - axis->chart->left - 24;
  double least = span / (MOST_TICKS + 0.1);
  if (least < axis->least_gap * 0.9) least = axis->least_gap * 0.9;
  *ticks = (TimeTicks){0};
  if (axis->first.kind != TIME_NUMBER && least < 1e-9) least = 1e-9;
  while (least > 1e-290 && least < 1e290) {
    list_ticks(axis, time_step(axis->first.kind, least), ticks);
    if (span / ticks->step * ticks->width <= room) break;
    least = ticks->step * 1.1;
  }
  if (ticks->count >= 2) return;
  *ticks = (TimeTicks){0};
  add_tick(axis, ticks, axis->first);
  if (span > 0) add_tick(axis, ticks, axis->last);
}

/* `sample` moves on to the first that is not before the time. */
static double tick_x(const TimeAxis *axis, Time time, int *sample) {
  const Chart *chart = axis->chart;
  Time after = shown_sample(axis, *sample);
  while (time_compare(&after, &time) < 0) after = shown_sample(axis, ++*sample);
  double x = chart_x(chart, sample_row(chart, *sample));
  if (time_compare(&after, &time) == 0) return x;
  double share = time_between(time, after) / time_between(shown_sample(axis, *sample - 1), after);
  return x - share * (x - chart_x(chart, sample_row(chart, *sample - 1)));
}

static void draw_tick_text(Buffer *out, double x, int line, Time time, double step, double width) {
  double reach = width / 2 - 6;
  x = x < reach ? reach : x > CHART_WIDTH - reach ? CHART_WIDTH - reach : x;
  buffer_format(out, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">", x,
                CHART_TIME_AXIS + 18 + 14 * line);
  put_tick(out, time, step);
  buffer_put_string(out, "</text>\n");
}

/* A gap in the times pushes ticks together, and then only the first is drawn. Times of day have
 * their date below them where it changes. */
static void draw_ticks(const TimeAxis *axis, const TimeTicks *ticks) {
  Buffer *out = axis->chart->out;
  double date_width = 10 * GLYPH_WIDTH + TEXT_GAP;
  bool has_dates =
      axis->first.kind == TIME_DATE && ticks->step > 0 && ticks->step < SECONDS_PER_DAY;
  double last_x[2] = {-HUGE_VAL, -HUGE_VAL};
  int64_t last_day = INT64_MIN;
  for (int i = 0, sample = 0; i < ticks->count; i++) {
    Time time = ticks->times[i];
    double x = tick_x(axis, time, &sample);
    if (x - last_x[0] < ticks->width - TEXT_GAP / 2.0) continue;
    last_x[0] = x;
    buffer_format(out, "<path d=\"M%.1f %dv5\" stroke=\"#666\"/>", x, CHART_TIME_AXIS);
    draw_tick_text(out, x, 0, time, ticks->step, ticks->width);
    if (!has_dates || days_in_seconds(time.value.integer) == last_day ||
        x - last_x[1] < date_width - TEXT_GAP / 2.0)
      continue;
    last_x[1] = x;
    last_day = days_in_seconds(time.value.integer);
    draw_tick_text(out, x, 1, time, SECONDS_PER_DAY, date_width);
  }
}

/* Round dates seldom include the ends, so those stand above the chart. */
static void draw_date_range(const TimeAxis *axis) {
  Buffer *out = axis->chart->out;
  buffer_format(out, "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">", CHART_RIGHT, CHART_TOP - 8);
  put_tick(out, axis->first, 0);
  buffer_put_string(out, " to ");
  put_tick(out, axis->last, 0);
  buffer_put_string(out, "</text>\n");
}

void time_axis_draw(const Chart *chart) {
  Buffer *out = chart->out;
  buffer_format(out, "<path d=\"M%.1f %dV%dH%d\" fill=\"none\" stroke=\"#666\"/>\n", chart->left,
                CHART_TOP, CHART_TIME_AXIS, CHART_RIGHT);
  TimeAxis axis;
  if (open_axis(&axis, chart)) {
    TimeTicks ticks;
    choose_ticks(&axis, &ticks);
    draw_ticks(&axis, &ticks);
    if (axis.first.kind == TIME_DATE && ticks.step > 0) draw_date_range(&axis);
  }
  buffer_format(out, "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">time%s", CHART_RIGHT,
                CHART_LEGEND, axis.per_second || axis.offset ? " in UTC" : "");
  int minutes = (axis.offset < 0 ? -axis.offset : axis.offset) / 60;
  if (minutes)
    buffer_format(out, "%c%02d:%02d", axis.offset < 0 ? '-' : '+', minutes / 60, minutes % 60);
  buffer_format(out, " (%lld %s, evenly spaced)</text>\n", (long long)chart->plan->count,
                chart->plan->count == 1 ? "row" : "rows");
}

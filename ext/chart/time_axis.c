/* A chart's time axis. Its ticks are at round times, which may fall between two rows. The times of
 * each column's first row, and of the last row, are enough to place them. */
#include "../text/time_text.h"
#include "chart.h"

#define MOST_STEPS 8 /* so that a date has room under each tick */
#define DATE_GLYPHS 10
#define FIRST_EPOCH 315532800.0 /* 1980 */
#define LAST_EPOCH 4102444800.0 /* 2100 */
#define FIRST_MONDAY (4.0 * SECONDS_PER_DAY)
#define MEAN_MONTH 2629746.0 /* a step of whole months counts so many seconds for each */
#define TICK_TEXT "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%.*s</text>\n"

typedef struct TimeAxis {
  TimeKind kind;                   /* as it is shown */
  int offset;                      /* of the first time from UTC, at which all are shown */
  double unit;                     /* of numbers that count from 1970, or else 0 */
  double times[CHART_COLUMNS + 1]; /* numbers, or seconds */
  double first, last;
  double step;
} TimeAxis;

/* As 2024013109 is for nine o'clock. */
static bool spells_an_hour(double number) {
  int64_t digits = (int64_t)number;
  int64_t days = 0;
  Date date = {(int)(digits / 1000000), (int)(digits / 10000 % 100), (int)(digits / 100 % 100)};
  return date.year >= 1900 && date.year < 2100 && digits % 100 <= 24 && date_to_days(date, &days);
}

/* Seconds, milliseconds, microseconds or nanoseconds, if all of them then lie in 1980 to 2099. */
static double epoch_unit(double first, double last) {
  for (int64_t unit = 1; unit <= NANOS_PER_SECOND; unit *= 1000)
    if (first >= FIRST_EPOCH * (double)unit && last < LAST_EPOCH * (double)unit)
      return unit == 1 && spells_an_hour(first) && spells_an_hour(last) ? 0 : (double)unit;
  return 0;
}

static int offset_of_text(Slice iso_time) {
  WrittenTime written = {0};
  if (time_scan(trim_ascii(iso_time), &written) && written.may_be_range) time_take_offset(&written);
  return written.offset;
}

/* Only a forged plan fails this, with times that are unreadable, of two kinds or out of order. */
static bool read_axis(const Chart *chart, TimeAxis *axis) {
  int last = chart->column_count;
  for (int i = 0; i <= last; i++) {
    GivenTime given = chart->columns[i].time;
    Time time = {.value = given.number};
    if (given.text.data && !time_parse(given.text, &time)) return false;
    if (i == 0) axis->kind = time.kind;
    if (i == 0 && time.kind != TIME_NUMBER) axis->offset = offset_of_text(given.text);
    axis->times[i] = number_to_real(time.value) + axis->offset + time.nanos / 1e9;
    if (time.kind != axis->kind || (i > 0 && axis->times[i] < axis->times[i - 1])) return false;
  }
  if (axis->kind == TIME_NUMBER) axis->unit = epoch_unit(axis->times[0], axis->times[last]);
  if (axis->unit > 0) axis->kind = TIME_DATE;
  for (int i = 0; axis->unit > 0 && i <= last; i++) axis->times[i] /= axis->unit;
  axis->first = axis->times[0];
  axis->last = axis->times[last];
  return true;
}

/* A round step that is about no finer than the rows, nor than the digits of a double. Or 0. */
static double time_step(const TimeAxis *axis, int64_t rows) {
  static const double clock_steps[] = {1,     2,     5,     10,    15,     30,    60,
                                       120,   300,   600,   900,   1800,   3600,  7200,
                                       10800, 21600, 43200, 86400, 172800, 604800};
  static const double months[] = {1, 2, 3, 6, 12};
  double span = axis->last - axis->first;
  double least = rows > MOST_STEPS ? span / MOST_STEPS : span / ((double)rows - 0.9);
  double finest = axis->kind == TIME_NUMBER ? fabs(axis->first) * 1e-14 + CHART_TINY : 0.0009;
  if (!(least > finest && least < 1 / CHART_TINY)) return 0;
  if (axis->kind == TIME_NUMBER || least < 0.5) return round_step(least);
  for (int i = 0; i < COUNT_OF(clock_steps); i++)
    if (least <= clock_steps[i]) return clock_steps[i];
  for (int i = 0; i < COUNT_OF(months); i++)
    if (least <= months[i] * MEAN_MONTH) return months[i] * MEAN_MONTH;
  return round_step(least / (12 * MEAN_MONTH)) * (12 * MEAN_MONTH);
}

/* The nth round time, counted from the first of the axis or the one before that. */
static double round_time(const TimeAxis *axis, int n) {
  bool by_month = axis->kind != TIME_NUMBER && axis->step >= MEAN_MONTH;
  double origin = by_month ? (double)FIRST_SECOND : axis->kind == TIME_DATE ? FIRST_MONDAY : 0;
  int64_t steps = (int64_t)((axis->first - origin) / axis->step) + n;
  if (!by_month) return origin + (double)steps * axis->step;
  int month = (int)steps * (int)(axis->step / MEAN_MONTH);
  return (double)first_of_month(month / 12, month % 12 + 1) * SECONDS_PER_DAY;
}

/* As much of a time as tells ticks apart. A step of 0 gives all of it, to the millisecond. */
static Slice spell_tick(TimeKind kind, double value, double step, TimeText *storage) {
  if (kind == TIME_NUMBER) {
    Buffer digits = buffer_fixed(storage->data, sizeof storage->data);
    buffer_format(&digits, "%.15g", value);
    return buffer_slice(&digits);
  }
  int64_t millis = (int64_t)(value * 1000 + (value < 0 ? -0.5 : 0.5));
  int32_t part = (int32_t)((millis % 1000 + 1000) % 1000);
  Time time = {number_integer((millis - part) / 1000), part * 1000000, kind};
  Slice text = time_format(time, step > 0, storage);
  if (step >= SECONDS_PER_DAY)
    text.size = step >= 12 * MEAN_MONTH ? 4 : step >= MEAN_MONTH ? 7 : DATE_GLYPHS;
  else if (step > 0 && kind == TIME_DATE)
    text = slice_after(text, DATE_GLYPHS + 1);
  if (step >= 60 && step < SECONDS_PER_DAY) text.size = 5;
  return text;
}

static double tick_x(const Chart *chart, const TimeAxis *axis, double time) {
  int i = 0;
  while (axis->times[i] < time) i++;
  double x = chart_x(chart, chart->columns[i].first_row);
  if (i == 0) return x;
  double share = (axis->times[i] - time) / (axis->times[i] - axis->times[i - 1]);
  return x - share * (x - chart_x(chart, chart->columns[i - 1].first_row));
}

/* A gap in the times pushes ticks together, and then only the first is drawn. Times of day have
 * their date below them where it changes. */
static void draw_ticks(const Chart *chart, const TimeAxis *axis) {
  bool has_dates = axis->kind == TIME_DATE && axis->step < SECONDS_PER_DAY;
  double free_x = 0;
  int64_t last_day = INT64_MIN;
  for (int n = 0; n <= MOST_STEPS + 1; n++) {
    double time = round_time(axis, n);
    if (time < axis->first || time > axis->last) continue;
    TimeText storage;
    Slice text = spell_tick(axis->kind, time, axis->step, &storage);
    double reach = (double)(has_dates ? DATE_GLYPHS + 2 : text.size + 1) * GLYPH_WIDTH / 2;
    double x = tick_x(chart, axis, time);
    if (x - reach < free_x || x + reach > CHART_WIDTH) continue;
    free_x = x + reach;
    buffer_format(chart->out, "<path d=\"M%.1f %dv5\" stroke=\"#666\"/>", x, CHART_TIME_AXIS);
    buffer_format(chart->out, TICK_TEXT, x, CHART_TIME_AXIS + 18, (int)text.size, text.data);
    if (!has_dates || days_in_seconds((int64_t)time) == last_day) continue;
    last_day = days_in_seconds((int64_t)time);
    text = spell_tick(axis->kind, time, SECONDS_PER_DAY, &storage);
    buffer_format(chart->out, TICK_TEXT, x, CHART_TIME_AXIS + 32, (int)text.size, text.data);
  }
}

void time_axis_draw(const Chart *chart) {
  Buffer *out = chart->out;
  buffer_format(out, "<path d=\"M%.1f %dV%dH%d\" fill=\"none\" stroke=\"#666\"/>\n", chart->left,
                CHART_TOP, CHART_TIME_AXIS, CHART_RIGHT);
  TimeAxis axis = {0};
  if (!read_axis(chart, &axis)) return;
  long long rows = chart->plan->count;
  axis.step = time_step(&axis, rows);
  if (axis.step > 0) draw_ticks(chart, &axis);

  /* Round times seldom include the ends, so those stand above the chart. */
  TimeText storage[2];
  Slice first = spell_tick(axis.kind, axis.first, 0, storage);
  Slice last = spell_tick(axis.kind, axis.last, 0, storage + 1);
  buffer_format(out, "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%.*s to %.*s</text>\n",
                CHART_RIGHT, CHART_TOP - 8, (int)first.size, first.data, (int)last.size, last.data);
  buffer_format(out, "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">time%s", CHART_RIGHT,
                CHART_LEGEND, axis.unit > 0 || axis.offset ? " in UTC" : "");
  int minutes = (axis.offset < 0 ? -axis.offset : axis.offset) / 60;
  if (minutes)
    buffer_format(out, "%c%02d:%02d", axis.offset < 0 ? '-' : '+', minutes / 60, minutes % 60);
  buffer_format(out, " (%lld row%s, evenly spaced)</text>\n", rows, rows == 1 ? "" : "s");
}

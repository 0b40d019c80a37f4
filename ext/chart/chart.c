#include "chart.h"

#include "../text/number_text.h"
#include "../text/unicode.h"

#define MOST_TICKS 12
#define TICK_GAP 26 /* the least, in pixels */

static void put_escaped(Buffer *out, Slice text) {
  while (text.size) {
    int c = utf8_take(&text);
    bool allowed = (c >= ' ' && c != 0xfffe && c != 0xffff) || c == '\t' || c == '\n' || c == '\r';
    const char *entity = c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : NULL;
    if (entity)
      buffer_put_string(out, entity);
    else
      utf8_put(out, allowed ? c : REPLACEMENT_CHARACTER);
  }
}

static void begin_picture(Buffer *out, Slice title) {
  buffer_format(out,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                "viewBox=\"0 0 %d %d\" role=\"img\" font-family=\"sans-serif\" font-size=\"12\" "
                "fill=\"#333\">\n<title>",
                CHART_WIDTH, CHART_HEIGHT, CHART_WIDTH, CHART_HEIGHT);
  put_escaped(out, title);
  buffer_put_string(
      out, "</title>\n<defs><pattern id=\"max-profit-hatch\" width=\"5\" height=\"5\" "
           "patternUnits=\"userSpaceOnUse\" patternTransform=\"rotate(45)\">"
           "<rect width=\"2.5\" height=\"5\" fill=\"" SHORT_COLOUR "\"/></pattern></defs>\n"
           "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n"
           "<text x=\"16\" y=\"34\" font-size=\"20\" font-weight=\"bold\">");
  put_escaped(out, title);
  buffer_put_string(out, "</text>\n");
}

static void add_to_column(Chart *chart, const MoveWalk *walk, Number equity) {
  ChartColumn *column = &chart->columns[walk->row * chart->column_count / chart->plan->count];
  Number values[LINE_COUNT] = {walk->move.price, equity, walk->move.ask};
  bool is_first = column->rows++ == 0;
  if (is_first) {
    column->first = walk->move;
    column->first_row = walk->row;
  }
  for (ChartLine line = 0; line < LINE_COUNT; line++) {
    ChartPoint point = {walk->row, number_to_real(values[line])};
    if (is_first || point.value < column->low[line].value) column->low[line] = point;
    if (is_first || point.value > column->high[line].value) column->high[line] = point;
  }
  column->held[walk->position < 0] += fabs((double)walk->position);
  double level = walk->move.flow.level;
  if (level > 0) column->fullness += level / rules_real(&chart->plan->rules, RULE_CAPACITY);
  if (level > column->top_level) column->top_level = level;
}

static bool gather_columns(Chart *chart, Task *task) {
  const Plan *plan = chart->plan;
  chart->column_count = plan->count < CHART_COLUMNS ? (int)plan->count : CHART_COLUMNS;
  MoveWalk walk = plan_moves(plan);
  Ledger ledger = ledger_open(plan);
  Number equity = number_real(0);
  while (move_walk_next(&walk)) {
    if (rules_has(&plan->rules, RULE_POSITION)) {
      ledger_book(&ledger, &walk.move);
      if (!amount_to_number(ledger_equity(&ledger, &walk), true, &equity, task)) return false;
    }
    add_to_column(chart, &walk, equity);
    if (!task_work(task, 1)) return false;
  }
  chart->last = walk.move;
  return true;
}

bool chart_write(const Plan *plan, Slice title, ChartPainter paint, Buffer *out, Task *task) {
  Chart *chart = task_allocate_zeros(task, 1, sizeof *chart);
  if (!chart) return false;
  chart->plan = plan;
  chart->out = out;
  begin_picture(out, title.size ? title : slice_of("Maximum profit"));
  if (plan->count == 0) chart_draw_total(chart, number_integer(0), 0, "; there are no prices");
  bool ok = plan->count == 0 || (gather_columns(chart, task) && paint(chart, task));
  buffer_put_string(out, "</svg>\n");
  host_free(chart);
  return ok && buffer_check(out, task);
}

double chart_x(const Chart *chart, int64_t row) {
  int64_t span = chart->plan->count - (plan_kind(chart->plan) == PLAN_OF_TRADES);
  double share = span > 0 ? (double)(row < span ? row : span) / (double)span : 0.5;
  return chart->left + 12 + share * (CHART_RIGHT - chart->left - 24);
}

/* To the base 2, and well within a pixel, without libm. The series is that of 2 atanh(z). */
static double rough_logarithm(double value) {
  uint64_t bits = number_real(value).bits;
  double fraction = 1 + (double)(bits << 12) / (2 * TWO_TO_THE_63);
  double z = (fraction - 1) / (fraction + 1);
  return (double)(bits >> 52) - 1023 + 2 * z * (1 + z * z / 3 + z * z * z * z / 5) / 0.693147;
}

double scale_y(const Scale *scale, double value) {
  double share = (value / 2 - scale->low) / (scale->high - scale->low);
  if (scale->is_logarithmic)
    share = (rough_logarithm(value / 2) - rough_logarithm(scale->low)) /
            (rough_logarithm(scale->high) - rough_logarithm(scale->low));
  return scale->bottom - scale->margin - share * (scale->bottom - scale->top - 2 * scale->margin);
}

void scale_cover(Scale *scale, double value) {
  if (value / 2 < scale->low) scale->low = value / 2;
  if (value / 2 > scale->high) scale->high = value / 2;
}

void chart_fit_prices(Chart *chart, int lines, int bottom) {
  chart->prices = (Scale){HUGE_VAL, -HUGE_VAL, CHART_TOP, bottom, (bottom - CHART_TOP) / 15, false};
  for (const ChartColumn *c = chart->columns; c < chart->columns + chart->column_count; c++) {
    for (int line = 0; line < lines; line++) {
      Scale *scale = line == LINE_EQUITY ? &chart->equity : &chart->prices;
      scale_cover(scale, c->low[line].value);
      scale_cover(scale, c->high[line].value);
    }
  }
}

double round_step(double least) {
  double power = 1;
  while (power > least) power /= 10;
  while (power * 10 <= least) power *= 10;
  return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

static int logarithmic_ticks(const Scale *scale, double *values) {
  int count = 0;
  double value = round_step(scale->low * 2);
  while (value / 2 <= scale->high && count < MOST_TICKS) {
    if (!count || scale_y(scale, values[count - 1]) - scale_y(scale, value) >= TICK_GAP)
      values[count++] = value;
    value = round_step(value * 1.5);
  }
  return count;
}

/* Round values within the panel, no closer than about TICK_GAP. Gives their count. */
static int scale_ticks(const Scale *scale, double *values) {
  if (scale->is_logarithmic) return logarithmic_ticks(scale, values);
  double gaps = scale->bottom - scale->top < 200 ? 4.5 : 7;
  double step = round_step((scale->high - scale->low) / (gaps / 2));
  int64_t first = (int64_t)(scale->low / step * 2) - 1;
  int count = 0;
  for (int64_t n = first; n < first + MOST_TICKS; n++) {
    double y = scale_y(scale, (double)n * step);
    if (y >= scale->top && y <= scale->bottom) values[count++] = (double)n * step;
  }
  return count;
}

void chart_settle_scale(Chart *chart, Scale *scale) {
  /* Values that are flat, or too close to print differently, get a range around them. */
  double range = scale->high - scale->low;
  double size = fabs(scale->high);
  if (!(range > size * 1e-12 && range > CHART_TINY)) {
    double margin = size > 1e-280 ? size / 64 : 0.5;
    scale->low -= margin;
    scale->high += margin;
  }
  double values[MOST_TICKS];
  for (int i = scale_ticks(scale, values); i > 0; i--) {
    Buffer label = buffer_fixed((char[32]){0}, 32);
    buffer_format(&label, "%.14g", values[i - 1]);
    double left = 44 + (double)(label.size > 4 ? label.size : 4) * GLYPH_WIDTH;
    if (left > chart->left) chart->left = left;
  }
}

void chart_draw_scale(const Chart *chart, const Scale *scale, const char *name) {
  Buffer *out = chart->out;
  double values[MOST_TICKS];
  for (int i = 0, count = scale_ticks(scale, values); i < count; i++) {
    double y = scale_y(scale, values[i]);
    buffer_format(out, "<path d=\"M%.1f %.1fH%d\" stroke=\"#e2e2e2\"/>", chart->left, y,
                  CHART_RIGHT);
    buffer_format(out, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"end\">%.14g</text>\n",
                  chart->left - 6, y + 4, values[i]);
  }
  buffer_format(
      out, "<text transform=\"translate(22 %d) rotate(-90)\" text-anchor=\"middle\">%s</text>\n",
      (scale->top + scale->bottom) / 2, name);
}

/* A battery's price holds for its row, which shows where rows are wider than a pixel. */
static void draw_point(const Chart *chart, const Scale *scale, ChartPoint point) {
  bool steps = plan_kind(chart->plan) == PLAN_OF_BATTERY && chart->plan->count <= CHART_COLUMNS;
  for (int64_t row = point.row; row <= point.row + steps; row++)
    buffer_format(chart->out, "%.1f,%.1f ", chart_x(chart, row), scale_y(scale, point.value));
}

void chart_draw_line(const Chart *chart, ChartLine line) {
  static const char *const colours[LINE_COUNT] = {PRICE_COLOUR, EQUITY_COLOUR, ASK_COLOUR};
  const Scale *scale = line == LINE_EQUITY ? &chart->equity : &chart->prices;
  buffer_format(chart->out,
                "<polyline fill=\"none\" stroke=\"%s\" stroke-width=\"1.3\" "
                "stroke-linejoin=\"round\" points=\"",
                colours[line]);
  for (const ChartColumn *c = chart->columns; c < chart->columns + chart->column_count; c++) {
    ChartPoint low = c->low[line], high = c->high[line];
    draw_point(chart, scale, low.row < high.row ? low : high);
    if (low.row != high.row) draw_point(chart, scale, low.row < high.row ? high : low);
  }
  buffer_put_string(chart->out, "\"/>\n");
}

void chart_put_amount(Buffer *out, double amount) {
  double size = fabs(amount);
  if (size < 10 || size >= 1e15)
    buffer_format(out, "%.3g", amount);
  else
    buffer_format(out, size >= 1e4 || size == (int)size ? "%.0f" : "%.2f", amount);
}

void chart_draw_total(const Chart *chart, Number total, double count, const char *remark) {
  Buffer *out = chart->out;
  buffer_format(out, "<text x=\"16\" y=\"%d\" font-size=\"14\">Total profit ", CHART_SUBHEADING);
  if (total.is_real)
    chart_put_amount(out, total.real);
  else
    number_format(out, total);
  buffer_format(out, count < 100 ? " from %.3g" : " from %.0f", count);
  bool is_one = count >= 0.9995 && count < 1.005; /* as it is written */
  buffer_format(out, " %s%s%s</text>\n",
                plan_kind(chart->plan) == PLAN_OF_BATTERY ? "cycle" : "trade", is_one ? "" : "s",
                remark);
}

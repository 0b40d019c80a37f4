/* The page, the rows in columns, and the parts that both kinds of chart have. */
#include "chart.h"

#include "../text/number_text.h"
#include "../text/unicode.h"

#define CHART_HEIGHT 520
#define CHART_SUBHEADING 58
#define EQUITY_COLOUR "#1f63a8"
#define TICK_GAP 26 /* the least on a logarithmic scale, in pixels */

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

/* Adds the rows of `next`, which follow those of the column. */
static inline void join_columns(ChartColumn *column, const ChartColumn *next) {
  if (column->rows == 0) {
    *column = *next;
    return;
  }
  column->rows += next->rows;
  double share = (double)next->rows / (double)column->rows;
  for (ChartLine line = 0; line < LINE_COUNT; line++) {
    if (next->low[line].value < column->low[line].value) column->low[line] = next->low[line];
    if (next->high[line].value > column->high[line].value) column->high[line] = next->high[line];
    column->mean[line] += (next->mean[line] - column->mean[line]) * share;
  }
}

/* As join_columns() for one row, without the cost of making it a column first. */
static inline void extend_column(ChartColumn *column, const MoveWalk *walk, const double *values) {
  if (column->rows == 0) {
    *column = (ChartColumn){walk->move.time, .first_row = walk->row};
    for (ChartLine line = 0; line < LINE_COUNT; line++)
      column->low[line] = column->high[line] = (ChartPoint){walk->row, values[line]};
  }
  double share = 1 / (double)++column->rows;
  for (ChartLine line = 0; line < LINE_COUNT; line++) {
    ChartPoint point = {walk->row, values[line]};
    if (point.value < column->low[line].value) column->low[line] = point;
    if (point.value > column->high[line].value) column->high[line] = point;
    column->mean[line] += (point.value - column->mean[line]) * share;
  }
}

static bool gather_columns(Chart *chart, Task *task) {
  const Plan *plan = chart->plan;
  chart->column_count = plan->count < CHART_COLUMNS ? (int)plan->count : CHART_COLUMNS;
  bool is_battery = plan_kind(plan) == PLAN_OF_BATTERY;
  Ledger ledger = ledger_open(plan);
  MoveWalk walk = plan_moves(plan);
  while (task_work(task, 1) && move_walk_next(&walk)) {
    const Move *move = &walk.move;
    Number below = number_real(move->flow.level);
    if (rules_has(&plan->rules, RULE_POSITION)) {
      ledger_book(&ledger, move);
      if (!amount_to_number(ledger_equity(&ledger, &walk), true, &below, task)) return false;
    }
    double values[LINE_COUNT] = {number_to_real(move->price), number_to_real(move->ask), below.real,
                                 move->flow.charged, move->flow.discharged};
    values[walk.position > 0 ? LINE_LONG : LINE_SHORT] += fabs((double)walk.position);
    extend_column(&chart->columns[walk.row * chart->column_count / plan->count], &walk, values);
    if (is_battery) chart->cash = amount_add(chart->cash, amount_real(move->flow.cash));
  }
  chart->columns[chart->column_count] = (ChartColumn){walk.move.time, .first_row = walk.row};
  for (int i = 0; i < chart->column_count; i++) join_columns(&chart->whole, &chart->columns[i]);
  chart->prices = (Scale){HUGE_VAL, -HUGE_VAL, .top = CHART_TOP};
  scale_cover(&chart->prices, chart->whole.low[LINE_PRICE], chart->whole.high[LINE_PRICE]);
  return !task->fault;
}

bool chart_write(const Plan *plan, Slice title, Buffer *out, Task *task) {
  Chart *chart = task_allocate_zeros(task, 1, sizeof *chart);
  if (!chart) return false;
  chart->plan = plan;
  chart->out = out;
  bool is_given = rules_has(&plan->rules, RULE_POSITION);
  begin_picture(out,
                title.size ? title : slice_of(is_given ? "Given positions" : "Maximum profit"));
  if (plan->count == 0)
    chart_draw_total(chart, number_integer(0), 0, "; there are no prices");
  else if (gather_columns(chart, task))
    (plan_kind(plan) == PLAN_OF_BATTERY ? battery_chart_draw : trade_chart_draw)(chart, task);
  buffer_put_string(out, "</svg>\n");
  host_free(chart);
  return !task->fault && buffer_check(out, task);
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

void scale_cover(Scale *scale, ChartPoint low, ChartPoint high) {
  if (low.value / 2 < scale->low) scale->low = low.value / 2;
  if (high.value / 2 > scale->high) scale->high = high.value / 2;
}

double round_step(double least) {
  double power = 1;
  while (power > least) power /= 10;
  while (power * 10 <= least) power *= 10;
  return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

/* Finds round values within the panel, and makes room for them on its left. */
static void settle_scale(Chart *chart, Scale *scale) {
  /* Values that are flat, or too close to print differently, get a range around them. */
  double size = fabs(scale->high);
  if (!(scale->high - scale->low > size * 1e-12 && scale->high - scale->low > CHART_TINY)) {
    double margin = size > 1e-280 ? size / 64 : 0.5;
    scale->low -= margin;
    scale->high += margin;
  }
  double gaps = scale->bottom - scale->top < 200 ? 4.5 : 7;
  double step = round_step((scale->high - scale->low) / (gaps / 2));
  int64_t n = (int64_t)(scale->low / step * 2) - 1;
  double value = scale->is_logarithmic ? round_step(scale->low * 2) : (double)n * step;
  for (double free_y = scale->bottom; value <= DBL_MAX && scale->tick_count < MOST_TICKS;
       value = scale->is_logarithmic ? round_step(value * 1.5) : (double)++n * step) {
    double y = scale_y(scale, value);
    if (y < scale->top) return;
    if (y > free_y) continue;
    if (scale->is_logarithmic) free_y = y - TICK_GAP;
    scale->ticks[scale->tick_count++] = value;
    Buffer label = buffer_fixed((char[32]){0}, 32);
    buffer_format(&label, "%.14g", value);
    double left = 44 + (double)(label.size > 4 ? label.size : 4) * GLYPH_WIDTH;
    if (left > chart->left) chart->left = left;
  }
}

static void draw_scale(const Chart *chart, const Scale *scale, const char *name) {
  Buffer *out = chart->out;
  for (int i = 0; i < scale->tick_count; i++) {
    double y = scale_y(scale, scale->ticks[i]);
    buffer_format(out, "<path d=\"M%.1f %.1fH%d\" stroke=\"#e2e2e2\"/>", chart->left, y,
                  CHART_RIGHT);
    buffer_format(out, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"end\">%.14g</text>\n",
                  chart->left - 6, y + 4, scale->ticks[i]);
  }
  buffer_format(
      out, "<text transform=\"translate(22 %d) rotate(-90)\" text-anchor=\"middle\">%s</text>\n",
      (scale->top + scale->bottom) / 2, name);
}

void chart_draw_axes(Chart *chart, const char *name_below) {
  chart->prices.margin = (chart->prices.bottom - CHART_TOP) / 15;
  settle_scale(chart, &chart->prices);
  if (name_below) settle_scale(chart, &chart->below);
  if (name_below) draw_scale(chart, &chart->below, name_below);
  draw_scale(chart, &chart->prices, chart->prices.is_logarithmic ? "price (logarithmic)" : "price");
  time_axis_draw(chart);
}

/* A battery's price holds for its row, which shows where rows are wider than a pixel. */
static void draw_point(const Chart *chart, const Scale *scale, ChartPoint point) {
  bool steps = plan_kind(chart->plan) == PLAN_OF_BATTERY && chart->plan->count <= CHART_COLUMNS;
  for (int64_t row = point.row; row <= point.row + steps; row++)
    buffer_format(chart->out, "%.1f,%.1f ", chart_x(chart, row), scale_y(scale, point.value));
}

void chart_draw_line(const Chart *chart, ChartLine line) {
  static const char *const colours[LINE_COUNT] = {PRICE_COLOUR, ASK_COLOUR, EQUITY_COLOUR};
  const Scale *scale = line == LINE_BELOW ? &chart->below : &chart->prices;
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

void chart_shade(const Chart *chart, Side side, int64_t from_row, int64_t to_row, int bottom) {
  double x = chart_x(chart, from_row);
  buffer_format(chart->out, "<rect x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%d\" %s/>\n", x,
                CHART_TOP, chart_x(chart, to_row) - x, bottom - CHART_TOP,
                side == SIDE_LONG ? LONG_FILL " opacity=\".14\"" : SHORT_FILL " opacity=\".25\"");
}

void chart_draw_bars(const Chart *chart, ChartLine line, const Scale *scale, int width,
                     bool highest, const char *fill) {
  buffer_format(chart->out, "<path %s d=\"M%.1f %.1f", fill, chart_x(chart, 0), scale_y(scale, 0));
  for (int i = 0; i < chart->column_count;) {
    ChartColumn bar = chart->columns[i++];
    while (i % width) join_columns(&bar, &chart->columns[i++]);
    buffer_format(chart->out, "V%.1fH%.1f",
                  scale_y(scale, highest ? bar.high[line].value : bar.mean[line]),
                  chart_x(chart, bar.first_row + bar.rows));
  }
  buffer_format(chart->out, "V%.1fz\"/>\n", scale_y(scale, 0));
}

double chart_add_key(Chart *chart, const char *name) {
  double x = chart->left + chart->legend_width;
  buffer_format(chart->out, "<text x=\"%.1f\" y=\"%d\">%s</text>\n", x + 24, CHART_LEGEND, name);
  chart->legend_width += 30 + (double)strlen(name) * GLYPH_WIDTH;
  return x;
}

void chart_add_swatch(Chart *chart, const char *name, const char *fill, int height) {
  buffer_format(chart->out, "<rect x=\"%.1f\" y=\"%d\" width=\"18\" height=\"%d\" %s/>",
                chart_add_key(chart, name), CHART_LEGEND - 4 - height / 2, height, fill);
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

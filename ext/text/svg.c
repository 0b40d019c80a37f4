/* Rows are evenly spaced, so closed markets leave no gaps. Neighbouring rows that share a pixel
 * form a column, which keeps its highest and lowest price and the share of it that was held. */
#include "svg.h"

#include "../engine/amount.h"
#include "number_text.h"

#define WIDTH 960
#define HEIGHT 520
#define RIGHT 930
#define TOP 84
#define BOTTOM 388
#define STRIP_MIDDLE 424
#define STRIP_HALF 20
#define TIME_AXIS 452
#define COLUMNS 840
#define MARKED_TRADES 30
#define MOST_TICKS 12
#define GLYPH_WIDTH 7

#define LONG_COLOUR "#0b6e4f"
#define SHORT_COLOUR "#b3400c"

typedef struct Point {
  int64_t row;
  double price;
} Point;

typedef struct ChartColumn {
  int64_t first_row;
  int64_t rows;
  Point low, high;
  double held[2]; /* units times rows, by side */
} ChartColumn;

typedef struct Mark {
  Side side;
  Point entry, exit;
  double profit;
} Mark;

typedef struct Chart {
  const Plan *plan;
  Buffer *out;
  ChartColumn columns[COLUMNS];
  int column_count;
  Point first, last;
  int64_t most_held;
  Mark marks[MARKED_TRADES]; /* the best trades */
  int64_t trades[2];         /* by side */
  Number total;
  GivenTime tick_times[MOST_TICKS];
  int64_t tick_stride; /* in rows */
  size_t tick_width;   /* in characters */
  double low, high;    /* half the prices, so that their difference cannot overflow */
  double left;
} Chart;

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

static void put_amount(Buffer *out, Number number) {
  if (number.is_real)
    buffer_format(out, "%.12g", number.real);
  else
    number_format(out, number);
}

static void add_to_column(ChartColumn *column, const MoveWalk *walk) {
  Point point = {walk->row, number_to_real(walk->move.price)};
  if (column->rows++ == 0) *column = (ChartColumn){walk->row, 1, point, point, {0, 0}};
  if (point.price < column->low.price) column->low = point;
  if (point.price > column->high.price) column->high = point;
  column->held[walk->position < 0] += fabs((double)walk->position);
}

/* Labels are as many as fit, going by the width of the first. */
static void choose_time_ticks(Chart *chart, const GivenTime *first) {
  double size = fabs(number_to_real(first->number));
  chart->tick_width = first->text.data ? first->text.size : first->number.is_real ? 18 : 8;
  for (; !first->text.data && size >= 1e8 && chart->tick_width < 24; size /= 10)
    chart->tick_width++;
  int64_t fit = 700 / ((int64_t)chart->tick_width * GLYPH_WIDTH + 16);
  int64_t gaps = fit < 1 ? 1 : fit < MOST_TICKS ? fit : MOST_TICKS - 1;
  int64_t span = chart->plan->count - 1;
  chart->tick_stride = span > gaps * gaps ? span / gaps : (span + gaps - 1) / gaps;
  if (chart->tick_stride == 0) chart->tick_stride = 1;
}

static bool survey_prices(Chart *chart, Task *task) {
  int64_t count = chart->plan->count;
  chart->column_count = count < COLUMNS ? (int)count : COLUMNS;
  for (MoveWalk walk = plan_moves(chart->plan); move_walk_next(&walk);) {
    chart->last = (Point){walk.row, number_to_real(walk.move.price)};
    if (walk.row == 0) {
      chart->first = chart->last;
      choose_time_ticks(chart, &walk.move.time);
    }
    add_to_column(&chart->columns[walk.row * chart->column_count / count], &walk);
    if (walk.position > chart->most_held) chart->most_held = walk.position;
    if (walk.row % chart->tick_stride == 0 && walk.row / chart->tick_stride < MOST_TICKS)
      chart->tick_times[walk.row / chart->tick_stride] = walk.move.time;
    if (!task_work(task, 1)) return false;
  }
  return true;
}

static int64_t trade_count(const Chart *chart) { return chart->trades[0] + chart->trades[1]; }

static int mark_count(const Chart *chart) {
  return trade_count(chart) < MARKED_TRADES ? (int)trade_count(chart) : MARKED_TRADES;
}

static bool survey_trades(Chart *chart, Task *task) {
  TradeWalk walk = plan_trades(chart->plan);
  while (trade_walk_next(&walk)) {
    Mark mark = {walk.side,
                 {walk.entry.row, number_to_real(walk.entry_price)},
                 {walk.exit.row, number_to_real(walk.exit_price)},
                 walk.profit.high};
    int place = mark_count(chart);
    for (; place > 0 && chart->marks[place - 1].profit < mark.profit; place--)
      if (place < MARKED_TRADES) chart->marks[place] = chart->marks[place - 1];
    if (place < MARKED_TRADES) chart->marks[place] = mark;
    chart->trades[walk.side]++;
    if (!task_work(task, 1)) return false;
  }
  return amount_to_number(walk.total, chart->plan->is_real, &chart->total, task);
}

static void cover_price(Chart *chart, double price) {
  if (price / 2 < chart->low) chart->low = price / 2;
  if (price / 2 > chart->high) chart->high = price / 2;
}

static void fit_prices(Chart *chart) {
  chart->low = chart->high = chart->first.price / 2;
  for (int i = 0; i < chart->column_count; i++) {
    cover_price(chart, chart->columns[i].low.price);
    cover_price(chart, chart->columns[i].high.price);
  }
  for (int i = 0; i < mark_count(chart); i++) {
    cover_price(chart, chart->marks[i].entry.price);
    cover_price(chart, chart->marks[i].exit.price);
  }
  /* Prices that are flat, or too close for their labels to differ, get a range around them. */
  double range = chart->high - chart->low;
  double size = fabs(chart->high);
  if (range > size * 1e-12 && range > 1e-290) return;
  double margin = size > 1e-280 ? size / 64 : 0.5;
  chart->low -= margin;
  chart->high += margin;
}

static double x_of(const Chart *chart, int64_t row) {
  int64_t span = chart->plan->count - 1;
  double share = span > 0 ? (double)(row < span ? row : span) / (double)span : 0.5;
  return chart->left + 12 + share * (RIGHT - chart->left - 24);
}

static double y_of(const Chart *chart, double price) {
  return BOTTOM - 20 - (price / 2 - chart->low) / (chart->high - chart->low) * (BOTTOM - TOP - 40);
}

/* 1, 2 or 5 times a power of ten, for three to eight lines. */
static double price_step(const Chart *chart) {
  double least = (chart->high - chart->low) / 3.5;
  double power = 1;
  while (power > least) power /= 10;
  while (power * 10 <= least) power *= 10;
  return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

static void draw_price_axis(Chart *chart) {
  Buffer *out = chart->out;
  double step = price_step(chart);
  int64_t first = (int64_t)(chart->low / step * 2) - 1;
  double prices[MOST_TICKS];
  int count = 0;
  size_t widest = 4;
  for (int64_t n = first; n < first + MOST_TICKS; n++) {
    double price = (double)n * step;
    if (y_of(chart, price) < TOP || y_of(chart, price) > BOTTOM) continue;
    prices[count++] = price;
    size_t start = out->size;
    buffer_format(out, "%.14g", price);
    if (out->size - start > widest) widest = out->size - start;
    out->size = start;
  }
  chart->left = 44 + (double)widest * GLYPH_WIDTH;
  for (int i = 0; i < count; i++) {
    double y = y_of(chart, prices[i]);
    buffer_format(out, "<path d=\"M%.1f %.1fH%d\" stroke=\"#e2e2e2\"/>", chart->left, y, RIGHT);
    buffer_format(out, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"end\">%.14g</text>\n",
                  chart->left - 6, y + 4, prices[i]);
  }
  buffer_format(out, "<text transform=\"translate(22 %d) rotate(-90)\" text-anchor=\"middle\">",
                (TOP + BOTTOM) / 2);
  buffer_put_string(out, "price</text>\n");
}

static void draw_time_axis(const Chart *chart) {
  Buffer *out = chart->out;
  buffer_format(out, "<path d=\"M%.1f %dV%dH%d\" fill=\"none\" stroke=\"#666\"/>\n", chart->left,
                TOP, TIME_AXIS, RIGHT);
  double reach = (double)chart->tick_width * GLYPH_WIDTH / 2;
  for (int i = 0; i < MOST_TICKS && i * chart->tick_stride < chart->plan->count; i++) {
    double x = x_of(chart, i * chart->tick_stride);
    buffer_format(out, "<path d=\"M%.1f %dv5\" stroke=\"#666\"/>", x, TIME_AXIS);
    double centre = x < reach ? reach : x > WIDTH - reach ? WIDTH - reach : x;
    buffer_format(out, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">", centre, TIME_AXIS + 19);
    const GivenTime *time = &chart->tick_times[i];
    if (time->text.data)
      put_escaped(out, trim_ascii(time->text));
    else
      number_format(out, time->number);
    buffer_put_string(out, "</text>\n");
  }
  buffer_format(
      out, "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">time (%lld %s, evenly spaced)</text>\n",
      RIGHT, HEIGHT - 18, (long long)chart->plan->count, chart->plan->count == 1 ? "row" : "rows");
}

static const char *fill_of(Side side) {
  return side == SIDE_LONG ? "fill=\"" LONG_COLOUR "\"" : "fill=\"url(#max-profit-hatch)\"";
}

/* Long positions stand above a line, and short ones hang below it. */
static void draw_positions(const Chart *chart) {
  Buffer *out = chart->out;
  for (Side side = SIDE_LONG; side <= SIDE_SHORT; side++) {
    if (chart->trades[side] == 0) continue;
    double unit = side == SIDE_LONG ? -STRIP_HALF / (double)chart->most_held : STRIP_HALF;
    buffer_format(out, "<path %s d=\"M%.1f %d", fill_of(side), x_of(chart, 0), STRIP_MIDDLE);
    for (const ChartColumn *c = chart->columns; c < chart->columns + chart->column_count; c++)
      buffer_format(out, "V%.1fH%.1f", STRIP_MIDDLE + unit * c->held[side] / (double)c->rows,
                    x_of(chart, c->first_row + c->rows));
    buffer_format(out, "V%dz\"/>\n", STRIP_MIDDLE);
  }
  buffer_format(out, "<path d=\"M%.1f %dH%d\" stroke=\"#999\"/>", chart->left, STRIP_MIDDLE, RIGHT);
  buffer_format(out, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"end\">held</text>\n", chart->left - 6,
                STRIP_MIDDLE + 4);
}

static void draw_spans(const Chart *chart) {
  for (const Mark *mark = chart->marks; mark < chart->marks + mark_count(chart); mark++) {
    double x = x_of(chart, mark->entry.row);
    buffer_format(chart->out,
                  "<rect x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%d\" %s opacity=\"%s\"/>\n", x,
                  TOP, x_of(chart, mark->exit.row) - x, BOTTOM - TOP, fill_of(mark->side),
                  mark->side == SIDE_LONG ? ".13" : ".25");
  }
}

static void draw_point(const Chart *chart, Point point, int64_t *drawn) {
  if (point.row <= *drawn) return;
  buffer_format(chart->out, "%.1f,%.1f ", x_of(chart, point.row), y_of(chart, point.price));
  *drawn = point.row;
}

static void draw_prices(const Chart *chart) {
  if (chart->plan->count == 1)
    buffer_format(chart->out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"2.5\"/>\n", x_of(chart, 0),
                  y_of(chart, chart->first.price));
  buffer_put_string(chart->out, "<polyline fill=\"none\" stroke=\"#1c2b3a\" stroke-width=\"1.3\" "
                                "stroke-linejoin=\"round\" points=\"");
  int64_t drawn = -1;
  draw_point(chart, chart->first, &drawn);
  for (const ChartColumn *c = chart->columns; c < chart->columns + chart->column_count; c++) {
    draw_point(chart, c->low.row < c->high.row ? c->low : c->high, &drawn);
    draw_point(chart, c->low.row < c->high.row ? c->high : c->low, &drawn);
  }
  draw_point(chart, chart->last, &drawn);
  buffer_put_string(chart->out, "\"/>\n");
}

/* An entry is a triangle that points at its price: from below if long, from above if short. */
static void draw_entry(Buffer *out, Side side, double x, double y) {
  buffer_format(out, "<path d=\"M%.1f %.1f%s\"/>", x, y,
                side == SIDE_LONG ? "m0 4l6 11h-12z\" stroke=\"#fff\" fill=\"" LONG_COLOUR
                                  : "m0-4l6-11h-12z\" stroke=\"#fff\" fill=\"" SHORT_COLOUR);
}

static void draw_exit(Buffer *out, const char *colour, double x, double y) {
  buffer_format(out,
                "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3.5\" fill=\"#fff\" stroke=\"%s\" "
                "stroke-width=\"2\"/>",
                x, y, colour);
}

static void draw_marks(const Chart *chart) {
  Buffer *out = chart->out;
  for (const Mark *mark = chart->marks; mark < chart->marks + mark_count(chart); mark++) {
    buffer_format(out, "<g><title>%s from %.12g to %.12g: %.12g</title>", side_name(mark->side),
                  mark->entry.price, mark->exit.price, mark->profit);
    draw_entry(out, mark->side, x_of(chart, mark->entry.row), y_of(chart, mark->entry.price));
    draw_exit(out, mark->side == SIDE_LONG ? LONG_COLOUR : SHORT_COLOUR,
              x_of(chart, mark->exit.row), y_of(chart, mark->exit.price));
    buffer_put_string(out, "</g>\n");
  }
}

static void draw_legend(const Chart *chart) {
  Buffer *out = chart->out;
  double x = chart->left;
  int y = HEIGHT - 18;
  for (Side side = SIDE_LONG; side <= SIDE_SHORT; side++) {
    if (chart->trades[side] == 0) continue;
    draw_entry(out, side, x + 6, side == SIDE_LONG ? y - 14 : y + 5);
    buffer_format(out, "<text x=\"%.1f\" y=\"%d\">%s entry</text>", x + 18, y, side_name(side));
    buffer_format(out, "<rect x=\"%.1f\" y=\"%d\" width=\"18\" height=\"12\" %s/>", x + 100, y - 10,
                  fill_of(side));
    buffer_format(out, "<text x=\"%.1f\" y=\"%d\">held %s</text>\n", x + 124, y, side_name(side));
    x += 204;
  }
  if (trade_count(chart) == 0) return;
  draw_exit(out, "#666", x + 6, y - 4);
  buffer_format(out, "<text x=\"%.1f\" y=\"%d\">exit</text>\n", x + 16, y);
}

static void draw_heading(const Chart *chart, Slice title) {
  Buffer *out = chart->out;
  if (title.size == 0) title = slice_of("Maximum profit");
  buffer_format(out,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                "viewBox=\"0 0 %d %d\" role=\"img\" font-family=\"sans-serif\" font-size=\"12\" "
                "fill=\"#333\">\n<title>",
                WIDTH, HEIGHT, WIDTH, HEIGHT);
  put_escaped(out, title);
  buffer_put_string(
      out, "</title>\n<defs><pattern id=\"max-profit-hatch\" width=\"5\" height=\"5\" "
           "patternUnits=\"userSpaceOnUse\" patternTransform=\"rotate(45)\">"
           "<rect width=\"2.5\" height=\"5\" fill=\"" SHORT_COLOUR "\"/></pattern></defs>\n"
           "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n"
           "<text x=\"16\" y=\"34\" font-size=\"20\" font-weight=\"bold\">");
  put_escaped(out, title);
  buffer_put_string(out, "</text>\n<text x=\"16\" y=\"58\" font-size=\"14\">Total profit ");
  put_amount(out, chart->total);
  buffer_format(out, " from %lld %s", (long long)trade_count(chart),
                trade_count(chart) == 1 ? "trade" : "trades");
  if (trade_count(chart) > MARKED_TRADES)
    buffer_format(out, "; the %d best are marked", MARKED_TRADES);
  buffer_put_string(out, chart->plan->count ? "</text>\n" : "; there are no prices</text>\n");
}

static void draw_chart(Chart *chart, Slice title) {
  draw_heading(chart, title);
  if (chart->plan->count > 0) {
    fit_prices(chart);
    draw_price_axis(chart);
    draw_spans(chart);
    draw_positions(chart);
    draw_time_axis(chart);
    draw_prices(chart);
    draw_marks(chart);
    draw_legend(chart);
  }
  buffer_put_string(chart->out, "</svg>\n");
}

bool svg_write(const Plan *plan, Slice title, Buffer *out, Task *task) {
  Chart *chart = task_allocate_zeros(task, 1, sizeof *chart);
  if (!chart) return false;
  chart->plan = plan;
  chart->out = out;
  bool ok = survey_prices(chart, task) && survey_trades(chart, task);
  if (ok) draw_chart(chart, title);
  host_free(chart);
  return ok && buffer_check(out, task);
}

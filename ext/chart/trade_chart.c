#include "trade_chart.h"

#include "time_axis.h"

#define TRADES_BOTTOM 388
#define EQUITY_TOP 276
#define EQUITY_GAP 8 /* on each side of the line between the two panels */
#define STRIP_MIDDLE 424
#define STRIP_HALF 20
#define MARKED_TRADES 30

typedef struct TradeMark {
  Side side;
  ChartPoint entry, exit;
  double profit;
} TradeMark;

typedef struct TradeSurvey {
  TradeMark marks[MARKED_TRADES]; /* the largest gains and losses */
  int mark_count;
  bool has_side[2];
  int64_t most_held;
  bool has_losses;
  Number total;
} TradeSurvey;

static bool survey_trades(const Plan *plan, TradeSurvey *trades, Task *task) {
  TradeWalk walk = plan_trades(plan);
  while (trade_walk_next(&walk)) {
    TradeMark mark = {walk.side,
                      {walk.entry.row, number_to_real(walk.entry_price)},
                      {walk.exit.row, number_to_real(walk.exit_price)},
                      walk.profit.high};
    int place = trades->mark_count;
    for (; place > 0 && fabs(trades->marks[place - 1].profit) < fabs(mark.profit); place--)
      if (place < MARKED_TRADES) trades->marks[place] = trades->marks[place - 1];
    if (place < MARKED_TRADES) trades->marks[place] = mark;
    trades->mark_count += trades->mark_count < MARKED_TRADES;
    trades->has_side[walk.side] = true;
    trades->has_losses |= mark.profit < 0;
    if (walk.entry.position > trades->most_held) trades->most_held = walk.entry.position;
    if (!task_work(task, 1)) return false;
  }
  return amount_to_number(walk.total, plan->is_real, &trades->total, task);
}

static const char *fill_of(Side side) { return side == SIDE_LONG ? LONG_FILL : SHORT_FILL; }

/* Long positions stand above a line, and short ones hang below it. */
static void draw_positions(const Chart *chart, const TradeSurvey *trades) {
  Buffer *out = chart->out;
  for (Side side = SIDE_LONG; side <= SIDE_SHORT; side++) {
    if (!trades->has_side[side]) continue;
    double unit = side == SIDE_LONG ? -STRIP_HALF / (double)trades->most_held : STRIP_HALF;
    buffer_format(out, "<path %s d=\"M%.1f %d", fill_of(side), chart_x(chart, 0), STRIP_MIDDLE);
    for (const ChartColumn *c = chart->columns; c < chart->columns + chart->column_count; c++)
      buffer_format(out, "V%.1fH%.1f", STRIP_MIDDLE + unit * c->held[side] / (double)c->rows,
                    chart_x(chart, c->first_row + c->rows));
    buffer_format(out, "V%dz\"/>\n", STRIP_MIDDLE);
  }
  buffer_format(out, "<path d=\"M%.1f %dH%d\" stroke=\"#999\"/>", chart->left, STRIP_MIDDLE,
                CHART_RIGHT);
  buffer_format(out, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"end\">held</text>\n", chart->left - 6,
                STRIP_MIDDLE + 4);
}

static void draw_spans(const Chart *chart, const TradeSurvey *trades) {
  for (const TradeMark *mark = trades->marks; mark < trades->marks + trades->mark_count; mark++) {
    double x = chart_x(chart, mark->entry.row);
    buffer_format(chart->out,
                  "<rect x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%d\" %s opacity=\"%s\"/>\n", x,
                  CHART_TOP, chart_x(chart, mark->exit.row) - x, TRADES_BOTTOM - CHART_TOP,
                  fill_of(mark->side), mark->side == SIDE_LONG ? ".13" : ".25");
  }
}

/* An entry is a triangle that points at its price: from below if long, from above if short. */
static void draw_entry(Buffer *out, Side side, double x, double y) {
  buffer_format(out, "<path d=\"M%.1f %.1f%s\"/>", x, y,
                side == SIDE_LONG ? "m0 4l6 11h-12z\" stroke=\"#fff\" fill=\"" LONG_COLOUR
                                  : "m0-4l6-11h-12z\" stroke=\"#fff\" fill=\"" SHORT_COLOUR);
}

/* An exit is a ring, or a cross if the trade lost. */
static void draw_exit(Buffer *out, const char *colour, bool lost, double x, double y) {
  buffer_format(out,
                lost ? "<path d=\"M%.1f %.1fm-5-5l10 10m0-10l-10 10\""
                     : "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3.5\"",
                x, y);
  buffer_format(out, " fill=\"#fff\" stroke=\"%s\" stroke-width=\"2\"/>", colour);
}

static void draw_marks(const Chart *chart, const TradeSurvey *trades) {
  Buffer *out = chart->out;
  for (const TradeMark *mark = trades->marks; mark < trades->marks + trades->mark_count; mark++) {
    buffer_format(out, "<g><title>%s from %.12g to %.12g: ", side_name(mark->side),
                  mark->entry.value, mark->exit.value);
    chart_put_amount(out, mark->profit);
    buffer_put_string(out, "</title>");
    draw_entry(out, mark->side, chart_x(chart, mark->entry.row),
               scale_y(&chart->prices, mark->entry.value));
    draw_exit(out, mark->side == SIDE_LONG ? LONG_COLOUR : SHORT_COLOUR, mark->profit < 0,
              chart_x(chart, mark->exit.row), scale_y(&chart->prices, mark->exit.value));
    buffer_put_string(out, "</g>\n");
  }
}

static void draw_legend(const Chart *chart, const TradeSurvey *trades) {
  Buffer *out = chart->out;
  double x = chart->left;
  int y = CHART_LEGEND;
  for (Side side = SIDE_LONG; side <= SIDE_SHORT; side++) {
    if (!trades->has_side[side]) continue;
    draw_entry(out, side, x + 6, side == SIDE_LONG ? y - 14 : y + 5);
    buffer_format(out, "<text x=\"%.1f\" y=\"%d\">%s entry</text>", x + 18, y, side_name(side));
    buffer_format(out, "<rect x=\"%.1f\" y=\"%d\" width=\"18\" height=\"12\" %s/>", x + 100, y - 10,
                  fill_of(side));
    buffer_format(out, "<text x=\"%.1f\" y=\"%d\">held %s</text>\n", x + 124, y, side_name(side));
    x += 204;
  }
  for (int lost = 0; trades->mark_count > 0 && lost <= trades->has_losses; lost++) {
    draw_exit(out, "#666", lost, x + 6, y - 4);
    buffer_format(out, "<text x=\"%.1f\" y=\"%d\">%s</text>\n", x + 16, y,
                  lost ? "exit at a loss" : "exit");
    x += 56;
  }
}

/* Reinvested money grows by ratios, which a wide range of prices shows only in logarithms. */
static void draw_scales(Chart *chart, const TradeSurvey *trades, bool has_equity) {
  Scale *prices = &chart->prices;
  chart->equity = (Scale){0, 0, EQUITY_TOP, TRADES_BOTTOM, 6, false};
  chart_fit_prices(chart, LINE_EQUITY + 1,
                   has_equity ? EQUITY_TOP - 2 * EQUITY_GAP : TRADES_BOTTOM);
  for (int i = 0; i < trades->mark_count; i++) {
    scale_cover(prices, trades->marks[i].entry.value);
    scale_cover(prices, trades->marks[i].exit.value);
  }
  prices->is_logarithmic = rules_has(&chart->plan->rules, RULE_CAPITAL) &&
                           prices->low > CHART_TINY && prices->high > 10 * prices->low;
  chart_settle_scale(chart, prices);
  if (has_equity) {
    chart_settle_scale(chart, &chart->equity);
    chart_draw_scale(chart, &chart->equity, "equity");
    buffer_format(chart->out, "<path d=\"M16 %dH%d\" stroke=\"#666\"/>\n", EQUITY_TOP - EQUITY_GAP,
                  CHART_RIGHT);
  }
  chart_draw_scale(chart, prices, prices->is_logarithmic ? "price (logarithmic)" : "price");
}

bool trade_chart_draw(Chart *chart, Task *task) {
  TradeSurvey trades = {0};
  if (!survey_trades(chart->plan, &trades, task)) return false;
  int64_t count = chart->plan->trades;
  const char *marked = trades.has_losses ? "; the 30 largest gains and losses are marked"
                                         : "; the 30 best are marked";
  chart_draw_total(chart, trades.total, (double)count, count > MARKED_TRADES ? marked : "");

  bool has_equity = rules_has(&chart->plan->rules, RULE_POSITION);
  draw_scales(chart, &trades, has_equity);
  draw_spans(chart, &trades);
  draw_positions(chart, &trades);
  time_axis_draw(chart);
  if (chart->plan->count == 1)
    buffer_format(chart->out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"2.5\"/>\n", chart_x(chart, 0),
                  scale_y(&chart->prices, number_to_real(chart->last.price)));
  chart_draw_line(chart, LINE_PRICE);
  if (has_equity) chart_draw_line(chart, LINE_EQUITY);
  draw_marks(chart, &trades);
  draw_legend(chart, &trades);
  return true;
}

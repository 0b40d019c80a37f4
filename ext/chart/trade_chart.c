/* The chart of trades: the largest are marked on the prices, above a strip of all that was held. */
#include "chart.h"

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

/* Keeps the largest gains and losses, from the largest down, and gives the total of all. */
static bool choose_marks(const Plan *plan, TradeMark *marks, Number *total, Task *task) {
  TradeWalk walk = plan_trades(plan);
  while (task_work(task, 1) && trade_walk_next(&walk)) {
    int64_t place = walk.number <= MARKED_TRADES ? walk.number - 1 : MARKED_TRADES;
    for (; place > 0 && fabs(marks[place - 1].profit) < fabs(walk.profit.high); place--)
      marks[place] = marks[place - 1];
    marks[place] = (TradeMark){walk.side,
                               {walk.entry.row, number_to_real(walk.entry_price)},
                               {walk.exit.row, number_to_real(walk.exit_price)},
                               walk.profit.high};
  }
  return !task->fault && amount_to_number(walk.total, plan->is_real, total, task);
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

static void draw_mark(const Chart *chart, const TradeMark *mark) {
  Buffer *out = chart->out;
  buffer_format(out, "<g><title>%s from %.12g to %.12g: ", side_name(mark->side), mark->entry.value,
                mark->exit.value);
  chart_put_amount(out, mark->profit);
  buffer_put_string(out, "</title>");
  draw_entry(out, mark->side, chart_x(chart, mark->entry.row),
             scale_y(&chart->prices, mark->entry.value));
  draw_exit(out, mark->side == SIDE_LONG ? LONG_COLOUR : SHORT_COLOUR, mark->profit < 0,
            chart_x(chart, mark->exit.row), scale_y(&chart->prices, mark->exit.value));
  buffer_put_string(out, "</g>\n");
}

/* The strip and the legend of one side. Long positions stand above a line, and short ones hang. */
static void draw_side(Chart *chart, Side side) {
  bool is_long = side == SIDE_LONG;
  ChartLine line = is_long ? LINE_LONG : LINE_SHORT;
  const char *fill = is_long ? LONG_FILL : SHORT_FILL;
  Scale strip = {0, chart->whole.high[line].value / 2,
                 STRIP_MIDDLE + (is_long ? -STRIP_HALF : STRIP_HALF), .bottom = STRIP_MIDDLE};
  if (strip.high == 0) return;
  chart_draw_bars(chart, line, &strip, 1, false, fill);
  double x = chart_add_key(chart, is_long ? "long entry" : "short entry");
  draw_entry(chart->out, side, x + 12, CHART_LEGEND + (is_long ? -14 : 5));
  chart_add_swatch(chart, is_long ? "held long" : "held short", fill, 12);
}

/* Reinvested money grows by ratios, which a wide range of prices shows only in logarithms. */
static void fit_scales(Chart *chart, const TradeMark *marks, int count, bool has_equity) {
  Scale *prices = &chart->prices;
  prices->bottom = has_equity ? EQUITY_TOP - 2 * EQUITY_GAP : TRADES_BOTTOM;
  for (const TradeMark *mark = marks; mark < marks + count; mark++) {
    scale_cover(prices, mark->entry, mark->entry);
    scale_cover(prices, mark->exit, mark->exit);
  }
  prices->is_logarithmic = rules_has(&chart->plan->rules, RULE_CAPITAL) &&
                           prices->low > CHART_TINY && prices->high > 10 * prices->low;
  chart->below = (Scale){.top = EQUITY_TOP, .bottom = TRADES_BOTTOM, .margin = 6};
  scale_cover(&chart->below, chart->whole.low[LINE_BELOW], chart->whole.high[LINE_BELOW]);
}

bool trade_chart_draw(Chart *chart, Task *task) {
  TradeMark marks[MARKED_TRADES + 1] = {0}; /* the last is for one that drops out */
  Number total;
  if (!choose_marks(chart->plan, marks, &total, task)) return false;
  int64_t trades = chart->plan->trades;
  int count = trades < MARKED_TRADES ? (int)trades : MARKED_TRADES;
  chart_draw_total(chart, total, (double)trades,
                   trades > count ? "; the 30 largest are marked" : "");

  Buffer *out = chart->out;
  bool has_equity = rules_has(&chart->plan->rules, RULE_POSITION);
  fit_scales(chart, marks, count, has_equity);
  chart_draw_axes(chart, has_equity ? "equity" : NULL);
  for (const TradeMark *mark = marks; mark < marks + count; mark++)
    chart_shade(chart, mark->side, mark->entry.row, mark->exit.row, TRADES_BOTTOM);
  for (Side side = SIDE_LONG; side <= SIDE_SHORT; side++) draw_side(chart, side);
  buffer_format(out,
                "<path d=\"M%.1f %dH%d\" stroke=\"#999\"/><text x=\"%.1f\" y=\"%d\" "
                "text-anchor=\"end\">held</text>\n",
                chart->left, STRIP_MIDDLE, CHART_RIGHT, chart->left - 6, STRIP_MIDDLE + 4);
  chart_draw_line(chart, LINE_PRICE);
  if (chart->plan->count == 1)
    buffer_format(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"2.5\"/>\n", chart_x(chart, 0),
                  scale_y(&chart->prices, chart->whole.mean[LINE_PRICE]));
  if (has_equity) {
    buffer_format(out, "<path d=\"M16 %dH%d\" stroke=\"#666\"/>\n", EQUITY_TOP - EQUITY_GAP,
                  CHART_RIGHT);
    chart_draw_line(chart, LINE_BELOW);
  }
  for (int i = 0; i < count; i++) draw_mark(chart, &marks[i]);
  for (int lost = 0; count > 0 && lost <= has_equity; lost++) /* only a given trade can lose */
    draw_exit(out, "#666", lost, chart_add_key(chart, lost ? "exit at a loss" : "exit") + 12,
              CHART_LEGEND - 4);
  return true;
}

/* The chart of a battery: its prices, and its level below them. */
#include "chart.h"

#define PRICES_BOTTOM 312
#define LEVELS_TOP 326
#define SHADED_ROWS 210    /* so that each is about four pixels wide */
#define LEGIBLE_CYCLES 150 /* more would blur, and are better shown by wider bars */
#define WIDE_BAR 12        /* in columns; it divides CHART_COLUMNS */
#define LEVEL_FILL "fill=\"#3f7fb8\""
#define PALE " opacity=\".3\""

static void shade_rows(Chart *chart) {
  buffer_put_string(chart->out,
                    "<g shape-rendering=\"crispEdges\">"); /* or neighbours show seams */
  for (int row = 0; row < chart->column_count; row++)
    for (Side side = SIDE_LONG; side <= SIDE_SHORT; side++)
      if (chart->columns[row].mean[side == SIDE_LONG ? LINE_LONG : LINE_SHORT] > 0)
        chart_shade(chart, side, row, row + 1, PRICES_BOTTOM);
  buffer_put_string(chart->out, "</g>\n");
  chart_add_swatch(chart, "charging", LONG_FILL PALE, 12);
  chart_add_swatch(chart, "discharging", SHORT_FILL " opacity=\".5\"", 12);
}

/* Each row runs from the level before it to the level after it. */
static void draw_each_level(const Chart *chart) {
  const Scale *scale = &chart->below;
  buffer_format(chart->out, "<path " LEVEL_FILL " d=\"M%.1f %.1fV%.1f", chart_x(chart, 0),
                scale_y(scale, 0), scale_y(scale, rules_real(&chart->plan->rules, RULE_INITIAL)));
  for (int row = 0; row < chart->column_count; row++)
    buffer_format(chart->out, "L%.1f %.1f", chart_x(chart, row + 1),
                  scale_y(scale, chart->columns[row].mean[LINE_BELOW]));
  buffer_format(chart->out, "V%.1fz\"/>\n", scale_y(scale, 0));
}

static void draw_level_bars(Chart *chart, int width) {
  chart_draw_bars(chart, LINE_BELOW, &chart->below, width, true, LEVEL_FILL PALE);
  chart_draw_bars(chart, LINE_BELOW, &chart->below, width, false, LEVEL_FILL);
  chart_add_swatch(chart, "mean level", LEVEL_FILL, 12);
  chart_add_swatch(chart, "highest", LEVEL_FILL PALE, 12);
}

bool battery_chart_draw(Chart *chart, Task *task) {
  const Plan *plan = chart->plan;
  double capacity = rules_real(&plan->rules, RULE_CAPACITY);
  double cycles = chart->whole.mean[LINE_SHORT] / capacity * (double)plan->count;
  Number total;
  if (!amount_to_number(chart->cash, true, &total, task)) return false;
  chart_draw_total(chart, total, cycles, "");

  chart->prices.bottom = PRICES_BOTTOM;
  scale_cover(&chart->prices, chart->whole.low[LINE_ASK], chart->whole.high[LINE_ASK]);
  chart->below = (Scale){0, capacity / 2, LEVELS_TOP, CHART_TIME_AXIS, .margin = 8};
  chart_draw_axes(chart, "level");
  if (plan->count <= SHADED_ROWS) shade_rows(chart);
  if (plan->count <= CHART_COLUMNS)
    draw_each_level(chart);
  else
    draw_level_bars(chart, cycles > LEGIBLE_CYCLES ? WIDE_BAR : 1);
  chart_draw_line(chart, LINE_PRICE);
  if (!rules_has(&plan->rules, RULE_ASK)) return true;
  chart_draw_line(chart, LINE_ASK);
  chart_add_swatch(chart, "export", "fill=\"" PRICE_COLOUR "\"", 2);
  chart_add_swatch(chart, "import", "fill=\"" ASK_COLOUR "\"", 2);
  return true;
}

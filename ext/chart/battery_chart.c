#include "battery_chart.h"

#include "time_axis.h"

#define PRICES_BOTTOM 312
#define LEVELS_TOP 326
#define SHADED_ROWS 210    /* so that each is about four pixels wide */
#define LEGIBLE_CYCLES 150 /* more would blur, and are better shown by wider bars */
#define WIDE_BAR 12        /* in columns; it divides CHART_COLUMNS */
#define LEVEL_FILL "fill=\"#3f7fb8\""
#define PALE " opacity=\".3\""

typedef struct BatteryTotals {
  Number cash;
  double cycles;
  bool has_ask;
} BatteryTotals;

static bool survey_flows(const Plan *plan, BatteryTotals *totals, Task *task) {
  Amount cash = amount_real(0);
  for (MoveWalk walk = plan_moves(plan); move_walk_next(&walk);) {
    cash = amount_add(cash, amount_real(walk.move.flow.cash));
    totals->cycles += walk.move.flow.discharged / rules_real(&plan->rules, RULE_CAPACITY);
    totals->has_ask |= number_compare(walk.move.ask, walk.move.price) != 0;
    if (!task_work(task, 1)) return false;
  }
  return amount_to_number(cash, true, &totals->cash, task);
}

static void shade_rows(const Chart *chart, bool charging) {
  buffer_format(chart->out, "<path %s d=\"M0 0",
                charging ? LONG_FILL " opacity=\".16\"" : SHORT_FILL " opacity=\".25\"");
  for (int row = 0; row < chart->column_count; row++) {
    const Flow *flow = &chart->columns[row].first.flow;
    if ((charging ? flow->charged : flow->discharged) > 0)
      buffer_format(chart->out, "M%.1f %dV%dH%.1fV%dz", chart_x(chart, row), CHART_TOP,
                    PRICES_BOTTOM, chart_x(chart, row + 1), CHART_TOP);
  }
  buffer_put_string(chart->out, "\"/>\n");
}

static void start_levels(const Chart *chart, const Scale *scale, const char *fill) {
  buffer_format(chart->out, "<path %s d=\"M%.1f %.1f", fill, chart_x(chart, 0), scale_y(scale, 0));
}

/* Each row runs from the level before it to the level after it. */
static void draw_each_level(const Chart *chart, const Scale *scale) {
  start_levels(chart, scale, LEVEL_FILL);
  buffer_format(chart->out, "V%.1f", scale_y(scale, rules_real(&chart->plan->rules, RULE_INITIAL)));
  for (int row = 0; row < chart->column_count; row++)
    buffer_format(chart->out, "L%.1f %.1f", chart_x(chart, row + 1),
                  scale_y(scale, chart->columns[row].top_level));
  buffer_format(chart->out, "V%.1fz\"/>\n", scale_y(scale, 0));
}

/* The highest or the mean level, in bars of `width` columns. */
static void draw_level_bars(const Chart *chart, const Scale *scale, int width, bool highest) {
  start_levels(chart, scale, highest ? LEVEL_FILL PALE : LEVEL_FILL);
  for (const ChartColumn *bar = chart->columns; bar < chart->columns + CHART_COLUMNS;
       bar += width) {
    ChartColumn sum = {0};
    for (const ChartColumn *c = bar; c < bar + width; c++) {
      sum.rows += c->rows;
      sum.fullness += c->fullness;
      if (c->top_level > sum.top_level) sum.top_level = c->top_level;
    }
    double mean = sum.fullness / (double)sum.rows * rules_real(&chart->plan->rules, RULE_CAPACITY);
    buffer_format(chart->out, "V%.1fH%.1f", scale_y(scale, highest ? sum.top_level : mean),
                  chart_x(chart, bar->first_row + sum.rows));
  }
  buffer_format(chart->out, "V%.1fz\"/>\n", scale_y(scale, 0));
}

static void draw_levels(const Chart *chart, const Scale *scale, double cycles) {
  if (chart->plan->count <= CHART_COLUMNS) {
    draw_each_level(chart, scale);
    return;
  }
  int width = cycles > LEGIBLE_CYCLES ? WIDE_BAR : 1;
  draw_level_bars(chart, scale, width, true);
  draw_level_bars(chart, scale, width, false);
}

static void draw_key(Buffer *out, double *x, const char *fill, int height, const char *name) {
  buffer_format(out, "<rect x=\"%.1f\" y=\"%d\" width=\"18\" height=\"%d\" %s/>", *x,
                CHART_LEGEND - 4 - height / 2, height, fill);
  buffer_format(out, "<text x=\"%.1f\" y=\"%d\">%s</text>\n", *x + 24, CHART_LEGEND, name);
  *x += 40 + (double)strlen(name) * GLYPH_WIDTH;
}

static void draw_battery_legend(const Chart *chart, bool has_ask) {
  double x = chart->left;
  if (has_ask) {
    draw_key(chart->out, &x, "fill=\"" PRICE_COLOUR "\"", 2, "export");
    draw_key(chart->out, &x, "fill=\"" ASK_COLOUR "\"", 2, "import");
  }
  if (chart->plan->count <= SHADED_ROWS) {
    draw_key(chart->out, &x, LONG_FILL PALE, 12, "charging");
    draw_key(chart->out, &x, SHORT_FILL " opacity=\".5\"", 12, "discharging");
  } else if (chart->plan->count > CHART_COLUMNS) {
    draw_key(chart->out, &x, LEVEL_FILL, 12, "mean level");
    draw_key(chart->out, &x, LEVEL_FILL PALE, 12, "highest");
  }
}

bool battery_chart_draw(Chart *chart, Task *task) {
  const Plan *plan = chart->plan;
  BatteryTotals totals = {0};
  if (!survey_flows(plan, &totals, task)) return false;
  chart_draw_total(chart, totals.cash, totals.cycles, "");

  Scale levels = {0,    rules_real(&plan->rules, RULE_CAPACITY) / 2, LEVELS_TOP, CHART_TIME_AXIS, 8,
                  false};
  chart_fit_prices(chart, LINE_COUNT, PRICES_BOTTOM);
  chart_settle_scale(chart, &chart->prices);
  chart_settle_scale(chart, &levels);
  chart_draw_scale(chart, &chart->prices, "price");
  chart_draw_scale(chart, &levels, "level");
  if (plan->count <= SHADED_ROWS) {
    shade_rows(chart, true);
    shade_rows(chart, false);
  }
  draw_levels(chart, &levels, totals.cycles);
  time_axis_draw(chart);
  chart_draw_line(chart, LINE_PRICE);
  if (totals.has_ask) chart_draw_line(chart, LINE_ASK);
  draw_battery_legend(chart, totals.has_ask);
  return true;
}

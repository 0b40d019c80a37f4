#include "svg.h"

#include "chart.h"

static bool draw_chart(Chart *chart, Task *task) {
  bool is_battery = plan_kind(chart->plan) == PLAN_OF_BATTERY;
  if (chart->plan->count > 0)
    return chart_survey(chart, task) &&
           (is_battery ? chart_draw_battery(chart, task) : chart_draw_trades(chart, task));
  chart_begin(chart, number_integer(0));
  buffer_format(chart->out, " from 0 %s; there are no prices</text>\n",
                is_battery ? "cycles" : "trades");
  return true;
}

bool svg_write(const Plan *plan, Slice title, Buffer *out, Task *task) {
  Chart *chart = task_allocate_zeros(task, 1, sizeof *chart);
  if (!chart) return false;
  chart->plan = plan;
  chart->out = out;
  chart->title = title.size ? title : slice_of("Maximum profit");
  bool ok = draw_chart(chart, task);
  buffer_put_string(out, "</svg>\n");
  host_free(chart);
  return ok && buffer_check(out, task);
}

#include "svg.h"

#include "../text/unicode.h"
#include "battery_chart.h"
#include "trade_chart.h"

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

static bool draw_plan(Chart *chart, Task *task) {
  bool is_battery = plan_kind(chart->plan) == PLAN_OF_BATTERY;
  if (chart->plan->count > 0)
    return (is_battery ? battery_chart_draw : trade_chart_draw)(chart, task);
  chart_draw_total(chart, number_integer(0), 0, "; there are no prices");
  return true;
}

bool svg_write(const Plan *plan, Slice title, Buffer *out, Task *task) {
  begin_picture(out, title.size ? title : slice_of("Maximum profit"));
  Chart *chart = task_allocate_zeros(task, 1, sizeof *chart);
  bool ok = chart && chart_open(chart, plan, out, task) && draw_plan(chart, task);
  buffer_put_string(out, "</svg>\n");
  host_free(chart);
  return ok && buffer_check(out, task);
}

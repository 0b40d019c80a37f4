/* max_profit_svg */
#include "../../chart/battery_chart.h"
#include "../../chart/trade_chart.h"
#include "tables.h"

void sql_svg(sqlite3_context *context, int count, sqlite3_value **values) {
  if (value_is_null(values[0])) return;
  Task task = task_for(context);
  Plan plan;
  Slice title = slice_of("");
  Buffer out = {0};
  if (value_plan(values[0], &plan, &task) &&
      (count < 2 || value_is_null(values[1]) || value_bytes(values[1], &title, &task)))
    chart_write(&plan, title,
                plan_kind(&plan) == PLAN_OF_BATTERY ? battery_chart_draw : trade_chart_draw, &out,
                &task);
  result_buffer(context, &out, SQLITE_TEXT, &task);
}

/* max_profit_svg */
#include "../../chart/chart.h"
#include "tables.h"

void sql_svg(sqlite3_context *context, int count, sqlite3_value **values) {
  if (value_is_null(values[0])) return;
  Task task = task_for(context);
  Plan plan;
  Slice title = slice_of("");
  Buffer out = {0};
  if (value_plan(values[0], &plan, &task) &&
      (count < 2 || value_is_null(values[1]) || value_bytes(values[1], &title, &task)))
    chart_write(&plan, title, &out, &task);
  result_buffer(context, &out, SQLITE_TEXT, &task);
}

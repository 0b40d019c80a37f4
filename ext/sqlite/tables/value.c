/* max_profit_value */
#include "../../results/summary.h"
#include "tables.h"

void sql_value(sqlite3_context *context, int count, sqlite3_value **values) {
  (void)count;
  if (value_is_null(values[0])) return;
  Task task = task_for(context);
  Slice blob;
  Summary summary = {0};
  Number profit;
  if (value_blob(values[0], &SUMMARY_FORMAT, &blob, &task) && summary_read(blob, &summary, &task) &&
      summary_profit(&summary, &profit, &task))
    result_number(context, profit);
  else
    error_report(context, &task);
  host_free(summary.entries);
}

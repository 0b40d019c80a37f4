/* max_profit_curve */
#include "../../results/curve.h"

#include "tables.h"

enum { CURVE_TRADES, CURVE_PROFIT, CURVE_GAIN, CURVE_COLUMNS };

typedef struct CurveRows {
  Plan plan;
  Curve curve;
} CurveRows;

static bool curve_rows_open(void *state, sqlite3_value **arguments, Task *task) {
  CurveRows *rows = state;
  return table_read_plan(arguments[0], PLAN_OF_TRADES, &rows->plan, task) &&
         curve_open(&rows->curve, &rows->plan, task);
}

static bool curve_rows_next(void *state, Task *task) {
  return curve_next(&((CurveRows *)state)->curve, task);
}

static void curve_rows_column(void *state, int column, sqlite3_context *context, Task *task) {
  (void)task;
  const Curve *curve = &((CurveRows *)state)->curve;
  if (column == CURVE_TRADES)
    sqlite3_result_int64(context, curve->trades);
  else
    result_number(context, column == CURVE_PROFIT ? curve->profit : curve->gain);
}

static void curve_rows_close(void *state) { curve_close(&((CurveRows *)state)->curve); }

const TableKind *curve_table(void) {
  static const TableKind kind = {
      .name = "max_profit_curve",
      .schema = "CREATE TABLE x(trades INTEGER, profit, gain, plan_data HIDDEN)",
      .column_count = CURVE_COLUMNS,
      .argument_count = 1,
      .state_size = sizeof(CurveRows),
      .open = curve_rows_open,
      .next = curve_rows_next,
      .column = curve_rows_column,
      .close = curve_rows_close};
  return &kind;
}

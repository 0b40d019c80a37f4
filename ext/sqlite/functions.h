/* Everything that ext/max_profit.c registers. */
#ifndef MAX_PROFIT_FUNCTIONS_H
#define MAX_PROFIT_FUNCTIONS_H

#include "table.h"

/* profit.c */
void sql_price_step(sqlite3_context *context, int count, sqlite3_value **values);
void sql_profit_step(sqlite3_context *context, int count, sqlite3_value **values);
void sql_profit_inverse(sqlite3_context *context, int count, sqlite3_value **values);
void sql_profit_value(sqlite3_context *context);
void sql_profit_final(sqlite3_context *context);

/* plan.c */
void sql_plan_step(sqlite3_context *context, int count, sqlite3_value **values);
void sql_plan_final(sqlite3_context *context);

/* summary.c */
void sql_summary_step(sqlite3_context *context, int count, sqlite3_value **values);
void sql_summary_final(sqlite3_context *context);
void sql_value(sqlite3_context *context, int count, sqlite3_value **values);

/* merge.c */
void sql_merge_step(sqlite3_context *context, int count, sqlite3_value **values);
void sql_merge_inverse(sqlite3_context *context, int count, sqlite3_value **values);
void sql_merge_value(sqlite3_context *context);
void sql_merge_final(sqlite3_context *context);

/* svg.c and parse.c */
void sql_svg(sqlite3_context *context, int count, sqlite3_value **values);
void sql_parse_price(sqlite3_context *context, int count, sqlite3_value **values);
void sql_parse_time(sqlite3_context *context, int count, sqlite3_value **values);

/* trades.c, positions.c, schedule.c and csv.c */
const TableKind *trades_table(void);
const TableKind *positions_table(void);
const TableKind *schedule_table(void);
const TableKind *csv_table(void);

/* blocks.c */
const TableKind *blocks_table(void);

#endif

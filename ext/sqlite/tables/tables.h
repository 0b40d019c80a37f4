/* What ext/max_profit.c registers from this folder. */
#ifndef MAX_PROFIT_SQLITE_TABLES_TABLES_H
#define MAX_PROFIT_SQLITE_TABLES_TABLES_H

#include "../table.h"

/* value.c, svg.c and parse.c */
void sql_value(sqlite3_context *context, int count, sqlite3_value **values);
void sql_svg(sqlite3_context *context, int count, sqlite3_value **values);
void sql_parse_price(sqlite3_context *context, int count, sqlite3_value **values);
void sql_parse_time(sqlite3_context *context, int count, sqlite3_value **values);
void sql_local_time(sqlite3_context *context, int count, sqlite3_value **values);

/* moves.c, curve.c and csv.c */
const TableKind *trades_table(void);
const TableKind *positions_table(void);
const TableKind *curve_table(void);
const TableKind *schedule_table(void);
const TableKind *csv_table(void);

#endif

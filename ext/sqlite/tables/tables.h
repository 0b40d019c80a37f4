/* What ext/max_profit.c registers from this folder. */
#ifndef MAX_PROFIT_SQLITE_TABLES_TABLES_H
#define MAX_PROFIT_SQLITE_TABLES_TABLES_H

#include "../table.h"

/* results.c and parse.c */
void sql_value(sqlite3_context *context, int count, sqlite3_value **values);
void sql_svg(sqlite3_context *context, int count, sqlite3_value **values);
void sql_parse_price(sqlite3_context *context, int count, sqlite3_value **values);
void sql_parse_time(sqlite3_context *context, int count, sqlite3_value **values);
void sql_local_time(sqlite3_context *context, int count, sqlite3_value **values);

/* results.c and csv.c */
enum { PLAN_TABLES = 4 };
const TableKind *plan_tables(void);
const TableKind *csv_table(void);

#endif

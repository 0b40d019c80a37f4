/* What ext/max_profit.c registers from this folder. */
#ifndef MAX_PROFIT_SQLITE_AGGREGATES_AGGREGATES_H
#define MAX_PROFIT_SQLITE_AGGREGATES_AGGREGATES_H

#include "../api.h"

/* bare_call.c */
void sql_price_step(sqlite3_context *context, int count, sqlite3_value **values);
void sql_price_inverse(sqlite3_context *context, int count, sqlite3_value **values);
void sql_price_value(sqlite3_context *context);
void sql_price_final(sqlite3_context *context);

/* timed_calls.c */
void sql_profit_step(sqlite3_context *context, int count, sqlite3_value **values);
void sql_profit_inverse(sqlite3_context *context, int count, sqlite3_value **values);
void sql_profit_value(sqlite3_context *context);
void sql_profit_final(sqlite3_context *context);
void sql_plan_step(sqlite3_context *context, int count, sqlite3_value **values);
void sql_plan_final(sqlite3_context *context);
void sql_summary_step(sqlite3_context *context, int count, sqlite3_value **values);
void sql_summary_final(sqlite3_context *context);

/* merge.c */
void sql_merge_step(sqlite3_context *context, int count, sqlite3_value **values);
void sql_merge_inverse(sqlite3_context *context, int count, sqlite3_value **values);
void sql_merge_value(sqlite3_context *context);
void sql_merge_final(sqlite3_context *context);

#endif

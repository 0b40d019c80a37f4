/* A cursor on a store: the methods xOpen to xColumn. */
#ifndef MAX_PROFIT_STORE_CURSOR_H
#define MAX_PROFIT_STORE_CURSOR_H

#include "../api.h"

int store_open(sqlite3_vtab *table, sqlite3_vtab_cursor **out);
int store_close(sqlite3_vtab_cursor *base);
int store_filter(sqlite3_vtab_cursor *base, int order, const char *plan, int count,
                 sqlite3_value **values);
int store_next(sqlite3_vtab_cursor *base);
int store_at_end(sqlite3_vtab_cursor *base);
int store_column(sqlite3_vtab_cursor *base, sqlite3_context *context, int column);

#endif

/* SQLite's interface, as an extension sees it. With SQLITE_CORE, calls go straight to the library;
 * otherwise through the table of pointers that the entry point is given. */
#ifndef MAX_PROFIT_API_H
#define MAX_PROFIT_API_H

#include <sqlite3ext.h>
#include <stdbool.h>

#define OLDEST_SQLITE 3031000 /* the first with SQLITE_INNOCUOUS */
#define SQLITE_WITH_LISTS 3038000

#if SQLITE_VERSION_NUMBER < OLDEST_SQLITE
#error "max_profit needs the headers of SQLite 3.31.0 or later"
#endif

#ifndef SQLITE_CORE
extern const sqlite3_api_routines *sqlite3_api;
#endif

/* False, with a message, if the library already serves another copy of SQLite in this process. */
bool host_connect(const sqlite3_api_routines *api, char **error);

/* Runs a query for one truth value. False if it fails. */
bool host_is_true(sqlite3 *db, const char *sql);

/* Whether SQLite sorts texts as a store does, by their bytes in UTF-8. False if in doubt. */
bool host_sorts_as_utf8(sqlite3 *db);

/* sqlite3_vtab_in() and its two readers, which came with SQLite 3.38. Before that, no constraint is
 * a list. */
bool host_takes_list(sqlite3_index_info *info, int constraint, int handles);
int host_read_list(sqlite3_value *list, bool first, sqlite3_value **item);

#endif

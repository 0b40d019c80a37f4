/* SQLite's interface, as an extension sees it. With SQLITE_CORE, calls go straight to the library;
 * otherwise through the table of pointers that the entry point is given. */
#ifndef MAX_PROFIT_API_H
#define MAX_PROFIT_API_H

#include "../base/task.h"

#include <sqlite3ext.h>

#define OLDEST_SQLITE 3031000 /* the first with SQLITE_INNOCUOUS */
#define SQLITE_WITH_LISTS 3038000

#if SQLITE_VERSION_NUMBER < OLDEST_SQLITE
#error "max_profit needs the headers of SQLite 3.31.0 or later"
#endif

#ifndef SQLITE_CORE
extern const sqlite3_api_routines *sqlite3_api;
#endif

/* Fails the task if SQLite's code is for want of memory, or an interrupt. Any other ends no task.
 */
bool host_may_go_on(int code, Task *task);

/* Runs a query for one truth value. False if it fails. */
bool host_is_true(sqlite3 *db, const char *sql);

/* Whether SQLite sorts texts as a store does, by their bytes in UTF-8. False if in doubt. */
bool host_sorts_as_utf8(sqlite3 *db);

/* sqlite3_vtab_rhs_value() to sqlite3_vtab_in_next(), which are NULL before SQLite 3.38. */
typedef struct ListRoutines {
  int (*right_side)(sqlite3_index_info *, int, sqlite3_value **);
  int (*distinct)(sqlite3_index_info *);
  int (*takes)(sqlite3_index_info *, int, int);
  int (*first)(sqlite3_value *, sqlite3_value **);
  int (*next)(sqlite3_value *, sqlite3_value **);
} ListRoutines;

ListRoutines host_list_routines(void);

#endif

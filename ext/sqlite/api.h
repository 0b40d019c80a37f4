/* SQLite's interface, as an extension sees it. With SQLITE_CORE, calls go straight to the library;
 * otherwise through the table of pointers that the entry point is given. */
#ifndef MAX_PROFIT_API_H
#define MAX_PROFIT_API_H

#include <sqlite3ext.h>

#define OLDEST_SQLITE 3031000 /* the first with SQLITE_INNOCUOUS */

#if SQLITE_VERSION_NUMBER < OLDEST_SQLITE
#error "max_profit needs the headers of SQLite 3.31.0 or later"
#endif

#ifndef SQLITE_CORE
extern const sqlite3_api_routines *sqlite3_api;
#endif

void host_connect(const sqlite3_api_routines *api);

#endif

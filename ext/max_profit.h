/* max_profit: the most that could have been earned from a price history, as a SQLite extension.
 *
 * To link it into a program, compile with -DSQLITE_CORE, and call
 * sqlite3_maxprofit_init(db, &error, NULL) for each connection, or give that function to
 * sqlite3_auto_extension(). On failure, the caller frees the error with sqlite3_free(). */
#ifndef MAX_PROFIT_H
#define MAX_PROFIT_H

#include <sqlite3.h>

#define MAX_PROFIT_VERSION "0.4.0"

#if defined(_WIN32) && defined(MAX_PROFIT_AMALGAMATION) && !defined(SQLITE_CORE)
#define MAX_PROFIT_API __declspec(dllexport)
#else
#define MAX_PROFIT_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

MAX_PROFIT_API int sqlite3_maxprofit_init(sqlite3 *db, char **error,
                                          const sqlite3_api_routines *api);

#ifdef __cplusplus
}
#endif

#endif

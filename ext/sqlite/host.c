#include "../base/host.h"

#include "api.h"

#include <string.h>

#define SQLITE_WITH_IS_INTERRUPTED 3041000

#ifdef SQLITE_CORE

void host_connect(const sqlite3_api_routines *api) { (void)api; }

bool host_interrupted(void *connection) {
#if SQLITE_VERSION_NUMBER >= SQLITE_WITH_IS_INTERRUPTED
  return sqlite3_is_interrupted(connection);
#else
  (void)connection;
  return false;
#endif
}

#else

#ifndef MAX_PROFIT_AMALGAMATION
const sqlite3_api_routines *sqlite3_api;
#endif

/* Only the first load writes, so a later one cannot race with queries on other threads. */
void host_connect(const sqlite3_api_routines *api) {
  if (sqlite3_api != api) sqlite3_api = api;
}

/* A library built with older headers should still heed a newer host. The table only ever grows at
 * its end, so the routine's place in it is known. */
typedef int (*InterruptQuery)(sqlite3 *);
#define IS_INTERRUPTED_AT                                                                          \
  (offsetof(sqlite3_api_routines, filename_wal) + 18 * sizeof(InterruptQuery))
#if SQLITE_VERSION_NUMBER >= SQLITE_WITH_IS_INTERRUPTED
_Static_assert(IS_INTERRUPTED_AT == offsetof(sqlite3_api_routines, is_interrupted), "wrong place");
#endif

bool host_interrupted(void *connection) {
  if (sqlite3_libversion_number() < SQLITE_WITH_IS_INTERRUPTED) return false;
  InterruptQuery query = NULL;
  memcpy(&query, (const char *)sqlite3_api + IS_INTERRUPTED_AT, sizeof query);
  return query(connection);
}

#endif

void *host_resize(void *block, uint64_t size) { return sqlite3_realloc64(block, size); }

void host_free(void *block) { sqlite3_free(block); }

void host_format(char *out, int size, const char *format, va_list arguments) {
  sqlite3_vsnprintf(size, out, format, arguments);
}

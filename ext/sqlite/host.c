#include "../base/task.h"

#include "api.h"

#include <string.h>

#define TURNS_PER_POLL 100 /* of the loop below: over 1,000 of SQLite's instructions */

/* A library built with older headers should still use a newer host. The table only ever grows at
 * its end, so the routines' place in it is known. */
#define LIST_ROUTINES_AT (offsetof(sqlite3_api_routines, filename_wal) + 9 * sizeof(void (*)(void)))
#if SQLITE_VERSION_NUMBER >= SQLITE_WITH_LISTS
_Static_assert(LIST_ROUTINES_AT == offsetof(sqlite3_api_routines, vtab_rhs_value), "wrong place");
#endif

ListRoutines host_list_routines(void) {
  ListRoutines routines = {0};
#ifndef SQLITE_CORE
  if (sqlite3_libversion_number() >= SQLITE_WITH_LISTS)
    memcpy(&routines, (const char *)sqlite3_api + LIST_ROUTINES_AT, sizeof routines);
#elif SQLITE_VERSION_NUMBER >= SQLITE_WITH_LISTS
  routines = (ListRoutines){sqlite3_vtab_rhs_value, NULL, sqlite3_vtab_in, sqlite3_vtab_in_first,
                            sqlite3_vtab_in_next};
#endif
  return routines;
}

bool host_is_true(sqlite3 *db, const char *sql) {
  sqlite3_stmt *query = NULL;
  sqlite3_prepare_v2(db, sql, -1, &query, NULL);
  bool answer = query && sqlite3_step(query) == SQLITE_ROW && sqlite3_column_int(query, 0);
  sqlite3_finalize(query);
  return answer;
}

bool host_sorts_as_utf8(sqlite3 *db) {
  return host_is_true(db, "SELECT CAST('a' AS BLOB) = x'61'");
}

bool host_may_go_on(int code, Task *task) {
  if (code == SQLITE_NOMEM) return task_out_of_memory(task);
  if (code == SQLITE_INTERRUPT) task->fault = FAULT_INTERRUPTED;
  return code != SQLITE_INTERRUPT;
}

/* SQLite looks for an interrupt, and calls a progress handler, only while it runs a statement. A
 * handler is due after so many instructions of one statement, so now and then the loop is longer.
 */
bool host_poll(Task *task) {
  task->work = 0;
  int turns = TURNS_PER_POLL;
  for (int64_t count = ++task->polls; count % 16 == 0; count /= 16) turns *= 10;
  sqlite3_stmt *loop = NULL;
  int code =
      sqlite3_prepare_v2(task->connection,
                         "WITH RECURSIVE max_profit_poll(n) AS (SELECT ?1 UNION ALL SELECT n - 1 "
                         "FROM max_profit_poll WHERE n) SELECT n FROM max_profit_poll WHERE n = 0",
                         -1, &loop, NULL);
  if (code == SQLITE_OK) {
    sqlite3_bind_int(loop, 1, turns);
    code = sqlite3_step(loop);
  }
  sqlite3_finalize(loop);
  return host_may_go_on(code, task); /* an authorizer may forbid the loop */
}

char *host_from_utf16(const char *bytes, size_t *size, Task *task) {
  sqlite3_stmt *echo = NULL;
  int code = sqlite3_prepare_v2(task->connection, "SELECT ?1", -1, &echo, NULL);
  if (code == SQLITE_OK)
    code = sqlite3_bind_text64(echo, 1, bytes, *size - *size % 2, SQLITE_STATIC, SQLITE_UTF16);
  if (code == SQLITE_OK) code = sqlite3_step(echo);
  const unsigned char *text = code == SQLITE_ROW ? sqlite3_column_text(echo, 0) : NULL;
  *size = text ? (size_t)sqlite3_column_bytes(echo, 0) : 0;
  char *copy = text ? sqlite3_malloc64(*size + 1) : NULL;
  if (copy) memcpy(copy, text, *size);
  sqlite3_finalize(echo);
  host_may_go_on(code == SQLITE_ROW && !copy ? SQLITE_NOMEM : code, task);
  return copy;
}

void *host_resize(void *memory, uint64_t size) { return sqlite3_realloc64(memory, size); }

void host_free(void *memory) { sqlite3_free(memory); }

void host_format(char *out, int size, const char *format, va_list arguments) {
  sqlite3_vsnprintf(size, out, format, arguments);
}

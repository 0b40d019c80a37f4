/* The guard reads any text without a fault in memory. SQLite would refuse most, so each is also put
 * in the schema as a view's text, where only the guard reads it. */
#include "harness.h"

#include <string.h>

static int stop_soon(void *steps) { return ++*(int *)steps > 100; }

/* Only reads, and no function that could take long within one step. */
static int allow_reading(void *data, int action, const char *table, const char *function,
                         const char *schema, const char *view) {
  (void)data, (void)table, (void)schema, (void)view;
  if (action == SQLITE_FUNCTION)
    return strstr("max_profit sum count", function) ? SQLITE_OK : SQLITE_DENY;
  if (action == SQLITE_PRAGMA) return strstr(table, "_list") ? SQLITE_OK : SQLITE_DENY;
  return action == SQLITE_SELECT || action == SQLITE_READ ? SQLITE_OK : SQLITE_DENY;
}

static void try_query(sqlite3 *db, const char *sql) {
  int steps = 0;
  sqlite3_stmt *query = NULL;
  sqlite3_set_authorizer(db, allow_reading, NULL);
  sqlite3_progress_handler(db, 1000, stop_soon, &steps);
  sqlite3_prepare_v2(db, sql, -1, &query, NULL);
  while (query && sqlite3_step(query) == SQLITE_ROW) continue;
  sqlite3_finalize(query);
  sqlite3_progress_handler(db, 0, NULL, NULL);
  sqlite3_set_authorizer(db, NULL, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static sqlite3 *db;
  if (!db) {
    db = fuzzed_database();
    run(db, "CREATE TABLE t(day, price); INSERT INTO t VALUES (2, 5), (1, 3), (3, 4);"
            "CREATE VIRTUAL TABLE s USING max_profit_store; INSERT INTO s SELECT 'A', * FROM t;"
            "CREATE VIEW v AS SELECT * FROM t; PRAGMA writable_schema = ON");
  }
  char *text = sqlite3_mprintf("%.*s", (int)size, size ? (const char *)data : "");
  try_query(db, text);
  run(db, "UPDATE sqlite_master SET sql = %Q WHERE name = 'v'", text);
  try_query(db, "SELECT max_profit(price) FROM v");
  run(db, "UPDATE sqlite_master SET sql = 'CREATE VIEW v AS SELECT * FROM t' WHERE name = 'v'");
  sqlite3_free(text);
  return 0;
}

/* A store under shared cache, and in a connection that lets go of its module. */
#include "../support/mirror.h"

#include <stddef.h>

static sqlite3 *open_shared(void) {
  sqlite3 *db = NULL;
  int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_SHAREDCACHE;
  CHECK(sqlite3_open_v2(scratch_database(), &db, flags, NULL) == SQLITE_OK &&
            load_library(db, NULL) == SQLITE_OK,
        "cannot open the database");
  run(db, "PRAGMA synchronous = OFF");
  return db;
}

static void check_locked(sqlite3 *db, const char *format, const char *table) {
  char sql[100];
  int code = sqlite3_exec(db, sqlite3_snprintf(sizeof sql, sql, format, table), NULL, NULL, NULL);
  CHECK(code == SQLITE_LOCKED, "%s\ngave %d: %s", sql, code, sqlite3_errmsg(db));
}

/* Whichever statement comes second is refused, and no commit fails. */
static void take_turns(sqlite3 *writer, sqlite3 *reader, const char *table) {
  run(writer, "BEGIN; INSERT INTO %s VALUES ('A', 1, 1)", table);
  run(reader, "BEGIN");
  check_locked(reader, "SELECT * FROM %s", table);
  run(writer, "COMMIT");
  run(reader, "SELECT * FROM %s", table);
  run(writer, "BEGIN; INSERT INTO other VALUES (1)");
  check_locked(writer, "INSERT INTO %s VALUES ('A', 2, 2)", table);
  run(reader, "COMMIT");
  run(writer, "INSERT INTO %s VALUES ('A', 3, 3); COMMIT", table);
}

static void share_a_cache(void) {
  sqlite3 *writer = open_shared();
  run(writer, "CREATE VIRTUAL TABLE s USING max_profit_store;"
              "CREATE TABLE plain(symbol, day, price); CREATE TABLE other(x)");
  sqlite3 *reader = open_shared();
  take_turns(writer, reader, "plain");
  take_turns(writer, reader, "s");
  CHECK(digest_rows(reader, "SELECT * FROM s") == digest_rows(reader, "SELECT * FROM plain") &&
            digest_rows(reader, "SELECT count(*) FROM other") == digest_rows(reader, "SELECT 2"),
        "other rows than those that were committed");
  close_database(reader);
  close_database(writer);
  remove_scratch_database();
}

/* SQLite 3.39 and 3.40 free a module's data before they disconnect its last table. */
static void drop_the_module(void) {
  sqlite3 *db = open_database();
  run(db, "CREATE VIRTUAL TABLE s USING max_profit_store; CREATE VIRTUAL TABLE t USING "
          "max_profit_store; INSERT INTO s VALUES ('A', 1, 1)");
  CHECK(sqlite3_drop_modules(db, NULL) == SQLITE_OK, "cannot drop the modules");
  close_database(db);
  CHECK(sqlite3_memory_used() == 0, "leaked %lld bytes", sqlite3_memory_used());
}

int main(int argc, char **argv) {
  start_test(argc, argv);
  share_a_cache();
  drop_the_module();
  return 0;
}

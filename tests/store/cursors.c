/* A store or its schema changes while a query reads it, and one is used in the middle of its own
 * write. */
#include "../support/mirror.h"

#include <string.h>

static sqlite3 *db;

static void check_error(const char *sql, int code, const char *message) {
  CHECK(sqlite3_exec(db, sql, NULL, NULL, NULL) == code && strstr(sqlite3_errmsg(db), message),
        "%s\ngave: %s", sql, sqlite3_errmsg(db));
}

/* At every fourth time, the next row is deleted and the one after it changed. */
static void change_rows_ahead(const char *order, int step) {
  run(db, "BEGIN");
  int want = step > 0 ? 0 : 2000;
  for (sqlite3_stmt *query = prepare(db, "SELECT day, a FROM s ORDER BY symbol, day %s", order);
       next_row(query);) {
    int day = sqlite3_column_int(query, 0);
    CHECK(day == want && (sqlite3_column_int(query, 1) < 0) == (day % 4 == 2), "row %d came for %d",
          day, want);
    want += day % 4 ? step : 2 * step;
    if (day % 4 == 0)
      run(db, "DELETE FROM s WHERE day = %d; UPDATE s SET a = -1 WHERE day = %d", day + step,
          day + 2 * step);
  }
  CHECK(want == (step > 0 ? 2002 : -2), "the rows ended before %d", want);
  run(db, "ROLLBACK");
}

static void read_in_a_write(void *calls, int action, const char *schema, const char *table,
                            sqlite3_int64 rowid) {
  (void)action, (void)schema, (void)table, (void)rowid;
  ++*(int *)calls;
  check_error("SELECT * FROM s", SQLITE_LOCKED, "the store 's' is in use");
}

/* Without the memory to read the rest ahead, both the write and the query fail. True if so. */
static bool write_while_blocks_are_read(int room) {
  sqlite3_stmt *blocks = prepare(db, "SELECT * FROM max_profit_blocks('s', NULL, NULL, 10, 'a')");
  CHECK(next_row(blocks), "no block");
  run(db, "BEGIN");
  sqlite3_stmt *write = prepare(db, "DELETE FROM s WHERE day = 2000");
  sqlite3_hard_heap_limit64(sqlite3_memory_used() + room);
  int code = sqlite3_step(write);
  sqlite3_hard_heap_limit64(0);
  sqlite3_finalize(write);
  int count = 1;
  while (sqlite3_step(blocks) == SQLITE_ROW) count++;
  bool is_lost = strstr(sqlite3_errmsg(db), "run the query again");
  CHECK(is_lost ? code == SQLITE_NOMEM
                : count == 201 && (code == SQLITE_DONE || code == SQLITE_NOMEM),
        "the write gave %d, and the query %d blocks: %s", code, count, sqlite3_errmsg(db));
  sqlite3_finalize(blocks);
  sqlite3_exec(db, "ROLLBACK", NULL, NULL, NULL);
  return is_lost;
}

/* Before 3.45, SQLite stops a query in which a store's schema turns out to have changed, unless the
 * query itself names a table of that database. */
static void change_attached_schema(void) {
  static const char *const query =
      "SELECT (SELECT max_profit(block) FROM max_profit_blocks('kept')), (SELECT * FROM late)";
  sqlite3 *other = open_store(scratch_database(), DAYS_NUMBERS);
  run(other, "CREATE VIRTUAL TABLE kept USING max_profit_store;"
             "INSERT INTO kept VALUES ('A', 1, 1), ('A', 2, 4)");
  run(db, "CREATE TABLE late AS SELECT 1; ATTACH %Q AS old; %s", scratch_database(), query);
  run(other, "CREATE TABLE one(x)");
  if (sqlite3_libversion_number() < 3045000) check_error(query, SQLITE_ABORT, "due to ROLLBACK");
  uint64_t answer = digest_rows(db, "SELECT 3, 1");
  CHECK(digest_rows(db, query) == answer, "wrong after a change of the schema");
  run(other, "CREATE TABLE two(x)");
  char *naming = sqlite3_mprintf("%s WHERE EXISTS (SELECT 1 FROM old.kept)", query);
  CHECK(digest_rows(db, naming) == answer, "wrong where the query names the store");
  sqlite3_free(naming);
  close_database(other);
}

int main(int argc, char **argv) {
  start_test(argc, argv);
  db = open_store(":memory:", DAYS_NUMBERS);
  run(db,
      "%s; WITH RECURSIVE n(i) AS (VALUES (0) UNION ALL SELECT i + 1 FROM n WHERE i < 2000)"
      " INSERT INTO s SELECT 'A', i, i / 7.0, 0 FROM n",
      CREATE_STORE);
  change_rows_ahead("ASC", 1);
  change_rows_ahead("DESC", -1);

  sqlite3_stmt *blocks =
      prepare(db, "SELECT * FROM max_profit_blocks('s') WHERE price_column = 'a'");
  CHECK(next_row(blocks), "no block");
  CHECK(sqlite3_exec(db, "ALTER TABLE s RENAME TO t", NULL, NULL, NULL) == SQLITE_LOCKED,
        "renamed while it was read");
  while (next_row(blocks)) continue;

  int lost = 0;
  for (int room = 10000; room < 800000; room += 20000) lost += write_while_blocks_are_read(room);
  CHECK(lost > 0 && lost < 40, "%d of the queries failed", lost);

  change_attached_schema();

  int calls = 0;
  sqlite3_update_hook(db, read_in_a_write, &calls);
  run(db, "INSERT INTO s VALUES ('B', 1, 1, 1)");
  CHECK(calls > 0, "the hook was not called");
  close_database(db);
  return 0;
}

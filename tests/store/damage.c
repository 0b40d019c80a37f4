/* Every changed byte of a stored block or its key, and every lost block, is an error that names the
 * store. A query that does not come near it is still right. integrity.c tests PRAGMA
 * integrity_check. */
#include "../support/mirror.h"

#include <string.h>

static const char *const whole_store[] = {
    "SELECT count(*) FROM s", "SELECT * FROM s ORDER BY symbol DESC, day DESC, tiebreak DESC",
    "SELECT max_profit(block) FROM max_profit_blocks('s', NULL, NULL, NULL, 'a') GROUP BY symbol"};

static void check_corrupt(sqlite3 *db, const char *sql, const char *damage) {
  sqlite3_exec(db, sql, NULL, NULL, NULL);
  CHECK(sqlite3_extended_errcode(db) == SQLITE_CORRUPT_VTAB &&
            strstr(sqlite3_errmsg(db), "the store 's' is damaged"),
        "after %s\n%s\ngave: %s", damage, sql, sqlite3_errmsg(db));
}

static void try_damage(sqlite3 *db, const char *damage, int queries) {
  run(db, "BEGIN; %s", damage);
  for (int i = 0; i < queries; i++) check_corrupt(db, whole_store[i], damage);
  run(db, "ROLLBACK");
}

static void change_each_byte(sqlite3 *db, const char *column, int rowid) {
  int bytes = stored_bytes(db, column, rowid);
  for (int at = 1; at <= bytes; at++) {
    char sql[400];
    sqlite3_snprintf(sizeof sql, sql,
                     "UPDATE OR REPLACE s_blocks SET %s = CAST(substr(%s, 1, %d) || CASE "
                     "substr(%s, %d, 1) WHEN x'40' THEN x'41'"
                     " ELSE x'40' END || substr(%s, %d) AS BLOB) WHERE rowid = %d",
                     column, column, at - 1, column, at, column, at + 1, rowid);
    try_damage(db, sql, at % 200 == 1 ? COUNT_OF(whole_store) : 1);
  }
}

/* A read or a write of one row either fails, or is right. Those of the lost block must fail. */
static void lose_block(sqlite3 *db, int rowid, int *refusals) {
  char sql[200];
  try_damage(db, sqlite3_snprintf(sizeof sql, sql, "DELETE FROM s_blocks WHERE rowid = %d", rowid),
             COUNT_OF(whole_store));
  run(db, "BEGIN; %s", sql);
  for (int n = 0; n < 3300; n += 37) {
    sqlite3_stmt *query =
        prepare(db, "SELECT count(*) FROM s WHERE symbol = '%c' AND day = day(%d, 0)",
                'A' + (n > 3100), 3000 + n);
    int code = sqlite3_step(query);
    CHECK(code == SQLITE_CORRUPT || (code == SQLITE_ROW && sqlite3_column_int(query, 0) == 1),
          "without block %d, row %d gave code %d", rowid, n, code);
    sqlite3_finalize(query);
    if (code == SQLITE_ROW) continue;
    ++*refusals;
    if (rowid > 1)
      check_corrupt(db,
                    sqlite3_snprintf(sizeof sql, sql,
                                     "INSERT INTO s VALUES ('%c', day(%d, 0), 0, 0)",
                                     'A' + (n > 3100), 3000 + n),
                    "a loss");
  }
  run(db, "ROLLBACK");
}

int main(int argc, char **argv) {
  start_test(argc, argv);
  sqlite3 *db = open_store(":memory:", DAYS_NUMBERS);
  int blocks = create_sample_store(db);
  for (int rowid = 1; rowid <= blocks; rowid++) {
    int refusals = 0;
    change_each_byte(db, "block", rowid);
    change_each_byte(db, "key", rowid);
    lose_block(db, rowid, &refusals);
    CHECK(refusals > 0, "nothing missed block %d", rowid);
  }
  try_damage(db, "UPDATE s_blocks SET block = substr(block, 1, length(block) - 1) WHERE rowid = 2",
             3);
  try_damage(db, "UPDATE s_blocks SET block = 'text' WHERE rowid = 2", 3);
  try_damage(db, "UPDATE s_blocks SET block = x'' WHERE rowid = 2", 3);
  try_damage(
      db,
      "UPDATE s_blocks SET block = (SELECT block FROM s_blocks WHERE rowid = 3) WHERE rowid = 2",
      3);
  try_damage(db, "DELETE FROM s_blocks", 3);
  try_damage(db, "DROP TABLE s_blocks", 3);
  run(db, "DROP TABLE s_blocks; DROP TABLE s");
  close_database(db);
  return 0;
}

/* PRAGMA integrity_check passes a sound store, and names one that is damaged in any block. */
#include "../support/mirror.h"

#include <stdio.h>
#include <string.h>

/* Each takes the rowid of a block. No query meets the stray block that the last one adds. */
static const char *const damages[] = {
    "UPDATE s_blocks SET block = substr(block, 1, length(block) - 1) WHERE rowid = %d",
    "UPDATE s_blocks SET block = 'text' WHERE rowid = %d",
    "UPDATE s_blocks SET block = x'' WHERE rowid = %d",
    "UPDATE s_blocks SET key = CAST(key || x'40' AS BLOB) WHERE rowid = %d",
    ("UPDATE s_blocks AS this SET block = (SELECT block FROM s_blocks WHERE rowid != this.rowid)"
     " WHERE rowid = %d"),
    "DELETE FROM s_blocks WHERE rowid = %d",
    "DELETE FROM s_blocks WHERE rowid >= %d",
    "INSERT INTO s_blocks SELECT CAST(key || x'00' AS BLOB), block FROM s_blocks WHERE rowid = %d"};

static void check_finding(sqlite3 *db, const char *damage, const char *expected) {
  run(db, "BEGIN; %s", damage);
  sqlite3_stmt *check = prepare(db, "PRAGMA integrity_check");
  CHECK(next_row(check), "integrity_check gave no row after %s", damage);
  const char *finding = (const char *)sqlite3_column_text(check, 0);
  CHECK(strstr(finding, expected), "after %s\nintegrity_check gave: %s", damage, finding);
  sqlite3_finalize(check);
  run(db, "ROLLBACK");
}

static void check_damaged(sqlite3 *db, const char *damage) {
  check_finding(db, damage, "the store 's' is damaged");
}

static void damage_block(sqlite3 *db, int rowid) {
  char sql[400];
  for (int i = 0; i < COUNT_OF(damages); i++)
    check_damaged(db, sqlite3_snprintf(sizeof sql, sql, damages[i], rowid));
  int bytes = stored_bytes(db, "block", rowid);
  for (int at = 1; at <= bytes; at += 200) {
    sqlite3_snprintf(
        sizeof sql, sql,
        "UPDATE s_blocks SET block = CAST(substr(block, 1, %d) || CASE substr(block, %d, 1)"
        " WHEN x'40' THEN x'41' ELSE x'40' END || substr(block, %d) AS BLOB) WHERE rowid = %d",
        at - 1, at, at + 1, rowid);
    check_damaged(db, sql);
  }
}

int main(int argc, char **argv) {
  start_test(argc, argv);
  if (sqlite3_libversion_number() < 3044000) {
    printf("skipped: integrity_check looks into a virtual table only from SQLite 3.44\n");
    return 0;
  }
  sqlite3 *db = open_store(":memory:", DAYS_NUMBERS);
  int blocks = create_sample_store(db);
  check_finding(db, "", "ok");
  for (int rowid = 1; rowid <= blocks; rowid++) damage_block(db, rowid);
  static const char *const stray_keys[] = {"x'02'", "x'ff'", "x'ffff'", "''", "'text'", "7"};
  for (int i = 0; i < COUNT_OF(stray_keys); i++) {
    char sql[100];
    check_damaged(db, sqlite3_snprintf(sizeof sql, sql, "INSERT INTO s_blocks VALUES (%s, x'')",
                                       stray_keys[i]));
  }
  check_damaged(db, "DROP TABLE s_blocks");
  close_database(db);
  return 0;
}

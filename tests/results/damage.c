/* Every truncation and every changed byte of a summary, a plan or a block is refused, by name. */
#include "../support/check.h"

#include <stdlib.h>
#include <string.h>

static void check_refused(sqlite3_stmt *query, const char *kind, const char *bytes, int size) {
  sqlite3_bind_blob(query, 1, bytes, size, SQLITE_TRANSIENT);
  int code = sqlite3_step(query);
  const char *message = sqlite3_errmsg(sqlite3_db_handle(query));
  CHECK(code == SQLITE_ERROR && strstr(message, kind), "%s\ngave: %s", sqlite3_expanded_sql(query),
        message);
  sqlite3_reset(query);
}

static void damage_bytes(sqlite3 *db, const char *kind, sqlite3_stmt *maker, const char *reader) {
  CHECK(next_row(maker), "no %s", kind);
  char bytes[256] = {0};
  int size = sqlite3_column_bytes(maker, 0);
  CHECK(size > 0 && size < (int)sizeof bytes, "a %s of %d bytes", kind, size);
  memcpy(bytes, sqlite3_column_blob(maker, 0), (size_t)size);
  sqlite3_finalize(maker);

  sqlite3_stmt *query = prepare(db, "%s", reader);
  check_refused(query, kind, bytes, size + 1);
  for (int at = 0; at < size; at++) {
    check_refused(query, kind, bytes, at);
    char sound = bytes[at];
    for (int change = 1; change < 256; change++) {
      bytes[at] = (char)(sound ^ change);
      check_refused(query, kind, bytes, size);
    }
    bytes[at] = sound;
  }
  sqlite3_bind_blob(query, 1, bytes, size, SQLITE_TRANSIENT);
  CHECK(next_row(query), "the sound %s gave no row", kind);
  sqlite3_finalize(query);
}

static void damage(sqlite3 *db, const char *kind, const char *rules, const char *reader) {
  sqlite3_stmt *maker = prepare(db,
                                "SELECT max_profit_%s(column1, column2%s)"
                                " FROM (VALUES (1, '1'), (5.5, 2))",
                                kind, rules);
  damage_bytes(db, kind, maker, reader);
}

int main(int argc, char **argv) {
  start_test(argc, argv);
  sqlite3 *db = open_database();
  damage(db, "summary", "", "SELECT max_profit_value(?)");
  damage(db, "summary", ", 'fee', 1, 'cooldown', 1", "SELECT max_profit_merge(?)");
  damage(db, "plan", "", "SELECT * FROM max_profit_trades(?)");
  damage(db, "plan", ", 'fee', 1", "SELECT * FROM max_profit_positions(?)");
  damage(db, "plan", ", 'ask', 2", "SELECT max_profit_svg(?)");
  damage(db, "summary", ", 'max_hold', 1", "SELECT max_profit_value(?)");
  damage(db, "plan", ", 'power', 1, 'capacity', 1, 'minutes', 5, 'tiebreak', 3",
         "SELECT * FROM max_profit_schedule(?)");
  run(db, "CREATE VIRTUAL TABLE s USING max_profit_store; INSERT INTO s(day, price) VALUES (1, 1)");
  damage_bytes(db, "block", prepare(db, "SELECT block FROM max_profit_blocks('s')"),
               "SELECT max_profit(?, 'fee', 0)");
  close_database(db);
  return 0;
}

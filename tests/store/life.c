/* A store of dates from CREATE to DROP, with each allocation of each statement failed in turn. The
 * statement either takes effect or fails for want of memory, and can then be run again. */
#include "../support/mirror.h"
#include "../support/rig.h"

#include <string.h>

static const char *const life[] = {
    "CREATE VIRTUAL TABLE IF NOT EXISTS s USING max_profit_store(symbol, day, a, b)",
    "INSERT INTO s VALUES ('A', '2024-01-02', '1.5', 2), ('A', '2024-01-01', 3, NULL)",
    "INSERT INTO s(symbol, day, tiebreak) VALUES (7, '2024-01-01', '5')",
    "UPDATE s SET day = '2024-01-02 00:00' WHERE day = '2024-01-02'",
    "INSERT INTO s(symbol, day) VALUES ('Y', '2024-01-01')",
    "UPDATE s SET symbol = 'Z' WHERE symbol = (SELECT max(symbol) FROM s)",
    "DELETE FROM s_blocks WHERE key = x'015a00'",
    "DELETE FROM s WHERE symbol = 'Z'",
    "PRAGMA integrity_check",
    "ALTER TABLE s RENAME TO t",
    "CREATE TABLE kept AS SELECT symbol, day, tiebreak, a, b FROM t",
    "DROP TABLE t"};

#define KEPT                                                                                       \
  "VALUES ('7', '2024-01-01', 5, NULL, NULL), ('A', '2024-01-01', 0, 3, NULL), ('A', '2024-01-02 " \
  "00:00', 0, 1.5, 2)"

/* SQLite words a failure to connect a table, or to parse a schema, in its own way. */
static bool is_for_memory(int code) {
  const char *message = sqlite3_errmsg(rig.db);
  return code == SQLITE_NOMEM ||
         (code == SQLITE_ERROR &&
          (strstr(message, "vtable constructor failed") || strstr(message, "out of memory")));
}

static bool live_once(int struck, int n) {
  rig.db = open_database();
  run(rig.db, "PRAGMA encoding = 'UTF-16'"); /* so that reading a text takes memory */
  rig.countdown = n;
  for (int i = 0; i < COUNT_OF(life); i++) {
    rig.fault = i == struck ? FAULT_ONCE : FAULT_NONE;
    int code = sqlite3_exec(rig.db, life[i], NULL, NULL, NULL);
    rig.fault = FAULT_NONE;
    if (code == SQLITE_OK) continue;
    CHECK(i == struck && is_for_memory(code), "%s\nat allocation %d gave %d: %s", life[i], n, code,
          sqlite3_errmsg(rig.db));
    run(rig.db, "%s", life[i]);
  }
  CHECK(digest_rows(rig.db, "SELECT * FROM kept") == digest_rows(rig.db, KEPT) &&
            digest_rows(rig.db, "SELECT name FROM sqlite_master") ==
                digest_rows(rig.db, "SELECT 'kept'"),
        "%s\nat allocation %d left other rows or tables", life[struck], n);
  check_no_leak(life[struck]);
  return rig.countdown <= 0;
}

int main(int argc, char **argv) {
  start_test(argc, argv);
  rig_allocator();
  for (int struck = 0; struck < COUNT_OF(life); struck++)
    for (int n = 1; live_once(struck, n); n++) continue;
  return 0;
}

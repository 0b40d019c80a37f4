/* A store does what a plain table does, under random statements, savepoints, conflicts and
 * reopenings. A second connection sees what has been committed, and nothing else. */
#include "../support/mirror.h"

#include <stdio.h>
#include <string.h>

#define PICK(array) ((array)[roll(0, COUNT_OF(array) - 1)])
#define LAST_DAY 12000

static const char *const symbols[] = {"'A'", "'A'", "'A'", "'B'", "''", "'A' || char(1)", "'AB'"};
static const char *const clauses[] = {"",           "OR IGNORE", "OR IGNORE",  "OR REPLACE",
                                      "OR REPLACE", "OR FAIL",   "OR ROLLBACK"};
static const char *const operators[] = {"=", "<", "<=", ">", ">=", "<>", "IS", ">=", "<"};

static struct {
  sqlite3 *store, *mirror, *onlooker;
  Days days;
  int turn;
  int conflicts, rows_seen;
} run_of;

static int some_day(void) { return roll(0, 1) ? roll(0, LAST_DAY) : roll(0, 12) * 1000; }
static int some_count(void) { return roll(0, 5) ? roll(1, 200) : roll(1, 5000); }

/* Against dates, often a part of one, or a text that none has. */
static const char *some_bound(void) {
  const char *day = text("day(%d, %d)", some_day(), roll(0, 5) == 0);
  if (run_of.days == DAYS_NUMBERS || roll(0, 1)) return day;
  static const char *const endings[] = {"", "", "T", "!", "~"};
  static const int lengths[] = {0, 4, 7, 10, 13, 16, 19, 21, 23};
  return text("substr(%s, 1, %d) || '%s'", day, PICK(lengths), PICK(endings));
}

/* The subqueries keep SQLite from putting a constant in the place of the column that equals it. */
static const char *some_condition(void) {
  int day = some_day();
  bool takes_lists = sqlite3_libversion_number() >= 3038000;
  switch (roll(0, takes_lists ? 11 : 9)) {
  case 0: return "1";
  case 1:
  case 2: return text("symbol = %s", PICK(symbols));
  case 3: return text("day BETWEEN day(%d, 0) AND day(%d, 0)", day, day + some_count());
  case 4: /* SQLite compares these by their bytes */
    return text("(day COLLATE BINARY < %s OR symbol = 'B' OR day COLLATE BINARY > %s)",
                some_bound(), some_bound());
  case 5:
    return text("day = (SELECT day(%d, 0)) AND tiebreak = %d", day / 1000 * 1000, roll(0, 300));
  case 6: return text("symbol %s %s", PICK(operators), PICK(symbols));
  case 10: return text("symbol IN ('B', %s, NULL, %s)", PICK(symbols), PICK(symbols));
  case 11:
    return text("day IN (%s, NULL, day(%d, 0), %s, day(%d, 0))", some_bound(), day, some_bound(),
                day);
  default: break;
  }
  const char *op = PICK(operators);
  bool may_be_refused = strcmp(op, "<>") == 0 && sqlite3_libversion_number() < 3051002;
  return text("%s %s (SELECT %s)", may_be_refused ? "+day" : "day", op, some_bound());
}

/* Few rows, as a rule, so that the store still grows. */
static const char *some_rows(void) {
  int day = some_day();
  return text("day BETWEEN day(%d, 0) AND day(%d, 0) AND %s", day, day + some_count(),
              some_condition());
}

/* In order, backwards or scattered; of one symbol or three; or all at one time. */
static const char *some_insert(void) {
  int count = some_count();
  int shape = roll(0, 5);
  const char *place = shape == 0   ? "-i"
                      : shape == 1 ? text("i * 7919 %% %d", count)
                      : shape == 2 ? "0"
                                   : "i";
  return text("WITH RECURSIVE n(i) AS (VALUES (0) UNION ALL SELECT i + 1 FROM n WHERE i + 1 < %d)"
              " INSERT %s INTO s(symbol, day, tiebreak, a, b) SELECT %s, day(k, %d), t, value(k + "
              "t + %d), value(k + 50000)"
              " FROM (SELECT i, abs(%d + %s) AS k, %s AS t FROM n)",
              count, PICK(clauses), roll(0, 5) ? PICK(symbols) : "char(65 + i % 3)",
              roll(0, 19) == 0, roll(0, 1) * 7000, some_day(), place, shape == 2 ? "i - 9" : "0");
}

static const char *some_statement(void) {
  static const char *const controls[] = {"BEGIN",
                                         "BEGIN",
                                         "BEGIN",
                                         "COMMIT",
                                         "ROLLBACK",
                                         "SAVEPOINT x",
                                         "SAVEPOINT y",
                                         "RELEASE x",
                                         "RELEASE y",
                                         "ROLLBACK TO x",
                                         "ROLLBACK TO y",
                                         "CREATE TABLE other(x)",
                                         "DROP TABLE other",
                                         "PRAGMA writable_schema = RESET"};
  static const char *const ends[] = {"0", "0", "1", "9223372036854775807", "-9223372036854775808"};
  int dice = roll(0, 19);
  if (dice < 6) return PICK(controls);
  if (dice < 10) return some_insert();
  if (dice < 15)
    return text(
        "INSERT %s INTO s(symbol, day, tiebreak, a, b) VALUES (%s, day(%d, %d), %s, value(%d), 1)",
        PICK(clauses), PICK(symbols), some_day(), roll(0, 4) == 0, PICK(ends), roll(0, 99999));
  if (dice == 15) return text("UPDATE s SET a = b, b = a WHERE %s", some_rows());
  if (dice == 16)
    return text("UPDATE %s s SET symbol = 'B' WHERE symbol = 'A' AND %s", PICK(clauses),
                some_rows());
  if (dice == 17)
    return text("UPDATE %s s SET day = day(%d, %d) WHERE symbol = 'A' AND day = day(%d, 0) AND "
                "tiebreak = 0",
                PICK(clauses), some_day(), roll(0, 1), some_day());
  return text("DELETE FROM s WHERE %s", roll(0, 19) ? some_rows() : some_condition());
}

static void try_statement(const char *sql) {
  int got = sqlite3_exec(run_of.store, sql, NULL, NULL, NULL);
  int want = sqlite3_exec(run_of.mirror, sql, NULL, NULL, NULL);
  CHECK(got == want &&
            sqlite3_get_autocommit(run_of.store) == sqlite3_get_autocommit(run_of.mirror),
        "turn %d: %s\ngave %d, not %d: %s", run_of.turn, sql, got, want,
        sqlite3_errmsg(run_of.store));
  run_of.conflicts += got == SQLITE_CONSTRAINT;
}

static void check_rows(sqlite3 *db, const char *sql, const char *in_full) {
  uint64_t want = digest_rows(run_of.mirror, in_full);
  CHECK(digest_rows(db, sql) == want, "turn %d: %s\ndiffers from the plain table", run_of.turn,
        sql);
  run_of.rows_seen += want != 0;
}

/* What the query leaves open of the order, the store takes forwards. */
static void try_query(void) {
  static const char *const orders[][2] = {{"", "ORDER BY symbol, day, tiebreak"},
                                          {"ORDER BY symbol DESC", ", day, tiebreak"},
                                          {"ORDER BY symbol, day DESC", ", tiebreak"},
                                          {"ORDER BY 2 DESC", ", symbol, tiebreak"},
                                          {"ORDER BY 2 DESC, tiebreak DESC", ", symbol"},
                                          {"ORDER BY symbol DESC, day DESC, tiebreak DESC", ", a"},
                                          {"ORDER BY symbol, day, tiebreak DESC", ""},
                                          {"ORDER BY symbol, day, tiebreak, b", ""}};
  const char *const *order = PICK(orders);
  const char *query = text("SELECT symbol, day, tiebreak, a, b FROM s WHERE %s AND %s %s",
                           some_condition(), some_condition(), order[0]);
  check_rows(run_of.store, query, text("%s%s", query, order[1]));
}

static void try_days(Days days) {
  const char *path = scratch_database();
  run_of.days = days;
  run_of.store = open_store(path, days);
  run_of.mirror = open_mirror(days);
  run(run_of.store, "PRAGMA journal_mode = %s; %s; PRAGMA cache_spill = OFF",
      days == DAYS_DATES ? "WAL" : "DELETE", CREATE_STORE);
  run_of.onlooker = open_store(path, days);
  uint64_t committed = 0;
  for (run_of.turn = 0; run_of.turn < 450; run_of.turn++) {
    bool was_open = !sqlite3_get_autocommit(run_of.store);
    const char *sql = some_statement();
    if (!was_open && (strstr(sql, "BEGIN") || strstr(sql, "SAVEPOINT")))
      committed = digest_rows(run_of.mirror, ALL_ROWS);
    try_statement(sql);
    if (roll(0, 2) == 0) try_query();
    if (roll(0, 24) > 0) continue;
    bool is_open = !sqlite3_get_autocommit(run_of.store);
    CHECK(!is_open || digest_rows(run_of.onlooker, ALL_ROWS) == committed,
          "turn %d: uncommitted rows show", run_of.turn);
    check_rows(is_open ? run_of.store : run_of.onlooker, ALL_ROWS, ALL_ROWS);
    if (roll(0, 2) > 0) continue;
    close_database(run_of.store);
    sqlite3_exec(run_of.mirror, "ROLLBACK", NULL, NULL, NULL);
    run_of.store = open_store(path, days);
    run(run_of.store, "PRAGMA cache_spill = OFF");
  }
  check_rows(run_of.store, ALL_ROWS, ALL_ROWS);
  check_rows(run_of.store, "PRAGMA integrity_check", "SELECT 'ok'");
  close_database(run_of.store);
  close_database(run_of.onlooker);
  close_database(run_of.mirror);
  remove_scratch_database();
}

int main(int argc, char **argv) {
  start_test(argc, argv);
  try_days(DAYS_NUMBERS);
  try_days(DAYS_DATES);
  CHECK(run_of.conflicts > 20 && run_of.rows_seen > 100,
        "only %d conflicts and %d results with rows", run_of.conflicts, run_of.rows_seen);
  return 0;
}

/* A store `s` answers as a plain table `p` does that compares full spellings: with bounds in every
 * spelling, in SELECT, UPDATE and DELETE, in joins and through blocks, while the schema changes.
 * Each bound is written from a known instant, so its full spelling owes nothing to the library. */
#include "../support/mirror.h"

#include <string.h>
#include <time.h>

#define PICK(array) ((array)[roll(0, COUNT_OF(array) - 1)])
#define INSTANTS 300
#define FIRST_MIDNIGHT 1729900800 /* of 2024-10-26, the day before Berlin's clocks go back */
#define CLOCK_CHANGE (FIRST_MIDNIGHT + 25 * 3600)
#define COLUMNS "symbol, day, tiebreak, a"
#define IN_ORDER " ORDER BY symbol, full, tiebreak"

/* The same thing, said to the store and to the plain table. */
typedef struct Pair {
  const char *store, *plain;
} Pair;

static const char *const symbols[] = {"'A'", "'B'", "'BA'", "'C'", "'B'"};
static sqlite3 *db;
static int results_with_rows;

/* Each quarter of an hour has an instant, and a second one some seconds or a fraction later. */
static time_t seconds_of(int n) { return FIRST_MIDNIGHT + n / 2 * 900 + (n % 4 == 1) * 30; }
static int nanos_of(int n) { return n % 4 == 3 ? (n % 8 == 3 ? 500000000 : 1) : 0; }

static const char *full_spelling(int n, int offset) {
  char clock[32];
  time_t seconds = seconds_of(n) + offset;
  strftime(clock, sizeof clock, "%Y-%m-%d %H:%M:%S", gmtime(&seconds));
  return text("%s.%09d", clock, nanos_of(n));
}

/* A start of the full spelling that leaves out only zeros. */
static const char *shorten(const char *full, int least) {
  static const int lengths[] = {10, 10, 10, 16, 16, 19, 19, 21, 23, 26, 29};
  for (;;) {
    int length = PICK(lengths);
    if (length >= least && !strpbrk(full + length, "123456789")) return text("%.*s", length, full);
  }
}

static int some_instant(void) {
  if (roll(0, 4) == 0) return roll(0, 1) * 192; /* midnight */
  return roll(0, 1) ? roll(0, INSTANTS) : roll(188, 212);
}

static Pair bound_at(int n) {
  static const struct {
    const char *text;
    int seconds;
  } offsets[] = {{"", 0},          {"Z", 0},           {"z", 0},      {"+00:00", 0},
                 {"+02:00", 7200}, {" -0530", -19800}, {"+09", 32400}};
  const char *full = full_spelling(n, 0);
  int dice = roll(0, 5);
  if (dice < 2) return (Pair){text(dice ? "'%s'" : "' %s '", shorten(full, 10)), text("%Q", full)};
  int offset = roll(0, COUNT_OF(offsets) - 1);
  const char *local = shorten(full_spelling(n, offsets[offset].seconds), 16);
  return (Pair){text("'%.10s%c%s%s'", local, "TTt "[dice - 2], local + 11, offsets[offset].text),
                text("%Q", full)};
}

/* Now and then a text that is no date, and so its own full spelling. */
static Pair some_bound(void) {
  static const char *const starts[] = {"'%.0s'",   "'%.4s'",   "'%.7s'",   "'%.13s'",  "'%.7s-'",
                                       "'%.8s32'", "'%.10s~'", "'%.10sT'", "'%.16s:'", "'%.19s!'"};
  if (roll(0, 4)) return bound_at(some_instant());
  const char *own = text(PICK(starts), full_spelling(some_instant(), 0));
  return (Pair){own, own};
}

static const char *some_condition_for_both(void) {
  static const char *const operators[] = {"=", "<", "<=", ">", ">="};
  const char *start = text("%.*s", roll(1, 22), full_spelling(some_instant(), 0));
  switch (roll(0, 5)) {
  case 0: return text("day GLOB '%s*'", start);
  case 1: return text("day LIKE '%s%%'", start);
  case 2: return text("day LIKE '%.10s%%' ESCAPE '!'", full_spelling(some_instant(), 0));
  case 3: return text("(symbol, a) %s (%s, 50)", operators[roll(1, 4)], PICK(symbols));
  default: return text("symbol %s %s", PICK(operators), PICK(symbols));
  }
}

static Pair some_list(void) {
  int n = some_instant();
  Pair a = bound_at(n);
  Pair b = bound_at(n + roll(0, 2));
  Pair c = bound_at(n + roll(3, 50));
  return (Pair){text("day IN (%s, 'n/a', %s, %s)", c.store, a.store, b.store),
                text("full IN (%s, %s, %s)", c.plain, a.plain, b.plain)};
}

static Pair some_condition(void) {
  static const char *const operators[] = {"=", "IS", "<", "<=", ">", ">=", "!=", "IS NOT"};
  Pair a = some_bound();
  Pair b = some_bound();
  const char *op = PICK(operators);
  bool is_unequal = op[0] == '!' || strstr(op, "NOT");
  if (is_unequal && sqlite3_libversion_number() < 3038000) op = "="; /* it may be refused */
  int dice = roll(0, 10);
  if (dice == 10)
    return (Pair){text("(symbol = 'B' AND day %s %s OR NOT day <= %s)", op, a.store, b.store),
                  text("(symbol = 'B' AND full %s %s OR NOT full <= %s)", op, a.plain, b.plain)};
  if (dice == 0) return some_list();
  if (dice == 1)
    return (Pair){text("day BETWEEN %s AND %s", a.store, b.store),
                  text("full BETWEEN %s AND %s", a.plain, b.plain)};
  if (dice == 2) return (Pair){text("%s %s day", a.store, op), text("%s %s full", a.plain, op)};
  if (dice < 7) return (Pair){text("day %s %s", op, a.store), text("full %s %s", op, a.plain)};
  const char *both = some_condition_for_both();
  return (Pair){both, both};
}

static Pair some_conditions(void) {
  Pair all = some_condition();
  for (int more = roll(0, 2); more > 0; more--) {
    Pair next = some_condition();
    all =
        (Pair){text("%s AND %s", all.store, next.store), text("%s AND %s", all.plain, next.plain)};
  }
  return all;
}

static void check_same(const char *of_store, const char *of_plain, const char *after) {
  uint64_t want = digest_rows(db, of_plain);
  CHECK(digest_rows(db, of_store) == want, "%s\n%s\ndiffers from\n%s", after, of_store, of_plain);
  results_with_rows += want != 0;
}

/* Without ORDER BY the rows must still come in order, except from a list on an old SQLite. */
static void try_select(void) {
  Pair where = some_conditions();
  bool sorts = sqlite3_libversion_number() < 3038000 && strstr(where.store, " IN ");
  const char *order = sorts ? "ORDER BY symbol, day, tiebreak" : "";
  const char *plain_order = IN_ORDER;
  if (roll(0, 3) == 0) {
    order = "ORDER BY symbol DESC, day DESC";
    plain_order = " ORDER BY symbol DESC, full DESC, tiebreak";
  }
  check_same(text("SELECT " COLUMNS " FROM s WHERE %s %s", where.store, order),
             text("SELECT " COLUMNS " FROM p WHERE %s%s", where.plain, plain_order), "");
}

static void try_change(void) {
  Pair where = some_conditions();
  const char *change = roll(0, 1) ? "UPDATE %s SET a = a + 1 WHERE %s" : "DELETE FROM %s WHERE %s";
  const char *sql = text(change, "s", where.store);
  run(db, "BEGIN; %s; %s", sql, text(change, "p", where.plain));
  check_same("SELECT " COLUMNS " FROM s", "SELECT " COLUMNS " FROM p" IN_ORDER, sql);
  run(db, "ROLLBACK");
}

static void try_join(void) {
  static const Pair ons[] = {{"symbol = name", "symbol = name"},
                             {"symbol > name AND id = 1", "symbol > name AND id = 1"},
                             {"id = a", "id = a"},
                             {"day = t0", "full = full0"},
                             {"day >= t0", "full >= full0"},
                             {"day BETWEEN t0 AND t1", "full BETWEEN full0 AND full1"},
                             {"symbol = name AND day = t1", "symbol = name AND full = full1"},
                             {"symbol = name AND day < t1", "symbol = name AND full < full1"}};
  static const char *const joins[] = {"w JOIN %s", "%s JOIN w", "w LEFT JOIN %s"};
  run(db, "DELETE FROM w");
  for (int id = 1; id <= 3; id++) {
    Pair t0 = some_bound();
    Pair t1 = some_bound();
    run(db, "INSERT INTO w VALUES (%d, %s, %s, %s, %s, %s)", id, PICK(symbols), t0.store, t1.store,
        t0.plain, t1.plain);
  }
  const char *query = text("SELECT id, count(a), max_profit(a, day, 'tiebreak', tiebreak) FROM %s"
                           " ON %%s AND %%s GROUP BY id, symbol ORDER BY id, symbol",
                           PICK(joins));
  Pair on = PICK(ons);
  Pair where = some_condition();
  check_same(text(query, "s", on.store, where.store), text(query, "p", on.plain, where.plain), "");
}

/* Symbols that look like numbers or differ in case, against any affinity and collation. */
static void try_symbols(void) {
  static const char *const types[] = {"INTEGER", "REAL", "NUMERIC", "TEXT", "BLOB", ""};
  static const char *const collations[] = {"", "", "COLLATE NOCASE", "COLLATE RTRIM"};
  static const char *const values[] = {"700",  "700.0", "'0700'", "'700'", "7203",  "0.1",
                                       "-5",   "'1A'",  "'-'",    "'ab'",  "'AB '", "x'4142'",
                                       "NULL", "1e999", "1e20",   "''"};
  static const char *const operators[] = {"=", "=", "=", "IS", "<", "<=", ">", ">=", "!="};
  static const char *const shapes[] = {"o JOIN %s ON symbol %s %s", "%s JOIN o ON symbol %s %s",
                                       "o LEFT JOIN %s ON symbol %s %s"};
  static const char *const sides[] = {"x", "x", "+x", "x COLLATE NOCASE", "CAST(x AS INTEGER)"};
  static const Pair tables[] = {{"codes", "plain_codes"},
                                {"max_profit_blocks('codes')", "plain_codes"}};
  const char *other = text("DROP TABLE IF EXISTS o; CREATE TABLE o(x %s %s);"
                           "INSERT INTO o VALUES (%s), (%s), (%s)",
                           PICK(types), PICK(collations), PICK(values), PICK(values), PICK(values));
  run(db, "%s", other);
  const char *from = text(PICK(shapes), "%s", PICK(operators), PICK(sides));
  int dice = roll(0, 5);
  if (dice == 0) from = text("o JOIN %%s ON x %s symbol", PICK(operators));
  if (dice == 1) from = text("o, %%s WHERE symbol %s %s", PICK(operators), PICK(values));
  if (dice == 2 && sqlite3_libversion_number() >= 3038000)
    from = "o, %s WHERE symbol IN (SELECT x FROM o)";
  const char *query = text("SELECT o.rowid, symbol FROM %s ORDER BY 1, 2", from);
  Pair table = PICK(tables);
  run(db, "PRAGMA automatic_index = OFF"); /* in SQLite 3.40, it loses rows under RTRIM */
  check_same(text(query, table.store), text(query, table.plain), other);
  run(db, "PRAGMA automatic_index = ON");
}

static void try_blocks(void) {
  Pair since = some_bound();
  Pair until = some_bound();
  check_same(
      text("SELECT symbol, max_profit_plan(block) FROM max_profit_blocks('s', %s, %s) GROUP BY 1",
           since.store, until.store),
      text("SELECT symbol, max_profit_plan(a, day, 'tiebreak', tiebreak) FROM p"
           " WHERE full >= %s AND full < %s GROUP BY 1",
           since.plain, until.plain),
      "");
}

/* The first instant at which Berlin's clock shows a time. */
static const char *earlier_instant(const char *local) {
  return text("datetime(%.19Q, '-%d hours') || %Q", local,
              strcmp(local, "2024-10-27 03") < 0 ? 2 : 1, local + 19);
}

/* Bounds on Berlin's clock, in and around the hour that repeats. B's rows all have a time of day.
 */
static void try_local_blocks(void) {
  static const Pair periods[] = {{"'hour'", "substr(local, 1, 13)"},
                                 {"'day'", "substr(local, 1, 10)"},
                                 {"'week'", "date(substr(local, 1, 10), '-6 days', 'weekday 1')"}};
  const char *since = full_spelling(some_instant(), 3600);
  const char *until = full_spelling(some_instant(), 7200);
  Pair per = PICK(periods);
  const char *named = "1";
  if (roll(0, 1))
    named = text("period = (SELECT %s FROM (SELECT %Q AS local))", per.plain,
                 full_spelling(some_instant(), 7200));
  check_same(text("SELECT period, max_profit_plan(block) FROM max_profit_blocks('s', %Q, %Q, %s)"
                  " WHERE symbol = 'B' AND time_zone = 'Europe/Berlin' AND %s GROUP BY 1",
                  shorten(since, 10), shorten(until, 10), per.store, named),
             text("SELECT %s AS period, max_profit_plan(a, day, 'tiebreak', tiebreak) FROM p"
                  " WHERE symbol = 'B' AND full >= %s AND full < %s AND %s GROUP BY 1",
                  per.plain, earlier_instant(since), earlier_instant(until), named),
             "");
}

static void change_schema(void) {
  static const char *const changes[] = {"ANALYZE",
                                        "DROP TABLE IF EXISTS sqlite_stat1",
                                        "CREATE INDEX IF NOT EXISTS names ON w(name, t0)",
                                        "DROP INDEX IF EXISTS names",
                                        "ALTER TABLE s RENAME TO r; ALTER TABLE r RENAME TO s",
                                        "BEGIN; DROP TABLE s; ROLLBACK",
                                        "VACUUM"};
  run(db, "%s", PICK(changes));
}

static void fill_tables(void) {
  run(db, "CREATE VIRTUAL TABLE s USING max_profit_store(symbol, day, a);"
          "CREATE TABLE p(symbol TEXT, day, tiebreak, a, full, local, PRIMARY KEY (symbol, full, "
          "tiebreak)) WITHOUT ROWID;"
          "CREATE TABLE w(id INTEGER PRIMARY KEY, name, t0, t1, full0, full1)");
  for (int i = 0; i < 3 * INSTANTS; i++) {
    int n = i / 3;
    const char *full = full_spelling(n, 0);
    const char *day = shorten(full, i % 3 == 1 ? 16 : 10);
    for (int tiebreak = n % 192 ? roll(-1, 1) : 1; tiebreak >= 0; tiebreak--)
      run(db, "INSERT INTO p VALUES (%s, %Q, %d, %d, %Q, %Q)", symbols[i % 3], day, tiebreak,
          roll(0, 99), full, full_spelling(n, seconds_of(n) < CLOCK_CHANGE ? 7200 : 3600));
  }
  run(db, "INSERT INTO s(" COLUMNS ") SELECT " COLUMNS " FROM p");
  run(db,
      "CREATE TABLE plain_codes(symbol TEXT);"
      "INSERT INTO plain_codes VALUES (''), (' 700'), ('+7e2'), ('-5'), ('.1'), ('0.1'), ('0700'),"
      " ('1.0e+20'), ('1A'), ('1e999'), ('700'), ('700.0'), ('7203'), ('AB'), ('ab'), ('ab ');"
      "CREATE VIRTUAL TABLE codes USING max_profit_store;"
      "INSERT INTO codes SELECT symbol, 1, 1 FROM plain_codes");
}

int main(int argc, char **argv) {
  static void (*const trials[])(void) = {try_select,       try_select,  try_select,
                                         try_change,       try_join,    try_blocks,
                                         try_local_blocks, try_symbols, try_symbols};
  start_test(argc, argv);
  db = open_database();
  fill_tables();
  for (int turn = 0; turn < 2500; turn++) {
    if (turn % 40 == 0) change_schema();
    if (turn == 1000) run(db, "PRAGMA case_sensitive_like = ON");
    PICK(trials)();
  }
  CHECK(results_with_rows > 1000, "only %d results with rows", results_with_rows);
  close_database(db);
  return 0;
}

/* Swings give what the state machine gives, on histories too long for an exhaustive search. The
 * rule 'ask' with the price itself changes no answer, but calls for the machine. So do the
 * turns of a block's bids and asks. */
#include "../support/check.h"

#include <math.h>

#define PICK(array) ((array)[roll(0, COUNT_OF(array) - 1)])

/* Each row has a number i, a `walk` with ties and plateaus, and a `swing` that alternates. */
static const struct {
  const char *price;
  bool is_positive;
} shapes[] = {
    {"(50000 + walk) / 100.0", true},
    {"(50000 + 5 * walk) / 100.0", true},
    {"(50000 + walk / 15) / 100.0", true},
    {"(50000 + walk) / 7.0", true},
    {"(51200 + walk) / 100.0", true},
    {"(50000 + walk) / 4.0", true},
    {"50000 + walk", true},
    {"CASE WHEN i / 128 % 3 THEN 500 + walk / 100.0 ELSE 500 + walk / 100 END", true},
    {"(50000 + swing * i) / 100.0", true},
    {"(50000 + swing * (999 - i) + walk / 9) / 100.0", true},
    {"CASE i % 5 WHEN 0 THEN NULL WHEN 1 THEN 5000 + walk / 10 ELSE 5000 + walk / 10.0 END", true},
    {"walk / 100.0", false},
    {"walk / 9", false},
    {"(walk - 300) / 7.0", false},
    {"9007199254740992 + walk", false},
    {"CASE WHEN i % 3 THEN 9007199254740992 + walk ELSE 9007199254740992.0 + walk END", false},
    {"-9223372036854000000 + walk", false},
    {"(999999999999000 + walk) / 100.0", false},
};

static const char *const costs[] = {
    "",           ", 'fee', 0.05",        ", 'fee', 0.3",
    ", 'fee', 7", ", 'fee_rate', 0.0001", ", 'fee_rate', 0.02, 'fee', 0.01"};
/* The last is below the price in a few rows. */
static const char *const spreads[] = {"0", "i % 3", "i % 7 / 100.0", "(i % 300 - 1) / 1000.0"};
static const char *const sides[] = {"", ", 'side', 'short'", ", 'side', 'both'"};
static const char *const capitals[] = {", 'capital', 3", ", 'capital', 1, 'fee_rate', 0.0001"};
static const char *const limits[] = {"", "", ", 'max_trades', 1", ", 'max_trades', 3",
                                     ", 'max_trades', 17"};

static void fill_store(sqlite3 *db, const char *price) {
  run(db,
      "DELETE FROM s; WITH RECURSIVE n(i, seed, walk, swing) AS (VALUES (0, %d, 0, 1) UNION ALL"
      " SELECT i + 1, seed * 48271 %% 2147483647, walk + seed %% 39 - 19, -swing FROM n"
      " WHERE i < %d) INSERT INTO s(day, price, ask)"
      " SELECT i, price, price + %s FROM (SELECT i, %s AS price FROM n)",
      roll(1, 99999), roll(1, roll(0, 1) ? 300 : 1500), PICK(spreads), price);
}

/* Integers must be equal, and reals within their last few bits. Beside prices of 2^63, the machine
 * itself rounds a fee by about 1e-13. */
static void check_equal(sqlite3_stmt *query, int column, int reference) {
  int type = sqlite3_column_type(query, reference);
  double want = sqlite3_column_double(query, reference);
  bool same = type == SQLITE_INTEGER
                  ? sqlite3_column_int64(query, column) == sqlite3_column_int64(query, reference)
                  : fabs(sqlite3_column_double(query, column) - want) <= 1e-15 * want + 1e-11;
  CHECK(sqlite3_column_type(query, column) == type && same, "%s\ncolumn %d is %!.17g, not %!.17g",
        sqlite3_sql(query), column, sqlite3_column_double(query, column), want);
}

static void check_profits(sqlite3 *db, const char *rules, const char *limit) {
  sqlite3_stmt *query =
      prepare(db,
              "SELECT max_profit(price, day%s%s, 'ask', price), max_profit(price, day%s%s),"
              " (SELECT max_profit(block%s%s) FROM max_profit_blocks('s', NULL, NULL, %d)) FROM s",
              rules, limit, rules, limit, rules, limit, roll(0, 1) ? 2000 : roll(1, 200));
  while (next_row(query)) {
    check_equal(query, 1, 0);
    check_equal(query, 2, 0);
  }
}

static void check_asks(sqlite3 *db, const char *rules) {
  sqlite3_stmt *query =
      prepare(db,
              "SELECT max_profit(price, day%s, 'ask', ask), (SELECT max_profit(block%s)"
              " FROM max_profit_blocks('s') WHERE ask_column = 'ask') FROM s",
              rules, rules);
  while (next_row(query)) check_equal(query, 1, 0);
}

static void check_curve(sqlite3 *db, const char *rules) {
  sqlite3_stmt *query =
      prepare(db,
              "SELECT (SELECT max_profit(price, day%s, 'max_trades', trades, 'ask', price) FROM s),"
              " profit FROM max_profit_curve((SELECT max_profit_plan(price, day%s) FROM s))"
              " WHERE trades = %d",
              rules, rules, roll(1, 20));
  while (next_row(query)) check_equal(query, 1, 0);
}

int main(int argc, char **argv) {
  start_test(argc, argv);
  sqlite3 *db = open_database();
  run(db, "CREATE VIRTUAL TABLE s USING max_profit_store(symbol, day, price, ask)");
  for (int trial = 0; trial < 30 * COUNT_OF(shapes); trial++) {
    int shape = trial % COUNT_OF(shapes);
    fill_store(db, shapes[shape].price);
    check_asks(db, PICK(costs));
    for (int i = 0; i < 3; i++) {
      bool compounds = shapes[shape].is_positive && roll(0, 3) == 0;
      char *rules = compounds ? sqlite3_mprintf("%s", PICK(capitals))
                              : sqlite3_mprintf("%s%s", PICK(costs), PICK(sides));
      check_profits(db, rules, PICK(limits));
      if (i == 0) check_curve(db, rules);
      sqlite3_free(rules);
    }
  }
  close_database(db);
  return 0;
}

/* Blocks give the bits that their rows give, under random rules, ranges and periods, in any order.
 */
#include "../support/market.h"
#include "../support/mirror.h"

#include <string.h>

#define PICK(array) ((array)[roll(0, COUNT_OF(array) - 1)])
#define ASK_RULE ", 'ask', ask"

/* Cents, integers, a mix with gaps, reals that do not scale, and prices on both sides of 0. */
static const char *const prices[] = {
    "(50000 + walk) / 100.0", "5000 + walk",
    "CASE i % 7 WHEN 0 THEN NULL WHEN 1 THEN 500 + walk / 10 ELSE (5000 + walk) / 10.0 END",
    "(50000 + walk) / 7.0", "walk / 100.0"};

static void fill_store(sqlite3 *db, Days days, const char *price) {
  run(db,
      "DELETE FROM s; WITH RECURSIVE n(i, seed, walk) AS (VALUES (0, %d, 0) UNION ALL SELECT i + 1,"
      " seed * 48271 %% 2147483647, walk + seed %% 41 - 20 FROM n WHERE i < 9000)"
      " INSERT INTO s(symbol, day, tiebreak, a, b) SELECT i %% 5 = 0, day(%d + i * 2 / 3, 0), i %% "
      "3, price,"
      " price + i %% 3 FROM (SELECT i, %s AS price FROM n)",
      roll(1, 99999), days == DAYS_DATES ? 4500 : 2500, price);
}

static const char *const date_periods[][2] = {{"NULL", "NULL"},
                                              {"'year'", "substr(day, 1, 4)"},
                                              {"'month'", "substr(day, 1, 7)"},
                                              {"'day'", "substr(day, 1, 10)"},
                                              {"'hour'", "substr(day || ' 00', 1, 13)"}};
static const char *const number_periods[][2] = {
    {"NULL", "NULL"},
    {"3000000", "CAST(day AS INTEGER) / 3000000 * 3000000"},
    {"7", "CAST(day AS INTEGER) / 7 * 7"},
    {"65536.0", "CAST(day AS INTEGER) / 65536 * 65536.0"},
    {"NULL", "NULL"}};

static void compare_forms(sqlite3 *db, Days days, bool has_losses) {
  static const char *const functions[] = {"max_profit", "max_profit", "max_profit_summary",
                                          "max_profit_plan"};
  static const char *const arrivals[] = {"", "ORDER BY substr(block, -4) LIMIT -1",
                                         "ORDER BY period DESC LIMIT -1"};
  Market market;
  do random_market(&market, roll(0, 3) > 0);
  while (market.capital > 0 && has_losses);
  char *ask = strstr(market.rules, ASK_RULE);
  if (ask) memset(ask, ' ', strlen(ASK_RULE));
  const char *function = PICK(functions);
  const char *const *per = days == DAYS_DATES ? PICK(date_periods) : PICK(number_periods);
  const char *groups = roll(0, 1) ? "period" : "NULL";
  int arrival = roll(0, 2);
  int since = roll(0, 2) ? roll(2000, 10000) : 2000;
  int until = since + (roll(0, 3) ? roll(1, 600) : 9000);
  char *blocks = sqlite3_mprintf(
      "SELECT symbol, %s, %s(block%s%s) FROM (SELECT * FROM max_profit_blocks('s', day(%d, 0), "
      "day(%d, 0), %s, 'a', %s) %s) GROUP BY 1, 2",
      groups, function, market.rules, arrival == 0 && roll(0, 1) ? ", 'sorted', 1" : "", since,
      until, per[0], ask ? "'b'" : "NULL", arrivals[arrival]);
  char *rows = sqlite3_mprintf("SELECT symbol, %s, %s(a, day, 'tiebreak', tiebreak%s%s) FROM "
                               "(SELECT *, tiebreak, %s AS period FROM s"
                               " WHERE day >= day(%d, 0) AND day < day(%d, 0)) GROUP BY 1, 2",
                               groups, function, market.rules, ask ? ", 'ask', b" : "", per[1],
                               since, until);
  CHECK(digest_rows(db, blocks) == digest_rows(db, rows), "%s\ndiffers from\n%s", blocks, rows);
  sqlite3_free(blocks);
  sqlite3_free(rows);
}

int main(int argc, char **argv) {
  start_test(argc, argv);
  for (Days days = DAYS_NUMBERS; days <= DAYS_DATES; days++) {
    sqlite3 *db = open_store(":memory:", days);
    run(db, CREATE_STORE);
    for (int i = 0; i < COUNT_OF(prices); i++) {
      fill_store(db, days, prices[i]);
      for (int trial = 0; trial < 60; trial++) compare_forms(db, days, i == COUNT_OF(prices) - 1);
    }
    close_database(db);
  }
  return 0;
}

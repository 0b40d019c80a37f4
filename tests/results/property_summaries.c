/* Any split into ranges merges to the exhaustive search: in any order, nested, and in windows. */
#include "../support/market.h"

static const char *const orders[] = {"part", "part DESC", "part * 7 % 11"};

/* Cuts after each time whose bit is set. A part is named by the cuts before it. */
static void split(sqlite3 *db, const Market *market, int cuts) {
  run(db,
      "DELETE FROM parts; INSERT INTO parts SELECT %d %% (1 << time) AS cuts, min(time),"
      " sum(DISTINCT 1 << time), max_profit_summary(price, time%s) FROM t GROUP BY cuts",
      cuts, market->rules);
}

/* The same, with a part for each period of a store's blocks. */
static void split_blocks(sqlite3 *db, const Market *market) {
  run(db,
      "DELETE FROM parts; INSERT INTO parts(part, summary)"
      " SELECT period, max_profit_summary(block%s) FROM %s GROUP BY period;"
      "UPDATE parts SET times = (SELECT sum(DISTINCT 1 << time) FROM t"
      " WHERE part = (SELECT max(p.part) FROM parts AS p WHERE p.part <= time))",
      market->block_rules, store_blocks(db, market));
}

static void check_parts(const Market *market, sqlite3_stmt *query) {
  while (next_row(query)) {
    Market part = part_of_market(market, sqlite3_column_int64(query, 0));
    check_profit(&part, query, 1);
  }
}

static void check_merges(sqlite3 *db, const Market *market) {
  const char *order = orders[roll(0, COUNT_OF(orders) - 1)];
  const char *merged = "SELECT sum(times), max_profit_value(max_profit_merge(summary)) FROM";
  check_parts(market, prepare(db, "SELECT times, max_profit_value(summary) FROM parts"));
  check_parts(market, prepare(db, "%s (SELECT * FROM parts ORDER BY %s LIMIT -1)", merged, order));
  check_parts(market, prepare(db,
                              "%s (SELECT sum(times) AS times, max_profit_merge(summary) AS summary"
                              " FROM parts GROUP BY part / %d)",
                              merged, roll(2, 5)));
  check_parts(market,
              prepare(db,
                      "SELECT sum(times) OVER w, max_profit_value(max_profit_merge(summary) OVER w)"
                      " FROM parts WINDOW w AS (ORDER BY %s %s BETWEEN %d PRECEDING AND %s)",
                      order, roll(0, 1) ? "ROWS" : "RANGE", roll(1, 4),
                      roll(0, 1) ? "1 PRECEDING" : "1 FOLLOWING"));
}

int main(int argc, char **argv) {
  start_test(argc, argv);
  sqlite3 *db = open_database();
  run(db, "CREATE TABLE parts(cuts, part, times, summary)");
  for (int trial = 0; trial < 3000; trial++) {
    Market market;
    random_market(&market, trial % 8 != 0);
    store_market(db, &market, roll(1, 2));
    if (trial % 3)
      split(db, &market, roll(0, (1 << MOST_ROWS) - 1));
    else
      split_blocks(db, &market);
    check_merges(db, &market);
  }
  close_database(db);
  return 0;
}

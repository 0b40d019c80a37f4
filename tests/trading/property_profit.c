/* Every form of the aggregate equals the exhaustive search, also over a history imported twice. */
#include "../support/market.h"

static void check_query(const Market *market, sqlite3_stmt *query) {
  while (next_row(query)) check_profit(market, query, 0);
}

int main(int argc, char **argv) {
  start_test(argc, argv);
  sqlite3 *db = open_database();
  const char *in_order = "(SELECT * FROM t ORDER BY time LIMIT -1)";
  for (int trial = 0; trial < 5000; trial++) {
    Market market;
    random_market(&market, trial % 8 != 0);
    store_market(db, &market, roll(1, 2));
    const char *rules = market.rules;
    check_query(&market, prepare(db, "SELECT max_profit(price, time%s) FROM t", rules));
    check_query(&market, prepare(db,
                                 "SELECT max_profit(price, '2024-01-0' || (time / 3 + 1), "
                                 "'tiebreak', time%s) FROM t",
                                 rules));
    check_query(&market, prepare(db, "SELECT max_profit(price, time, 'sorted', 1%s) FROM %s", rules,
                                 in_order));
    check_query(&market, prepare(db, "SELECT max_profit(block%s) FROM %s", market.block_rules,
                                 store_blocks(db, &market)));
    if (!rules[0]) check_query(&market, prepare(db, "SELECT max_profit(price) FROM %s", in_order));
  }
  close_database(db);
  return 0;
}

/* Given positions earn what the exhaustive search finds. Where it finds no plan, the error names
 * the first row that is blocked, and one of the rules that bind the market. */
#include "../support/market.h"

#include <string.h>

static const char *const calls[] = {
    "SELECT max_profit(price, time%s) FROM t",
    "SELECT max_profit(price, time, 'sorted', 1%s) FROM (SELECT * FROM t ORDER BY time LIMIT -1)",
    "SELECT max_profit_plan(price, time%s) FROM t"};

static bool names_own_rule(const Market *m, const char *message) {
  const struct {
    const char *name;
    bool binds;
  } rules[] = {{"rule 'side'", !(m->longs && m->shorts)},
               {"rule 'capacity'", true},
               {"rule 'reverse'", !m->reverse},
               {"rule 'cooldown'", m->cooldown > 0},
               {"rule 'max_trades'", m->max_trades < MOST_ROWS},
               {"rule 'min_hold'", m->min_hold > 1},
               {"rule 'max_hold'", m->max_hold < MOST_ROWS}};
  for (int i = 0; i < COUNT_OF(rules); i++)
    if (strstr(message, rules[i].name)) return rules[i].binds;
  return false;
}

static void check_refusal(sqlite3 *db, const Market *m, const char *call, int row) {
  char time[32];
  sqlite3_snprintf(sizeof time, time, "after the time %d,", row);
  sqlite3_stmt *query = prepare(db, call, m->rules);
  bool fails = sqlite3_step(query) == SQLITE_ERROR;
  const char *message = sqlite3_errmsg(db);
  CHECK(fails && strstr(message, time) && names_own_rule(m, message),
        "t(time, price, ask): %s\n%s\nis blocked at %d, but gave: %s", m->values,
        sqlite3_sql(query), row, message);
  sqlite3_finalize(query);
}

int main(int argc, char **argv) {
  start_test(argc, argv);
  sqlite3 *db = open_database();
  int refused = 0;
  const int trials = 4000;
  for (int trial = 0; trial < trials; trial++) {
    Market market;
    random_market(&market, trial % 8 != 0);
    give_positions(&market);
    store_market(db, &market, roll(1, 2));
    int blocked = first_blocked_row(&market);
    refused += blocked >= 0;
    for (int i = 0; blocked >= 0 && i < COUNT_OF(calls); i++)
      check_refusal(db, &market, calls[i], blocked);
    for (int i = 0; blocked < 0 && i < 2; i++)
      for (sqlite3_stmt *query = prepare(db, calls[i], market.rules); next_row(query);)
        check_profit(&market, query, 0);
  }
  CHECK(refused > trials / 10 && refused < trials / 2, "%d of %d were refused", refused, trials);
  close_database(db);
  return 0;
}

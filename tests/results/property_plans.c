/* A plan obeys the rules, and is the best by profit, trades, rows held and earliness. Its trades
 * and its positions tell the same story, its regrets and its curve are those of the exhaustive
 * search, and its equity is that of a trader who follows it. */
#include "../support/market.h"

#include <math.h>
#include <string.h>

#define CHECK_PLAN(condition)                                                                      \
  CHECK(condition, "t(time, price, ask): %s\nrules%s\nnot so: %s", m->values, m->rules, #condition)

static void make_plan(sqlite3 *db, const Market *m, bool from_blocks) {
  const char *start = "DELETE FROM made; INSERT INTO made SELECT max_profit_plan";
  if (from_blocks)
    run(db, "%s(block%s), 0 FROM %s", start, m->block_rules, store_blocks(db, m));
  else if (roll(0, 1))
    run(db, "%s(price, time, 'tiebreak', time * time * -9%s), -9 FROM t", start, m->rules);
  else
    run(db, "%s(price, time%s), NULL FROM t", start, m->rules);
}

static sqlite3_stmt *read_plan(sqlite3 *db, const char *table) {
  return prepare(db, "SELECT * FROM max_profit_%s((SELECT plan FROM made))", table);
}

static void read_positions(sqlite3 *db, const Market *m, int *positions) {
  sqlite3_stmt *query = read_plan(db, "positions");
  for (int i = 0; i < m->count; i++) {
    positions[i] = i ? positions[i - 1] : 0;
    if (m->rows[i].skipped) continue;
    CHECK_PLAN(next_row(query) && sqlite3_column_int(query, 0) == i);
    CHECK_PLAN(sqlite3_column_double(query, 1) == m->rows[i].price);
    positions[i] = sqlite3_column_int(query, 2);
  }
  CHECK_PLAN(!next_row(query));
}

static double trade_profit(const Market *m, double bought, double sold, double so_far) {
  double cost = bought + m->fee_rate * fabs(bought);
  double gain = sold - m->fee_rate * fabs(sold) - cost;
  return m->capital > 0 ? (m->capital + so_far) * gain / cost : gain - m->fee;
}

static void check_trades(sqlite3 *db, const Market *m, const int *positions, Outcome best) {
  int held[MOST_ROWS] = {0};
  int count = 0;
  int last_entry = -1;
  int last_exit = -1;
  double total = 0;
  for (sqlite3_stmt *query = read_plan(db, "trades"); next_row(query);) {
    bool is_long = strcmp((const char *)sqlite3_column_text(query, 1), "long") == 0;
    int entry = sqlite3_column_int(query, 2);
    int exit = sqlite3_column_int(query, 4);
    CHECK_PLAN(sqlite3_column_int(query, 0) == ++count);
    CHECK_PLAN(entry > last_entry && exit > last_exit && exit > entry && exit < m->count);
    double bought = m->rows[is_long ? entry : exit].ask;
    double sold = m->rows[is_long ? exit : entry].price;
    CHECK_PLAN(sqlite3_column_double(query, is_long ? 3 : 5) == bought);
    CHECK_PLAN(sqlite3_column_double(query, is_long ? 5 : 3) == sold);
    CHECK_PLAN(close_to(sqlite3_column_double(query, 6), trade_profit(m, bought, sold, total)));
    total += sqlite3_column_double(query, 6);
    for (int i = entry; i < exit; i++) held[i] += is_long ? 1 : -1;
    last_entry = entry;
    last_exit = exit;
  }
  CHECK_PLAN(count == best.trades && close_to(total, best.profit));
  CHECK_PLAN(memcmp(held, positions, sizeof held) == 0);
}

/* A query may ask for the regret of only some rows. */
static void check_regrets(sqlite3 *db, const Market *m, const int *positions, Outcome best) {
  double otherwise[MOST_ROWS];
  best_otherwise(m, positions, otherwise);
  sqlite3_stmt *query =
      prepare(db,
              "SELECT time, regret, regret, tiebreak IS time * time * tiebreak_factor,"
              " typeof(regret) = (SELECT typeof(max_profit(price, time%s)) FROM t)"
              " FROM made, max_profit_positions(plan) WHERE %d >> time & 1",
              m->rules, roll(0, 1) ? -1 : roll(0, 1 << MOST_ROWS));
  while (next_row(query)) {
    int row = sqlite3_column_int(query, 0);
    CHECK_PLAN(sqlite3_column_int(query, 3));
    CHECK_PLAN((sqlite3_column_type(query, 1) == SQLITE_NULL) == (otherwise[row] == -INFINITY));
    if (otherwise[row] == -INFINITY) continue;
    double regret = sqlite3_column_double(query, 1);
    CHECK_PLAN(regret >= 0 && close_to(otherwise[row] + regret, best.profit));
    CHECK_PLAN(sqlite3_column_double(query, 2) == regret && sqlite3_column_int(query, 4));
  }
}

/* A query may ask for the equity of only some rows, too. */
static void check_equity(sqlite3 *db, const Market *m, const int *positions) {
  sqlite3_stmt *query =
      prepare(db,
              "SELECT time, equity, typeof(equity) = (SELECT typeof(max_profit(price, time%s))"
              " FROM t) FROM made, max_profit_positions(plan) WHERE %d >> time & 1",
              m->rules, roll(0, 1) ? -1 : roll(0, 1 << MOST_ROWS));
  while (next_row(query)) {
    double want = equity_after(m, positions, sqlite3_column_int(query, 0));
    CHECK_PLAN(close_to(sqlite3_column_double(query, 1), want) && sqlite3_column_int(query, 2));
  }
}

static bool has_curve(const Market *m) {
  bool reverses = m->reverse || !(m->longs && m->shorts);
  return reverses && m->cooldown == 0 && m->capacity == 1 && m->min_hold == 1 &&
         m->max_hold == MOST_ROWS && !strstr(m->rules, "'ask'") && !strstr(m->rules, "'position'");
}

static void check_curve(sqlite3 *db, const Market *m, Outcome best) {
  sqlite3_stmt *query = read_plan(db, "curve");
  if (!has_curve(m)) {
    int code = sqlite3_step(query);
    CHECK_PLAN(code == SQLITE_DONE ? !has_rows(m) : !!strstr(sqlite3_errmsg(db), "has no curve"));
    sqlite3_finalize(query);
    return;
  }
  Market limited = *m;
  limited.max_trades = 0;
  for (double before = 0; next_row(query); before = sqlite3_column_double(query, 1)) {
    CHECK_PLAN(sqlite3_column_int(query, 0) == ++limited.max_trades);
    CHECK_PLAN(sqlite3_column_type(query, 2) == sqlite3_column_type(query, 1));
    check_profit(&limited, query, 1);
    CHECK_PLAN(close_to(before + sqlite3_column_double(query, 2), sqlite3_column_double(query, 1)));
  }
  CHECK_PLAN(limited.max_trades == best.trades);
}

static void check_plan(sqlite3 *db, const Market *m) {
  int positions[MOST_ROWS] = {0};
  read_positions(db, m, positions);
  Outcome played;
  Outcome best = best_outcome(m);
  CHECK_PLAN(play_positions(m, positions, &played));
  CHECK_PLAN(close_to(played.profit, best.profit));
  CHECK_PLAN(played.trades == best.trades && played.rows_held == best.rows_held);
  CHECK_PLAN(played.acts == best.acts);
  check_trades(db, m, positions, best);
  check_regrets(db, m, positions, best);
  check_equity(db, m, positions);
  check_curve(db, m, best);
}

int main(int argc, char **argv) {
  start_test(argc, argv);
  sqlite3 *db = open_database();
  run(db, "CREATE TABLE made(plan, tiebreak_factor)");
  for (int trial = 0; trial < 8000; trial++) {
    Market market;
    random_market(&market, trial % 8 != 0);
    if (trial % 3 == 1) {
      give_positions(&market);
      if (first_blocked_row(&market) >= 0) continue;
    }
    store_market(db, &market, roll(1, 2));
    make_plan(db, &market, trial % 3 == 0);
    check_plan(db, &market);
  }
  close_database(db);
  return 0;
}

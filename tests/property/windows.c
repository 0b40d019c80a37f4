/* Each frame equals the exhaustive search over its rows. SQLite's own sum() says which they are. */
#include "../support/market.h"

#define PICK(array) ((array)[roll(0, COUNT_OF(array) - 1)])

static const char *const units[] = {"ROWS", "RANGE", "GROUPS"};
static const char *const orders[] = {"time", "time DESC", "time * 7 % 11", "time / 3",
                                     "abs(time - 4)"};
static const char *const partitions[] = {"", "", "PARTITION BY time % 2"};
static const char *const filters[] = {"", "", "FILTER (WHERE time % 4 <> 1)"};
static const char *const exclusions[] = {
    "", "", "", "", "EXCLUDE CURRENT ROW", "EXCLUDE GROUP", "EXCLUDE TIES"};
static const char *const bounds[] = {"UNBOUNDED PRECEDING", "4 PRECEDING",        "2 PRECEDING",
                                     "1 PRECEDING",         "CURRENT ROW",        "1 FOLLOWING",
                                     "3 FOLLOWING",         "UNBOUNDED FOLLOWING"};

static Market backwards(const Market *market) {
  Market turned = *market;
  for (int i = 0; i < market->count; i++) turned.rows[i] = market->rows[market->count - 1 - i];
  return turned;
}

static int64_t times_in(sqlite3_stmt *query) {
  /* Each time has two bits, since its row may be there twice. */
  int64_t counts = sqlite3_column_int64(query, 0);
  int64_t times = 0;
  for (int i = 0; i < MOST_ROWS; i++) times |= (int64_t)((counts >> 2 * i & 3) != 0) << i;
  return times;
}

static void check_frames(sqlite3 *db, const Market *market) {
  int order = roll(0, COUNT_OF(orders) - 1);
  int start = roll(0, COUNT_OF(bounds) - 2);
  int end = roll(start ? start : 1, COUNT_OF(bounds) - 1);
  const char *filter = PICK(filters);
  const char *rules = market->rules;
  sqlite3_stmt *query = prepare(
      db,
      "SELECT sum(1 << 2 * time) %s OVER w, max_profit(price, time%s) %s OVER w,"
      " max_profit(price, time, 'sorted', %d%s) %s OVER w, max_profit(price) %s OVER w FROM t"
      " WINDOW w AS (%s ORDER BY %s %s BETWEEN %s AND %s %s)",
      filter, rules, filter, order == 0, rules, filter, filter, PICK(partitions), orders[order],
      PICK(units), bounds[start], bounds[end], PICK(exclusions));
  while (next_row(query)) {
    Market frame = part_of_market(market, times_in(query));
    check_profit(&frame, query, 1);
    check_profit(&frame, query, 2);
    if (order == 1) frame = backwards(&frame);
    if (order <= 1 && !rules[0]) check_profit(&frame, query, 3);
  }
}

int main(int argc, char **argv) {
  start_test(argc, argv);
  sqlite3 *db = open_database();
  for (int trial = 0; trial < 1500; trial++) {
    Market market;
    random_market(&market, trial % 3 != 0);
    store_market(db, &market, roll(1, 2));
    for (int frames = 0; frames < 4; frames++) check_frames(db, &market);
  }
  close_database(db);
  return 0;
}

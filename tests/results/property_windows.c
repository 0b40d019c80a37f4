/* Each frame equals the exhaustive search over its rows. SQLite's own sum() says which they are.
 * Histories too long to search are held to the aggregate, which shares no code with the slider. */
#include "../support/market.h"

#include <stdlib.h>
#include <string.h>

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
  const char *descending_time = order == 1 ? ", time" : "";
  sqlite3_stmt *query = prepare(
      db,
      "SELECT sum(1 << 2 * time) %s OVER w, max_profit(price, time%s) %s OVER w,"
      " max_profit(price, time, 'sorted', %d%s) %s OVER w, max_profit(price%s) %s OVER w FROM t"
      " WINDOW w AS (%s ORDER BY %s %s BETWEEN %s AND %s %s)",
      filter, rules, filter, order == 0, rules, filter, descending_time, filter, PICK(partitions),
      orders[order], PICK(units), bounds[start], bounds[end], PICK(exclusions));
  while (next_row(query)) {
    Market frame = part_of_market(market, times_in(query));
    check_profit(&frame, query, 1);
    check_profit(&frame, query, 2);
    if (order <= 1 && !rules[0]) check_profit(&frame, query, 3);
  }
}

#define LONG_ROWS 120

static const char *const long_rules[] = {"", ", 'fee', 2", ", 'side', 'both', 'cooldown', 1",
                                         ", 'max_trades', 2"};

/* Rows arrive in time order, but for some that come up to `reach` places early or late. */
static void store_long_history(sqlite3 *db, const char *rules) {
  int rarity = 1 << roll(0, 6);
  int reach = 1 << roll(0, 7);
  run(db, "DELETE FROM history");
  for (int time = 0; time < LONG_ROWS; time++) {
    int arrival = time + (roll(1, rarity) == 1 ? roll(-reach, reach) : 0);
    int price = roll(1, 99);
    run(db,
        "INSERT INTO history SELECT %d, %d, price, max_profit_summary(price, %d%s)"
        " FROM (SELECT %d%s AS price)",
        arrival, time, time, rules, price, roll(0, 99) ? "" : ".5");
  }
}

static void write_long_frame(char *frame, int size) {
  int start = roll(-LONG_ROWS / 2, 5);
  int end = start + roll(0, 1 << roll(0, 6));
  char from[32] = "UNBOUNDED PRECEDING";
  char to[32] = "UNBOUNDED FOLLOWING";
  if (roll(0, 3))
    sqlite3_snprintf(sizeof from, from, start < 0 ? "%d PRECEDING" : "%d FOLLOWING", abs(start));
  if (roll(0, 5))
    sqlite3_snprintf(sizeof to, to, end < 0 ? "%d PRECEDING" : "%d FOLLOWING", abs(end));
  sqlite3_snprintf(size, frame, "ORDER BY arrival %s %s BETWEEN %s AND %s",
                   roll(0, 1) ? "DESC" : "", PICK(units), from, to);
}

/* With an EXCLUDE clause, SQLite gives each frame to a fresh aggregate. */
static void check_long_frames(sqlite3 *db, const char *rules) {
  char frame[128];
  write_long_frame(frame, sizeof frame);
  sqlite3_stmt *query = prepare(
      db,
      "SELECT quote(max_profit(price, time%s) OVER (%s EXCLUDE NO OTHERS)),"
      " quote(max_profit(price, time%s) OVER w),"
      " quote(max_profit_value(max_profit_merge(summary) OVER w)) FROM history WINDOW w AS (%s)",
      rules, frame, rules, frame);
  while (next_row(query)) {
    const char *want = (const char *)sqlite3_column_text(query, 0);
    for (int column = 1; column <= 2; column++) {
      const char *got = (const char *)sqlite3_column_text(query, column);
      CHECK(strcmp(got, want) == 0, "%s\ngave %s in column %d, not %s", sqlite3_sql(query), got,
            column, want);
    }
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
  run(db, "CREATE TABLE history(arrival, time, price, summary)");
  for (int trial = 0; trial < 150; trial++) {
    const char *rules = PICK(long_rules);
    store_long_history(db, rules);
    for (int frames = 0; frames < 4; frames++) check_long_frames(db, rules);
  }
  close_database(db);
  return 0;
}

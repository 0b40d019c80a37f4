#include "market.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define APPEND(text, ...)                                                                          \
  sqlite3_snprintf((int)(sizeof(text) - strlen(text)), (text) + strlen(text), __VA_ARGS__)

static bool sometimes(void) { return roll(0, 2) == 0; }

static void random_costs(Market *m) {
  if (m->capital == 0 && sometimes()) {
    int halves = roll(1, 6);
    m->fee = halves / 2.0;
    APPEND(m->rules, halves % 2 ? ", 'fee', %d.5" : ", 'fee', %d", halves / 2);
  }
  if (roll(0, 3) == 0) {
    int percent = roll(1, 30);
    m->fee_rate = percent / 100.0;
    APPEND(m->rules, ", 'fee_rate', 0.%02d", percent);
  }
}

static void random_rules(Market *m) {
  int family = roll(0, 5);
  if (family == 0) APPEND(m->rules, ", 'capital', %d", (int)(m->capital = roll(1, 100)));
  if (family == 1) APPEND(m->rules, ", 'capacity', %d", m->capacity = roll(2, 4));
  if (family >= 3) {
    m->shorts = true;
    m->longs = family > 3;
    APPEND(m->rules, ", 'side', '%s'", m->longs ? "both" : "short");
  }
  if (sometimes()) APPEND(m->rules, ", 'reverse', %d", m->reverse = roll(0, 1));
  if (family != 1 && sometimes()) APPEND(m->rules, ", 'cooldown', %d", m->cooldown = roll(0, 3));
  if (sometimes()) APPEND(m->rules, ", 'max_trades', %d", m->max_trades = roll(0, 4));
  if (family != 1 && sometimes()) APPEND(m->rules, ", 'min_hold', %d", m->min_hold = roll(1, 4));
  if (family != 1 && sometimes())
    APPEND(m->rules, ", 'max_hold', %d", m->max_hold = m->min_hold + roll(0, 3));
  random_costs(m);
}

void random_market(Market *m, bool with_rules) {
  *m = (Market){.count = roll(1, MOST_ROWS),
                .max_trades = MOST_ROWS,
                .capacity = 1,
                .min_hold = 1,
                .max_hold = MOST_ROWS,
                .longs = true,
                .reverse = true};
  if (with_rules) random_rules(m);
  bool has_ask = with_rules && sometimes();
  APPEND(m->block_rules, "%s", m->rules);
  if (has_ask) APPEND(m->rules, ", 'ask', ask");
  int reals = roll(0, 3); /* none, none, some or all */
  for (int i = 0; i < m->count; i++) {
    Row *row = &m->rows[i];
    row->is_real = reals == 3 || (reals == 2 && sometimes());
    int price = roll(m->capital > 0 ? 3 : -5, 12);
    int ask = has_ask ? price + roll(-2, 3) : price;
    double unit = row->is_real ? 10 : 1;
    row->price = price / unit;
    row->ask = ask / unit;
    row->skipped = roll(0, 7) == 0;
    APPEND(m->values, "%s(%d, ", i ? ", " : "", i);
    if (!row->skipped)
      APPEND(m->values, row->is_real ? "%d / 10.0, %d / 10.0)" : "%d, %d)", price, ask);
    else
      APPEND(m->values, has_ask && sometimes() ? "NULL, NULL)" : "NULL, 1)");
  }
}

void store_market(sqlite3 *db, const Market *market, int copies) {
  run(db, "CREATE TABLE IF NOT EXISTS t(time, price, ask); DELETE FROM t");
  while (copies-- > 0)
    run(db, "INSERT INTO t SELECT * FROM (VALUES %s) ORDER BY (column1 + %d) * %d %% 11",
        market->values, roll(0, 10), roll(1, 10));
}

const char *store_blocks(sqlite3 *db, const Market *market) {
  static char from[200];
  run(db, "CREATE VIRTUAL TABLE IF NOT EXISTS s USING max_profit_store(symbol, time, price, ask);"
          "DELETE FROM s; INSERT INTO s(time, price, ask) SELECT * FROM t");
  return sqlite3_snprintf(sizeof from, from,
                          "(SELECT * FROM max_profit_blocks('s', NULL, NULL, %d, 'price', %Q)"
                          " ORDER BY period * %d %% 11 LIMIT -1)",
                          roll(1, MOST_ROWS), strstr(market->rules, "'ask'") ? "ask" : NULL,
                          roll(1, 10));
}

Market part_of_market(const Market *market, int64_t rows) {
  Market part = *market;
  for (int i = 0; i < part.count; i++) part.rows[i].skipped |= !(rows >> i & 1);
  return part;
}

typedef struct Trader {
  Outcome outcome;
  int position;
  int rest; /* rows that must pass before an entry */
  int age;  /* rows since the last entry */
  double cash;
  double units; /* bought with the capital */
} Trader;

static bool may_move(const Market *m, const Trader *trader, int position) {
  int step = abs(position - trader->position);
  bool reverses = position * trader->position == -1;
  if (position > (m->longs ? m->capacity : 0) || position < (m->shorts ? -1 : 0)) return false;
  if (reverses ? !m->reverse || m->cooldown > 0 : step > 1) return false;
  if (trader->position && step && trader->age < m->min_hold) return false;
  if (trader->position && !step && trader->age == m->max_hold) return false;
  bool enters = reverses || abs(position) > abs(trader->position);
  return !enters || (trader->rest == 0 && trader->outcome.trades < m->max_trades);
}

static int last_row(const Market *m) {
  int last = m->count - 1;
  while (last >= 0 && m->rows[last].skipped) last--;
  return last;
}

static bool move_trader(const Market *m, int index, int position, Trader *trader) {
  const Row *row = &m->rows[index];
  if (row->skipped) return position == trader->position;
  trader->age++;
  if (!may_move(m, trader, position)) return false;
  if (row->is_given && position != row->position && index != last_row(m)) return false;
  int bought = position - trader->position;
  double cost = row->ask + m->fee_rate * fabs(row->ask);
  double proceeds = row->price - m->fee_rate * fabs(row->price);
  if (m->capital > 0 && bought > 0) trader->units = trader->cash / cost;
  trader->cash -= bought * trader->units * (bought > 0 ? cost : proceeds);
  unsigned act = bought != 0;
  if (position * bought > 0) {
    act = bought > 0 ? 3 : 2;
    trader->cash -= m->fee;
    trader->outcome.trades++;
    trader->age = 0;
  }
  if (trader->rest > 0) trader->rest--;
  if (bought && position == 0) trader->rest = m->cooldown;
  trader->outcome.acts |= act << 2 * (MOST_ROWS - index);
  trader->outcome.rows_held += abs(position);
  trader->outcome.profit = trader->cash - m->capital;
  trader->position = position;
  return true;
}

bool has_rows(const Market *market) { return last_row(market) >= 0; }

/* A trader walks at random, and now and then strays from what the rules allow. */
void give_positions(Market *m) {
  bool wholly = roll(0, 1);
  const char *last = roll(0, 1) ? "NULL" : "1"; /* it is passed over */
  Trader trader = {.cash = m->capital, .units = 1};
  APPEND(m->rules, ", 'position', CASE time WHEN %d THEN %s", last_row(m), last);
  for (int i = 0; i < m->count; i++) {
    int position = roll(-2, 3);
    bool strays = roll(0, 19) == 0;
    for (int tries = 0; !strays && tries < 30; tries++) {
      Trader next = trader;
      position = roll(-1, m->capacity);
      if (!move_trader(m, i, position, &next)) continue;
      trader = next;
      break;
    }
    m->rows[i].position = position;
    m->rows[i].is_given = !m->rows[i].skipped && (wholly || sometimes());
    if (m->rows[i].is_given) APPEND(m->rules, " WHEN %d THEN %d", i, position);
  }
  APPEND(m->rules, " ELSE 'any' END");
}

/* The most rows that a trader can get through, ending with nothing held. */
static int rows_passed(const Market *m, int index, Trader trader) {
  int most = index;
  for (int position = -1; index <= last_row(m) && position <= m->capacity; position++) {
    Trader next = trader;
    if (!move_trader(m, index, position, &next) || (index == last_row(m) && position)) continue;
    int rows = rows_passed(m, index + 1, next);
    if (rows > most) most = rows;
  }
  return most;
}

int first_blocked_row(const Market *market) {
  int rows = rows_passed(market, 0, (Trader){.cash = market->capital, .units = 1});
  return rows > last_row(market) ? -1 : rows;
}

bool close_to(double a, double b) { return fabs(a - b) <= 1e-11 * (1 + fabs(b)); }

static bool is_better(Outcome a, Outcome b) {
  if (b.profit == -INFINITY || !close_to(a.profit, b.profit)) return a.profit > b.profit;
  if (a.trades != b.trades) return a.trades < b.trades;
  return a.rows_held != b.rows_held ? a.rows_held < b.rows_held : a.acts > b.acts;
}

static void try_everything(const Market *m, int index, Trader trader, Outcome *best) {
  if (index == m->count) {
    if (trader.position == 0 && is_better(trader.outcome, *best)) *best = trader.outcome;
    return;
  }
  for (int position = -1; position <= m->capacity; position++) {
    Trader next = trader;
    if (move_trader(m, index, position, &next)) try_everything(m, index + 1, next, best);
  }
}

Outcome best_outcome(const Market *market) {
  Outcome best = {.profit = -INFINITY};
  try_everything(market, 0, (Trader){.cash = market->capital, .units = 1}, &best);
  return best;
}

/* Gives the best profit from here on, and notes it for each row where the position differs. */
static double try_otherwise(const Market *m, int index, Trader trader, const int *positions,
                            double *profits) {
  if (index == m->count) return trader.position == 0 ? trader.outcome.profit : -INFINITY;
  double best = -INFINITY;
  for (int position = -1; position <= m->capacity; position++) {
    Trader next = trader;
    if (!move_trader(m, index, position, &next)) continue;
    double profit = try_otherwise(m, index + 1, next, positions, profits);
    if (profit > best) best = profit;
    if (position != positions[index] && profit > profits[index]) profits[index] = profit;
  }
  return best;
}

void best_otherwise(const Market *market, const int *positions, double *profits) {
  for (int i = 0; i < market->count; i++) profits[i] = -INFINITY;
  try_otherwise(market, 0, (Trader){.cash = market->capital, .units = 1}, positions, profits);
}

bool play_positions(const Market *market, const int *positions, Outcome *outcome) {
  Trader trader = {.cash = market->capital, .units = 1};
  for (int i = 0; i < market->count; i++)
    if (!move_trader(market, i, positions[i], &trader)) return false;
  *outcome = trader.outcome;
  return trader.position == 0;
}

double equity_after(const Market *m, const int *positions, int last) {
  Trader trader = {.cash = m->capital, .units = 1};
  for (int i = 0; i <= last; i++) move_trader(m, i, positions[i], &trader);
  double price = trader.position > 0 ? m->rows[last].price : m->rows[last].ask;
  double worth = trader.position * trader.units * price;
  return trader.cash + worth - m->fee_rate * fabs(worth) - m->capital;
}

void check_profit(const Market *m, sqlite3_stmt *statement, int column) {
  bool is_real = m->fee_rate > 0 || m->capital > 0 || m->fee != (int)m->fee;
  for (int i = 0; i < m->count; i++) is_real |= !m->rows[i].skipped && m->rows[i].is_real;
  int type = sqlite3_column_type(statement, column);
  double got = sqlite3_column_double(statement, column);
  double want = best_outcome(m).profit;
  bool typed =
      type == (is_real ? SQLITE_FLOAT : SQLITE_INTEGER) || (!has_rows(m) && type == SQLITE_INTEGER);
  CHECK(typed && (got >= 0 || strstr(m->rules, "'position'")) && close_to(got, want),
        "t(time, price, ask): %s\n%s\ncolumn %d is %s, not the %s %.15g", m->values,
        sqlite3_sql(statement), column, sqlite3_column_text(statement, column),
        is_real ? "real" : "integer", want);
}

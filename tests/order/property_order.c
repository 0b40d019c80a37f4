/* Draws bare calls over shuffled rows. Each must give the answer of max_profit(price, day), or else
 * the order error where the manual allows one. */
#include "../support/check.h"

#include <string.h>

#define ROUNDS 1500
#define PICK(...) pick((const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__})))

static const char *pick(const char *const *choices, int count) {
  return choices[roll(0, count - 1)];
}

/* Few prices, so that groups often have the same ones in another order. */
static void fill_tables(sqlite3 *db, bool in_order) {
  int count = roll(2, 12);
  int days[12];
  for (int i = 0; i < count; i++) {
    int other = in_order ? i : roll(0, i);
    days[i] = i;
    int was = days[other];
    days[other] = i;
    days[i] = was;
  }
  run(db, "DELETE FROM ticks; DELETE FROM out");
  for (int i = 0; i < count; i++)
    run(db, "INSERT INTO ticks VALUES ('%c', %d, %s, %d)", 'A' + roll(0, 2), days[i] + 5,
        PICK("1", "2", "3", "2.5", "'4'", "NULL"), roll(1, 9));
}

typedef struct Draw {
  const char *gap, *with, *price, *filter, *more, *from, *where, *time, *direction;
  bool is_grouped;
} Draw;

static Draw draw_query(void) {
  Draw draw = {
      .gap = PICK(" ", "\n\t", "/* ORDER BY ' */", " -- ) DESC\n"),
      .with = PICK("", "WITH unused AS (SELECT 1)", "WITH ticks AS (SELECT * FROM main.ticks)"),
      .price = PICK("price", "\"price\"", "[price]", "t.`price`", "price * @two",
                    "(price + :shift)", "0-:shift+price", "nullif(price, ',')"),
      .filter = PICK("", "", "FILTER (WHERE volume > @two)"),
      .more = PICK("1", "sum(volume)", "'max_profit(x) ORDER BY'", "count(*) FILTER (WHERE day) n",
                   "(SELECT max(day) FROM ticks ORDER BY 1 DESC)", "max_profit(price, -day)"),
      .from = PICK("ticks t", "main.\"ticks\" AS t", "everything t", "(SELECT * FROM ticks) t",
                   "ticks t CROSS JOIN symbols USING (symbol)", "ticks t, (SELECT 1 AS one)",
                   "ticks t LEFT JOIN symbols s ON s.symbol = t.symbol AND :note <> ''"),
      .where = PICK("", "WHERE day > @two + 3", "WHERE :note = 'it''s ?' AND :blob = x'00ff'",
                    "WHERE volume > :half AND :none IS NULL AND :huge > -:huge",
                    "WHERE day IN (SELECT day FROM ticks ORDER BY day DESC LIMIT 9)"),
      .time = PICK("day", "t.day", "\"DAY\"", "moment", "2", "(moment + :shift)", "day || ''",
                   "date('2024-01-01', day || ' days')", "'x', day COLLATE NOCASE"),
      .direction = PICK("", "ASC", "DESC", "DESC NULLS FIRST"),
      .is_grouped = roll(0, 2) == 0};
  return draw;
}

/* Its results are a symbol, a moment, the profit and something else. */
static char *write_select(const Draw *d, const char *arguments) {
  return sqlite3_mprintf("%s SELECT%s%s AS s, day moment, max_profit%s(%s%s) %s AS p, %s FROM%s%s "
                         "%s %s ORDER%sBY %s %s LIMIT 9 + @two",
                         d->with, d->gap, d->is_grouped ? "t.symbol" : "''", d->gap, d->price,
                         arguments, d->filter, d->more, d->gap, d->from, d->where,
                         d->is_grouped ? "GROUP BY 1" : "", d->gap, d->time, d->direction);
}

static void bind_values(sqlite3_stmt *query) {
  sqlite3_bind_int(query, sqlite3_bind_parameter_index(query, "@two"), 2);
  sqlite3_bind_int(query, sqlite3_bind_parameter_index(query, ":shift"), -5);
  sqlite3_bind_double(query, sqlite3_bind_parameter_index(query, ":half"), 0.5);
  sqlite3_bind_double(query, sqlite3_bind_parameter_index(query, ":huge"), 1e30);
  sqlite3_bind_text(query, sqlite3_bind_parameter_index(query, ":note"), "it's ?", -1, NULL);
  sqlite3_bind_blob(query, sqlite3_bind_parameter_index(query, ":blob"), "\0\xff", 2, NULL);
}

/* The profit of each symbol, or of all in the last place. False after the order error. */
static bool find_profits(sqlite3 *db, const char *wrapping, const char *select, double *profits) {
  char *sql = sqlite3_mprintf(wrapping, select);
  sqlite3_stmt *query = prepare(db, "%s", sql);
  bind_values(query);
  int code = SQLITE_ROW;
  for (int pass = 0; pass < 2 && code != SQLITE_ERROR; pass++) {
    while ((code = sqlite3_step(query)) == SQLITE_ROW) {
      const unsigned char *symbol = sqlite3_column_text(query, 0);
      profits[*symbol ? *symbol - 'A' : 3] = sqlite3_column_double(query, 2);
    }
    CHECK(code == SQLITE_DONE || strstr(sqlite3_errmsg(db), "not known to be in time order"),
          "%s\n%s", sql, sqlite3_errmsg(db));
    sqlite3_finalize(query);
    query = pass == 0 && code == SQLITE_DONE ? prepare(db, "SELECT * FROM out") : NULL;
  }
  sqlite3_free(sql);
  return code == SQLITE_DONE;
}

int main(int argc, char **argv) {
  start_test(argc, argv);
  sqlite3 *db = open_database();
  run(db, "CREATE TABLE ticks(symbol, day, price, volume); CREATE TABLE out(s, moment, p, more);"
          "CREATE TABLE symbols(symbol); INSERT INTO symbols VALUES ('C'), ('A'), ('B');"
          "CREATE VIEW everything AS SELECT * FROM ticks");
  int refused = 0;
  for (int round = 0; round < ROUNDS; round++) {
    bool in_order = roll(0, 2) == 0;
    fill_tables(db, in_order);
    Draw draw = draw_query();
    bool is_nested = roll(0, 3) == 0;
    const char *wrapping = is_nested ? PICK("SELECT * FROM (%s)", "WITH q AS (%s) SELECT * FROM q",
                                            "SELECT * FROM (%s) UNION ALL SELECT * FROM out")
                                     : PICK("%s", "%s;", "INSERT INTO out %s");
    char *timed = write_select(&draw, ", day");
    char *bare = write_select(&draw, "");
    double want[4] = {0};
    double got[4] = {0};
    CHECK(find_profits(db, "%s", timed, want), "%s", timed);
    bool answered = find_profits(db, wrapping, bare, got);
    CHECK(answered || (draw.is_grouped && !in_order), "needless error in %s\n%s", wrapping, bare);
    for (int i = 0; answered && i < 4; i++)
      CHECK(got[i] == want[i], "%g in place of %g in %s\n%s", got[i], want[i], wrapping, bare);
    refused += !answered;
    sqlite3_free(timed);
    sqlite3_free(bare);
  }
  CHECK(refused > 0, "no query met the order error");
  close_database(db);
  return 0;
}

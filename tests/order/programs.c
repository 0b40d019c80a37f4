/* The bare call in programs: paused statements, parameters, authorizers and nested statements. */
#include "../support/check.h"

#include <string.h>

#define STATED "SELECT max_profit(price) FROM ticks ORDER BY day"
#define ORDER_ERROR (-1)

/* Steps to the next row, and leaves the statement paused there. */
static int profit_of(sqlite3_stmt *query) {
  if (sqlite3_step(query) == SQLITE_ROW) return sqlite3_column_int(query, 0);
  const char *message = sqlite3_errmsg(sqlite3_db_handle(query));
  CHECK(strstr(message, "not known to be in time order"), "%s\n%s", sqlite3_sql(query), message);
  return ORDER_ERROR;
}

static void expect_next(sqlite3_stmt *query, int want) {
  int got = profit_of(query);
  CHECK(got == want, "%s\ngave %d in place of %d", sqlite3_sql(query), got, want);
}

static void expect(sqlite3_stmt *query, int want) {
  expect_next(query, want);
  sqlite3_finalize(query);
}

static void test_paused_statements(sqlite3 *db) {
  sqlite3_stmt *older = prepare(db, "SELECT max_profit(price) FROM ticks GROUP BY day > 2");
  sqlite3_stmt *running = prepare(db, STATED);
  sqlite3_stmt *newer = prepare(db, "SELECT max_profit(price) FROM ticks ORDER BY -day");
  expect_next(older, 0);
  expect_next(newer, 10);
  expect(running, 7);
  expect(prepare(db, "SELECT max_profit(price) FROM ticks"), 9);
  expect(older, 3);
  sqlite3_finalize(newer);

  /* Its first call comes after its first result. */
  sqlite3_stmt *late = prepare(db, "SELECT 0 UNION ALL SELECT (" STATED ")");
  expect_next(late, 0);
  expect(late, 7);
}

static void test_each_run_starts_afresh(sqlite3 *db) {
  sqlite3_stmt *query =
      prepare(db, "SELECT max_profit(price) FROM ticks WHERE day>0-? ORDER BY day");
  sqlite3_bind_int(query, 1, 5);
  expect_next(query, 7);
  sqlite3_reset(query);
  sqlite3_bind_int(query, 1, -2);
  expect(query, 3);
}

static void give_pointer(sqlite3_context *context, int count, sqlite3_value **values) {
  (void)count;
  sqlite3_result_int(context, sqlite3_value_pointer(values[0], "test") != NULL);
}

static void test_values_that_cannot_be_read_back(sqlite3 *db) {
  sqlite3_create_function(db, "has_pointer", 1, SQLITE_UTF8, NULL, give_pointer, NULL, NULL);
  const char *form = "SELECT max_profit(price) FROM ticks WHERE %s ORDER BY day";
  sqlite3_stmt *query = prepare(db, form, "day > 3 OR has_pointer(?)");
  sqlite3_bind_pointer(query, 1, db, "test", NULL);
  expect(query, ORDER_ERROR);

  /* Rounded to 15 digits, the bound would leave out the price 7. */
  query = prepare(db, form, "price < ?");
  sqlite3_bind_double(query, 1, 7.000000000000001);
  int got = profit_of(query);
  CHECK(got == 7 || got == ORDER_ERROR, "a rounded bound gave %d", got);
  sqlite3_finalize(query);

  query = prepare(db, form, "length(?) = 3");
  sqlite3_bind_zeroblob(query, 1, 3);
  expect(query, 7);
}

static void run_nested(sqlite3_context *context, int count, sqlite3_value **values) {
  (void)count;
  sqlite3_stmt *query =
      prepare(sqlite3_context_db_handle(context), "%s", sqlite3_value_text(values[0]));
  sqlite3_bind_int(query, 1, 1);
  sqlite3_result_int(context, profit_of(query));
  sqlite3_finalize(query);
}

static void test_nested_statements(sqlite3 *db) {
  sqlite3_create_function(db, "nested", 1, SQLITE_UTF8, NULL, run_nested, NULL, NULL);
  expect(prepare(db, "SELECT nested(%Q)", STATED), 7);
  expect(prepare(db, "SELECT nested(%Q)", STATED " LIMIT ?"), ORDER_ERROR);
}

static void test_legacy_prepare(sqlite3 *db) {
  sqlite3_stmt *query = NULL;
  sqlite3_prepare(db, STATED, -1, &query, NULL);
  expect(query, sqlite3_sql(query) ? 7 : ORDER_ERROR);
}

typedef struct Ban {
  int action, answer;
  const char *subject;
  bool is_on;
} Ban;

static int authorize(void *data, int action, const char *subject, const char *column,
                     const char *schema, const char *view) {
  (void)column, (void)schema, (void)view;
  const Ban *ban = data;
  bool applies = action == ban->action && (!ban->subject || strstr(subject, ban->subject));
  return ban->is_on && applies ? ban->answer : SQLITE_OK;
}

/* Each ban starts once the statement has been prepared, so it meets only the guard's own. */
static void test_authorizers(sqlite3 *db) {
  const char *queries[] = {STATED, "SELECT * FROM answer"};
  const Ban bans[] = {{SQLITE_SELECT, 0, NULL, false},    {SQLITE_FUNCTION, 0, NULL, false},
                      {SQLITE_PRAGMA, 0, "data", false},  {SQLITE_PRAGMA, 0, "function", false},
                      {SQLITE_READ, 0, "_master", false}, {SQLITE_READ, 0, "ticks", false}};
  for (int i = 0; i < COUNT_OF(bans) * 4; i++) {
    Ban ban = bans[i / 4];
    ban.answer = i % 2 ? SQLITE_DENY : SQLITE_IGNORE;
    sqlite3_set_authorizer(db, authorize, &ban);
    sqlite3_stmt *query = prepare(db, "%s", queries[i / 2 % 2]);
    ban.is_on = true;
    /* A table needs no lookup, and a view of the main database no list of the others. */
    bool is_spared = i / 4 == 2 || (i / 2 % 2 == 0 && i / 4 >= 2 && i / 4 <= 4);
    expect(query, is_spared ? 7 : ORDER_ERROR);
    sqlite3_set_authorizer(db, NULL, NULL);
  }
}

static void test_parameters_differ(sqlite3 *db) {
  sqlite3_stmt *query =
      prepare(db, "SELECT max_profit(price) FROM ticks GROUP BY day / ? ORDER BY day / ?");
  sqlite3_bind_int(query, 1, 100);
  sqlite3_bind_int(query, 2, 1);
  expect(query, ORDER_ERROR);
}

/* SQLite counts an open BLOB as a running statement that has no text. */
static void test_open_blob(sqlite3 *db) {
  sqlite3_blob *blob = NULL;
  run(db, "CREATE TABLE files(data); INSERT INTO files VALUES (x'00')");
  CHECK(sqlite3_blob_open(db, "main", "files", "data", 1, 0, &blob) == SQLITE_OK, "no BLOB");
  expect(prepare(db, STATED), 7);
  sqlite3_blob_close(blob);
}

int main(int argc, char **argv) {
  start_test(argc, argv);
  sqlite3 *db = open_database();
  run(db, "CREATE TABLE ticks(day, price); CREATE VIEW answer AS " STATED ";"
          "INSERT INTO ticks VALUES (4, 3), (1, 7), (2, 1), (6, 4), (3, 5), (5, 6)");
  test_paused_statements(db);
  test_each_run_starts_afresh(db);
  test_values_that_cannot_be_read_back(db);
  test_nested_statements(db);
  test_legacy_prepare(db);
  test_parameters_differ(db);
  test_open_blob(db);
  test_authorizers(db);
  close_database(db);
  return 0;
}

#define _POSIX_C_SOURCE 200809L /* NOLINT: for mkdtemp() */

#include "mirror.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static uint64_t scramble(uint64_t n) {
  n = (n + 1) * 0x9e3779b97f4a7c15U;
  return (n ^ n >> 29) * 0xbf58476d1ce4e5b9U >> 11;
}

/* Stretches of small numbers, fractions, and integers that no double holds, on both sides of 0. */
static void sql_number_day(sqlite3_context *context, int count, sqlite3_value **values) {
  (void)count;
  int64_t n = sqlite3_value_int64(values[0]);
  if (n < 500)
    sqlite3_result_int64(context, INT64_MIN + 500 + n);
  else if (n < 3000)
    n % 4 ? sqlite3_result_double(context, (double)(n - 2000) / 4)
          : sqlite3_result_int64(context, (n - 2000) / 4);
  else if (n < 9000)
    sqlite3_result_int64(context,
                         1700000000000 + n * 1000 + (int64_t)(scramble((uint64_t)n) % 1000));
  else if (n < 11000)
    sqlite3_result_int64(context, (INT64_C(1) << 53) + n - 10000);
  else
    sqlite3_result_double(context, (double)n * 1e19);
}

/* The instant depends on n alone, and the twist adds zeros. */
static void sql_date_day(sqlite3_context *context, int count, sqlite3_value **values) {
  (void)count;
  int n = sqlite3_value_int(values[0]);
  int length = n < 3000 ? 10 : n < 6000 ? 16 : n < 9000 ? 19 : 23;
  time_t seconds = n < 3000   ? (n - 2000) * 86400
                   : n < 6000 ? n * 36060
                   : n < 9000 ? n * 40001
                              : 400000000 + n / 8;
  char text[32];
  strftime(text, sizeof text, "%Y-%m-%d %H:%M:%S", gmtime(&seconds));
  sqlite3_snprintf(11, text + 19, ".%03d000000", n < 9000 ? 0 : n % 8 * 125);
  sqlite3_result_text(context, text, sqlite3_value_int(values[1]) ? 29 : length, SQLITE_TRANSIENT);
}

/* Each stretch of 300 has its own kind of value. */
static void sql_value_of(sqlite3_context *context, int count, sqlite3_value **values) {
  (void)count;
  static const double odd[] = {0.0,   -0.0,  5e-324,    1.7e308,
                               -1e-9, 103.0, 0.1 + 0.2, 9007199254740992.0};
  uint64_t n = (uint64_t)sqlite3_value_int64(values[0]);
  uint64_t dice = scramble(n);
  uint64_t kind = scramble(n / 300) % 12;
  if (kind >= 8) kind = kind == 8 ? dice % 8 : dice % 3;
  switch (kind) {
  case 0: sqlite3_result_double(context, (double)(10000 + dice % 500) / 100); break;
  case 1: sqlite3_result_int64(context, (int64_t)(dice % 50) * 25 - 500); break;
  case 2: break;
  case 3: sqlite3_result_double(context, (double)dice / 7e9); break;
  case 4: sqlite3_result_int64(context, (int64_t)(dice << (10 + n % 2))); break;
  case 5: sqlite3_result_double(context, odd[dice % 8]); break;
  case 6: sqlite3_result_int64(context, dice % 9 ? 0 : INT64_MIN); break;
  default: sqlite3_result_double(context, (double)(dice % 1000) / -1e8);
  }
}

static sqlite3 *with_functions(sqlite3 *db, Days days) {
  sqlite3_create_function(db, "day", 2, SQLITE_UTF8 | SQLITE_DETERMINISTIC, NULL,
                          days == DAYS_DATES ? sql_date_day : sql_number_day, NULL, NULL);
  sqlite3_create_function(db, "value", 1, SQLITE_UTF8, NULL, sql_value_of, NULL, NULL);
  return db;
}

sqlite3 *open_store(const char *path, Days days) {
  sqlite3 *db = NULL;
  char *error = NULL;
  CHECK(sqlite3_open(path, &db) == SQLITE_OK && load_library(db, &error) == SQLITE_OK,
        "cannot open %s: %s", path, error);
  run(db, "PRAGMA synchronous = OFF");
  return with_functions(db, days);
}

/* A date as the store spells it is padded with zeros. Any other text stays as it is. */
static void spell_in_full(const char *text, int size, char full[64]) {
  static const char pattern[] = "0000-00-00 00:00:00.000000000";
  bool is_date = (size == 10 || size == 16 || size >= 19) && size < (int)sizeof pattern &&
                 text[size - 1] >= '0' && text[size - 1] <= '9';
  memcpy(full, pattern, sizeof pattern);
  memcpy(full, text, (size_t)size);
  if (!is_date) full[size] = 0;
}

static int compare_in_full(void *unused, int a_size, const void *a, int b_size, const void *b) {
  (void)unused;
  char fulls[2][64];
  spell_in_full(a, a_size, fulls[0]);
  spell_in_full(b, b_size, fulls[1]);
  return strcmp(fulls[0], fulls[1]);
}

#define AT_TIME " FROM s WHERE symbol = NEW.symbol AND day = NEW.day"
#define OTHERS AT_TIME " AND length(day) <> length(NEW.day)"

/* One instant is one time. An INSERT keeps its spelling, and an UPDATE of the time sets it. */
/* clang-format off */
static const char spelling_rules[] =
    "PRAGMA recursive_triggers = ON; CREATE TABLE moved(symbol, day, a, b, tiebreak);"
    "CREATE TRIGGER keeps BEFORE INSERT ON s WHEN EXISTS (SELECT 1" OTHERS ") BEGIN"
    "  INSERT INTO s SELECT symbol, day, NEW.a, NEW.b, NEW.tiebreak" OTHERS " LIMIT 1;"
    "  SELECT RAISE(IGNORE); END;"
    "CREATE TRIGGER sets AFTER UPDATE OF symbol, day ON s WHEN EXISTS (SELECT 1" OTHERS ") BEGIN"
    "  INSERT INTO moved SELECT symbol,"
    "    CASE NEW.day COLLATE BINARY WHEN OLD.day THEN (SELECT day" OTHERS ") ELSE NEW.day END,"
    "    a, b, tiebreak" AT_TIME ";"
    "  DELETE" AT_TIME ";"
    "  INSERT INTO s SELECT * FROM moved; DELETE FROM moved; END";
/* clang-format on */

sqlite3 *open_mirror(Days days) {
  sqlite3 *db = NULL;
  CHECK(sqlite3_open(":memory:", &db) == SQLITE_OK, "cannot open the mirror");
  sqlite3_create_collation(db, "in_full", SQLITE_UTF8, NULL, compare_in_full);
  run(db, "CREATE TABLE s(symbol TEXT, day COLLATE in_full, a, b, tiebreak INTEGER DEFAULT 0, "
          "PRIMARY KEY (symbol, "
          "day, tiebreak)) WITHOUT ROWID;"
          "CREATE TRIGGER same BEFORE INSERT ON s WHEN EXISTS (SELECT 1 FROM s WHERE symbol = "
          "NEW.symbol AND day = NEW.day"
          " AND tiebreak = NEW.tiebreak AND a IS NEW.a AND b IS NEW.b) BEGIN SELECT RAISE(IGNORE); "
          "END");
  if (days == DAYS_DATES) run(db, "%s", spelling_rules);
  return with_functions(db, days);
}

uint64_t digest_rows(sqlite3 *db, const char *sql) {
  uint64_t digest = 0;
  for (sqlite3_stmt *query = prepare(db, "%s", sql); next_row(query);) {
    for (int i = 0; i < sqlite3_column_count(query); i++) {
      int type = sqlite3_column_type(query, i);
      uint64_t bits = type == SQLITE_INTEGER ? (uint64_t)sqlite3_column_int64(query, i) : 0;
      double real = type == SQLITE_FLOAT ? sqlite3_column_double(query, i) : 0;
      if (type == SQLITE_FLOAT) memcpy(&bits, &real, sizeof bits);
      const uint8_t *bytes = type >= SQLITE_TEXT ? sqlite3_column_blob(query, i) : NULL;
      for (int at = bytes ? sqlite3_column_bytes(query, i) : 0; at-- > 0;)
        bits = bits * 1000003 + bytes[at] + 1;
      digest = (digest + bits + (uint64_t)type) * 0x9e3779b97f4a7c15U;
      digest ^= digest >> 31;
    }
  }
  return digest;
}

static char folder[512];
static char file[600];

void remove_scratch_database(void) {
  static const char *const endings[] = {"", "-journal", "-wal", "-shm"};
  char path[640];
  for (int i = 0; i < COUNT_OF(endings); i++)
    remove(sqlite3_snprintf(sizeof path, path, "%s%s", file, endings[i]));
}

static void remove_scratch_folder(void) {
  remove_scratch_database();
  remove(folder);
}

const char *scratch_database(void) {
  if (file[0]) return file;
  const char *place = getenv("TMPDIR");
  sqlite3_snprintf(sizeof folder, folder, "%s/max_profit-XXXXXX", place ? place : "/tmp");
  CHECK(mkdtemp(folder), "cannot make %s", folder);
  atexit(remove_scratch_folder);
  return sqlite3_snprintf(sizeof file, file, "%s/store.db", folder);
}

int create_sample_store(sqlite3 *db) {
  run(db,
      "%s; WITH RECURSIVE n(i) AS (VALUES (0) UNION ALL SELECT i + 1 FROM n WHERE i < 3300)"
      " INSERT INTO s SELECT char(65 + (i > 3100)), day(3000 + i, 0), i / 7.0, i %% 3 FROM n",
      CREATE_STORE);
  sqlite3_stmt *count = prepare(db, "SELECT max(rowid) FROM s_blocks");
  int blocks = next_row(count) ? sqlite3_column_int(count, 0) : 0;
  sqlite3_finalize(count);
  CHECK(blocks >= 4, "only %d blocks", blocks);
  return blocks;
}

int stored_bytes(sqlite3 *db, const char *column, int rowid) {
  sqlite3_stmt *size =
      prepare(db, "SELECT length(%s) FROM s_blocks WHERE rowid = %d", column, rowid);
  CHECK(next_row(size), "no block %d", rowid);
  int bytes = sqlite3_column_int(size, 0);
  sqlite3_finalize(size);
  return bytes;
}

const char *text(const char *format, ...) {
  static char texts[256][900];
  static int next;
  char *out = texts[next++ % COUNT_OF(texts)];
  va_list arguments;
  va_start(arguments, format);
  sqlite3_vsnprintf(sizeof *texts, out, format, arguments);
  va_end(arguments);
  return out;
}

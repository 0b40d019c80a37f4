#include "check.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static const char *library;
static uint64_t dice = 20240101;

void fail(const char *format, ...) {
  char message[4000];
  va_list arguments;
  va_start(arguments, format);
  sqlite3_vsnprintf(sizeof message, message, format, arguments);
  va_end(arguments);
  puts(message);
  fflush(stdout);
  _Exit(1);
}

void start_test(int argc, char **argv) {
  CHECK(argc == 2, "usage: %s library", argv[0]);
  library = argv[1];
}

int load_library(sqlite3 *db, char **error) {
  sqlite3_enable_load_extension(db, 1);
  return sqlite3_load_extension(db, library, NULL, error);
}

sqlite3 *open_database(void) {
  sqlite3 *db = NULL;
  char *error = NULL;
  CHECK(sqlite3_open(":memory:", &db) == SQLITE_OK && load_library(db, &error) == SQLITE_OK,
        "cannot load %s: %s", library, error);
  const char *locale = getenv("LOCALE_EXTENSION");
  CHECK(!locale || sqlite3_load_extension(db, locale, NULL, &error) == SQLITE_OK, "%s", error);
  return db;
}

void close_database(sqlite3 *db) { CHECK(sqlite3_close(db) == SQLITE_OK, "a statement is left"); }

void run(sqlite3 *db, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *sql = sqlite3_vmprintf(format, arguments);
  va_end(arguments);
  CHECK(sqlite3_exec(db, sql, NULL, NULL, NULL) == SQLITE_OK, "%s\n%s", sql, sqlite3_errmsg(db));
  sqlite3_free(sql);
}

sqlite3_stmt *prepare(sqlite3 *db, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *sql = sqlite3_vmprintf(format, arguments);
  va_end(arguments);
  sqlite3_stmt *statement = NULL;
  CHECK(sqlite3_prepare_v2(db, sql, -1, &statement, NULL) == SQLITE_OK, "%s\n%s", sql,
        sqlite3_errmsg(db));
  sqlite3_free(sql);
  return statement;
}

bool next_row(sqlite3_stmt *statement) {
  int code = sqlite3_step(statement);
  CHECK(code == SQLITE_ROW || code == SQLITE_DONE, "%s\n%s", sqlite3_sql(statement),
        sqlite3_errmsg(sqlite3_db_handle(statement)));
  if (code == SQLITE_DONE) sqlite3_finalize(statement);
  return code == SQLITE_ROW;
}

int roll(int least, int most) {
  dice = dice * 6364136223846793005U + 1442695040888963407U;
  return least + (int)((dice >> 33) % (uint64_t)(most - least + 1));
}

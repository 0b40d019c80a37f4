#include "harness.h"

#include "max_profit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Text that is wholly a number, as the C library reads it. */
static void sql_strtod(sqlite3_context *context, int count, sqlite3_value **values) {
  (void)count;
  sqlite3_result_double(context, strtod((const char *)sqlite3_value_text(values[0]), NULL));
}

sqlite3 *fuzzed_database(void) {
  static sqlite3 *db;
  if (db) return db;
  sqlite3_open(":memory:", &db);
  CHECK(sqlite3_maxprofit_init(db, NULL, NULL) == SQLITE_OK, "cannot register");
  sqlite3_create_function(db, "strtod", 1, SQLITE_UTF8, NULL, sql_strtod, NULL, NULL);
  return db;
}

static void stop(const char *sql, const char *why) {
  fprintf(stderr, "%s\n%s\n", sql, why);
  abort();
}

void fuzz_run(const char *sql) { run(fuzzed_database(), "%s", sql); }

static sqlite3_stmt *prepare_with_bytes(const char *sql, const uint8_t *data, size_t size) {
  sqlite3_stmt *query = prepare(fuzzed_database(), "%s", sql);
  sqlite3_bind_blob(query, 1, data, (int)size, SQLITE_STATIC);
  return query;
}

/* Gives the code that ends the query. */
static int check_rows(sqlite3_stmt *query) {
  int code = sqlite3_step(query);
  for (; code == SQLITE_ROW; code = sqlite3_step(query))
    if (!sqlite3_column_int(query, 0)) stop(sqlite3_sql(query), "a row is false");
  return code;
}

static void finish_try(sqlite3_stmt *query, int code) {
  sqlite3 *db = fuzzed_database();
  /* SQLite takes no message from a store that fails at the start of a statement. */
  if (code != SQLITE_DONE && sqlite3_extended_errcode(db) != SQLITE_CORRUPT_VTAB &&
      strncmp(sqlite3_errmsg(db), "max_profit", 10) != 0)
    stop(sqlite3_sql(query), sqlite3_errmsg(db));
  sqlite3_finalize(query);
}

void try_bytes(const char *sql, const uint8_t *data, size_t size) {
  sqlite3_stmt *query = prepare_with_bytes(sql, data, size);
  finish_try(query, check_rows(query));
}

void try_then(const char *sql, const char *then, const uint8_t *data, size_t size) {
  sqlite3_stmt *first = prepare_with_bytes(sql, data, size);
  sqlite3_stmt *second = prepare_with_bytes(then, data, size);
  int code = sqlite3_step(first);
  for (; code == SQLITE_ROW; code = sqlite3_step(first)) {
    for (int i = 0; i < sqlite3_column_count(first); i++)
      sqlite3_bind_value(second, i + 2, sqlite3_column_value(first, i));
    if (check_rows(second) != SQLITE_DONE) stop(then, sqlite3_errmsg(fuzzed_database()));
    sqlite3_reset(second);
  }
  finish_try(first, code);
  sqlite3_finalize(second);
}

void try_sealed(const char *sql, const uint8_t *data, size_t size) {
  uint64_t sum = size;
  for (size_t at = 0; at < size; at += 8) {
    for (size_t i = 0; i < 8 && at + i < size; i++) sum ^= (uint64_t)data[at + i] << 8 * i;
    sum *= 0x9e3779b97f4a7c15U;
    sum ^= sum >> 32;
  }
  uint8_t *sealed = malloc(size + 8);
  if (!sealed) abort();
  memcpy(sealed, data, size);
  for (size_t i = 0; i < 8; i++) sealed[size + i] = (uint8_t)(sum >> 8 * i);
  try_bytes(sql, sealed, size + 8);
  free(sealed);
}

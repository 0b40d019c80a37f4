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

static sqlite3 *fuzzed_database(void) {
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

void try_bytes(const char *sql, const uint8_t *data, size_t size) {
  sqlite3 *db = fuzzed_database();
  sqlite3_stmt *query = prepare(db, "%s", sql);
  sqlite3_bind_blob(query, 1, data, (int)size, SQLITE_STATIC);
  int code = sqlite3_step(query);
  for (; code == SQLITE_ROW; code = sqlite3_step(query))
    if (!sqlite3_column_int(query, 0)) stop(sql, "a row is false");
  /* SQLite takes no message from a store that fails at the start of a statement. */
  if (code != SQLITE_DONE && sqlite3_extended_errcode(db) != SQLITE_CORRUPT_VTAB &&
      strncmp(sqlite3_errmsg(db), "max_profit", 10) != 0)
    stop(sql, sqlite3_errmsg(db));
  sqlite3_finalize(query);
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

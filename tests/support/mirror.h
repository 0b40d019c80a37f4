/* A store `s(symbol, day, a, b)`, and a plain table that mirrors it in another database. The plain
 * table has the rules of docs/store.md as triggers and a collation, and shares nothing with the
 * store. */
#ifndef TESTS_MIRROR_H
#define TESTS_MIRROR_H

#include "check.h"

/* Both kinds of connection have the functions day(n, twist), the nth time, and value(n). */
typedef enum Days { DAYS_NUMBERS, DAYS_DATES } Days;

sqlite3 *open_store(const char *path, Days days);
sqlite3 *open_mirror(Days days);

#define CREATE_STORE "CREATE VIRTUAL TABLE s USING max_profit_store(symbol, day, a, b)"
#define ALL_ROWS "SELECT symbol, day, tiebreak, a, b FROM s ORDER BY symbol, day, tiebreak"

/* Creates the store, with rows at day(3000, 0) to day(6300, 0): symbol A's, and for the last 200,
 * B's. Gives the count of its blocks, whose rowids start at 1. */
int create_sample_store(sqlite3 *db);

/* The length of the column `key` or `block` in a row of the store's shadow table. */
int stored_bytes(sqlite3 *db, const char *column, int rowid);

/* Of the type and the bits of every value that a query gives, in order. */
uint64_t digest_rows(sqlite3 *db, const char *sql);

/* As sqlite3_mprintf(). The result lasts for the next 255 calls. */
const char *text(const char *format, ...);

/* A file in a folder of its own, which goes when the test ends. */
const char *scratch_database(void);
void remove_scratch_database(void);

#endif

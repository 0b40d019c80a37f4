/* What the tests in C share: a connection with the library loaded, queries, and seeded dice. */
#ifndef TESTS_CHECK_H
#define TESTS_CHECK_H

#include <sqlite3.h>
#include <stdbool.h>
#include <stdint.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Prints the message as sqlite3_mprintf() would, and exits. */
_Noreturn void fail(const char *format, ...);

#define CHECK(condition, ...) ((condition) ? (void)0 : fail(__VA_ARGS__))

/* Takes the library from the command line. */
void start_test(int argc, char **argv);
int load_library(sqlite3 *db, char **error);
sqlite3 *open_database(void);
void close_database(sqlite3 *db);

/* These take a format for sqlite3_mprintf(), and fail on any error. */
void run(sqlite3 *db, const char *format, ...);
sqlite3_stmt *prepare(sqlite3 *db, const char *format, ...);

/* False at the end, where it also finalizes the statement. */
bool next_row(sqlite3_stmt *statement);

/* From `least` to `most`, the same in every run. */
int roll(int least, int most);

#endif

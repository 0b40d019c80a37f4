/* What the fuzz targets share. They reach the parsers through SQL, as users do. */
#ifndef TESTS_HARNESS_H
#define TESTS_HARNESS_H

#include "../support/check.h"

#include <stddef.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The one connection, which has the extension. */
sqlite3 *fuzzed_database(void);

/* Runs statements that must succeed. */
void fuzz_run(const char *sql);

/* Runs a query with the bytes as ?1. The first column of every row must be true. It may end in one
 * of our errors, so it cannot check a second read of what a first one gave. */
void try_bytes(const char *sql, const uint8_t *data, size_t size);

/* Runs a query that may end in one of our errors, and for each of its rows `then`, which may not.
 * That has the bytes as ?1 and the row's columns from ?2, and its first column must be true. */
void try_then(const char *sql, const char *then, const uint8_t *data, size_t size);

/* As try_bytes(), after adding the checksum that a plan or a summary ends in. */
void try_sealed(const char *sql, const uint8_t *data, size_t size);

#endif

/* What the fuzz targets share. They reach the parsers through SQL, as users do. */
#ifndef TESTS_HARNESS_H
#define TESTS_HARNESS_H

#include "../support/check.h"

#include <stddef.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Runs statements that must succeed. */
void fuzz_run(const char *sql);

/* Runs a query with the bytes as ?1. It may end in one of our errors; otherwise the first column of
 * every row must be true. */
void try_bytes(const char *sql, const uint8_t *data, size_t size);

/* The same, after adding the checksum that a plan or a summary ends in. */
void try_sealed(const char *sql, const uint8_t *data, size_t size);

#endif

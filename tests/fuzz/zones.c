/* The bytes are a zone's file, then the closing rule of an otherwise empty file, and then a name.
 * Whatever a zone's clock shows must lead back to an instant, no later, that shows the same. */
#define _POSIX_C_SOURCE 200809L /* NOLINT: for mkdtemp() and setenv() */
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char folder[] = "/tmp/max_profit_zones_XXXXXX";
static char path[sizeof folder + 8];

static void remove_folder(void) {
  unlink(path);
  rmdir(folder);
}

static void write_zone(const uint8_t *data, size_t size, bool is_rule) {
  /* A header that counts one type and four bytes of abbreviations, and those. */
  static const char part[54] = {'T', 'Z', 'i', 'f', '3', [39] = 1, [43] = 4, [50] = 'U', 'T', 'C'};
  unlink(path);
  FILE *file = fopen(path, "wb");
  if (!file) abort();
  for (int i = 0; is_rule && i < 2; i++) fwrite(part, 1, sizeof part, file);
  if (is_rule) fputc('\n', file);
  fwrite(data, 1, size, file);
  if (is_rule) fputc('\n', file);
  CHECK(fclose(file) == 0, "cannot write %s", path);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (!path[0]) {
    CHECK(mkdtemp(folder) && setenv("TZDIR", folder, 1) == 0 && atexit(remove_folder) == 0,
          "cannot make a folder");
    sqlite3_snprintf(sizeof path, path, "%s/Fuzzed", folder);
  }
  for (int is_rule = 0; is_rule < 2; is_rule++) {
    write_zone(data, size, is_rule);
    try_then(
        "SELECT column1, max_profit_local_time(column1, 'Fuzzed') FROM (VALUES ('0000-01-03 "
        "00:00:00'), ('1948-05-01 15:30:00'), ('1970-01-01 00:00:00'), ('2024-03-31 01:00:00'), "
        "('2024-10-27 01:30:00'), ('2024-12-31 23:59:59'), ('9999-12-29 00:00:00'))",
        "SELECT back <= ?2 AND max_profit_local_time(back, 'Fuzzed') = ?3 FROM (SELECT "
        "max_profit_parse_time(?3, NULL, 'Fuzzed') AS back)",
        data, size);
    try_bytes("SELECT max_profit_parse_time(column1, NULL, 'Fuzzed') > '' FROM (VALUES "
              "('2024-03-31'), ('2024-10-27 02:30 CEST'), ('09:30 CET'))",
              data, size);
  }
  try_bytes("SELECT max_profit_local_time('2024-01-02 12:00', CAST(?1 AS TEXT)) LIKE '2024-01-0%'",
            data, size);
  return 0;
}

/* Whatever passes for a block gives finite numbers and scans that end: both as a store's only
 * block, and as an argument. */
#include "harness.h"

#include <stdlib.h>
#include <string.h>

static uint64_t mix(uint64_t sum, uint64_t word) {
  sum = (sum ^ word) * 0x9e3779b97f4a7c15U;
  return sum ^ sum >> 32;
}

static uint64_t word_of(const uint8_t *data, size_t size) {
  uint64_t word = 0;
  for (size_t i = 0; i < 8 && i < size; i++) word |= (uint64_t)data[i] << 8 * i;
  return word;
}

static uint64_t wide_checksum(const uint8_t *data, size_t size) {
  uint64_t sums[] = {size, 1, 2, 3};
  size_t at = 0;
  for (; at < size / 32 * 32; at += 8)
    sums[at / 8 % 4] = mix(sums[at / 8 % 4], word_of(data + at, 8));
  uint64_t sum = 0;
  for (int i = 0; i < 4; i++) sum = mix(sum, sums[i]);
  for (; at < size; at += 8) sum = mix(sum, word_of(data + at, size - at));
  return sum;
}

/* The seeds are blocks of the symbol A, for which each store has a place. */
#define STORE(name, day)                                                                           \
  "CREATE VIRTUAL TABLE " name " USING max_profit_store(symbol, day, bid, ask); INSERT INTO " name \
  " VALUES ('A', " day ", 1, 1);"
#define PRICE_HEADER                                                                               \
  "(SELECT substr(block, 1, 15) FROM max_profit_blocks('sound') WHERE ask_column = 'ask')"

static void try_store(const char *name, const char *day, const char *per, const uint8_t *block,
                      size_t size) {
  static const char *const queries[] = {
      "UPDATE %s_blocks SET block = ?1 WHERE rowid = 2",
      "SELECT ifnull(abs(1.0 * bid) < 9e999, 1) AND max_profit_parse_time(day) IS NOT NULL FROM %s",
      "SELECT ask IS NOT '' FROM %s WHERE day <> %s ORDER BY symbol, day DESC",
      "SELECT max_profit(block, 'fee', 1) >= 0 FROM max_profit_blocks('%s', %s, NULL, %s)",
      "REPLACE INTO %s VALUES ('A', %s, 2, 2)",
      "DELETE FROM %s WHERE bid > 3"};
  fuzz_run("BEGIN");
  for (int i = 0; i < COUNT_OF(queries); i++) {
    char *sql = sqlite3_mprintf(queries[i], name, day, per);
    try_bytes(sql, block, size);
    sqlite3_free(sql);
  }
  fuzz_run("ROLLBACK");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static bool has_stores;
  if (!has_stores)
    fuzz_run(STORE("numbers", "1") STORE("dates", "'2024-01-01'") STORE("sound", "1"));
  has_stores = true;
  uint8_t *block = malloc(size + 8);
  if (!block) abort();
  memcpy(block, data, size);
  uint64_t sum = wide_checksum(data, size);
  for (size_t i = 0; i < 8; i++) block[size + i] = (uint8_t)(sum >> 8 * i);
  if (size > 6 && data[6])
    try_store("dates", "'2024-01-02'", "'day'", block, size + 8);
  else
    try_store("numbers", "2", "10", block, size + 8);
  try_bytes("SELECT max_profit(b) >= 0 AND max_profit(b, 'fee', 0.5) < 9e999 AND "
            "length(max_profit_plan(b, 'side', 'both'))"
            " FROM (SELECT CAST(" PRICE_HEADER " || ?1 AS BLOB) AS b)",
            block, size + 8);
  try_bytes("SELECT max_profit(?1, 'sorted', 1) >= 0", data, size);
  free(block);
  return 0;
}

/* A time that has been read reads again as itself. One that the aggregate takes is the same instant
 * when read leniently; a bare time of day may wrap around midnight, and is left out. */
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  try_bytes("SELECT max_profit_parse_time(time) IS time FROM (SELECT max_profit_parse_time("
            "CAST(?1 AS TEXT), column1) AS time FROM (VALUES ('dmy'), ('mdy'), (NULL)))",
            data, size);
  try_bytes(
      "SELECT max_profit_summary(1, given) = max_profit_summary(1, time) OR max(time) GLOB '??:*'"
      " FROM (SELECT CAST(?1 AS TEXT) AS given, max_profit_parse_time(CAST(?1 AS TEXT)) AS time)",
      data, size);
  return 0;
}

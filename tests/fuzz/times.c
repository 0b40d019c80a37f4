/* A time that has been read reads again as itself. One that the aggregate takes is the same instant
 * when read leniently; a bare time of day may wrap around midnight, and is left out. A zone's clock
 * shows a time that leads back to the same instant. */
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  try_then("SELECT max_profit_parse_time(CAST(?1 AS TEXT), column1) FROM (VALUES ('dmy'), ('mdy'), "
           "(NULL))",
           "SELECT max_profit_parse_time(?2) IS ?2", data, size);
  try_then("SELECT max_profit_summary(1, CAST(?1 AS TEXT))",
           "SELECT max_profit_summary(1, time) = ?2 OR time GLOB '??:*' FROM (SELECT "
           "max_profit_parse_time(CAST(?1 AS TEXT)) AS time)",
           data, size);
  try_then("SELECT time, max_profit_local_time(time, '-03:30') FROM (SELECT "
           "max_profit_parse_time(CAST(?1 AS TEXT), 'dmy', 'Europe/Berlin') AS time)",
           "SELECT max_profit_parse_time(?3, NULL, '-03:30') IS ?2", data, size);
  return 0;
}

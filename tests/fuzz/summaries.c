/* Whatever passes for a summary has a finite profit of 0 or more, also merged with another. */
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  try_sealed("SELECT max_profit_value(?1) >= 0 AND max_profit_value(?1) < 9e999", data, size);
  try_sealed("SELECT max_profit_value(max_profit_merge(s)) >= 0"
             " FROM (SELECT ?1 AS s UNION ALL SELECT max_profit_summary(5, 1000))",
             data, size);
  try_sealed("SELECT max_profit_value(max_profit_merge(?1) OVER (ROWS 1 PRECEDING)) >= 0"
             " FROM (VALUES (1), (2))",
             data, size);
  return 0;
}

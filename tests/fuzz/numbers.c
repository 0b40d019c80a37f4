/* A plain number reads as the C library reads it, and no price is infinite. */
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  try_then("SELECT price FROM max_profit_positions((SELECT max_profit_plan(CAST(?1 AS TEXT), 1)))",
           "SELECT ?2 * 1.0 = strtod(?1) AND ?2 = max_profit_parse_price(CAST(?1 AS TEXT))", data,
           size);
  try_bytes("SELECT ifnull(abs(1.0 * max_profit_parse_price(CAST(?1 AS TEXT), column1)) < 9e999, 1)"
            " FROM (VALUES (','), (NULL), ('.'))",
            data, size);
  return 0;
}

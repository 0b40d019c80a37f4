/* Every row has a price, and a time that the aggregate takes. */
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  try_bytes("SELECT typeof(price) IN ('integer', 'real') AND seq = rowid AND symbol IS NOT ''"
            " AND ask IS NOT '' AND price_column || time_column <> ''"
            " AND max_profit_parse_time(time) = time FROM max_profit_csv(?1)",
            data, size);
  try_bytes("SELECT count(time) = count(*) FROM max_profit_csv(?1, 2, 'date', 'mdy', ',')", data,
            size);
  return 0;
}

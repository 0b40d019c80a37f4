/* Every row has a price, a time that the aggregate takes, and cells that are valid JSON. Ties are
 * numbered from 0 without a gap. */
#include "harness.h"

#define SOUND_ROW                                                                                  \
  "SELECT typeof(price) IN ('integer', 'real') AND seq = rowid AND symbol IS NOT ''"               \
  " AND ask IS NOT '' AND price_column || time_column <> '' AND symbol_column || ask_column <> ''" \
  " AND max_profit_parse_time(time) = time AND json_type(cells) = 'object' AND json_valid(cells)"

#define SOUND_TIES "SELECT count(DISTINCT tiebreak) = count(*) AND max(tiebreak) = count(*) - 1"

/* The length picks the arguments, so that every pair of columns comes up. */
static const char *const with_arguments[] = {
    SOUND_ROW " FROM max_profit_csv(?1, '*', NULL, 'ymd')",
    SOUND_ROW " FROM max_profit_csv(?1, NULL, NULL, NULL, NULL, length(?1) / 3 % 4,"
              " coalesce(nullif(length(?1) / 12 % 5, 4), 'ask'))",
    SOUND_TIES " FROM max_profit_csv(?1, 2, 1, 'mdy', ',') GROUP BY symbol, time"};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  try_bytes(SOUND_ROW " FROM max_profit_csv(?1)", data, size);
  try_bytes(with_arguments[size % 3], data, size);
  return 0;
}

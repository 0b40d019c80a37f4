/* Every row has a price, a time that the aggregate takes, and cells that are valid JSON. Ties are
 * numbered from 0 without a gap. */
#include "harness.h"

#define SOUND_ROW                                                                                  \
  "SELECT typeof(price) IN ('integer', 'real') AND seq = rowid AND symbol IS NOT ''"               \
  " AND ask IS NOT '' AND price_column || time_column <> '' AND symbol_column || ask_column <> ''" \
  " AND max_profit_parse_time(time) = time AND json_type(cells) = 'object' AND json_valid(cells)"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  try_bytes(SOUND_ROW " FROM max_profit_csv(?1)", data, size);
  try_bytes(SOUND_ROW " FROM max_profit_csv(?1, '*', NULL, 'ymd')", data, size);
  /* The length picks the columns, so that every pair comes up. */
  try_bytes(SOUND_ROW " FROM max_profit_csv(?1, NULL, NULL, NULL, NULL, length(?1) % 4,"
                      " CASE length(?1) / 4 % 5 WHEN 4 THEN 'ask' ELSE length(?1) / 4 % 5 END)",
            data, size);
  try_bytes("SELECT count(DISTINCT tiebreak) = count(*) AND max(tiebreak) = count(*) - 1"
            " FROM max_profit_csv(?1, 2, 'date', 'mdy', ',') GROUP BY symbol, time",
            data, size);
  return 0;
}

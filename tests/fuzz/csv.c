/* Every row has a price, a time that the aggregate takes, and cells that are a JSON object with no
 * key twice. Ties are numbered from 0 without a gap. With a zone, time never steps back. */
#include "harness.h"

#define ROWS                                                                                       \
  "SELECT time, price, cells, seq = rowid AND symbol IS NOT '' AND ask IS NOT ''"                  \
  " AND price_column || time_column <> '' AND symbol_column || ask_column <> ''"

static const char sound_row[] = "SELECT max_profit_parse_time(?2) = ?2 AND typeof(?3) IN "
                                "('integer', 'real') AND max_profit(?3, ?2) = 0 AND ?5"
                                " AND json_type(?4) = 'object' AND (instr(?4, '\\u0000') OR "
                                "(SELECT count(DISTINCT key) = count(*) FROM json_each(?4)))";

#define SOUND_TIES "SELECT count(DISTINCT tiebreak) = count(*) AND max(tiebreak) = count(*) - 1"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  try_then(ROWS " FROM max_profit_csv(?1)", sound_row, data, size);
  /* The length picks the arguments, so that every pair of columns comes up. */
  if (size % 3 == 0)
    try_then(ROWS " FROM max_profit_csv(?1, '*', NULL, 'ymd')", sound_row, data, size);
  else if (size % 3 == 1)
    try_then(ROWS " FROM max_profit_csv(?1, NULL, NULL, NULL, NULL, length(?1) / 3 % 4,"
                  " coalesce(nullif(length(?1) / 12 % 5, 4), 'ask'))",
             sound_row, data, size);
  else if (size % 2)
    try_then(ROWS " AND local_time <> '' FROM max_profit_csv(?1) WHERE time_zone = 'Europe/Berlin'",
             sound_row, data, size);
  else
    try_bytes(SOUND_TIES " FROM max_profit_csv(?1, 2, 1, 'mdy', ',') GROUP BY symbol, time", data,
              size);
  if (size % 2)
    try_bytes("SELECT time >= lag(time, 1, time) OVER (PARTITION BY symbol ORDER BY seq)"
              " FROM max_profit_csv(?1) WHERE time_zone = 'Europe/Berlin'",
              data, size);
  return 0;
}

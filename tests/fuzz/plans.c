/* Whatever passes for a plan has trades that end, positions that end flat, regrets and energies of
 * 0 or more, and a whole chart. */
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  try_sealed("SELECT abs(1.0 * profit) < 9e999 AND entry_time IS NOT NULL AND exit_time IS NOT NULL"
             " FROM max_profit_trades(?1)",
             data, size);
  try_sealed("SELECT position = 0 FROM max_profit_positions(?1) ORDER BY rowid DESC LIMIT 1", data,
             size);
  try_sealed(
      "SELECT coalesce(regret >= 0 AND regret < 9e999, 1), tiebreak FROM max_profit_positions(?1)",
      data, size);
  try_sealed("SELECT min(charged, discharged, level) >= 0 AND abs(cash) < 9e999, time, ask, "
             "tiebreak FROM max_profit_schedule(?1)",
             data, size);
  try_sealed("SELECT max_profit_svg(?1, ?1) GLOB '<svg *</svg>?'", data, size);
  return 0;
}

/* Whatever passes for a plan has trades that end, positions that end flat, and a whole chart. */
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  try_sealed("SELECT abs(1.0 * profit) < 9e999 AND entry_time IS NOT NULL AND exit_time IS NOT NULL"
             " FROM max_profit_trades(?1)",
             data, size);
  try_sealed("SELECT position = 0 FROM max_profit_positions(?1) ORDER BY rowid DESC LIMIT 1", data,
             size);
  try_sealed("SELECT max_profit_svg(?1, ?1) GLOB '<svg *</svg>?'", data, size);
  return 0;
}

/* The conditions on max_profit_blocks: which it takes over, and which are mistakes. */
#ifndef MAX_PROFIT_STORE_BLOCKS_WHERE_H
#define MAX_PROFIT_STORE_BLOCKS_WHERE_H

#include "../../store/price_block.h"
#include "bounds.h"

enum { BLOCKS_SYMBOL, BLOCKS_PERIOD, BLOCKS_BLOCK, BLOCKS_COLUMNS };
enum {
  BLOCKS_STORE,
  BLOCKS_SINCE,
  BLOCKS_UNTIL,
  BLOCKS_PER,
  BLOCKS_PRICE,
  BLOCKS_ASK,
  BLOCKS_SCHEMA,
  BLOCKS_TIME_ZONE,
  BLOCKS_ARGUMENTS,
  BLOCKS_ONE_SYMBOL = BLOCKS_ARGUMENTS /* a value that the symbol must equal */
};

/* These two serve as best_index() and check() of its TableKind. */
int blocks_best_index(sqlite3 *db, sqlite3_index_info *info, int given);
bool blocks_check_conditions(Shadow *shadow, PeriodLength per, sqlite3_value **arguments,
                             const char *letter, sqlite3_value **values, Task *task);

#endif

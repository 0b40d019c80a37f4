/* Wide tables, whose rows hold a price for each of several symbols. The header names them. */
#ifndef MAX_PROFIT_CSV_WIDE_H
#define MAX_PROFIT_CSV_WIDE_H

#include "format.h"

/* Sets FIELDS_PER_TICKER if another header row gives each column with the price's name a ticker of
 * its own. False only on a fault. */
bool wide_find_tickers(const Header *header, Columns *columns, Task *task);

/* Fills in the roles for each price in a row, once the table's own are chosen. */
bool wide_list_prices(const Header *header, Columns *columns, Task *task);

#endif

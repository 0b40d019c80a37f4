/* Wide tables, whose rows hold a price for each of several symbols. The header names them. */
#ifndef MAX_PROFIT_CSV_SPREAD_H
#define MAX_PROFIT_CSV_SPREAD_H

#include "columns.h"

/* Sets SPREAD_TICKERS if several columns have the price's name, and another header row tells them
 * apart. False only on a fault. */
bool spread_find_tickers(const Header *header, Columns *columns, Task *task);

/* Fills in the roles for each price in a row, once the table's own are chosen. */
bool spread_list_series(const Header *header, Columns *columns, Task *task);

#endif

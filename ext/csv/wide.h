/* Wide tables, whose rows hold a price for each of several symbols. The header names them. */
#ifndef MAX_PROFIT_CSV_WIDE_H
#define MAX_PROFIT_CSV_WIDE_H

#include "format.h"

/* Sets FORM_TICKERS if several columns have the price's name, and another header row tells them
 * apart. False only on a fault. */
bool wide_find_tickers(const Header *header, Columns *columns, Task *task);

/* The one ticker of a header that has a row of fields and a row of tickers, or else a blank. */
Slice wide_sole_ticker(const Header *header, int price);

/* Fills in the roles for each price in a row, once the table's own are chosen. */
bool wide_list_prices(const Header *header, Columns *columns, Task *task);

#endif

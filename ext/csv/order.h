/* The order in which a file's rows come out: by symbol, then oldest first. Equal times, and an hour
 * that a clock change repeats, keep the order of the file, read in its own direction. */
#ifndef MAX_PROFIT_CSV_ORDER_H
#define MAX_PROFIT_CSV_ORDER_H

#include "rows.h"

#define LEAST_CLOCK_CHANGE 600 /* seconds; a smaller step back is a late tick */
#define LEAST_TRADING_DAY 12   /* rows, before a date is believed to run on past midnight */

bool order_rows(const Format *format, Rows *rows, Task *task);

#endif

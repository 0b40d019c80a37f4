/* The order in which a file's rows come out: by symbol, then oldest first. Equal times, and an hour
 * that a clock change repeats, keep the order of the file, read in its own direction. */
#ifndef MAX_PROFIT_CSV_ORDER_H
#define MAX_PROFIT_CSV_ORDER_H

#include "rows.h"

/* Its owner frees both arrays. */
typedef struct Order {
  uint32_t *numbers; /* of the quotes */
  int64_t count;
  uint32_t *tiebreaks; /* for each place; NULL until order_number_ties() */
} Order;

bool order_rows(const Format *format, const Rows *rows, Order *order, Task *task);

/* Numbers the rows of one symbol and time from 0, or records a fault. */
void order_number_ties(const Rows *rows, Order *order, Task *task);

#endif

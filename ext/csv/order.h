/* The order in which a file's rows come out: by symbol, then oldest first. Equal times, and an hour
 * that a clock change repeats, keep the order of the file, read in its own direction. */
#ifndef MAX_PROFIT_CSV_ORDER_H
#define MAX_PROFIT_CSV_ORDER_H

#include "rows.h"

typedef struct Order {
  uint32_t *numbers; /* of the quotes; the caller frees them */
  int64_t count;
  Time goes_back_to; /* in a repeated hour, if there is no zone; otherwise it is zero */
} Order;

bool order_rows(const Format *format, Rows *rows, Order *order, Task *task);

#endif

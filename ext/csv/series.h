/* What can be judged only once a symbol's rows stand together in time order: bars of zeros, the
 * units of epoch times, and the order of hours within a date. */
#ifndef MAX_PROFIT_CSV_REVIEW_H
#define MAX_PROFIT_CSV_REVIEW_H

#include "rows.h"

/* `order` has the numbers of one symbol's quotes. It may reorder them, and lower their count. */
bool review_series(const Sheet *sheet, const Rows *rows, uint32_t *order, int64_t *count,
                   Task *task);

#endif

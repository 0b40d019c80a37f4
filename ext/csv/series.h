/* What can be judged only once a symbol's rows stand together in time order: the units of epoch
 * times, and the order of hours within a date. */
#ifndef MAX_PROFIT_CSV_SERIES_H
#define MAX_PROFIT_CSV_SERIES_H

#include "rows.h"

/* Some or all of a symbol's rows. */
typedef struct Stretch {
  const Format *format;
  const Rows *rows;
  uint32_t *order; /* the numbers of their quotes */
  int64_t count;
  Task *task;
} Stretch;

/* Takes all of a symbol's rows, and may reorder those of a date. */
bool series_finish(const Stretch *series);

#endif

/* What can be judged only once a symbol's rows stand together in time order: the units of epoch
 * times, the order of hours within a date, an hour that the zone repeats, and the currency. */
#ifndef MAX_PROFIT_CSV_SERIES_H
#define MAX_PROFIT_CSV_SERIES_H

#include "rows.h"

#define LEAST_CLOCK_CHANGE 600 /* seconds; a smaller step back is a late tick */

/* Rows that stand together in the order. */
typedef struct Stretch {
  const Format *format;
  Rows *rows;
  uint32_t *order; /* the numbers of their quotes */
  int64_t count;
  bool backwards; /* the file is read from its end */
  Task *task;
} Stretch;

/* Both take all the rows of a symbol, and may reorder them. The first needs its blank rows too. */
bool series_split_runs(const Stretch *series);
bool series_finish(const Stretch *series);

#endif

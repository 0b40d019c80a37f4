/* What can be judged only once a symbol's rows stand together in time order: the units of epoch
 * times, the order of hours within a date, an hour that the zone repeats, splits and currencies. */
#ifndef MAX_PROFIT_CSV_SERIES_H
#define MAX_PROFIT_CSV_SERIES_H

#include "rows.h"

/* May reorder a symbol's rows, and leaves out those that have no price. */
bool series_finish(const Format *format, Rows *rows, Task *task);

#endif

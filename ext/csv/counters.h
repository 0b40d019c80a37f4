/* A column that counts from 0 or 1 again on every date puts that date's rows in order. */
#ifndef MAX_PROFIT_CSV_COUNTERS_H
#define MAX_PROFIT_CSV_COUNTERS_H

#include "format.h"

/* Marks such columns in their profiles, going by all rows of the first dates in `date`. */
bool counters_find(Format *format, int date, Task *task);

#endif

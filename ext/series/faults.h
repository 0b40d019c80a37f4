/* What can be wrong with the order of quotes. */
#ifndef MAX_PROFIT_SERIES_FAULTS_H
#define MAX_PROFIT_SERIES_FAULTS_H

#include "../base/task.h"

static const Cause CAUSE_MIXED_TIMES =
    "the times $1 and $2 have no order; do not mix numbers, dates and bare times of day, but "
    "convert them to one kind, as datetime(time, 'unixepoch') does for seconds";
static const Cause CAUSE_EQUAL_TIMES =
    "$2 at the same time $1 have no order; GROUP BY the $3 if there are several. $4If they are "
    "ticks of one $3, $5";

#endif

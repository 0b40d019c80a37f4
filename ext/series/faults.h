/* What can be wrong with the order of quotes. */
#ifndef MAX_PROFIT_SERIES_FAULTS_H
#define MAX_PROFIT_SERIES_FAULTS_H

#include "../base/task.h"

static const Cause CAUSE_MIXED_TIMES =
    "the times $1 and $2 have no order; do not mix numbers, dates and bare times of day";
static const Cause CAUSE_EQUAL_TIMES =
    "different prices at the same time $1 have no order; GROUP BY the symbol if there are several, "
    "or add 'tiebreak', rowid";
static const Cause CAUSE_EQUAL_TIMES_TERMS =
    "rows with a different 'power', 'charge_power', 'minutes' or 'load' at the same time $1 have "
    "no "
    "order; GROUP BY the site if there are several, or add 'tiebreak', rowid";

#endif

/* Why max_profit(price) gives no number. */
#ifndef MAX_PROFIT_ORDER_FAULTS_H
#define MAX_PROFIT_ORDER_FAULTS_H

#include "../../base/task.h"

static const Cause CAUSE_ORDER =
    "the rows are not known to be in time order; pass the time of each, as in max_profit($1, $2)";
static const Cause CAUSE_TWO_SYMBOLS = "a group has a store's prices of more than one symbol; "
                                       "GROUP BY the symbol, or pick one with WHERE";

#endif

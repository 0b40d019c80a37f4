/* Finding the best plan for a history: the most profit, then the fewest trades, then the fewest
 * rows held, then the earliest. */
#ifndef MAX_PROFIT_PLAN_SEARCH_H
#define MAX_PROFIT_PLAN_SEARCH_H

#include "plan.h"

/* `limit` is the most bytes that a plan may have. */
bool plan_search_write(History *history, int64_t limit, Buffer *out, Task *task);

#endif

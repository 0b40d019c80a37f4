/* Finding the best plan for a history: the most profit, then the fewest trades, then the fewest
 * rows held, then the earliest. */
#ifndef MAX_PROFIT_PLAN_SEARCH_H
#define MAX_PROFIT_PLAN_SEARCH_H

#include "history.h"
#include "plan.h"

/* Keeps a time that was given as text in `texts`, and labels its quote with the place. `limit` is
 * the most bytes that a plan may have. */
bool plan_search_keep_text(Buffer *texts, Slice text, Quote *quote, int64_t limit, Task *task);

bool plan_search_write(History *history, const Buffer *texts, int64_t limit, Buffer *out,
                       Task *task);

#endif

/* How long a battery's rows last, against the spacing of their times. */
#ifndef MAX_PROFIT_SPACING_H
#define MAX_PROFIT_SPACING_H

#include "../series/quote_queue.h"

/* The rows are in order and distinct. If they have `minutes`, this refuses any that overlap. If
 * not, it fills those in from the times, or refuses where the times leave a doubt. */
bool spacing_settle(QuoteQueue *quotes, bool has_minutes, Task *task);

#endif

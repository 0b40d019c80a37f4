/* Putting quotes in time order. Both functions replace the queue, and number it from 0 again. */
#ifndef MAX_PROFIT_QUOTE_SORT_H
#define MAX_PROFIT_QUOTE_SORT_H

#include "quote_queue.h"

/* Sorts by stamp; equal stamps keep their order. Sets *tied unless all stamps surely differ. */
bool queue_sort(QuoteQueue *quotes, bool *tied, Task *task);

/* Drops each quote that is the same as the one before it. Neighbours with one stamp and different
 * prices or terms are an error, unless the caller has `vouched` for their order. */
bool queue_drop_repeats(QuoteQueue *quotes, bool vouched, Task *task);

/* Fails, since two rows differ but have the same stamp. */
bool refuse_equal_times(const Quote *a, const Quote *b, bool with_tiebreak, Task *task);

#endif

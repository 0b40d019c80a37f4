/* Putting quotes in time order. Both functions replace the queue, and number it from 0 again. */
#ifndef MAX_PROFIT_ORDER_H
#define MAX_PROFIT_ORDER_H

#include "quotes.h"

/* Sorts by stamp; equal stamps keep their order. Sets *tied unless all stamps surely differ. */
bool quotes_sort(Quotes *quotes, bool *tied, Task *task);

/* Drops each quote that is the same as the one before it. Neighbours with one stamp and different
 * prices are an error, unless the caller has `vouched` for their order. */
bool quotes_drop_repeats(Quotes *quotes, bool vouched, Task *task);

#endif

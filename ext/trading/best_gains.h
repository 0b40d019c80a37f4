/* The largest of many gains, up to a limit on their count, in time that is linear in the many.
 *
 * Gains gather until there are twice the limit, and then the lesser half is dropped. Its owner
 * frees the items. */
#ifndef MAX_PROFIT_BEST_GAINS_H
#define MAX_PROFIT_BEST_GAINS_H

#include "amount.h"

typedef struct BestGains {
  int64_t limit;
  Amount floor;  /* a gain must be above this to count */
  Amount *items; /* in no order */
  int count;
  int capacity;
} BestGains;

bool best_gains_copy(const BestGains *from, BestGains *to, Task *task);

/* Passes over a gain that is not above the floor. */
bool best_gains_offer(BestGains *best, Amount gain, Task *task);

/* Drops all that are beyond the limit, and raises the floor. */
bool best_gains_trim(BestGains *best, Task *task);

#endif

/* The best operation of a battery. docs/batteries.md has the model.
 *
 * A limit on cycles is met by extra wear. At the right surcharge, one best dispatch delivers no
 * more than the limit and another no less, and the battery follows a mix of the two. */
#ifndef MAX_PROFIT_BATTERY_H
#define MAX_PROFIT_BATTERY_H

#include "dispatch.h"

typedef struct Battery {
  Plant plant;
  Dispatch within; /* delivers no more than the limit on cycles, if there is one */
  Dispatch beyond; /* delivers more */
  double share;    /* of `beyond` in the mix */
  double profit;
  int64_t row; /* the next that battery_next() gives */
  Level levels[2];
} Battery;

/* The quotes must outlive the battery. Close it even if this fails. */
bool battery_solve(Battery *battery, const Rules *rules, const QuoteQueue *quotes, Task *task);
void battery_close(Battery *battery);

/* The flow in each row in turn. */
Flow battery_next(Battery *battery);

#endif

/* The profit against the count of trades: the swings of a plan's prices, added up best first. */
#ifndef MAX_PROFIT_CURVE_H
#define MAX_PROFIT_CURVE_H

#include "../trading/best_gains.h"
#include "plan.h"

typedef struct Curve {
  const Plan *plan;
  BestGains gains;
  uint64_t *order; /* of the gains, from the largest */
  int trades;      /* so far */
  Amount total;
  Number profit; /* with that many trades */
  Number gain;   /* from the last of them */
} Curve;

/* The curve must be zeroed first, and the plan must outlive it. Close it even if this fails. */
bool curve_open(Curve *curve, const Plan *plan, Task *task);
void curve_close(Curve *curve);

/* Adds a trade. False after the plan's own count of them, and on a fault. */
bool curve_next(Curve *curve, Task *task);

#endif

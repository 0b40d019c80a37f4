/* What one more unit in a battery costs, by drawing more or by delivering less. */
#ifndef MAX_PROFIT_SLOPE_H
#define MAX_PROFIT_SLOPE_H

#include "../base/number.h"

#define BATTERY_ROUNDING                                                                           \
  (4 * DBL_EPSILON)            /* the doubt in a price or an energy, as a share of it              \
                                */
#define BATTERY_TOLERANCE 1e-9 /* no greater share of an energy is put down to that */

typedef struct Slope {
  double cost;
  double doubt;    /* how far rounding could have moved the cost */
  double delivery; /* what the unit adds to the energy delivered: from -1 to 0 */
} Slope;

/* Below 0 if `a` is the better way. Costs within rounding tie, and then less energy moved wins. */
static ALWAYS_INLINE int slope_compare(const Slope *a, const Slope *b) {
  double gap = a->cost - b->cost;
  if (fabs(gap) > a->doubt + b->doubt) return gap < 0 ? -1 : 1;
  return (a->delivery > b->delivery) - (a->delivery < b->delivery);
}

#endif

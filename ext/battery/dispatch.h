/* The best change of a battery's level in each row, where nothing limits its cycles.
 *
 * The least cost of ending a row at each level is convex, so it is a chain of segments in order of
 * slope. Start from the lowest level in reach; each segment that is taken raises it. A row lowers
 * that start by its full discharge, and adds the sides of its hull. Where the start falls below
 * empty, the cheapest segments must be taken, and where all of them would pass full, the dearest
 * can never be. */
#ifndef MAX_PROFIT_DISPATCH_H
#define MAX_PROFIT_DISPATCH_H

#include "hull.h"

/* A dispatch earns the most cash after a surcharge. Among those that tie, it has the least of
 * charged - credit * delivered. */
typedef struct Objective {
  Surcharge surcharge;
  double credit;
} Objective;

#define LEAST_MOVED (-1) /* the credit that counts all energy alike */

/* Zero it at first. It may then be filled again and again, until it is closed. */
typedef struct Dispatch {
  Objective objective;
  double *changes; /* for each row */
  double moved;    /* the sum of their sizes */
  double rounding; /* the energy that the rounding of the rules and the rows could account for */
  double cash;     /* without the surcharge */
  double charged;
  double delivered;
} Dispatch;

bool dispatch_find(const Plant *plant, Objective objective, Dispatch *dispatch, Task *task);
void dispatch_close(Dispatch *dispatch);

/* The level as a dispatch is followed. Both start as the initial level. */
typedef struct Level {
  Amount sum;
  double snapped; /* the sum, or empty, full or final where it is within rounding of one */
} Level;

/* Ask for each row in turn. */
Flow dispatch_flow(const Plant *plant, const Dispatch *dispatch, int64_t row, Level *level);

#endif

/* A dispatch is a change of a battery's level for each row.
 *
 * Under `max_cycles`, at the right surcharge, one best dispatch delivers no more than the limit and
 * another no less, and no dispatch beats the line between their worths. A mix of the two is on that
 * line unless it takes a row across a bend where the cost is not convex. The search then tries that
 * row on each side of the bend, until it is within 0.01% of the best. */
#ifndef MAX_PROFIT_DISPATCH_H
#define MAX_PROFIT_DISPATCH_H

#include "plant.h"

typedef struct Dispatch {
  double *changes;
  double moved;    /* the sum of their sizes */
  double rounding; /* the energy that the rounding of the rules and the rows could account for */
  double cash;
  double worth; /* the cash, less the plant's nudge on each unit moved */
  double delivered;
} Dispatch;

/* Fills a zeroed dispatch. Give its changes to host_free(), even if this fails. */
bool dispatch_solve(const Plant *plant, const Rules *rules, Dispatch *best, Task *task);

#endif

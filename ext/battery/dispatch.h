/* The best change of a battery's level in each row, where nothing limits its cycles.
 *
 * The least cost of ending a row at each level is convex, so it is a set of offers in order of
 * slope. Start from the lowest level in reach; each offer that is taken raises it. A row lowers
 * that start by its full discharge, and adds the sides of its hull. Where the start falls below
 * empty, the cheapest offers must be taken, and where all of them would pass full, the dearest can
 * never be. */
#ifndef MAX_PROFIT_DISPATCH_H
#define MAX_PROFIT_DISPATCH_H

#include "hull.h"
#include "segments.h"

/* A battery and its rows, which are in order and have their terms. */
typedef struct Plant {
  Cells cells;
  double initial;
  double final; /* or ANY_LEVEL */
  const QuoteQueue *quotes;
} Plant;

/* What a dispatch is the best at: cash less a surcharge, and where that ties, the least of
 * charged - credit * delivered. */
typedef struct Aim {
  Surcharge surcharge;
  double credit;
} Aim;

#define LEAST_MOVED (-1) /* the credit that counts all energy alike */

/* Zero it at first. It may then be filled again and again, and its owner frees `changes`. */
typedef struct Dispatch {
  Aim aim;
  double *changes; /* for each row */
  double moved;    /* the sum of their sizes */
  double dust;     /* the energy that the rounding of the rules and the rows could account for */
  double cash;     /* without the surcharge */
  double charged;
  double delivered;
} Dispatch;

/* `offers` is empty, and lends its memory. */
bool dispatch_find(const Plant *plant, Aim aim, Offers *offers, Dispatch *dispatch, Task *task);

/* The level, which starts as the initial one. */
typedef struct Gauge {
  Amount sum;
  double level; /* the same, without what rounding has left in it */
} Gauge;

/* Ask for each row in turn. */
Flow dispatch_flow(const Plant *plant, const Dispatch *dispatch, int64_t row, Gauge *gauge);

#endif

/* What a battery can do within one row: the least cost of each change of its level.
 *
 * Cost is linear between a few powers: full discharge, idle, full charge, and those that bring the
 * meter to 0 and to the export limit. Switching between two of them gives any point on the line
 * between, so the least cost is their lower convex hull. */
#ifndef MAX_PROFIT_HULL_H
#define MAX_PROFIT_HULL_H

#include "../series/quote_queue.h"
#include "../trading/costs.h"
#include "flow.h"

#define HULL_SIDES 3 /* a row that curtails cannot discharge, so it has no more */

/* How far rounding may have moved a price or an energy, as a share of it. */
#define BATTERY_ROUNDING (4 * DBL_EPSILON)

/* No greater share of an energy is ever put down to rounding. */
#define BATTERY_TOLERANCE 1e-9

/* A battery and its rows, which are in order and have their terms. */
typedef struct Plant {
  double capacity;
  double efficiency;
  double wear;
  double initial;
  double final;        /* or ANY_LEVEL */
  double export_limit; /* or HUGE_VAL */
  Costs costs;
  const QuoteQueue *quotes;
} Plant;

/* One row, in energy rather than power. */
typedef struct Interval {
  double export_price; /* these two include fee_rate */
  double import_price;
  double export_size; /* the absolute prices without fee_rate, which bound their rounding */
  double import_size;
  double most_discharged;
  double most_charged;
  double load;
  double curtailed; /* the surplus past the export limit, which is free to store */
} Interval;

/* More wear, which steers the choice and is never paid. */
typedef struct Surcharge {
  double wear;
  double doubt;
} Surcharge;

/* What one more unit in the battery costs, by drawing more or by delivering less. */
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

/* Side i joins the corners i and i + 1. */
typedef struct Hull {
  int sides;
  double drawn[HULL_SIDES + 1];  /* at each corner; below 0 where energy is delivered */
  double change[HULL_SIDES + 1]; /* of the level */
  Slope slopes[HULL_SIDES];
  bool switches[HULL_SIDES]; /* the row alternates between the powers of the two corners */
} Hull;

static inline double real_between(double value, double least, double most) {
  return value < least ? least : value > most ? most : value;
}

Interval interval_at(const Plant *plant, int64_t row);

void hull_build(const Plant *plant, const Interval *interval, Surcharge surcharge, Hull *hull);

/* The cheapest way to make that change, without its level. A change that is within `rounding` of a
 * corner is taken to be at it. */
Flow hull_flow(const Plant *plant, const Interval *interval, const Hull *hull, double change,
               double rounding);

#endif

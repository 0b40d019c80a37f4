/* What a battery can do within one row: the least cost of each change of its level.
 *
 * Cost is linear between four powers: full discharge, idle, the one that brings the meter to 0, and
 * full charge. Switching between two of them gives any point on the line between, so the least cost
 * is their lower convex hull. */
#ifndef MAX_PROFIT_HULL_H
#define MAX_PROFIT_HULL_H

#include "../series/quote_queue.h"
#include "../trading/costs.h"
#include "flow.h"
#include "slope.h"

#define HULL_SIDES 3

/* What is the same in every row. */
typedef struct Cells {
  double capacity;
  double efficiency;
  double wear;
  Costs costs;
} Cells;

/* One row, in energy rather than power. */
typedef struct Period {
  double export_price; /* these two include fee_rate */
  double import_price;
  double export_size; /* the same without it or a sign, which bounds their rounding */
  double import_size;
  double most_discharged;
  double most_charged;
  double load;
} Period;

/* More wear, which steers the choice and is never paid. */
typedef struct Surcharge {
  double wear;
  double doubt;
} Surcharge;

/* Side i joins the corners i and i + 1. */
typedef struct Hull {
  int sides;
  double drawn[HULL_SIDES + 1];  /* at each corner; below 0 where energy is delivered */
  double change[HULL_SIDES + 1]; /* of the level */
  Slope slopes[HULL_SIDES];
  bool switches[HULL_SIDES]; /* between its corners' powers, rather than keep to one between them */
} Hull;

Period period_at(const Cells *cells, const QuoteQueue *quotes, int64_t row);

void hull_build(const Cells *cells, const Period *period, Surcharge surcharge, Hull *hull);

/* The cheapest way to make that change, without its level. A change that is within `dust` of a
 * corner is taken to be at it. */
Flow hull_flow(const Cells *cells, const Period *period, const Hull *hull, double change,
               double dust);

#endif

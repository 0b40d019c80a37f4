/* A battery and its rows, and what each change of its level costs within one row.
 *
 * A row has one power. Its cost is linear between a few of them: full discharge, rest, full charge,
 * and those that bring the meter to 0 and to the export limit. */
#ifndef MAX_PROFIT_PLANT_H
#define MAX_PROFIT_PLANT_H

#include "../series/quote_queue.h"
#include "../trading/costs.h"
#include "flow.h"

#define ROW_CORNERS 4 /* a row that curtails cannot discharge, so it has no more */

/* How far rounding may have moved a price or an energy, as a share of it. */
#define BATTERY_ROUNDING (4 * DBL_EPSILON)

/* No greater share of an energy is ever put down to rounding. */
#define BATTERY_TOLERANCE 1e-9

typedef struct Range {
  double least;
  double most;
} Range;

static inline double real_between(double value, double least, double most) {
  return value < least ? least : value > most ? most : value;
}

typedef struct Corner {
  double level;
  double cost;
  double slope; /* up to the next corner, or HUGE_VAL at the last */
} Corner;

/* A cost that is continuous and piecewise linear in a level, and need not be convex. */
typedef struct Polyline {
  Corner *corners; /* in order of level */
  int count;
  int capacity;
} Polyline;

/* Keeps one row's change of level within a range. */
typedef struct Hold {
  int64_t row;
  Range range;
  const struct Hold *next;
} Hold;

typedef struct Plant {
  double capacity;
  double efficiency;
  double wear;
  double initial;
  double final; /* or ANY_LEVEL */
  Costs costs;
  const QuoteQueue *quotes; /* in order, with their terms */
  double most_delivered;    /* by `max_cycles` */
  double most_moved;        /* by the rows' power */
  Range prices;             /* the least and the greatest, without their signs, and above 0 */
  double typical_price;
  double nudge;   /* on each unit moved, as a share of the typical price; it breaks ties */
  bool is_convex; /* in every row, each further unit costs no less than the last */
  const Hold *holds;
} Plant;

/* Fails if `final` is out of reach. The quotes must outlive the plant, which owns nothing. */
bool plant_survey(Plant *plant, const Rules *rules, const QuoteQueue *quotes, Task *task);

/* A row's cost by its change of level. The surcharge is more wear, which is never paid. Each slope
 * leans towards rest by the nudge, and by as much as rounding could have moved it. */
Polyline plant_cost(const Plant *plant, int64_t row, double surcharge, Corner room[ROW_CORNERS]);

/* The flow that makes that change, without its level. Within `rounding` of a bend, it is at it. */
Flow plant_flow(const Plant *plant, int64_t row, double change, double rounding);

#endif

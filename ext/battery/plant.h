/* A battery and its rows, and what each change of its level costs within one row.
 *
 * A row has one power. Its cost is linear between a few of them: full discharge, rest, full charge,
 * and those that bring the meter to 0 and to the export limit. */
#ifndef MAX_PROFIT_PLANT_H
#define MAX_PROFIT_PLANT_H

#include "../series/quote_queue.h"
#include "../trading/costs.h"
#include "flow.h"

#define ROW_SIDES 3 /* a row that curtails cannot discharge, so it has no more */

/* How far rounding may have moved a price or an energy, as a share of it. */
#define BATTERY_ROUNDING (4 * DBL_EPSILON)

/* No greater share of an energy is ever put down to rounding. */
#define BATTERY_TOLERANCE 1e-9

typedef struct Range {
  double least;
  double most;
} Range;

typedef struct Plant {
  double capacity;
  double efficiency;
  double wear;
  double initial;
  double final; /* or ANY_LEVEL */
  Costs costs;
  const QuoteQueue *quotes; /* in order, with their terms */
  Range reach;              /* the levels at which it can end */
  double typical_price;     /* these two are absolute, and above 0 */
  double greatest_price;
  bool is_convex; /* in every row, each further unit costs no less than the last */
  Range *allowed; /* the changes that each row is held to, or NULL */
} Plant;

/* A dispatch earns the most cash after a surcharge, which is more wear that is never paid. Among
 * those that tie, it has the least of charged - credit * delivered. */
typedef struct Objective {
  double surcharge;
  double doubt; /* how far rounding could have moved the surcharge */
  double credit;
} Objective;

#define LEAST_MOVED ((Objective){.credit = -1})

/* A stretch of a row's change of level, on which each unit costs the same. */
typedef struct RowSide {
  double ends[2];
  double slope;
  double doubt;  /* how far rounding could have moved the slope */
  bool delivers; /* the level is raised by delivering less, and not by drawing more */
} RowSide;

/* Below 0 if `a` is the cheaper. Slopes within rounding tie, and then less energy moved wins. */
static ALWAYS_INLINE int side_compare(const RowSide *a, const RowSide *b) {
  double gap = a->slope - b->slope;
  if (fabs(gap) > a->doubt + b->doubt) return gap < 0 ? -1 : 1;
  return b->delivers - a->delivers;
}

static inline double real_between(double value, double least, double most) {
  return value < least ? least : value > most ? most : value;
}

/* Fails if `final` is out of reach. The quotes must outlive the plant, which owns nothing. */
bool plant_survey(Plant *plant, const Rules *rules, const QuoteQueue *quotes, Task *task);

/* Writes a row's sides, from its full discharge to its full charge, and gives their count. */
int plant_sides(const Plant *plant, int64_t row, const Objective *objective, RowSide *sides);

/* The flow that makes that change, without its level. A change that is within `rounding` of a
 * side's end is taken to be at it. */
Flow plant_flow(const Plant *plant, int64_t row, double change, double rounding);

#endif

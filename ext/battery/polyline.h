/* A cost that is continuous and piecewise linear in a level, and need not be convex. */
#ifndef MAX_PROFIT_POLYLINE_H
#define MAX_PROFIT_POLYLINE_H

#include "../base/task.h"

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

/* Zero one that is to be written, and give its corners to host_free(). */
typedef struct Polyline {
  Corner *corners; /* in order of level */
  int count;
  int capacity;
} Polyline;

/* Makes `sum` the least of a(x) + b(y) for each level x + y in `range`, less a constant. The two
 * `spare` lines are room to work in. */
bool polyline_add(Polyline a, Polyline b, Range range, Polyline *sum, Polyline *spare, Task *task);

/* The y of that least sum at `level`, and of equals the greatest. `slope` is a typical one. */
double polyline_split(Polyline a, Polyline b, double level, double slope);

#endif

/* A cost that is continuous and piecewise linear in a level, and need not be convex. */
#ifndef MAX_PROFIT_POLYLINE_H
#define MAX_PROFIT_POLYLINE_H

#include "plant.h"

#define DUST 3e-14 /* levels or costs that differ by a smaller share differ only by rounding */

typedef struct Corner {
  double level;
  double cost;
  double slope; /* up to the next corner, or HUGE_VAL at the last */
} Corner;

/* In order of level. Without corners, it allows no level. */
typedef struct Polyline {
  const Corner *corners;
  int count;
} Polyline;

/* Zero it at first, and give its items to host_free(). */
typedef struct Corners {
  Corner *items;
  int count;
  int capacity;
} Corners;

bool corners_reserve(Corners *corners, int more, Task *task);

/* A level within `dust` of a corner is taken to be at it. Beyond the ends, the cost is HUGE_VAL. */
double polyline_cost(Polyline line, double level, double dust);

/* Makes `out` the least of a(x) + b(y) for each level x + y in `range`, less a constant. The two
 * `spare` lists are room to work in. `grain` is the size of a small step in level. */
bool polyline_add(Polyline a, Polyline b, Range range, double grain, Corners *out, Corners *spare,
                  Task *task);

#endif

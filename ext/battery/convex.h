/* The best change of level in each row, where every row's cost is convex. A row takes O(log rows).
 *
 * The least cost of ending a row at each level is then convex too, so it is a chain of segments in
 * order of slope. Start from the lowest level in reach; each segment that is taken raises it. A row
 * lowers that start by its full discharge, and adds its pieces. Where the start falls below empty,
 * the cheapest segments must be taken, and where all of them would pass full, the dearest can never
 * be. */
#ifndef MAX_PROFIT_CONVEX_H
#define MAX_PROFIT_CONVEX_H

#include "plant.h"

bool convex_solve(const Plant *plant, double surcharge, double *changes, Task *task);

#endif

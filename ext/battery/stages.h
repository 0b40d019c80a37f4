/* The best change of level in each row, whatever the rows' costs are like.
 *
 * A stage is the least cost of each level after so many rows, and the next is its sum with a row's
 * cost. The changes are then read from the last stage back to the first. Of equal changes a row
 * takes the greatest, so that energy is held no longer than it must be. */
#ifndef MAX_PROFIT_STAGES_H
#define MAX_PROFIT_STAGES_H

#include "plant.h"

bool stages_solve(const Plant *plant, double surcharge, double *changes, Task *task);

#endif

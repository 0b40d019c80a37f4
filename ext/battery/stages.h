/* The best change of level in each row, whatever the rows' costs are like.
 *
 * A stage is the least cost of each level after so many rows, and the next is its sum with a row's
 * cost. The changes are then read from the last stage back to the first. */
#ifndef MAX_PROFIT_STAGES_H
#define MAX_PROFIT_STAGES_H

#include "plant.h"

/* `exists` is cleared if what the plant allows leaves no schedule. */
bool stages_solve(const Plant *plant, const Objective *objective, double *changes, bool *exists,
                  Task *task);

#endif

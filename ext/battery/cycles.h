/* The best dispatch under `max_cycles`, to within 0.01%.
 *
 * At the right surcharge, one best dispatch delivers no more than the limit and another no less,
 * and no dispatch beats the line between their cash. A mix of the two is on that line unless it
 * takes a row across a bend where the cost is not convex. The search then tries that row on each
 * side of the bend. */
#ifndef MAX_PROFIT_CYCLES_H
#define MAX_PROFIT_CYCLES_H

#include "dispatch.h"

/* `best` is a zeroed dispatch. */
bool cycles_solve(const Plant *plant, const Rules *rules, Dispatch *best, Task *task);

#endif

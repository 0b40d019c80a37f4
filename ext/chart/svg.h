/* A plan as a self-contained SVG chart, of bounded size however long the history. */
#ifndef MAX_PROFIT_SVG_H
#define MAX_PROFIT_SVG_H

#include "../results/plan.h"

/* The title may be empty, and may hold any bytes. */
bool svg_write(const Plan *plan, Slice title, Buffer *out, Task *task);

#endif

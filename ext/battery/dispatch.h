/* A dispatch is a change of a battery's level for each row. */
#ifndef MAX_PROFIT_DISPATCH_H
#define MAX_PROFIT_DISPATCH_H

#include "plant.h"

/* Zero it at first. It may then be filled again and again. Give its changes to host_free(). */
typedef struct Dispatch {
  double *changes;
  double moved;    /* the sum of their sizes */
  double rounding; /* the energy that the rounding of the rules and the rows could account for */
  double cash;     /* without any surcharge, or -HUGE_VAL if the plant allows no dispatch */
  double charged;
  double delivered;
} Dispatch;

/* The best one where nothing limits the cycles. */
bool dispatch_find(const Plant *plant, Objective objective, Dispatch *dispatch, Task *task);

/* Works out the rest of a dispatch from its changes. */
bool dispatch_add_up(const Plant *plant, Dispatch *dispatch, Task *task);

#endif

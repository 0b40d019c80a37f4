/* The best operation of a battery. docs/batteries.md has the model. */
#ifndef MAX_PROFIT_BATTERY_H
#define MAX_PROFIT_BATTERY_H

#include "plant.h"

/* A change of the level for each row. */
typedef struct Dispatch {
  double *changes;
  double moved;    /* the sum of their sizes */
  double rounding; /* the energy that the rounding of the rules and the rows could account for */
  double cash;
  double worth; /* the cash, less the plant's nudge on each unit moved */
  double delivered;
} Dispatch;

typedef struct Battery {
  Plant plant;
  Dispatch dispatch;
  double profit;
  int64_t row;  /* the next that battery_next() gives */
  Amount sum;   /* of the initial level and the changes before that row */
  double level; /* the sum, or empty, full or final where it is within rounding of one */
} Battery;

/* The quotes must outlive the battery. Close it even if this fails. */
bool battery_solve(Battery *battery, const Rules *rules, const QuoteQueue *quotes, Task *task);
void battery_close(Battery *battery);

/* The flow in each row in turn. */
Flow battery_next(Battery *battery);

#endif

/* How much less the best plan would earn if it had to hold another position after a row.
 *
 * The best plan through a state is the best way to it, chained with the best way on from it. So one
 * vector goes forwards with the rows, and needs one that has come backwards at each. Those are kept
 * only at the ends of stretches of about sqrt(rows), and found again within the stretch at hand. */
#ifndef MAX_PROFIT_REGRET_H
#define MAX_PROFIT_REGRET_H

#include "plan.h"

typedef struct RegretRow {
  Weights weights;
  int64_t position; /* that was given */
} RegretRow;

/* A zeroed Regrets has done nothing yet, and may be closed. */
typedef struct Regrets {
  Machine machine;
  int64_t span;     /* the rows in a stretch */
  MoveWalk *starts; /* for each stretch */
  Amount *bounds;   /* the backward vector before each stretch, and after the last */
  RegretRow *rows;  /* of the stretch at hand */
  Amount *onwards;  /* the backward vector after each of those */
  Amount *so_far;   /* two forward vectors, used in turn; its memory holds the others too */
  int64_t crossed;  /* the rows that those have passed */
} Regrets;

/* The regret at the walk's row, which is never before the last one asked for. False on a fault, and
 * where no other position is possible. */
bool regret_at(Regrets *regrets, const MoveWalk *walk, Number *regret, Task *task);

void regrets_close(Regrets *regrets);

#endif

/* One pass over quotes in time order, by the simplest solver that the rules allow. A zeroed Fold
 * may be closed. */
#ifndef MAX_PROFIT_FOLD_H
#define MAX_PROFIT_FOLD_H

#include "../series/quote_queue.h"
#include "position.h"
#include "running_sum.h"
#include "swings.h"

typedef enum Solver { SOLVER_RUNNING_SUM, SOLVER_SWINGS, SOLVER_MACHINE } Solver;

typedef struct Fold {
  Solver solver;
  RunningSum sum;
  Swings swings;
  Machine machine;
  Amount *vectors; /* row r holds the best amounts after starting in state r; then a spare row */
  int count;
  bool has_positions;
  int64_t position; /* that the latest quote asks for. It binds only once another follows */
  Stamp stamp;      /* of that quote */
} Fold;

/* The fold must be zeroed first. A summary needs the machine's whole `matrix`, where a profit needs
 * only the row of state 0. */
bool fold_open(Fold *fold, const Rules *rules, bool matrix, Task *task);
void fold_close(Fold *fold);

bool fold_add(Fold *fold, const Quote *quote, Task *task);
bool fold_add_all(Fold *fold, const QuoteQueue *quotes, Task *task);

/* Under some rules, the turns of a run can stand for all of it. */
bool fold_takes_turns(const Fold *fold);
bool fold_add_turns(Fold *fold, PriceRun *turns, Task *task);

/* The best amount so far. */
bool fold_best(Fold *fold, Amount *best, Task *task);

#endif

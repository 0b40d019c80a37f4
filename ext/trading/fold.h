/* One pass over quotes in time order, in constant memory: the running sum where there are no
 * rules, and otherwise the machine. A zeroed Fold may be closed. */
#ifndef MAX_PROFIT_FOLD_H
#define MAX_PROFIT_FOLD_H

#include "../series/quote_queue.h"
#include "machine.h"
#include "running_sum.h"

typedef struct Fold {
  bool plain;
  RunningSum sum;
  Machine machine;
  Amount *vectors; /* row r holds the best amounts after starting in state r; then a spare row */
  int count;
} Fold;

/* A profit needs the vector from state 0 alone. A summary needs the whole `matrix`. */
bool fold_open(Fold *fold, const Rules *rules, bool matrix, Task *task);
void fold_close(Fold *fold);

bool fold_step(Fold *fold, Number price, Number ask, Task *task);

static inline bool fold_add(Fold *fold, Number price, Number ask, Task *task) {
  if (!fold->plain) return fold_step(fold, price, ask, task);
  running_sum_add(&fold->sum, price);
  return true;
}

bool fold_add_all(Fold *fold, const QuoteQueue *quotes, Task *task);

#define LONGEST_RUN 128

/* From 1 to LONGEST_RUN quotes whose prices are all reals. `asks` may be `prices`. */
bool fold_add_run(Fold *fold, const double *prices, const double *asks, int count, Task *task);

/* Only without rules. */
static inline void fold_add_rises(Fold *fold, Number first, Amount rises, Number last) {
  running_sum_add_run(&fold->sum, first, rises, last);
}

/* The best amount so far. */
Amount fold_best(const Fold *fold);

#endif

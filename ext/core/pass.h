/* One pass over quotes in time order, in constant memory: the running sum where there are no
 * rules, and otherwise the machine. A zeroed Pass may be closed. */
#ifndef MAX_PROFIT_PASS_H
#define MAX_PROFIT_PASS_H

#include "machine.h"
#include "quotes.h"
#include "running_sum.h"

typedef struct Pass {
  bool plain;
  RunningSum sum;
  Machine machine;
  Amount *vectors; /* row r holds the best amounts after starting in state r; then a spare row */
  int count;
} Pass;

/* A profit needs the vector from state 0 alone. A summary needs the whole `matrix`. */
bool pass_open(Pass *pass, const Rules *rules, bool matrix, Task *task);
void pass_close(Pass *pass);

bool pass_step(Pass *pass, Number price, Number ask, Task *task);

static inline bool pass_add(Pass *pass, Number price, Number ask, Task *task) {
  if (!pass->plain) return pass_step(pass, price, ask, task);
  running_sum_add(&pass->sum, price);
  return true;
}

bool pass_add_all(Pass *pass, const Quotes *quotes, Task *task);

/* The best amount so far. */
Amount pass_best(const Pass *pass);

#endif

/* The rule `position` closes each of the machine's states that would hold anything else after a
 * row. Where that leaves none, this module finds the rule that is in the way. */
#ifndef MAX_PROFIT_POSITION_H
#define MAX_PROFIT_POSITION_H

#include "../series/quote.h"
#include "machine.h"

/* A row whose position is NULL closes every state. Only the sorted history shows whether it is the
 * last row, whose position is passed over. */
#define POSITION_MISSING (POSITION_FREE + 1)

static inline bool position_closes(int64_t position, const State *state) {
  return position != POSITION_FREE && position != state->position;
}

/* Given positions can lose so much of a `capital` that its factor would round to 0, for good. */
static inline bool position_ruins(const Machine *machine, int state, Amount amount) {
  return machine->costs.compounds && machine->states[state].position == 0 &&
         fabs(amount.high) < 1e-280;
}

/* Makes the closed states of a vector unreachable. False if none can be reached then. */
static inline bool position_impose(const Machine *machine, int64_t position, Amount *vector) {
  bool is_possible = false;
  for (int s = 0; s < machine->size; s++) {
    if (position_closes(position, &machine->states[s])) vector[s] = AMOUNT_UNREACHABLE;
    is_possible |= vector[s].high != -HUGE_VAL;
  }
  return is_possible;
}

/* Fails, since no state of the forward vector `before` the row at `stamp` leads to that position.
 * POSITION_FREE stands for the end of the history, where nothing may be held. */
bool position_refuse(const Machine *machine, const Amount *before, int64_t position, Stamp stamp,
                     Task *task);

#endif

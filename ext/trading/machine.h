/* The engine. Rules compile to a state machine, a quote gives each action a weight, and one
 * max-plus step carries the best amount for every state across that quote.
 *
 * A history starts in state 0 and may end in any state that holds nothing. Summaries store
 * matrices over these states, so their numbering, which docs/formats.md gives, is fixed. */
#ifndef MAX_PROFIT_MACHINE_H
#define MAX_PROFIT_MACHINE_H

#include "costs.h"

#define VECTOR_STATE_LIMIT 10000 /* where a row costs time in proportion to the states */
#define MATRIX_STATE_LIMIT 256   /* where it costs their square: windows and summaries */

/* What a trader can do at one quote. */
typedef enum Action {
  ACTION_WAIT,
  ACTION_ENTER_LONG,
  ACTION_EXIT_LONG,
  ACTION_ENTER_SHORT,
  ACTION_EXIT_SHORT,
  ACTION_REVERSE_TO_LONG,
  ACTION_REVERSE_TO_SHORT,
  ACTION_COUNT
} Action;

/* The direction of the trade that an action opens, and of the one that it closes: 1 for long,
 * -1 for short and 0 for none. */
static const struct {
  int opens, closes;
} action_directions[ACTION_COUNT] = {
    [ACTION_ENTER_LONG] = {1, 0},       [ACTION_EXIT_LONG] = {0, 1},
    [ACTION_ENTER_SHORT] = {-1, 0},     [ACTION_EXIT_SHORT] = {0, -1},
    [ACTION_REVERSE_TO_LONG] = {1, -1}, [ACTION_REVERSE_TO_SHORT] = {-1, 1}};

static inline int action_opens(Action action) { return action_directions[action].opens; }
static inline int action_closes(Action action) { return action_directions[action].closes; }

typedef struct Edge {
  int to;
  Action action;
} Edge;

#define NO_STATE (-1)

/* A state has up to two edges that trade: entries before exits. */
typedef struct State {
  int position;
  int after_wait; /* NO_STATE where `max_hold` leaves no more time */
  int edge_count;
  Edge edges[2];
} State;

typedef struct Machine {
  Rules rules;
  State *states;
  int size;
  bool shorts;
  Costs costs;
} Machine;

typedef struct Weights {
  Amount of[ACTION_COUNT];
} Weights;

/* The number of states that the rules need, or 0 and a fault if that is above `limit`. */
int machine_size(const Rules *rules, int limit, Task *task);

/* A zeroed machine may be closed, too. */
bool machine_open(Machine *machine, const Rules *rules, int limit, Task *task);
void machine_close(Machine *machine);

/* Whether a state has used up `max_trades`. */
bool machine_is_out_of_trades(const Machine *machine, int state);

/* The greater of `best` and the chain of a and b. It spares the exact sum where plain doubles show
 * that to be less by more than any rounding. */
static ALWAYS_INLINE Amount amount_better(bool compounds, Amount best, Amount a, Amount b) {
  if (!compounds && a.high + b.high + (fabs(a.high) + fabs(b.high)) * 1e-12 < best.high)
    return best;
  return amount_max(best, amount_chain(compounds, a, b));
}

/* What is still to gain in a state once the history is over. */
static inline Amount machine_at_end(const Machine *machine, int state) {
  return machine->states[state].position ? AMOUNT_UNREACHABLE
                                         : amount_neutral(machine->costs.compounds);
}

void machine_weigh(const Machine *machine, Number price, Number ask, Weights *weights);

/* These carry a vector, of one amount for every state, across a quote. Forwards, an amount is the
 * best on arriving in its state; backwards, on leaving from it. */
void machine_step_on(const Machine *machine, const Weights *weights, const Amount *before,
                     Amount *after);
void machine_step_back(const Machine *machine, const Weights *weights, const Amount *after,
                       Amount *before);

/* Either step for `count` vectors, in place. `spare` has room for one. */
void machine_step(const Machine *machine, const Weights *weights, bool forwards, Amount *vectors,
                  int count, Amount *spare);

/* The best amount in a forward vector among the states that may end a history. */
Amount machine_best_end(const Machine *machine, const Amount *vector);

/* Sets the first `rows` rows of the matrix of an empty history, over `size` states. */
void matrix_identity(Amount *entries, int rows, int size, bool compounds);

#endif

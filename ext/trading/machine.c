#include "machine.h"

#include "faults.h"

/* A layer is the states: idle, the long ones, the short ones, then `cooldown` rows of rest. Without
 * max_trades there is one. With it, state 0 stands alone and each entry moves on a layer.
 *
 * A side's states count the units held, or under a holding limit, the rows since the entry. */
typedef struct Layer {
  int64_t longs;
  int64_t shorts;
  int64_t cooldown;
  int64_t min_hold;
  Rule counts; /* the rule that gives a side's number of states */
  bool reverses;
} Layer;

static Layer layer_of(const Rules *rules) {
  int64_t side = rules_integer(rules, RULE_SIDE);
  int64_t cooldown = rules_integer(rules, RULE_COOLDOWN);
  Rule counts = rules_has(rules, RULE_MIN_HOLD) ? RULE_MIN_HOLD : RULE_CAPACITY;
  if (rules_has(rules, RULE_MAX_HOLD)) counts = RULE_MAX_HOLD;
  int64_t each = rules_integer(rules, counts);
  return (Layer){side == SIDE_SHORT ? 0 : each,
                 side == SIDE_LONG ? 0 : each,
                 cooldown,
                 rules_integer(rules, RULE_MIN_HOLD),
                 counts,
                 side == SIDE_BOTH && !cooldown && rules_integer(rules, RULE_REVERSE)};
}

int machine_size(const Rules *rules, int limit, Task *task) {
  Layer layer = layer_of(rules);
  double held = (double)layer.longs + (double)layer.shorts;
  double layer_size = 1 + held + (double)layer.cooldown;
  double trades = rules_real(rules, RULE_MAX_TRADES);
  double size = trades < 0 ? layer_size : 1 + trades * layer_size;
  if (size <= limit) return (int)size;

  Rule culprit = (double)layer.cooldown >= held ? RULE_COOLDOWN : layer.counts;
  if (trades >= layer_size) culprit = RULE_MAX_TRADES;
  Number needed = size < TWO_TO_THE_63 ? number_integer((int64_t)size) : number_real(size);
  return FAIL(task, CAUSE_TOO_MANY_STATES, detail_words(rule_name(culprit)),
              rules_detail(rules, culprit), detail_number(needed), detail_count(limit));
}

static void add_edge(State *state, int to, Action action) {
  state->edges[state->edge_count++] = (Edge){to, action};
}

/* `next` is the idle state of the layer that an entry leads to, or -1 if no trade is left. */
static void build_idle(State *states, int idle, int next, Layer layer) {
  State *state = &states[idle];
  state->after_wait = idle;
  if (next < 0) return;
  if (layer.longs) add_edge(state, next + 1, ACTION_ENTER_LONG);
  if (layer.shorts) add_edge(state, next + (int)layer.longs + 1, ACTION_ENTER_SHORT);
}

static int state_after_exit(int idle, Layer layer) {
  return layer.cooldown ? idle + (int)(layer.longs + layer.shorts) + 1 : idle;
}

/* The long states of a `capacity` above 1. */
static void build_units(State *states, int idle, int next, Layer layer) {
  for (int units = 1; units <= layer.longs; units++) {
    State *state = &states[idle + units];
    *state = (State){.position = units, .after_wait = idle + units};
    if (next >= 0 && units < layer.longs) add_edge(state, next + units + 1, ACTION_ENTER_LONG);
    add_edge(state, idle + units - 1, ACTION_EXIT_LONG);
  }
}

/* The states of one unit, long or short. In the nth, the next quote is the nth since the entry. */
static void build_side(State *states, int idle, int next, Layer layer, bool is_long) {
  int count = (int)(is_long ? layer.longs : layer.shorts);
  int before = is_long ? idle : idle + (int)layer.longs;
  for (int n = 1; n <= count; n++) {
    State *state = &states[before + n];
    *state = (State){.position = is_long ? 1 : -1, .after_wait = before + n + 1};
    if (n == count) state->after_wait = layer.counts == RULE_MAX_HOLD ? NO_STATE : before + n;
    if (n < layer.min_hold) continue;
    if (next >= 0 && layer.reverses)
      add_edge(state, is_long ? next + count + 1 : next + 1,
               is_long ? ACTION_REVERSE_TO_SHORT : ACTION_REVERSE_TO_LONG);
    add_edge(state, state_after_exit(idle, layer), is_long ? ACTION_EXIT_LONG : ACTION_EXIT_SHORT);
  }
}

static void build_layer(State *states, int idle, int next, Layer layer) {
  build_idle(states, idle, next, layer);
  if (layer.counts == RULE_CAPACITY && layer.longs > 1)
    build_units(states, idle, next, layer);
  else
    build_side(states, idle, next, layer, true);
  build_side(states, idle, next, layer, false);
  int first_rest = state_after_exit(idle, layer);
  for (int rest = 0; rest < layer.cooldown; rest++)
    states[first_rest + rest].after_wait = rest + 1 < layer.cooldown ? first_rest + rest + 1 : idle;
}

bool machine_open(Machine *machine, const Rules *rules, int limit, Task *task) {
  int size = machine_size(rules, limit, task);
  State *states = size ? task_allocate_zeros(task, size, sizeof *states) : NULL;
  if (!states) return false;
  Layer layer = layer_of(rules);
  *machine = (Machine){*rules, states, size, layer.shorts > 0, costs_of(rules)};

  int trades = (int)rules_integer(rules, RULE_MAX_TRADES);
  if (trades < 0) build_layer(states, 0, 0, layer);
  if (trades <= 0) return true;
  int layer_size = (size - 1) / trades;
  build_idle(states, 0, 1, layer);
  for (int idle = 1; idle < size; idle += layer_size)
    build_layer(states, idle, idle + layer_size < size ? idle + layer_size : -1, layer);
  return true;
}

void machine_close(Machine *machine) {
  host_free(machine->states);
  machine->states = NULL;
}

bool machine_is_out_of_trades(const Machine *machine, int state) {
  int64_t trades = rules_integer(&machine->rules, RULE_MAX_TRADES);
  return trades == 0 || (trades > 0 && state >= machine->size - (machine->size - 1) / trades);
}

void machine_weigh(const Machine *machine, Number price, Number ask, Weights *weights) {
  Amount *of = weights->of;
  const Costs *costs = &machine->costs;
  Amount sale = cash_of_sale(costs, price);
  Amount purchase = cash_of_purchase(costs, ask);
  of[ACTION_EXIT_LONG] = sale;
  of[ACTION_ENTER_LONG] =
      machine->costs.compounds ? units_for_money(purchase) : cash_of_entry(costs, purchase);
  if (!machine->shorts) return;
  of[ACTION_EXIT_SHORT] = purchase;
  of[ACTION_ENTER_SHORT] = cash_of_entry(costs, sale);
  of[ACTION_REVERSE_TO_LONG] = amount_add(purchase, of[ACTION_ENTER_LONG]);
  of[ACTION_REVERSE_TO_SHORT] = amount_add(sale, of[ACTION_ENTER_SHORT]);
}

void machine_step_on(const Machine *machine, const Weights *weights, const Amount *before,
                     Amount *after) {
  int size = machine->size;
  for (int s = 0; s < size; s++) after[s] = AMOUNT_UNREACHABLE;
  for (int s = 0; s < size; s++) {
    const State *state = &machine->states[s];
    Amount amount = before[s];
    if (amount.high == -HUGE_VAL) continue;
    if (state->after_wait != NO_STATE)
      after[state->after_wait] = amount_max(after[state->after_wait], amount);
    for (const Edge *edge = state->edges; edge < state->edges + state->edge_count; edge++)
      after[edge->to] = amount_better(machine->costs.compounds, after[edge->to], amount,
                                      weights->of[edge->action]);
  }
}

void machine_step_back(const Machine *machine, const Weights *weights, const Amount *after,
                       Amount *before) {
  for (int s = 0; s < machine->size; s++) {
    const State *state = &machine->states[s];
    Amount best = state->after_wait == NO_STATE ? AMOUNT_UNREACHABLE : after[state->after_wait];
    for (const Edge *edge = state->edges; edge < state->edges + state->edge_count; edge++)
      best =
          amount_better(machine->costs.compounds, best, after[edge->to], weights->of[edge->action]);
    before[s] = best;
  }
}

void machine_step(const Machine *machine, const Weights *weights, bool forwards, Amount *vectors,
                  int count, Amount *spare) {
  for (Amount *vector = vectors; count > 0; count--, vector += machine->size) {
    for (int s = 0; s < machine->size; s++) spare[s] = vector[s];
    if (forwards)
      machine_step_on(machine, weights, spare, vector);
    else
      machine_step_back(machine, weights, spare, vector);
  }
}

Amount machine_best_end(const Machine *machine, const Amount *vector) {
  Amount best = AMOUNT_UNREACHABLE;
  for (int s = 0; s < machine->size; s++)
    if (machine->states[s].position == 0) best = amount_max(best, vector[s]);
  return best;
}

void matrix_identity(Amount *entries, int rows, int size, bool compounds) {
  for (int row = 0; row < rows; row++)
    for (int s = 0; s < size; s++)
      *entries++ = s == row ? amount_neutral(compounds) : AMOUNT_UNREACHABLE;
}

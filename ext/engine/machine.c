#include "machine.h"

#include "faults.h"

/* A layer is the states: idle, long 1 to `longs` units, short, then `cooldown` rows of rest.
 * Without max_trades there is one. With it, state 0 stands alone and each entry moves on a layer.
 */
typedef struct Layer {
  int64_t longs;
  int64_t shorts;
  int64_t cooldown;
  bool reverses;
} Layer;

static Layer layer_of(const Rules *rules) {
  int64_t side = rules_integer(rules, RULE_SIDE);
  int64_t cooldown = rules_integer(rules, RULE_COOLDOWN);
  return (Layer){side == SIDE_SHORT ? 0 : rules_integer(rules, RULE_CAPACITY), side != SIDE_LONG,
                 cooldown, side == SIDE_BOTH && !cooldown && rules_integer(rules, RULE_REVERSE)};
}

int machine_size(const Rules *rules, int limit, Task *task) {
  Layer layer = layer_of(rules);
  double layer_size = 1 + (double)layer.longs + (double)layer.shorts + (double)layer.cooldown;
  double trades = rules_real(rules, RULE_MAX_TRADES);
  double size = trades < 0 ? layer_size : 1 + trades * layer_size;
  if (size <= limit) return (int)size;

  Rule culprit = layer.cooldown ? RULE_COOLDOWN : RULE_CAPACITY;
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

static void build_layer(State *states, int idle, int next, Layer layer) {
  int longs = (int)layer.longs;
  int held = longs + (int)layer.shorts;
  int after_exit = layer.cooldown ? idle + held + 1 : idle;
  build_idle(states, idle, next, layer);
  for (int units = 1; units <= longs; units++) {
    State *state = &states[idle + units];
    *state = (State){.position = units, .after_wait = idle + units};
    if (next >= 0 && units < longs) add_edge(state, next + units + 1, ACTION_ENTER_LONG);
    if (next >= 0 && layer.reverses) add_edge(state, next + held, ACTION_REVERSE_TO_SHORT);
    add_edge(state, units == 1 ? after_exit : idle + units - 1, ACTION_EXIT_LONG);
  }
  if (layer.shorts) {
    State *state = &states[idle + held];
    *state = (State){.position = -1, .after_wait = idle + held};
    if (next >= 0 && layer.reverses) add_edge(state, next + 1, ACTION_REVERSE_TO_LONG);
    add_edge(state, after_exit, ACTION_EXIT_SHORT);
  }
  for (int rest = 1; rest <= layer.cooldown; rest++)
    states[idle + held + rest].after_wait = rest < layer.cooldown ? idle + held + rest + 1 : idle;
}

bool machine_open(Machine *machine, const Rules *rules, int limit, Task *task) {
  int size = machine_size(rules, limit, task);
  State *states = size ? task_allocate_zeros(task, size, sizeof *states) : NULL;
  if (!states) return false;
  Layer layer = layer_of(rules);
  *machine = (Machine){*rules,           states,         size, rules_has(rules, RULE_CAPITAL),
                       layer.shorts > 0, costs_of(rules)};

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

void machine_weigh(const Machine *machine, Number price, Number ask, Weights *weights) {
  Amount *of = weights->of;
  const Costs *costs = &machine->costs;
  Amount sale = cash_of_sale(costs, price);
  Amount purchase = cash_of_purchase(costs, ask);
  of[ACTION_EXIT_LONG] = sale;
  of[ACTION_ENTER_LONG] =
      machine->compounds ? units_for_money(purchase) : cash_of_entry(costs, purchase);
  if (!machine->shorts) return;
  of[ACTION_EXIT_SHORT] = purchase;
  of[ACTION_ENTER_SHORT] = cash_of_entry(costs, sale);
  of[ACTION_REVERSE_TO_LONG] = amount_add(purchase, of[ACTION_ENTER_LONG]);
  of[ACTION_REVERSE_TO_SHORT] = amount_add(sale, of[ACTION_ENTER_SHORT]);
}

static inline void relax(Amount *best, Amount candidate) {
  if (amount_less(*best, candidate)) *best = candidate;
}

void machine_step(const Machine *machine, const Weights *weights, bool forwards, Amount *vectors,
                  int count, Amount *spare) {
  for (Amount *vector = vectors; count > 0; count--, vector += machine->size) {
    for (int s = 0; s < machine->size; s++) {
      spare[s] = vector[s];
      vector[s] = AMOUNT_UNREACHABLE;
    }
    for (int s = 0; s < machine->size; s++) {
      const State *state = &machine->states[s];
      relax(&vector[forwards ? state->after_wait : s], spare[forwards ? s : state->after_wait]);
      for (const Edge *edge = state->edges; edge < state->edges + state->edge_count; edge++) {
        Amount before = spare[forwards ? s : edge->to];
        relax(&vector[forwards ? edge->to : s],
              amount_chain(machine->compounds, before, weights->of[edge->action]));
      }
    }
  }
}

Amount machine_best_end(const Machine *machine, const Amount *vector) {
  Amount best = AMOUNT_UNREACHABLE;
  for (int s = 0; s < machine->size; s++)
    if (machine->states[s].position == 0) relax(&best, vector[s]);
  return best;
}

void matrix_identity(Amount *cells, int rows, int size, bool compounds) {
  for (int row = 0; row < rows; row++)
    for (int s = 0; s < size; s++)
      *cells++ = s == row ? amount_neutral(compounds) : AMOUNT_UNREACHABLE;
}

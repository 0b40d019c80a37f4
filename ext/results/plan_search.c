/* The machine runs backwards from the last quote, noting each state's best edge; the plan then
 * follows those notes forwards from state 0. In that direction every choice is between acting on
 * the quote at hand and not, so acting on a tie gives the earliest plan. */
#include "../trading/faults.h"
#include "plan.h"

#define ROUNDING (2 * DBL_EPSILON) /* the doubt in a price, as a share of it */
#define DWARFS 1e12
#define TRACED_ROWS 256
#define TRACED_PRICES 16
#define CHOICE_WAIT 2 /* the other choices are the indexes of edges */
#define CHOICES_PER_BYTE 4

/* The best way from a state to the end of the history. */
typedef struct Path {
  Amount amount;
  int64_t trades;
  int64_t rows_held;
} Path;

typedef struct PlanSearch {
  History *history;
  Machine machine;
  const QuoteQueue *quotes;
  bool is_real;
  double largest_doubt; /* of any one action so far; 0 where all is exact */
  Path *paths;          /* two vectors, used in turn; each has a dead end before it, as NO_STATE */
  Pages choices;        /* for each quote from the last, two bits for each state */
} PlanSearch;

static Edge edge_of(const State *state, int choice) {
  return choice == CHOICE_WAIT ? (Edge){state->after_wait, ACTION_WAIT} : state->edges[choice];
}

static ALWAYS_INLINE Edge chosen_edge(const PlanSearch *search, int64_t row, int s) {
  const uint8_t *choices = pages_at(&search->choices, queue_end(search->quotes) - 1 - row);
  int choice = choices[(unsigned)s / CHOICES_PER_BYTE] >> (unsigned)s % CHOICES_PER_BYTE * 2 & 3;
  return edge_of(&search->machine.states[s], choice);
}

/* How far the rounding of its numbers could have moved an action's weight. */
static double doubt_of(const PlanSearch *search, const Quote *quote, Action action) {
  if (action == ACTION_WAIT) return 0;
  bool buys = action_opens(action) > action_closes(action);
  return ROUNDING * fabs(number_to_real(buys ? quote->ask : quote->price)) +
         ROUNDING * fabs(search->machine.costs.fee.high);
}

/* Whether rounding explains a gap between the paths that start at `row` with these edges. Only the
 * prices where they differ count, so that a huge trade which both make hides no small one. */
static bool is_rounding(const PlanSearch *search, int64_t row, Edge a, Edge b, double gap) {
  int64_t last = queue_end(search->quotes) - 1;
  if (last > row + TRACED_ROWS) last = row + TRACED_ROWS;
  for (;; row++) {
    Quote quote = queue_at(search->quotes, row);
    if (a.action != b.action)
      gap -= doubt_of(search, &quote, a.action) + doubt_of(search, &quote, b.action);
    if (gap <= 0 || a.to == b.to || row == last) return gap <= 0;
    a = chosen_edge(search, row + 1, a.to);
    b = chosen_edge(search, row + 1, b.to);
  }
}

/* Whether path `a` is at least as good as `b`. `edges` are their first. */
static inline bool is_as_good(const PlanSearch *search, int64_t row, const Path *a, const Path *b,
                              const Edge edges[2]) {
  double lead = (a->amount.high - b->amount.high) + (a->amount.low - b->amount.low);
  double gap = fabs(lead);
  bool tied = !(gap > 0); /* also where neither can be reached */
  if (search->machine.costs.compounds)
    tied |= gap < 2 * ROUNDING * a->amount.high;
  else if (!tied && gap <= TRACED_PRICES * search->largest_doubt)
    tied = is_rounding(search, row, edges[0], edges[1], gap);
  if (!tied) return lead > 0;
  return a->trades != b->trades ? a->trades < b->trades : a->rows_held <= b->rows_held;
}

static void choose_edges(PlanSearch *search, int64_t row, const Path *after, Path *before,
                         uint8_t *choices) {
  const Machine *machine = &search->machine;
  Quote quote = queue_at(search->quotes, row);
  double doubt =
      doubt_of(search, &quote, ACTION_ENTER_LONG) + doubt_of(search, &quote, ACTION_EXIT_LONG);
  if (search->is_real && doubt > search->largest_doubt) search->largest_doubt = doubt;
  Weights weights;
  machine_weigh(machine, quote.price, quote.ask, &weights);
  memset(choices, 0, search->choices.item_size);
  for (int s = 0; s < machine->size; s++) {
    const State *state = &machine->states[s];
    Path best = after[state->after_wait];
    int choice = CHOICE_WAIT;
    for (int e = state->edge_count - 1; e >= 0; e--) {
      Edge edge = state->edges[e];
      Path path = after[edge.to];
      path.amount = amount_chain(machine->costs.compounds, path.amount, weights.of[edge.action]);
      path.trades += action_opens(edge.action) != 0;
      if (!is_as_good(search, row, &path, &best, (Edge[]){edge, edge_of(state, choice)})) continue;
      best = path;
      choice = e;
    }
    best.rows_held += state->position < 0 ? -state->position : state->position;
    before[s] = best;
    choices[(unsigned)s / CHOICES_PER_BYTE] |=
        (uint8_t)(choice << (unsigned)s % CHOICES_PER_BYTE * 2);
  }
}

/* Only differences between paths matter. Where the profit to come dwarfs the price at hand, taking
 * it out of every path keeps the digits that the choice needs. Gives what was taken out. */
static Amount rebase_paths(const PlanSearch *search, int64_t row, Path *paths) {
  Amount base = paths[0].amount;
  double price = fabs(number_to_real(queue_price(search->quotes, row)));
  if (search->machine.costs.compounds || base.high <= price * DWARFS || !real_is_finite(base.high))
    return amount_real(0);
  for (int s = 0; s < search->machine.size; s++)
    paths[s].amount = amount_subtract(paths[s].amount, base);
  return base;
}

/* The last row's position is passed over, since every history ends with nothing held. */
static bool close_paths(const PlanSearch *search, int64_t row, Path *after, Task *task) {
  if (!(search->quotes->fields & FIELD_POSITION) || row == queue_end(search->quotes) - 1)
    return true;
  const Machine *machine = &search->machine;
  int64_t position = queue_at(search->quotes, row).position;
  for (int s = 0; s < machine->size; s++) {
    if (position_closes(position, &machine->states[s])) after[s].amount = AMOUNT_UNREACHABLE;
    if (position_ruins(machine, s, after[s].amount)) return task_fail(task, CAUSE_POSITION_RUIN);
  }
  return true;
}

static bool search_backwards(PlanSearch *search, Task *task) {
  const Machine *machine = &search->machine;
  Path *after = search->paths + 1;
  Path *before = after + machine->size + 1;
  after[NO_STATE] = before[NO_STATE] = (Path){AMOUNT_UNREACHABLE, 0, 0};
  for (int s = 0; s < machine->size; s++) after[s] = (Path){machine_at_end(machine, s), 0, 0};
  Amount total = amount_real(0);
  for (int64_t i = queue_end(search->quotes) - 1; i >= 0; i--) {
    uint8_t *choices = pages_add(&search->choices, task);
    if (!choices || !task_work(task, machine->size)) return false;
    total = amount_add(total, rebase_paths(search, i, after));
    if (!close_paths(search, i, after, task)) return false;
    choose_edges(search, i, after, before, choices);
    Path *chosen = before;
    before = after;
    after = chosen;
  }
  /* A plan fails where its profit does. Only a pass forwards can name a blocked position. */
  Number profit;
  if (after[0].amount.high == -HUGE_VAL) return history_profit(search->history, &profit, task);
  return rules_profit(&machine->rules, amount_add(total, after[0].amount), search->is_real, &profit,
                      task);
}

uint8_t *plan_search(History *history, Task *task) {
  PlanSearch search = {.history = history,
                       .quotes = &history->quotes,
                       .is_real = history->real_prices || rules_are_real(history->rules)};
  Rules rules = history_reachable_rules(history);
  if (!machine_open(&search.machine, &rules, VECTOR_STATE_LIMIT, task)) return NULL;
  size_t size = (size_t)search.machine.size;
  search.choices = pages_new((size + CHOICES_PER_BYTE - 1) / CHOICES_PER_BYTE);
  search.paths = task_allocate(task, 2, (size + 1) * sizeof(Path));
  bool ok = search.paths && search_backwards(&search, task);
  uint8_t *actions = ok ? task_allocate(task, queue_end(search.quotes), 1) : NULL;
  Edge edge = {0};
  for (int64_t row = 0; actions && row < queue_end(search.quotes); row++) {
    edge = chosen_edge(&search, row, edge.to);
    actions[row] = (uint8_t)edge.action;
  }
  host_free(search.paths);
  pages_clear(&search.choices);
  machine_close(&search.machine);
  return actions;
}

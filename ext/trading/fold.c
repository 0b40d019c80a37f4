#include "fold.h"

#include "faults.h"

bool fold_open(Fold *fold, const Rules *rules, bool matrix, Task *task) {
  if (!matrix && rules_are_plain(rules)) return true;
  fold->solver = !matrix && rules_allow_swings(rules) ? SOLVER_SWINGS : SOLVER_MACHINE;
  if (fold->solver == SOLVER_SWINGS) swings_open(&fold->swings, rules);
  if (fold->solver != SOLVER_MACHINE) return true;
  Machine *machine = &fold->machine;
  if (!machine_open(machine, rules, matrix ? MATRIX_STATE_LIMIT : VECTOR_STATE_LIMIT, task))
    return false;
  fold->has_positions = rules_has(rules, RULE_POSITION);
  fold->position = POSITION_FREE;
  fold->count = matrix ? machine->size : 1;
  fold->vectors = task_allocate(task, (int64_t)(fold->count + 1) * machine->size, sizeof(Amount));
  if (!fold->vectors) return false;
  matrix_identity(fold->vectors, fold->count, machine->size, machine->costs.compounds);
  return true;
}

void fold_close(Fold *fold) {
  swings_close(&fold->swings);
  machine_close(&fold->machine);
  host_free(fold->vectors);
}

/* The spare row holds the vector before the latest quote, from which an error finds its cause. */
static bool refuse_position(const Fold *fold, int64_t position, Task *task) {
  const Machine *machine = &fold->machine;
  return position_refuse(machine, fold->vectors + machine->size, position, fold->stamp, task);
}

static bool follow_position(Fold *fold, const Quote *quote, Task *task) {
  int size = fold->machine.size;
  if (!position_impose(&fold->machine, fold->position, fold->vectors))
    return refuse_position(fold, fold->position, task);
  for (int s = 0; s < size; s++) {
    if (position_ruins(&fold->machine, s, fold->vectors[s]))
      return task_fail(task, CAUSE_POSITION_RUIN);
    fold->vectors[size + s] = fold->vectors[s];
  }
  fold->position = quote->position;
  stamp_assign(&fold->stamp, &quote->stamp);
  return true;
}

/* The commonest machine, that of a spread or a summary, is either idle or holds one unit. */
static bool is_idle_or_long(const Machine *machine) {
  return machine->size == 2 && machine->states[1].position == 1 &&
         machine->states[1].after_wait == 1 && !machine->costs.compounds;
}

/* Its step, written out for speed. */
static ALWAYS_INLINE void step_idle_or_long(const Costs *costs, Number price, Number ask,
                                            Amount *vector, int count) {
  Amount entry = cash_of_entry(costs, cash_of_purchase(costs, ask));
  Amount sale = cash_of_sale(costs, price);
  for (; count > 0; count--, vector += 2) {
    Amount idle = vector[0];
    vector[0] = amount_better(false, idle, vector[1], sale);
    vector[1] = amount_better(false, vector[1], idle, entry);
  }
}

bool fold_add(Fold *fold, const Quote *quote, Task *task) {
  if (fold->solver == SOLVER_RUNNING_SUM) {
    running_sum_add(&fold->sum, quote->price);
    return true;
  }
  if (fold->solver == SOLVER_SWINGS) return swings_add(&fold->swings, quote->price, task);
  if (fold->has_positions && !follow_position(fold, quote, task)) return false;
  int entries = fold->count * fold->machine.size;
  if (is_idle_or_long(&fold->machine)) {
    step_idle_or_long(&fold->machine.costs, quote->price, quote->ask, fold->vectors, fold->count);
  } else {
    Weights weights;
    machine_weigh(&fold->machine, quote->price, quote->ask, &weights);
    machine_step(&fold->machine, &weights, true, fold->vectors, fold->count,
                 fold->vectors + entries);
  }
  return task_work(task, entries);
}

bool fold_add_all(Fold *fold, const QuoteQueue *quotes, Task *task) {
  RunningSum sum = fold->sum; /* a local copy stays in registers */
  for (int64_t i = 0; i < queue_end(quotes); i++) {
    if (!task_work(task, 1)) return false;
    if (fold->solver == SOLVER_RUNNING_SUM) {
      running_sum_add(&sum, queue_price(quotes, i));
      continue;
    }
    Quote quote = queue_at(quotes, i);
    if (!fold_add(fold, &quote, task)) return false;
  }
  fold->sum = sum;
  return true;
}

bool fold_takes_turns(const Fold *fold) {
  return fold->solver == SOLVER_SWINGS || is_idle_or_long(&fold->machine);
}

bool fold_add_turns(Fold *fold, PriceRun *turns, Task *task) {
  if (fold->solver == SOLVER_SWINGS) return swings_add_turns(&fold->swings, turns, task);
  run_unscale(turns);
  const Costs *costs = &fold->machine.costs;
  Amount idle = fold->vectors[0];
  Amount held = fold->vectors[1];
  for (const double *rise = turns->prices; rise < turns->prices + turns->count; rise += 2) {
    Amount entry = cash_of_entry(costs, cash_of_purchase(costs, number_real(rise[0])));
    held = amount_max(held, amount_add(idle, entry));
    idle = amount_max(idle, amount_add(held, cash_of_sale(costs, number_real(rise[1]))));
  }
  fold->vectors[0] = idle;
  fold->vectors[1] = held;
  return true;
}

bool fold_best(Fold *fold, Amount *best, Task *task) {
  if (fold->solver == SOLVER_SWINGS) return swings_total(&fold->swings, best, task);
  *best = fold->solver == SOLVER_MACHINE ? machine_best_end(&fold->machine, fold->vectors)
                                         : running_sum_total(&fold->sum);
  return !fold->has_positions || best->high != -HUGE_VAL ||
         refuse_position(fold, POSITION_FREE, task);
}

#include "fold.h"

bool fold_open(Fold *fold, const Rules *rules, bool matrix, Task *task) {
  fold->plain = !matrix && rules_are_plain(rules);
  if (fold->plain) return true;
  Machine *machine = &fold->machine;
  if (!machine_open(machine, rules, matrix ? MATRIX_STATE_LIMIT : VECTOR_STATE_LIMIT, task))
    return false;
  fold->count = matrix ? machine->size : 1;
  fold->vectors = task_allocate(task, (int64_t)(fold->count + 1) * machine->size, sizeof(Amount));
  if (!fold->vectors) return false;
  matrix_identity(fold->vectors, fold->count, machine->size, machine->compounds);
  return true;
}

void fold_close(Fold *fold) {
  machine_close(&fold->machine);
  host_free(fold->vectors);
  fold->vectors = NULL;
}

static bool has_two_states(const Fold *fold) {
  const Machine *machine = &fold->machine;
  return !fold->plain && machine->size == 2 && machine->states[1].position == 1 &&
         machine->states[1].after_wait == 1 && !machine->compounds;
}

/* Costs alone make the commonest machine: idle or long. These are its two edges, written out, which
 * lets both amounts stay in registers, and spares the exact sums where plain doubles show no gain.
 */
static ALWAYS_INLINE Amount best_held(const Costs *costs, Number ask, Amount idle, Amount held) {
  Amount purchase = cash_of_purchase(costs, ask);
  if (!may_reach(idle.high, purchase.high, costs->fee.high, held.high)) return held;
  return amount_max(held, amount_add(idle, cash_of_entry(costs, purchase)));
}

static ALWAYS_INLINE Amount best_idle(const Costs *costs, Number price, Amount idle, Amount held) {
  Amount sale = cash_of_sale(costs, price);
  if (!may_reach(held.high, sale.high, 0, idle.high)) return idle;
  return amount_max(idle, amount_add(held, sale));
}

static ALWAYS_INLINE void step_two_states(const Costs *costs, Number price, Number ask,
                                          Amount *idle, Amount *held) {
  Amount was_held = *held;
  *held = best_held(costs, ask, *idle, was_held);
  *idle = best_idle(costs, price, *idle, was_held);
}

bool fold_step(Fold *fold, Number price, Number ask, Task *task) {
  const Machine *machine = &fold->machine;
  if (has_two_states(fold) && fold->count == 1) {
    step_two_states(&machine->costs, price, ask, &fold->vectors[0], &fold->vectors[1]);
    return task_work(task, 1);
  }
  int entries = fold->count * machine->size;
  Weights weights;
  machine_weigh(machine, price, ask, &weights);
  machine_step(machine, &weights, true, fold->vectors, fold->count, fold->vectors + entries);
  return task_work(task, entries);
}

static bool fold_two_states(const Costs *costs, const QuoteQueue *quotes, Amount *vector,
                            Task *task) {
  Amount idle = vector[0];
  Amount held = vector[1];
  for (int64_t i = 0; i < queue_end(quotes); i++) {
    Quote quote = queue_at(quotes, i);
    step_two_states(costs, quote.price, quote.ask, &idle, &held);
    if (!task_work(task, 1)) return false;
  }
  vector[0] = idle;
  vector[1] = held;
  return true;
}

/* Keeps the prices at which a run turns, troughs and peaks alternately. The first counts as a
 * trough and the last as a peak, so each may be there twice. Gives their count, which is even. */
static int keep_turns(const double *prices, int count, double *turns) {
  int kept = 1;
  turns[0] = prices[0];
  bool rose = true;
  for (int i = 0; i < count - 1; i++) {
    bool rises = prices[i + 1] > prices[i];
    turns[kept] = prices[i];
    kept += rises != rose;
    rose = rises;
  }
  turns[kept] = turns[kept + 1] = prices[count - 1];
  return kept + 1 + !rose;
}

bool fold_add_run(Fold *fold, const double *prices, const double *asks, int count, Task *task) {
  if (!has_two_states(fold)) {
    for (int i = 0; i < count; i++)
      if (!fold_add(fold, number_real(prices[i]), number_real(asks[i]), task)) return false;
    return true;
  }
  Costs costs = fold->machine.costs;
  Amount idle = fold->vectors[0];
  Amount held = fold->vectors[1];
  if (asks != prices) {
    for (int i = 0; i < count; i++)
      step_two_states(&costs, number_real(prices[i]), number_real(asks[i]), &idle, &held);
  } else {
    /* Without an ask, it is best to buy only at troughs and sell only at peaks. */
    double turns[LONGEST_RUN + 2];
    count = keep_turns(prices, count, turns);
    for (int i = 0; i < count; i += 2) {
      held = best_held(&costs, number_real(turns[i]), idle, held);
      idle = best_idle(&costs, number_real(turns[i + 1]), idle, held);
    }
  }
  fold->vectors[0] = idle;
  fold->vectors[1] = held;
  return true;
}

bool fold_add_all(Fold *fold, const QuoteQueue *quotes, Task *task) {
  if (fold->plain) {
    RunningSum sum = fold->sum; /* a local copy stays in registers */
    for (int64_t i = 0, end = queue_end(quotes); i < end;) {
      int64_t stop = end - i < TASK_WORK_PER_POLL ? end : i + TASK_WORK_PER_POLL;
      if (!task_work(task, (stop - i) / 4)) return false;
      for (; i < stop; i++) running_sum_add(&sum, queue_price(quotes, i));
    }
    fold->sum = sum;
    return true;
  }
  const Machine *machine = &fold->machine;
  if (has_two_states(fold))
    return fold_two_states(&machine->costs, quotes, fold->vectors, task) &&
           (fold->count == 1 || fold_two_states(&machine->costs, quotes, fold->vectors + 2, task));
  for (int64_t i = 0; i < queue_end(quotes); i++) {
    Quote quote = queue_at(quotes, i);
    if (!fold_step(fold, quote.price, quote.ask, task)) return false;
  }
  return true;
}

Amount fold_best(const Fold *fold) {
  if (fold->plain) return running_sum_total(&fold->sum);
  return machine_best_end(&fold->machine, fold->vectors);
}

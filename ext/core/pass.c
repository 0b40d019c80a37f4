#include "pass.h"

bool pass_open(Pass *pass, const Rules *rules, bool matrix, Task *task) {
  pass->plain = !matrix && rules_are_plain(rules);
  if (pass->plain) return true;
  Machine *machine = &pass->machine;
  if (!machine_open(machine, rules, matrix ? MATRIX_STATE_LIMIT : VECTOR_STATE_LIMIT, task))
    return false;
  pass->count = matrix ? machine->size : 1;
  pass->vectors = task_allocate(task, (int64_t)(pass->count + 1) * machine->size, sizeof(Amount));
  if (!pass->vectors) return false;
  matrix_identity(pass->vectors, pass->count, machine->size, machine->compounds);
  return true;
}

void pass_close(Pass *pass) {
  machine_close(&pass->machine);
  host_free(pass->vectors);
  pass->vectors = NULL;
}

bool pass_step(Pass *pass, Number price, Number ask, Task *task) {
  const Machine *machine = &pass->machine;
  int cells = pass->count * machine->size;
  Weights weights;
  machine_weigh(machine, price, ask, &weights);
  machine_step(machine, &weights, true, pass->vectors, pass->count, pass->vectors + cells);
  return task_work(task, cells);
}

/* False only if a + b + c is below `best` by more than any rounding. */
static inline bool may_reach(double a, double b, double c, double best) {
  return !(a + b + c + (fabs(a) + fabs(b) + fabs(c)) * 1e-12 < best);
}

/* Costs alone make the commonest machine: idle or long. This is its step, written out, which lets
 * both amounts stay in registers, and spares the exact sums where plain doubles show no gain. */
static bool step_two_states(const Machine *machine, const Quotes *quotes, Amount *vector,
                            Task *task) {
  Amount idle = vector[0];
  Amount held = vector[1];
  for (int64_t i = 0; i < quotes_end(quotes); i++) {
    Quote quote = quotes_at(quotes, i);
    Amount sale = rules_net_price(&machine->rules, quote.price, -1);
    Amount purchase = amount_negate(rules_net_price(&machine->rules, quote.ask, 1));
    Amount was_held = held;
    if (may_reach(idle.high, purchase.high, machine->fee.high, held.high))
      held = amount_max(held, amount_add(idle, amount_add(purchase, machine->fee)));
    if (may_reach(was_held.high, sale.high, 0, idle.high))
      idle = amount_max(idle, amount_add(was_held, sale));
    if (!task_work(task, 1)) return false;
  }
  vector[0] = idle;
  vector[1] = held;
  return true;
}

bool pass_add_all(Pass *pass, const Quotes *quotes, Task *task) {
  if (pass->plain) {
    RunningSum sum = pass->sum; /* a local copy stays in registers */
    for (int64_t i = 0; i < quotes_end(quotes); i++) running_sum_add(&sum, quotes_price(quotes, i));
    pass->sum = sum;
    return task_work(task, quotes_end(quotes));
  }
  const Machine *machine = &pass->machine;
  if (machine->size == 2 && machine->states[1].position == 1 && !machine->compounds)
    return step_two_states(machine, quotes, pass->vectors, task) &&
           (pass->count == 1 || step_two_states(machine, quotes, pass->vectors + 2, task));
  for (int64_t i = 0; i < quotes_end(quotes); i++) {
    Quote quote = quotes_at(quotes, i);
    if (!pass_step(pass, quote.price, quote.ask, task)) return false;
  }
  return true;
}

Amount pass_best(const Pass *pass) {
  if (pass->plain) return running_sum_total(&pass->sum);
  return machine_best_end(&pass->machine, pass->vectors);
}

#include "regret.h"

#include "faults.h"

static Amount *vector_at(const Regrets *regrets, Amount *vectors, int64_t index) {
  return vectors + index * regrets->machine.size;
}

/* Fills `weights`, `positions` and `onwards` for a stretch. */
static bool walk_back(Regrets *regrets, int64_t stretch, Task *task) {
  const Machine *machine = &regrets->machine;
  MoveWalk walk = regrets->starts[stretch];
  int64_t rows = 0;
  for (; rows >> regrets->shift == 0 && move_walk_next(&walk); rows++) {
    machine_weigh(machine, walk.move.price, walk.move.ask, &regrets->weights[rows]);
    regrets->positions[rows] = walk.move.is_given ? walk.position : POSITION_FREE;
  }
  memcpy(vector_at(regrets, regrets->onwards, rows - 1), vector_at(regrets, regrets->ends, stretch),
         (size_t)machine->size * sizeof(Amount));
  while (--rows >= 0) {
    Amount *after = vector_at(regrets, regrets->onwards, rows);
    position_impose(machine, regrets->positions[rows], after);
    if (rows > 0) machine_step_back(machine, &regrets->weights[rows], after, after - machine->size);
    if (!task_work(task, machine->size)) return false;
  }
  return true;
}

static bool open_regrets(Regrets *regrets, const Plan *plan, Task *task) {
  Machine *machine = &regrets->machine;
  while ((plan->count - 1) >> 2 * regrets->shift > 1) regrets->shift++;
  int64_t last = (plan->count - 1) >> regrets->shift;
  Rules rules = rules_within(&plan->rules, plan->count);
  if (!machine_open(machine, &rules, VECTOR_STATE_LIMIT, task)) return false;
  int64_t rows = (int64_t)1 << regrets->shift;
  regrets->starts = task_allocate(task, last + 1, sizeof(MoveWalk));
  regrets->weights = task_allocate(task, rows, sizeof(Weights));
  regrets->positions = task_allocate(task, rows, sizeof(int64_t));
  regrets->so_far = task_allocate(task, (2 + rows + last + 1) * machine->size, sizeof(Amount));
  if (task->fault) return false;
  regrets->onwards = vector_at(regrets, regrets->so_far, 2);
  regrets->ends = vector_at(regrets, regrets->onwards, rows);
  MoveWalk walk = plan_moves(plan);
  for (int64_t stretch = 0; stretch <= last; stretch++) {
    while (walk.row + 1 < stretch << regrets->shift) move_walk_next(&walk);
    regrets->starts[stretch] = walk;
    if (!task_work(task, rows)) return false;
  }
  matrix_identity(regrets->so_far, 1, machine->size, machine->costs.compounds);
  for (int s = 0; s < machine->size; s++)
    vector_at(regrets, regrets->ends, last)[s] = machine_at_end(machine, s);
  for (int64_t stretch = last; stretch > 0; stretch--) {
    if (!walk_back(regrets, stretch, task)) return false;
    machine_step_back(machine, regrets->weights, regrets->onwards,
                      vector_at(regrets, regrets->ends, stretch - 1));
  }
  return true;
}

static int64_t place_in_stretch(const Regrets *regrets, int64_t row) {
  return row & (((int64_t)1 << regrets->shift) - 1);
}

static bool cross_rows(Regrets *regrets, int64_t last, Task *task) {
  for (int64_t row = regrets->crossed; row <= last; row = ++regrets->crossed) {
    int64_t place = place_in_stretch(regrets, row);
    if (place == 0 && !walk_back(regrets, row >> regrets->shift, task)) return false;
    Amount *after = vector_at(regrets, regrets->so_far, ~row & 1);
    machine_step_on(&regrets->machine, &regrets->weights[place],
                    vector_at(regrets, regrets->so_far, row & 1), after);
    position_impose(&regrets->machine, regrets->positions[place], after);
    if (!task_work(task, regrets->machine.size)) return false;
  }
  return true;
}

static bool give_regret(const Plan *plan, Amount best, Amount other, Number *regret, Task *task) {
  Amount gap = amount_subtract(best, other);
  if (rules_has(&plan->rules, RULE_CAPITAL))
    gap = amount_multiply(gap.high < best.high * GROWTH_ROUNDING ? amount_real(0) : gap,
                          amount_of(plan->rules.values[RULE_CAPITAL]));
  if (best.high != HUGE_VAL && amount_to_number(gap, plan->is_real, regret, task)) return true;
  return task_fail(task, plan->is_real ? CAUSE_REAL_REGRET : CAUSE_INTEGER_REGRET);
}

bool regret_at(Regrets *regrets, const Plan *plan, const MoveWalk *walk, Number *regret,
               Task *task) {
  if (!regrets->so_far && !open_regrets(regrets, plan, task)) return false;
  if (!cross_rows(regrets, walk->row, task)) return false;
  const Machine *machine = &regrets->machine;
  const Amount *so_far = vector_at(regrets, regrets->so_far, ~walk->row & 1);
  const Amount *onwards =
      vector_at(regrets, regrets->onwards, place_in_stretch(regrets, walk->row));
  Amount same = AMOUNT_UNREACHABLE;
  Amount other = AMOUNT_UNREACHABLE;
  for (int s = 0; s < machine->size; s++) {
    if (machine->states[s].position == walk->position)
      same = amount_better(machine->costs.compounds, same, so_far[s], onwards[s]);
    else
      other = amount_better(machine->costs.compounds, other, so_far[s], onwards[s]);
  }
  /* A plan passes over a gain that is only rounding, so the other position may lead. */
  return other.high != -HUGE_VAL && give_regret(plan, amount_max(same, other), other, regret, task);
}

void regrets_close(Regrets *regrets) {
  machine_close(&regrets->machine);
  host_free(regrets->starts);
  host_free(regrets->weights);
  host_free(regrets->positions);
  host_free(regrets->so_far);
}

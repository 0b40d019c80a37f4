/* How much less the best plan would earn if it had to hold another position after a row.
 *
 * The best plan through a state is the best way to it, chained with the best way on from it. So one
 * vector goes forwards with the rows, and needs one that has come backwards at each. Those are kept
 * only at the ends of stretches of about sqrt(rows), and found again within the stretch at hand. */
#include "faults.h"
#include "plan.h"

typedef struct RegretRow {
  Weights weights;
  int64_t position; /* that was given */
} RegretRow;

struct Regrets {
  Machine machine;
  int64_t span;     /* the rows in a stretch */
  MoveWalk *starts; /* for each stretch */
  Amount *bounds;   /* the backward vector before each stretch, and after the last */
  RegretRow *rows;  /* of the stretch at hand */
  Amount *onwards;  /* the backward vector after each of those */
  int64_t crossed;  /* the rows that `so_far` has passed */
  Amount *so_far;   /* two forward vectors, used in turn; its memory holds the others too */
};

static Amount *vector_at(const Regrets *regrets, Amount *vectors, int64_t index) {
  return vectors + index * regrets->machine.size;
}

static void close_states(const Machine *machine, const RegretRow *row, Amount *vector) {
  if (row->position != POSITION_FREE) position_impose(machine, row->position, vector);
}

/* Fills `rows` and `onwards` for a stretch, and the bound before it. */
static bool walk_back(Regrets *regrets, int64_t stretch, Task *task) {
  const Machine *machine = &regrets->machine;
  MoveWalk walk = regrets->starts[stretch];
  int64_t count = 0;
  for (; count < regrets->span && move_walk_next(&walk); count++) {
    machine_weigh(machine, walk.move.price, walk.move.ask, &regrets->rows[count].weights);
    regrets->rows[count].position = walk.move.is_given ? walk.position : POSITION_FREE;
  }
  Amount *bound = vector_at(regrets, regrets->bounds, stretch);
  Amount *after = vector_at(regrets, regrets->onwards, count - 1);
  memcpy(after, bound + machine->size, (size_t)machine->size * sizeof *after);
  for (; --count >= 0; after -= machine->size) {
    close_states(machine, &regrets->rows[count], after);
    machine_step_back(machine, &regrets->rows[count].weights, after,
                      count ? after - machine->size : bound);
    if (!task_work(task, machine->size)) return false;
  }
  return true;
}

static bool open_regrets(Regrets *regrets, const Plan *plan, Task *task) {
  Machine *machine = &regrets->machine;
  int64_t span = regrets->span = (int64_t)1 << bit_length((uint64_t)plan->count) / 2;
  int64_t stretches = (plan->count + span - 1) / span;
  Rules rules = rules_within(&plan->rules, plan->count);
  if (!machine_open(machine, &rules, VECTOR_STATE_LIMIT, task)) return false;
  regrets->starts = task_allocate(task, stretches, sizeof(MoveWalk));
  regrets->rows = task_allocate(task, span, sizeof(RegretRow));
  regrets->so_far = task_allocate(task, (2 + span + stretches + 1) * machine->size, sizeof(Amount));
  if (task->fault) return false;
  regrets->onwards = vector_at(regrets, regrets->so_far, 2);
  regrets->bounds = vector_at(regrets, regrets->onwards, span);
  MoveWalk walk = plan_moves(plan);
  for (int64_t stretch = 0; stretch < stretches && task_work(task, span); stretch++) {
    while (walk.row + 1 < stretch * span) move_walk_next(&walk);
    regrets->starts[stretch] = walk;
  }
  matrix_identity(regrets->so_far, 1, machine->size, machine->costs.compounds);
  for (int s = 0; s < machine->size; s++)
    vector_at(regrets, regrets->bounds, stretches)[s] = machine_at_end(machine, s);
  while (!task->fault && --stretches > 0) walk_back(regrets, stretches, task);
  return !task->fault;
}

static bool cross_rows(Regrets *regrets, int64_t last, Task *task) {
  for (int64_t row = regrets->crossed; row <= last; row = ++regrets->crossed) {
    const RegretRow *at = &regrets->rows[row % regrets->span];
    if (at == regrets->rows && !walk_back(regrets, row / regrets->span, task)) return false;
    Amount *after = vector_at(regrets, regrets->so_far, ~row & 1);
    machine_step_on(&regrets->machine, &at->weights, vector_at(regrets, regrets->so_far, row & 1),
                    after);
    close_states(&regrets->machine, at, after);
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

bool regret_at(Regrets **state, const MoveWalk *walk, Number *regret, Task *task) {
  const Plan *plan = walk->plan;
  Regrets *regrets = *state = *state ? *state : task_allocate_zeros(task, 1, sizeof *regrets);
  if (!regrets || (!regrets->so_far && !open_regrets(regrets, plan, task))) return false;
  if (!cross_rows(regrets, walk->row, task)) return false;
  const Machine *machine = &regrets->machine;
  const Amount *so_far = vector_at(regrets, regrets->so_far, ~walk->row & 1);
  const Amount *onwards = vector_at(regrets, regrets->onwards, walk->row % regrets->span);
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
  if (!regrets) return;
  machine_close(&regrets->machine);
  host_free(regrets->starts);
  host_free(regrets->rows);
  host_free(regrets->so_far);
  host_free(regrets);
}

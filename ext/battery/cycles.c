#include "cycles.h"

#include "faults.h"

#define MOST_TIED_PASSES 32
#define MOST_GAP 1e-4
#define LEAST_BRANCHES 8
#define BRANCH_ROWS 500000 /* shared out among the other branches */

typedef struct CycleSearch {
  Plant plant;
  double limit;    /* on the energy delivered */
  Dispatch within; /* delivers no more than that */
  Dispatch beyond; /* delivers more */
  Dispatch trial;
  Dispatch *best;
  double surcharge; /* that meets the limit before any branch */
  int64_t branches; /* that are left, or below 0 if they did not suffice */
  Task *task;
} CycleSearch;

/* Rows from one level that the two dispatches share to the next, and a mix of them there. */
typedef struct Mix {
  int64_t first;
  int64_t end;
  double share;     /* of `beyond` */
  double gain;      /* in cash, over `within` */
  int64_t bent_row; /* which crosses a bend that is not convex, or -1 */
  double bend;
} Mix;

static void swap_dispatches(Dispatch *a, Dispatch *b) {
  Dispatch was_a = *a;
  *a = *b;
  *b = was_a;
}

static bool keep_if_best(CycleSearch *search, Dispatch *dispatch) {
  if (dispatch->cash > search->best->cash) swap_dispatches(dispatch, search->best);
  return true;
}

static bool keeps_limit(const Dispatch *dispatch, double limit) {
  return dispatch->delivered - limit <=
         real_between(dispatch->rounding, 0, limit * BATTERY_TOLERANCE);
}

static bool may_improve(const CycleSearch *search, double bound) {
  double cash = search->best->cash;
  return cash == -HUGE_VAL || bound - cash > MOST_GAP * fabs(cash);
}

/* The objective under which the two dispatches are equally good. */
static Objective objective_between(const Dispatch *within, const Dispatch *beyond) {
  double more = beyond->delivered - within->delivered;
  double wear = beyond->cash > within->cash ? (beyond->cash - within->cash) / more : 0;
  double doubt = BATTERY_ROUNDING * fabs(within->cash) + BATTERY_ROUNDING * fabs(beyond->cash) +
                 BATTERY_ROUNDING * wear * beyond->delivered;
  return (Objective){wear, doubt / more, (beyond->charged - within->charged) / more};
}

/* The objective between the two dispatches finds the one that is furthest above their line. Where
 * none is above it and any final level will do, it may still find one that charges less. */
static bool close_in(CycleSearch *search) {
  Dispatch *within = &search->within;
  Dispatch *beyond = &search->beyond;
  Dispatch *trial = &search->trial;
  for (int ties = 0; ties < MOST_TIED_PASSES && !keeps_limit(beyond, search->limit);) {
    Objective objective = objective_between(within, beyond);
    if (!dispatch_find(&search->plant, objective, trial, search->task)) return false;
    double more = trial->delivered - within->delivered;
    double gain = trial->cash - within->cash - objective.surcharge * more;
    double doubt = objective.doubt * (beyond->delivered - within->delivered);
    if (!(gain > doubt)) {
      double spared = within->charged + objective.credit * more - trial->charged;
      if (!(gain >= -doubt && spared > BATTERY_TOLERANCE * (within->charged + beyond->charged)))
        break;
      ties++;
    }
    swap_dispatches(trial->delivered <= search->limit ? within : beyond, trial);
  }
  return true;
}

static Mix mix_from(const CycleSearch *search, int64_t first) {
  Mix mix = {.first = first, .end = first, .share = 1, .bent_row = -1};
  double apart = 0;
  do apart += search->beyond.changes[mix.end] - search->within.changes[mix.end];
  while (++mix.end < queue_end(search->plant.quotes) && fabs(apart) > search->beyond.rounding);
  return mix;
}

static double mixed_change(const CycleSearch *search, const Mix *mix, int64_t row) {
  double from = search->within.changes[row];
  double to = search->beyond.changes[row];
  return mix->share == 1 ? to : from + mix->share * (to - from);
}

/* How much more it delivers than `within`, and the rate at which that grows with its share. */
static double mix_delivers(const CycleSearch *search, const Mix *mix, double *rate) {
  double more = *rate = 0;
  for (int64_t row = mix->first; row < mix->end; row++) {
    double from = search->within.changes[row];
    double change = mixed_change(search, mix, row);
    more += (from < 0 ? from : 0) - (change < 0 ? change : 0);
    if (change < 0) *rate += from - search->beyond.changes[row];
  }
  return more;
}

static void adopt_mix(CycleSearch *search, const Mix *mix) {
  for (int64_t row = mix->first; row < mix->end; row++)
    search->within.changes[row] = mixed_change(search, mix, row);
}

/* Finds its gain, and the bend that costs it the most. */
static void weigh_mix(const CycleSearch *search, const Objective *objective, Mix *mix) {
  const Plant *plant = &search->plant;
  double worst = 0;
  for (int64_t row = mix->first; row < mix->end; row++) {
    double from = search->within.changes[row];
    double to = search->beyond.changes[row];
    if (from == to) continue;
    mix->gain += plant_flow(plant, row, mixed_change(search, mix, row), 0).cash -
                 plant_flow(plant, row, from, 0).cash;
    RowSide sides[ROW_SIDES];
    for (int i = plant_sides(plant, row, objective, sides) - 1; i > 0; i--) {
      double bend = sides[i].ends[0];
      double loss =
          (sides[i - 1].slope - sides[i].slope) * (bend - from) / (to - from) * (to - bend);
      if (side_compare(&sides[i], &sides[i - 1]) >= 0 || (bend < from) == (bend < to) ||
          fabs(loss) <= worst)
        continue;
      worst = fabs(loss);
      mix->bent_row = row;
      mix->bend = bend;
    }
  }
}

/* Moves `within` up to the limit. It takes over each stretch of `beyond` that there is room for,
 * and then a share of whichever other gains the most. */
static bool fill_limit(CycleSearch *search, const Objective *objective, Mix *best) {
  int64_t rows = queue_end(search->plant.quotes);
  double room = search->limit - search->within.delivered;
  double rate;
  for (Mix mix = {0}; mix.end < rows;) {
    mix = mix_from(search, mix.end);
    double more = mix_delivers(search, &mix, &rate);
    if (more <= search->beyond.rounding || more > room) continue;
    adopt_mix(search, &mix);
    room -= more;
  }
  *best = (Mix){.gain = -HUGE_VAL, .bent_row = -1};
  for (Mix mix = {0}; mix.end < rows;) {
    mix = mix_from(search, mix.end);
    /* Newton's method is exact here, since what it delivers is convex and piecewise linear. */
    for (double last_rate = HUGE_VAL;; last_rate = rate) {
      double excess = mix_delivers(search, &mix, &rate) - room;
      if (!task_work(search->task, mix.end - mix.first)) return false;
      if (excess <= 0 || rate <= 0 || rate >= last_rate) break;
      mix.share = real_between(mix.share - excess / rate, 0, 1);
    }
    if (mix.share == 1) continue;
    weigh_mix(search, objective, &mix);
    if (mix.gain > best->gain) *best = mix;
  }
  if (best->gain > 0) adopt_mix(search, best);
  return dispatch_add_up(&search->plant, &search->within, search->task);
}

static bool explore(CycleSearch *search);

/* Holds a row to each side of a bend in turn, while anything up to `bound` would be worth having.
 */
static bool branch(CycleSearch *search, int64_t row, double bend, double bound) {
  Plant *plant = &search->plant;
  if (!plant->allowed) {
    plant->allowed = task_allocate(search->task, queue_end(plant->quotes), sizeof(Range));
    if (!plant->allowed) return false;
    for (int64_t i = 0; i < queue_end(plant->quotes); i++)
      plant->allowed[i] = (Range){-plant->capacity, plant->capacity};
  }
  Range whole = plant->allowed[row];
  Range parts[] = {{whole.least, bend}, {bend, whole.most}};
  for (int i = 0; i < 2 && may_improve(search, bound) && --search->branches >= 0; i++) {
    plant->allowed[row] = parts[i];
    if (!explore(search)) return false;
  }
  plant->allowed[row] = whole;
  return true;
}

static bool explore(CycleSearch *search) {
  const Plant *plant = &search->plant;
  Dispatch *within = &search->within;
  Dispatch *beyond = &search->beyond;
  if (!dispatch_find(plant, LEAST_MOVED, beyond, search->task)) return false;
  if (!may_improve(search, beyond->cash)) return true;
  if (keeps_limit(beyond, search->limit)) return keep_if_best(search, beyond);

  /* No unit could earn this back, so only what is forced is delivered. */
  Objective objective = LEAST_MOVED;
  objective.surcharge = 8 * (plant->greatest_price + plant->wear);
  if (!real_is_finite(objective.surcharge)) return task_fail(search->task, CAUSE_BATTERY_OVERFLOW);
  if (!dispatch_find(plant, objective, within, search->task)) return false;
  if (plant->allowed && !keeps_limit(within, search->limit)) return true;
  if (within->delivered > search->limit) search->limit = within->delivered;
  if (!close_in(search)) return false;
  if (keeps_limit(beyond, search->limit)) return keep_if_best(search, beyond);

  objective = objective_between(within, beyond);
  if (!plant->allowed) search->surcharge = objective.surcharge;
  double bound = within->cash + objective.surcharge * (search->limit - within->delivered) -
                 BATTERY_TOLERANCE * (fabs(within->cash) + fabs(beyond->cash));
  Mix mix;
  return fill_limit(search, &objective, &mix) && keep_if_best(search, within) &&
         (mix.bent_row < 0 || !may_improve(search, bound) ||
          branch(search, mix.bent_row, mix.bend, bound));
}

bool cycles_solve(const Plant *plant, const Rules *rules, Dispatch *best, Task *task) {
  double limit = rules_real(rules, RULE_MAX_CYCLES) * plant->capacity;
  double least = plant->initial - plant->final;
  if (least - limit > plant->capacity * BATTERY_TOLERANCE)
    return FAIL(task, CAUSE_FINAL_PAST_CYCLES, detail_real(plant->final), detail_real(least),
                rules_detail(rules, RULE_MAX_CYCLES), detail_real(limit));
  int64_t branches = LEAST_BRANCHES + BRANCH_ROWS / queue_end(plant->quotes);
  CycleSearch search = {*plant, limit, .best = best, .branches = branches, .task = task};
  best->cash = -HUGE_VAL;
  bool ok = explore(&search);
  host_free(search.within.changes);
  host_free(search.beyond.changes);
  host_free(search.trial.changes);
  host_free(search.plant.allowed);
  return ok && (search.branches >= 0 ||
                FAIL(task, CAUSE_CYCLES_UNPROVED, rules_detail(rules, RULE_MAX_CYCLES),
                     detail_count(branches), detail_real(plant->wear + search.surcharge)));
}

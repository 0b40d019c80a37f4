#include "dispatch.h"

#include "convex.h"
#include "faults.h"
#include "stages.h"

#define MOST_GAP 1e-4
#define LEAST_BRANCHES 8
#define BRANCH_ROWS 200000 /* shared out among the other branches */

typedef struct CycleSearch {
  Plant plant;
  double limit;    /* on the energy delivered */
  Dispatch within; /* delivers no more than that */
  Dispatch beyond; /* delivers more */
  Dispatch trial;
  Dispatch *best;
  double fee;       /* a little above the least that keeps to the limit */
  int64_t branches; /* that are left, or below 0 if they did not suffice */
  Task *task;
} CycleSearch;

/* Rows from one level that the two dispatches share to the next, and a mix of them there. */
typedef struct Mix {
  int64_t first;
  int64_t end;
  double more;  /* that `beyond` delivers */
  double share; /* of `beyond` */
  double gain;  /* in cash, over `within` */
} Mix;

/* Works out the rest of a dispatch from its changes. */
static bool dispatch_add_up(const Plant *plant, Dispatch *dispatch, Task *task) {
  int64_t rows = queue_end(plant->quotes);
  dispatch->moved = 0;
  for (int64_t row = 0; row < rows; row++) dispatch->moved += fabs(dispatch->changes[row]);
  dispatch->rounding = BATTERY_ROUNDING * dispatch->moved + BATTERY_ROUNDING * plant->initial;
  Amount cash = amount_real(0);
  Amount delivered = amount_real(0);
  double charged = 0;
  for (int64_t row = 0; row < rows; row++) {
    if (!task_work(task, 1)) return false;
    Flow flow = plant_flow(plant, row, dispatch->changes[row], dispatch->rounding);
    cash = amount_add(cash, amount_real(flow.cash));
    delivered = amount_add(delivered, amount_real(flow.discharged));
    charged += flow.charged;
  }
  dispatch->cash = cash.high;
  dispatch->delivered = delivered.high;
  dispatch->worth = cash.high - plant->nudge * (charged + delivered.high);
  return real_is_finite(dispatch->worth) || task_fail(task, CAUSE_BATTERY_OVERFLOW);
}

/* The best one where nothing limits the cycles. */
static bool dispatch_find(const Plant *plant, double surcharge, Dispatch *dispatch, Task *task) {
  if (!dispatch->changes)
    dispatch->changes = task_allocate(task, queue_end(plant->quotes), sizeof(double));
  if (!dispatch->changes) return false;
  bool ok = plant->is_convex ? convex_solve(plant, surcharge, dispatch->changes, task)
                             : stages_solve(plant, surcharge, dispatch->changes, task);
  return ok && dispatch_add_up(plant, dispatch, task);
}

static void swap_dispatches(Dispatch *a, Dispatch *b) {
  Dispatch was_a = *a;
  *a = *b;
  *b = was_a;
}

static bool keep_if_best(CycleSearch *search, Dispatch *dispatch) {
  if (dispatch->worth > search->best->worth) swap_dispatches(dispatch, search->best);
  return true;
}

static bool keeps_limit(const Dispatch *dispatch, double limit) {
  return dispatch->delivered - limit <=
         real_between(dispatch->rounding, 0, limit * BATTERY_TOLERANCE);
}

static bool may_improve(const CycleSearch *search, double bound) {
  double worth = search->best->worth;
  return worth == -HUGE_VAL || bound - worth > MOST_GAP * fabs(worth);
}

/* The surcharge under which the two dispatches are equally good finds the one that is furthest
 * above their line. That takes the place of one of them, until none is above it. */
static bool close_in(CycleSearch *search, double *surcharge) {
  Dispatch *within = &search->within;
  Dispatch *beyond = &search->beyond;
  Dispatch *trial = &search->trial;
  while (!keeps_limit(beyond, search->limit)) {
    double rise = beyond->worth - within->worth;
    *surcharge = rise > 0 ? rise / (beyond->delivered - within->delivered) : 0;
    if (!dispatch_find(&search->plant, *surcharge, trial, search->task)) return false;
    double line = within->worth + *surcharge * (trial->delivered - within->delivered);
    double doubt = BATTERY_ROUNDING * fabs(within->worth) + BATTERY_ROUNDING * fabs(beyond->worth) +
                   BATTERY_ROUNDING * *surcharge * beyond->delivered;
    if (!(trial->worth - line > doubt)) break;
    swap_dispatches(trial->delivered <= search->limit ? within : beyond, trial);
  }
  return true;
}

static Mix mix_from(const CycleSearch *search, int64_t first) {
  Mix mix = {.first = first, .end = first, .share = 1};
  double apart = 0;
  do {
    double from = search->within.changes[mix.end];
    double to = search->beyond.changes[mix.end];
    apart += to - from;
    mix.more += (from < 0 ? from : 0) - (to < 0 ? to : 0);
  } while (++mix.end < queue_end(search->plant.quotes) && fabs(apart) > search->beyond.rounding);
  return mix;
}

static double mixed_change(const CycleSearch *search, const Mix *mix, int64_t row) {
  double from = search->within.changes[row];
  double to = search->beyond.changes[row];
  return mix->share == 1 ? to : from + mix->share * (to - from);
}

static void adopt_mix(CycleSearch *search, const Mix *mix) {
  for (int64_t row = mix->first; row < mix->end; row++)
    search->within.changes[row] = mixed_change(search, mix, row);
}

/* Moves `within` towards the limit, by taking over each stretch of `beyond` that there is room for.
 * Then finds the share of another that gains the most from the room that is left. */
static bool fill_limit(CycleSearch *search, Mix *best) {
  const Plant *plant = &search->plant;
  double room = search->limit - search->within.delivered;
  for (Mix mix = {0}; mix.end < queue_end(plant->quotes);) {
    mix = mix_from(search, mix.end);
    if (mix.more <= search->beyond.rounding || mix.more > room) continue;
    adopt_mix(search, &mix);
    room -= mix.more;
  }
  for (Mix mix = {0}; mix.end < queue_end(plant->quotes);) {
    mix = mix_from(search, mix.end);
    if (mix.more <= room) continue;
    mix.share = room / mix.more;
    for (int64_t row = mix.first; row < mix.end; row++) {
      if (!task_work(search->task, 1)) return false;
      mix.gain += plant_flow(plant, row, mixed_change(search, &mix, row), 0).cash -
                  plant_flow(plant, row, search->within.changes[row], 0).cash;
    }
    if (mix.gain > best->gain) *best = mix;
  }
  return true;
}

/* Holds the row whose bend costs the mix the most to each side of that bend, in `halves`. Each half
 * allows one of the two dispatches, so it has a best one. False if the mix crosses no such bend. */
static bool split_worst_row(const CycleSearch *search, const Mix *mix, Hold *halves) {
  double worst = 0;
  for (int64_t row = mix->first; row < mix->end; row++) {
    double from = search->within.changes[row];
    double to = search->beyond.changes[row];
    Corner corners[ROW_CORNERS];
    int last = from == to ? 0 : plant_cost(&search->plant, row, 0, corners).count - 1;
    for (int i = 1; i < last; i++) {
      double bend = corners[i].level;
      double fall = corners[i - 1].slope - corners[i].slope;
      double loss = fall * (bend - from) / fabs(to - from) * (to - bend);
      if (fall <= 0 || loss <= worst) continue;
      worst = loss;
      halves[0] = (Hold){row, {corners[0].level, bend}, search->plant.holds};
      halves[1] = (Hold){row, {bend, corners[last].level}, search->plant.holds};
    }
  }
  return worst > 0;
}

static bool explore(CycleSearch *search) {
  Plant *plant = &search->plant;
  Dispatch *within = &search->within;
  Dispatch *beyond = &search->beyond;
  if (!dispatch_find(plant, 0, beyond, search->task)) return false;
  if (!may_improve(search, beyond->worth)) return true;
  if (keeps_limit(beyond, search->limit)) return keep_if_best(search, beyond);

  /* No unit could earn this back, so only what is forced is delivered. */
  double surcharge = 8 * (plant->greatest_price + plant->wear);
  if (!real_is_finite(surcharge)) return task_fail(search->task, CAUSE_BATTERY_OVERFLOW);
  if (!dispatch_find(plant, surcharge, within, search->task)) return false;
  if (plant->holds && !keeps_limit(within, search->limit)) return true;
  if (within->delivered > search->limit) search->limit = within->delivered;
  if (!close_in(search, &surcharge)) return false;
  if (keeps_limit(beyond, search->limit)) return keep_if_best(search, beyond);

  if (!plant->holds) search->fee = plant->wear + 1.001 * surcharge;
  double bound = within->worth + surcharge * (search->limit - within->delivered) -
                 BATTERY_TOLERANCE * (fabs(within->worth) + fabs(beyond->worth));
  Mix mix = {.gain = -HUGE_VAL};
  if (!fill_limit(search, &mix)) return false;
  Hold halves[2];
  bool is_bent = split_worst_row(search, &mix, halves);
  if (mix.gain > 0) adopt_mix(search, &mix);
  bool ok = dispatch_add_up(plant, within, search->task) && keep_if_best(search, within);
  for (int i = 0; ok && is_bent && i < 2 && may_improve(search, bound); i++) {
    if (--search->branches < 0) break;
    plant->holds = &halves[i];
    ok = explore(search);
    plant->holds = halves[i].next;
  }
  return ok;
}

bool dispatch_solve(const Plant *plant, const Rules *rules, Dispatch *best, Task *task) {
  double cycles = rules_has(rules, RULE_MAX_CYCLES) ? rules_real(rules, RULE_MAX_CYCLES) : HUGE_VAL;
  double limit = cycles * plant->capacity;
  double least = plant->initial - plant->final;
  if (least - limit > plant->capacity * BATTERY_TOLERANCE)
    return FAIL(task, CAUSE_FINAL_PAST_CYCLES, detail_real(plant->final), detail_real(least),
                rules_detail(rules, RULE_MAX_CYCLES), detail_real(limit));
  int64_t branches = LEAST_BRANCHES + BRANCH_ROWS / queue_end(plant->quotes);
  CycleSearch search = {*plant, limit, .best = best, .branches = branches, .task = task};
  best->worth = -HUGE_VAL;
  bool ok = explore(&search);
  host_free(search.within.changes);
  host_free(search.beyond.changes);
  host_free(search.trial.changes);
  return ok && (search.branches >= 0 ||
                FAIL(task, CAUSE_CYCLES_UNPROVED, rules_detail(rules, RULE_MAX_CYCLES),
                     detail_count(branches), detail_real(search.fee)));
}

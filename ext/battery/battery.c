/* Under `max_cycles`, at the right surcharge, one best dispatch delivers no more than the limit and
 * another no less, and no dispatch beats the line between their worths. A mix of the two is on that
 * line unless it takes a row across a bend where the cost is not convex. The search then tries that
 * row on each side of the bend, until it is within 0.01% of the best. */
#include "battery.h"

#include "convex.h"
#include "faults.h"
#include "stages.h"

#define MOST_GAP 1e-4
#define LEAST_BRANCHES 8
#define BRANCH_ROWS 1000000 /* shared out among the other branches */

typedef struct CycleSearch {
  Plant *plant;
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
  dispatch->worth = cash.high - plant->nudge * plant->typical_price * (charged + delivered.high);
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
    if (!dispatch_find(search->plant, *surcharge, trial, search->task)) return false;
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
  } while (++mix.end < queue_end(search->plant->quotes) && fabs(apart) > search->beyond.rounding);
  return mix;
}

static void adopt_mix(CycleSearch *search, const Mix *mix) {
  double *from = search->within.changes;
  const double *to = search->beyond.changes;
  for (int64_t row = mix->first; row < mix->end; row++)
    from[row] = mix->share == 1 ? to[row] : from[row] + mix->share * (to[row] - from[row]);
}

/* Moves `within` towards the limit, by taking over each stretch of `beyond` that there is room for.
 * Gives the smallest of the others, with the share of it that takes the room that is left. */
static Mix fill_limit(CycleSearch *search) {
  double room = search->limit - search->within.delivered;
  Mix least = {.more = HUGE_VAL};
  for (Mix mix = {0}; mix.end < queue_end(search->plant->quotes);) {
    mix = mix_from(search, mix.end);
    if (mix.more > room && mix.more < least.more) least = mix;
    if (mix.more <= search->beyond.rounding || mix.more > room) continue;
    adopt_mix(search, &mix);
    room -= mix.more;
  }
  least.share = room / least.more;
  return least;
}

/* Holds the row whose bend costs the mix the most to each side of that bend, in `halves`. Each half
 * allows one of the two dispatches, so it has a best one. False if the mix crosses no such bend. */
static bool split_worst_row(const CycleSearch *search, const Mix *mix, Hold *halves) {
  double worst = 0;
  for (int64_t row = mix->first; row < mix->end; row++) {
    double from = search->within.changes[row];
    double to = search->beyond.changes[row];
    Corner corners[ROW_CORNERS];
    int last = from == to ? 0 : plant_cost(search->plant, row, 0, corners).count - 1;
    for (int i = 1; i < last; i++) {
      double bend = corners[i].level;
      double fall = corners[i - 1].slope - corners[i].slope;
      double loss = fall * (bend - from) / fabs(to - from) * (to - bend);
      if (fall <= 0 || loss <= worst) continue;
      worst = loss;
      halves[0] = (Hold){row, {corners[0].level, bend}, search->plant->holds};
      halves[1] = (Hold){row, {bend, corners[last].level}, search->plant->holds};
    }
  }
  return worst > 0;
}

static bool explore(CycleSearch *search) {
  Plant *plant = search->plant;
  Dispatch *within = &search->within;
  Dispatch *beyond = &search->beyond;
  if (!dispatch_find(plant, 0, beyond, search->task)) return false;
  if (keeps_limit(beyond, search->limit)) return keep_if_best(search, beyond);
  if (!may_improve(search, beyond->worth)) return true;

  /* No unit could earn this back, so only what is forced is delivered. */
  double surcharge = 8 * (plant->prices.most + plant->wear);
  if (!real_is_finite(surcharge)) return task_fail(search->task, CAUSE_BATTERY_OVERFLOW);
  if (!dispatch_find(plant, surcharge, within, search->task)) return false;
  if (plant->holds && !keeps_limit(within, search->limit)) return true;
  if (within->delivered > search->limit) search->limit = within->delivered;
  if (!close_in(search, &surcharge)) return false;
  if (keeps_limit(beyond, search->limit)) return keep_if_best(search, beyond);

  if (!plant->holds) search->fee = plant->wear + 1.001 * surcharge;
  double bound = within->worth + surcharge * (search->limit - within->delivered) -
                 BATTERY_TOLERANCE * (fabs(within->worth) + fabs(beyond->worth));
  Mix mix = fill_limit(search);
  Hold halves[2] = {0};
  bool is_bent = split_worst_row(search, &mix, halves);
  adopt_mix(search, &mix);
  bool ok = dispatch_add_up(plant, within, search->task) && keep_if_best(search, within);
  for (int i = 0; ok && is_bent && i < 2 && may_improve(search, bound); i++) {
    if (--search->branches < 0) break;
    plant->holds = &halves[i];
    ok = explore(search);
    plant->holds = halves[i].next;
  }
  return ok;
}

/* Replaces the best dispatch by one that is worth more than `worth`, if there is any. */
static bool improve_on(double worth, Battery *battery, const Rules *rules, Task *task) {
  Plant *plant = &battery->plant;
  int64_t branches = LEAST_BRANCHES + BRANCH_ROWS / queue_end(plant->quotes);
  CycleSearch search = {plant, plant->most_delivered, .best = &battery->dispatch,
                        .branches = branches, .task = task};
  search.best->worth = worth;
  bool ok = explore(&search);
  host_free(search.within.changes);
  host_free(search.beyond.changes);
  host_free(search.trial.changes);
  return ok && (search.branches >= 0 ||
                FAIL(task, CAUSE_CYCLES_UNPROVED, rules_detail(rules, RULE_MAX_CYCLES),
                     detail_count(branches), detail_real(search.fee)));
}

/* Absurd prices that only forbid trades can pass for typical, and the nudge then hides real gains.
 * So where the typical price dwarfs both the least one and the cash, this lowers it. */
static bool refine_nudge(Plant *plant, double cash) {
  double earned = fabs(cash) / (plant->most_moved + DBL_MIN);
  double price = 1000 * real_between(earned, plant->prices.least, HUGE_VAL);
  if (plant->nudge == 0 || plant->typical_price <= 10 * price) return false;
  plant->typical_price = price;
  return true;
}

bool battery_solve(Battery *battery, const Rules *rules, const QuoteQueue *quotes, Task *task) {
  double initial = rules_real(rules, RULE_INITIAL);
  *battery = (Battery){.sum = amount_real(initial), .level = initial};
  if (queue_end(quotes) == 0) return true;
  Plant *plant = &battery->plant;
  Dispatch *dispatch = &battery->dispatch;
  bool ok = plant_survey(plant, rules, quotes, task) && improve_on(-HUGE_VAL, battery, rules, task);
  while (ok && refine_nudge(plant, dispatch->cash))
    ok = improve_on(dispatch->cash, battery, rules, task);
  bool may_idle = plant->final == initial || plant->final == ANY_LEVEL;
  battery->profit = may_idle && dispatch->cash < 0 ? 0 : dispatch->cash + 0.0;
  return ok;
}

void battery_close(Battery *battery) { host_free(battery->dispatch.changes); }

static double snap_level(const Plant *plant, const Dispatch *dispatch, double level) {
  double rounding = real_between(dispatch->rounding, 0, dispatch->moved * BATTERY_TOLERANCE);
  if (fabs(level - plant->final) <= rounding) return plant->final;
  if (level <= rounding) return 0;
  return level >= plant->capacity - rounding ? plant->capacity : level;
}

Flow battery_next(Battery *battery) {
  const Plant *plant = &battery->plant;
  const Dispatch *dispatch = &battery->dispatch;
  int64_t row = battery->row++;
  Flow flow = plant_flow(plant, row, dispatch->changes[row], dispatch->rounding);
  battery->sum = amount_add(battery->sum, amount_real(dispatch->changes[row]));
  if (flow.charged > 0 || flow.discharged > 0)
    battery->level = snap_level(plant, dispatch, battery->sum.high);
  flow.level = battery->level;
  const Terms *terms = queue_terms(plant->quotes, row);
  double hours = terms->minutes / 60;
  double meter = terms->load * hours + flow.charged - flow.discharged;
  double past_limit = -(terms->load + terms->export_limit) * hours - flow.charged;
  flow.imported = meter > 0 ? meter : 0;
  flow.exported = meter < 0 ? real_between(-meter, 0, terms->export_limit * hours) : 0;
  flow.curtailed = past_limit > 0 ? past_limit : 0;
  flow.minutes = terms->minutes;
  return flow;
}

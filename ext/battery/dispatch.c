#include "dispatch.h"

#include "faults.h"

#define WORK_PER_OFFER 2

typedef struct Dispatcher {
  const Plant *plant;
  Offers *offers;
  Dispatch *dispatch;
  Amount margins[2]; /* from empty to the lowest level in reach, and from the highest to full */
  Task *task;
} Dispatcher;

/* All of the offer below `cut` is taken, and all above it is left. */
static inline void settle_offer(Dispatch *dispatch, const Offer *offer, double cut) {
  dispatch->changes[offer->row] += cut - offer->idle;
  dispatch->moved += fabs(cut - offer->idle);
}

/* Takes or leaves offers until that end's margin is no longer below 0, or there are none. The
 * margin counts exactly what they lose, so rounding cannot build up. */
static ALWAYS_INLINE bool trim_offers(Dispatcher *dispatcher, OfferEnd end) {
  double inwards = end == END_CHEAP ? 1 : -1;
  Amount *margin = &dispatcher->margins[end];
  while (margin->high < 0 && dispatcher->offers->count > 0) {
    Offer *offer = offers_at(dispatcher->offers, end);
    double from = inwards * offer->ends[end];
    double to = inwards * offer->ends[!end];
    double cut = (from - margin->high) - margin->low;
    *margin = amount_add(*margin, two_sum(cut < to ? cut : to, -from));
    if (cut < to) {
      offer->ends[end] = inwards * cut;
      break;
    }
    settle_offer(dispatcher->dispatch, offer, offer->ends[!end]);
    offers_remove(dispatcher->offers, end);
    if (!task_work(dispatcher->task, WORK_PER_OFFER)) return false;
  }
  return true;
}

static inline double real_between(double value, double least, double most) {
  return value < least ? least : value > most ? most : value;
}

static bool offer_row(Dispatcher *dispatcher, int64_t row) {
  const Cells *cells = &dispatcher->plant->cells;
  Period period = period_at(cells, dispatcher->plant->quotes, row);
  Hull hull;
  hull_build(cells, &period, dispatcher->dispatch->aim.surcharge, &hull);
  dispatcher->dispatch->changes[row] = 0;
  /* No row can change the level by more than the capacity, however great its power. */
  double lowest = real_between(hull.change[0], -cells->capacity, 0);
  double from = lowest;
  for (int side = 0; side < hull.sides; side++) {
    double to = real_between(hull.change[side + 1], from, cells->capacity);
    Offer offer = {hull.slopes[side], {from, to}, real_between(0, from, to), row};
    if (!real_is_finite(offer.slope.cost))
      return task_fail(dispatcher->task, CAUSE_BATTERY_OVERFLOW);
    if (to > from && !offers_add(dispatcher->offers, &offer, dispatcher->task)) return false;
    from = to;
  }
  Amount *margins = dispatcher->margins;
  margins[END_CHEAP] = amount_add(margins[END_CHEAP], amount_real(lowest));
  margins[END_DEAR] = amount_add(margins[END_DEAR], amount_real(-from));
  return trim_offers(dispatcher, END_CHEAP) && trim_offers(dispatcher, END_DEAR) &&
         task_work(dispatcher->task, (int64_t)HULL_SIDES * WORK_PER_OFFER);
}

static bool reach_final(Dispatcher *dispatcher) {
  const Plant *plant = dispatcher->plant;
  Amount *margins = dispatcher->margins;
  double capacity = plant->cells.capacity;
  double lowest = real_between(margins[END_CHEAP].high, 0, capacity);
  double highest =
      real_between((capacity - margins[END_DEAR].high) - margins[END_DEAR].low, lowest, capacity);
  if (fabs(plant->final - real_between(plant->final, lowest, highest)) >
      capacity * BATTERY_TOLERANCE)
    return FAIL(dispatcher->task, CAUSE_FINAL_PAST_POWER, detail_real(plant->final),
                detail_real(lowest), detail_real(highest));
  margins[END_CHEAP] = amount_add(margins[END_CHEAP], amount_real(-plant->final));
  return trim_offers(dispatcher, END_CHEAP);
}

/* Whether an offer is worth taking for its own sake. A unit of it adds (1 + delivery) / efficiency
 * to the energy charged. */
static bool offer_pays(const Dispatcher *dispatcher, const Slope *slope) {
  if (fabs(slope->cost) > slope->doubt) return slope->cost < 0;
  double credit = dispatcher->dispatch->aim.credit * dispatcher->plant->cells.efficiency;
  return 1 + slope->delivery < credit * slope->delivery;
}

static bool settle_the_rest(Dispatcher *dispatcher) {
  const Plant *plant = dispatcher->plant;
  if (plant->final != ANY_LEVEL && !reach_final(dispatcher)) return false;
  for (Offers *offers = dispatcher->offers; offers->count > 0; offers->count--) {
    const Offer *offer = &offers->items[offers->count - 1];
    bool taken = plant->final == ANY_LEVEL && offer_pays(dispatcher, &offer->slope);
    settle_offer(dispatcher->dispatch, offer, offer->ends[taken ? END_DEAR : END_CHEAP]);
    if (!task_work(dispatcher->task, 1)) return false;
  }
  return true;
}

static inline Flow flow_in_row(const Plant *plant, const Dispatch *dispatch, int64_t row) {
  Period period = period_at(&plant->cells, plant->quotes, row);
  Hull hull;
  hull_build(&plant->cells, &period, dispatch->aim.surcharge, &hull);
  return hull_flow(&plant->cells, &period, &hull, dispatch->changes[row], dispatch->dust);
}

static bool add_up_flows(const Plant *plant, Dispatch *dispatch, Task *task) {
  Amount cash = amount_real(0);
  Amount delivered = amount_real(0);
  double charged = 0;
  for (int64_t row = 0; row < queue_end(plant->quotes); row++) {
    Flow flow = flow_in_row(plant, dispatch, row);
    cash = amount_add(cash, amount_real(flow.cash));
    delivered = amount_add(delivered, amount_real(flow.discharged));
    charged += flow.charged;
    if (!task_work(task, 1)) return false;
  }
  dispatch->cash = cash.high;
  dispatch->charged = charged;
  dispatch->delivered = delivered.high;
  return (real_is_finite(cash.high) &&
          real_is_finite(charged + delivered.high + dispatch->moved)) ||
         task_fail(task, CAUSE_BATTERY_OVERFLOW);
}

bool dispatch_find(const Plant *plant, Aim aim, Offers *offers, Dispatch *dispatch, Task *task) {
  int64_t rows = queue_end(plant->quotes);
  if (!dispatch->changes) dispatch->changes = task_allocate(task, rows, sizeof(double));
  if (!dispatch->changes) return false;
  dispatch->aim = aim;
  dispatch->moved = 0;
  Dispatcher dispatcher = {
      plant,
      offers,
      dispatch,
      {amount_real(plant->initial), two_sum(plant->cells.capacity, -plant->initial)},
      task};
  for (int64_t row = 0; row < rows; row++)
    if (!offer_row(&dispatcher, row)) return false;
  if (!settle_the_rest(&dispatcher)) return false;
  dispatch->dust = BATTERY_ROUNDING * dispatch->moved + BATTERY_ROUNDING * plant->initial;
  return add_up_flows(plant, dispatch, task);
}

static double level_without_dust(const Plant *plant, const Dispatch *dispatch, double level) {
  double dust = real_between(dispatch->dust, 0, dispatch->moved * BATTERY_TOLERANCE);
  if (fabs(level - plant->final) <= dust) return plant->final;
  if (level <= dust) return 0;
  return level >= plant->cells.capacity - dust ? plant->cells.capacity : level;
}

Flow dispatch_flow(const Plant *plant, const Dispatch *dispatch, int64_t row, Gauge *gauge) {
  Flow flow = flow_in_row(plant, dispatch, row);
  gauge->sum = amount_add(gauge->sum, amount_real(dispatch->changes[row]));
  if (flow.charged > 0 || flow.discharged > 0)
    gauge->level = level_without_dust(plant, dispatch, gauge->sum.high);
  flow.level = gauge->level;
  return flow;
}

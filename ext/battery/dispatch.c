#include "dispatch.h"

#include "faults.h"
#include "segments.h"

#define WORK_PER_SEGMENT 2

typedef struct Dispatcher {
  const Plant *plant;
  Segments segments;
  Dispatch *dispatch;
  Amount margins[2]; /* from empty to the lowest level in reach, and from the highest to full */
  Task *task;
} Dispatcher;

/* All of the segment below `cut` is taken, and all above it is left. */
static inline void settle_segment(Dispatch *dispatch, const Segment *segment, double cut) {
  dispatch->changes[segment->row] += cut - segment->idle;
  dispatch->moved += fabs(cut - segment->idle);
}

/* Takes or leaves segments until that end's margin is no longer below 0, or there are none. The
 * margin counts exactly what they lose, so rounding cannot build up. */
static ALWAYS_INLINE bool trim_segments(Dispatcher *dispatcher, SegmentEnd end) {
  double inwards = end == END_CHEAP ? 1 : -1;
  Amount *margin = &dispatcher->margins[end];
  while (margin->high < 0 && dispatcher->segments.count > 0) {
    Segment *segment = segments_at(&dispatcher->segments, end);
    double from = inwards * segment->ends[end];
    double to = inwards * segment->ends[!end];
    double cut = (from - margin->high) - margin->low;
    *margin = amount_add(*margin, two_sum(cut < to ? cut : to, -from));
    if (cut < to) {
      segment->ends[end] = inwards * cut;
      break;
    }
    settle_segment(dispatcher->dispatch, segment, segment->ends[!end]);
    segments_remove(&dispatcher->segments, end);
    if (!task_work(dispatcher->task, WORK_PER_SEGMENT)) return false;
  }
  return true;
}

static bool add_segments(Dispatcher *dispatcher, int64_t row) {
  const Plant *plant = dispatcher->plant;
  Interval interval = interval_at(plant, row);
  Hull hull;
  hull_build(plant, &interval, dispatcher->dispatch->objective.surcharge, &hull);
  dispatcher->dispatch->changes[row] = 0;
  /* No row can change the level by more than the capacity, however great its power. */
  double lowest = real_between(hull.change[0], -plant->capacity, 0);
  double from = lowest;
  for (int side = 0; side < hull.sides; side++) {
    double to = real_between(hull.change[side + 1], from, plant->capacity);
    Segment segment = {hull.slopes[side], {from, to}, real_between(0, from, to), row};
    if (!real_is_finite(segment.slope.cost))
      return task_fail(dispatcher->task, CAUSE_BATTERY_OVERFLOW);
    if (to > from && !segments_add(&dispatcher->segments, &segment, dispatcher->task)) return false;
    from = to;
  }
  Amount *margins = dispatcher->margins;
  margins[END_CHEAP] = amount_add(margins[END_CHEAP], amount_real(lowest));
  margins[END_DEAR] = amount_add(margins[END_DEAR], amount_real(-from));
  return trim_segments(dispatcher, END_CHEAP) && trim_segments(dispatcher, END_DEAR) &&
         task_work(dispatcher->task, (int64_t)HULL_SIDES * WORK_PER_SEGMENT);
}

static bool reach_final(Dispatcher *dispatcher) {
  const Plant *plant = dispatcher->plant;
  Amount *margins = dispatcher->margins;
  double capacity = plant->capacity;
  double lowest = real_between(margins[END_CHEAP].high, 0, capacity);
  double highest =
      real_between((capacity - margins[END_DEAR].high) - margins[END_DEAR].low, lowest, capacity);
  if (fabs(plant->final - real_between(plant->final, lowest, highest)) >
      capacity * BATTERY_TOLERANCE)
    return FAIL(dispatcher->task, CAUSE_FINAL_PAST_POWER, detail_real(plant->final),
                detail_real(lowest), detail_real(highest),
                detail_words(plant->export_limit < HUGE_VAL ? " under 'export_limit'" : ""));
  margins[END_CHEAP] = amount_add(margins[END_CHEAP], amount_real(-plant->final));
  return trim_segments(dispatcher, END_CHEAP);
}

/* Whether a segment is worth taking for its own sake. A unit of it adds (1 + delivery) / efficiency
 * to the energy charged. */
static bool segment_pays(const Dispatcher *dispatcher, const Slope *slope) {
  if (fabs(slope->cost) > slope->doubt) return slope->cost < 0;
  double credit = dispatcher->dispatch->objective.credit * dispatcher->plant->efficiency;
  return 1 + slope->delivery < credit * slope->delivery;
}

static bool settle_the_rest(Dispatcher *dispatcher) {
  const Plant *plant = dispatcher->plant;
  if (plant->final != ANY_LEVEL && !reach_final(dispatcher)) return false;
  for (Segments *segments = &dispatcher->segments; segments->count > 0; segments->count--) {
    const Segment *segment = &segments->items[segments->count - 1];
    bool taken = plant->final == ANY_LEVEL && segment_pays(dispatcher, &segment->slope);
    settle_segment(dispatcher->dispatch, segment, segment->ends[taken ? END_DEAR : END_CHEAP]);
    if (!task_work(dispatcher->task, 1)) return false;
  }
  return true;
}

static inline Flow flow_in_row(const Plant *plant, const Dispatch *dispatch, int64_t row) {
  Interval interval = interval_at(plant, row);
  Hull hull;
  hull_build(plant, &interval, dispatch->objective.surcharge, &hull);
  return hull_flow(plant, &interval, &hull, dispatch->changes[row], dispatch->rounding);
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

bool dispatch_find(const Plant *plant, Objective objective, Dispatch *dispatch, Task *task) {
  int64_t rows = queue_end(plant->quotes);
  if (!dispatch->changes) dispatch->changes = task_allocate(task, rows, sizeof(double));
  if (!dispatch->changes) return false;
  dispatch->objective = objective;
  dispatch->moved = 0;
  Dispatcher dispatcher = {.plant = plant, .dispatch = dispatch, .task = task};
  dispatcher.margins[END_CHEAP] = amount_real(plant->initial);
  dispatcher.margins[END_DEAR] = two_sum(plant->capacity, -plant->initial);
  bool ok = true;
  for (int64_t row = 0; ok && row < rows; row++) ok = add_segments(&dispatcher, row);
  ok = ok && settle_the_rest(&dispatcher);
  segments_close(&dispatcher.segments);
  dispatch->rounding = BATTERY_ROUNDING * dispatch->moved + BATTERY_ROUNDING * plant->initial;
  return ok && add_up_flows(plant, dispatch, task);
}

void dispatch_close(Dispatch *dispatch) { host_free(dispatch->changes); }

static double snap_level(const Plant *plant, const Dispatch *dispatch, double level) {
  double rounding = real_between(dispatch->rounding, 0, dispatch->moved * BATTERY_TOLERANCE);
  if (fabs(level - plant->final) <= rounding) return plant->final;
  if (level <= rounding) return 0;
  return level >= plant->capacity - rounding ? plant->capacity : level;
}

Flow dispatch_flow(const Plant *plant, const Dispatch *dispatch, int64_t row, Level *level) {
  Flow flow = flow_in_row(plant, dispatch, row);
  level->sum = amount_add(level->sum, amount_real(dispatch->changes[row]));
  if (flow.charged > 0 || flow.discharged > 0)
    level->snapped = snap_level(plant, dispatch, level->sum.high);
  flow.level = level->snapped;
  return flow;
}

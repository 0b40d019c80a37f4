#include "dispatch.h"

#include "convex.h"
#include "faults.h"
#include "stages.h"

bool dispatch_add_up(const Plant *plant, Dispatch *dispatch, Task *task) {
  int64_t rows = queue_end(plant->quotes);
  dispatch->moved = dispatch->charged = 0;
  for (int64_t row = 0; row < rows; row++) dispatch->moved += fabs(dispatch->changes[row]);
  dispatch->rounding = BATTERY_ROUNDING * dispatch->moved + BATTERY_ROUNDING * plant->initial;
  Amount cash = amount_real(0);
  Amount delivered = amount_real(0);
  for (int64_t row = 0; row < rows; row++) {
    if (!task_work(task, 1)) return false;
    if (dispatch->changes[row] == 0) continue;
    Flow flow = plant_flow(plant, row, dispatch->changes[row], dispatch->rounding);
    cash = amount_add(cash, amount_real(flow.cash));
    delivered = amount_add(delivered, amount_real(flow.discharged));
    dispatch->charged += flow.charged;
  }
  dispatch->cash = cash.high;
  dispatch->delivered = delivered.high;
  return (real_is_finite(cash.high) && real_is_finite(dispatch->charged + dispatch->moved)) ||
         task_fail(task, CAUSE_BATTERY_OVERFLOW);
}

bool dispatch_find(const Plant *plant, Objective objective, Dispatch *dispatch, Task *task) {
  if (!dispatch->changes)
    dispatch->changes = task_allocate(task, queue_end(plant->quotes), sizeof(double));
  bool exists = true;
  bool ok = dispatch->changes &&
            (plant->is_convex ? convex_solve(plant, &objective, dispatch->changes, task)
                              : stages_solve(plant, &objective, dispatch->changes, &exists, task));
  dispatch->cash = -HUGE_VAL;
  return ok && (!exists || dispatch_add_up(plant, dispatch, task));
}

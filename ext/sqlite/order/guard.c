#include "guard.h"

#include "faults.h"

static bool pass_on_fault(const Survey *survey, Task *task) {
  if (survey->task.fault)
    task_record(task, survey->task.fault, survey->task.cause, survey->task.details);
  return !task->fault;
}

static Run run_after(const StorePlace *last, const StorePlace *place) {
  if (place->store != last->store) return RUN_UNKNOWN;
  int order = stamp_compare(&place->block, &last->block);
  return order > 0 || (order == 0 && place->row >= last->row) ? RUN_IN_ORDER : RUN_STEPS_BACK;
}

/* The second reading is made here, since the final call also comes when a statement is abandoned.
 */
bool guard_follow(Guard *guard, sqlite3_context *context, sqlite3_value *value, Number price,
                  Task *task) {
  if (!guard->survey) {
    guard->marks = sqlite3_user_data(context);
    guard->survey = survey_hold(context);
    if (!guard->survey) return task_out_of_memory(task);
  }
  const StorePlace *place = value_place(guard->marks, value, price);
  Run run = place ? RUN_IN_ORDER : RUN_UNKNOWN;
  if (place && guard->run != RUN_EMPTY) {
    if (place->symbol != guard->latest.symbol) return task_fail(task, CAUSE_TWO_SYMBOLS);
    run = run_after(&guard->latest, place);
  }
  if (place) guard->latest = *place;
  if (run > guard->run) guard->run = run;
  if (guard->run != RUN_IN_ORDER && !guard->survey->task.fault) survey_reread(guard->survey);
  return pass_on_fault(guard->survey, task);
}

bool guard_start_window(Guard *guard, Task *task) {
  guard->is_window = true;
  return !guard->survey || guard_expects_window(guard) || survey_refuse(guard->survey, task);
}

bool guard_judge(Guard *guard, Number *profit, Task *task) {
  Survey *survey = guard->survey;
  if (guard->run <= RUN_IN_ORDER) return true;
  Match match = MATCH_UNSTATED;
  if (guard->is_window ? survey->checks_windows : survey->checks_aggregates)
    match = proofs_match(&survey->proofs, guard->digest, guard->is_window, profit);
  return match == MATCH_STATED || (match == MATCH_UNSTATED && guard->run != RUN_STEPS_BACK) ||
         survey_refuse(survey, task);
}

#include "guard.h"

#include "faults.h"
#include "reread.h"

#define SURVEY_SLOT (-0x4d5850) /* auxiliary data below 0 is shared by a whole statement */

/* What one run of a statement says of the order of its bare calls. SQLite does not tell an
 * aggregate which call in the text it is, so a group is judged by what holds for all of them. */
typedef struct Survey {
  Inquiry inquiry; /* first, so that it is also the survey */
  int holders;
  int calls;
  bool may_have_windows;
  bool needs_rereading;   /* unless the prices turn out to be one run of a store */
  bool checks_aggregates; /* their groups must then match a proof */
  bool checks_windows;
  bool is_reread;
  Proofs proofs;
} Survey;

/* The text is searched once to find out what needs a proof, and again for the second readings. A
 * call that is free of any order is then read too, so that its groups can be told from the rest. */
static void survey_call(Inquiry *inquiry, const BareCall *call) {
  Survey *survey = (Survey *)inquiry;
  Stated stated = stated_order(inquiry, call);
  bool is_refused = call->is_distinct || (call->is_window && has_descent(call->order));
  bool needs_proof = stated_needs_proof(&stated);
  if (survey->calls++ == 0 || needs_proof || is_refused) {
    inquiry->price = inquiry_format(inquiry, "%.*s", SPAN(call->price));
    inquiry->time = inquiry_format(inquiry, "%.*s", SPAN(stated.time));
  }
  survey->may_have_windows |= call->is_window;
  survey->needs_rereading |= needs_proof;
  survey->checks_windows |= call->is_window && stated.term_count;
  /* A window with EXCLUDE is run as an aggregate for each row. */
  survey->checks_aggregates |= (needs_proof && !call->is_window) || survey->checks_windows;
  int proofs = survey->proofs.count;
  if (survey->is_reread && (needs_proof || (survey->checks_aggregates && call->select.from.size))) {
    reread(inquiry, &stated, &survey->proofs);
    /* A window in its own order is not held to a proof, so it must at least be seen to have rows.
     */
    is_refused |= needs_proof && call->is_window && survey->proofs.count == proofs;
  }
  if (is_refused) inquiry_doubt(inquiry, &inquiry->task);
}

/* Each firing of a trigger makes a survey, so a long INSERT of values is searched only once. */
static void survey_text(Survey *survey, Marks *marks, sqlite3_stmt *statement) {
  Inquiry *inquiry = &survey->inquiry;
  Slice text = slice_of(sqlite3_sql(statement));
  uint64_t checksum = slice_wide_checksum(text);
  if (checksum == marks->inert_text) return;
  call_search(inquiry, survey->is_reread ? inquiry_expand(inquiry, statement) : text, &(Scope){0},
              survey_call);
  if (!survey->calls && !inquiry->has_looked_up && !inquiry->task.fault)
    marks->inert_text = checksum;
}

/* A paused statement has a row, and the running one has none before its first result. After that it
 * may have one too, so if no statement without a row has the call, all must be searched. But a
 * statement that writes may have it in a trigger, which no text shows. */
static void survey_statements(Survey *survey, Marks *marks) {
  Inquiry *inquiry = &survey->inquiry;
  bool writes = false;
  bool lacks_text = false; /* as an open BLOB does */
  survey->calls = 0;
  for (int has_row = 0; has_row <= 1 && !writes && !survey->calls; has_row++) {
    for (sqlite3_stmt *each = NULL; (each = sqlite3_next_stmt(inquiry->task.connection, each));) {
      if (!sqlite3_stmt_busy(each) || (sqlite3_data_count(each) > 0) != has_row) continue;
      lacks_text |= !sqlite3_sql(each);
      if (!sqlite3_sql(each)) continue;
      writes |= !sqlite3_stmt_readonly(each);
      survey_text(survey, marks, each);
    }
  }
  survey->may_have_windows |= writes || !survey->calls;
  if (lacks_text && !writes && !survey->calls) inquiry_doubt(inquiry, &inquiry->task);
}

static void survey_release(void *held) {
  Survey *survey = held;
  if (!survey || --survey->holders > 0) return;
  inquiry_close(&survey->inquiry);
  proofs_free(&survey->proofs);
  host_free(survey);
}

/* The first call makes the survey. One within a second reading needs no check, since the checksums
 * would show its mistake. */
static bool hold_survey(Guard *guard, sqlite3_context *context, Task *task) {
  guard->marks = sqlite3_user_data(context);
  Survey *survey = guard->survey = sqlite3_get_auxdata(context, SURVEY_SLOT);
  if (!survey) {
    survey = guard->survey = task_allocate_zeros(task, 1, sizeof *survey);
    if (!survey) return false;
    survey->inquiry.task.connection = sqlite3_context_db_handle(context);
    survey->may_have_windows = guard->marks->is_rereading;
    if (!guard->marks->is_rereading) survey_statements(survey, guard->marks);
    survey->holders = 2;
    sqlite3_set_auxdata(context, SURVEY_SLOT, survey, survey_release);
  } else {
    survey->holders++;
  }
  guard->may_be_window = survey->may_have_windows;
  return true;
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
  if (!guard->survey && !hold_survey(guard, context, task)) return false;
  Survey *survey = guard->survey;
  const StorePlace *place = value_place(guard->marks, value, price);
  Run run = place ? RUN_IN_ORDER : RUN_UNKNOWN;
  if (place && guard->run != RUN_EMPTY) {
    if (place->symbol != guard->latest.symbol) return task_fail(task, CAUSE_TWO_SYMBOLS);
    run = run_after(&guard->latest, place);
  }
  if (place) guard->latest = *place;
  if (run > guard->run) guard->run = run;
  if (guard->run != RUN_IN_ORDER && survey->needs_rereading && !survey->is_reread) {
    survey->is_reread = guard->marks->is_rereading = true;
    survey_statements(survey, guard->marks);
    guard->marks->is_rereading = false;
    if (!survey->inquiry.task.fault) proofs_sort(&survey->proofs, &survey->inquiry.task);
  }
  return inquiry_pass_on(&survey->inquiry.task, task);
}

bool guard_start_window(Guard *guard, Task *task) {
  guard->is_window = true;
  return !guard->survey || guard->may_be_window || inquiry_doubt(&guard->survey->inquiry, task);
}

bool guard_judge(Guard *guard, Number *profit, Task *task) {
  Survey *survey = guard->survey;
  if (guard->run <= RUN_IN_ORDER) return true;
  Match match = MATCH_UNSTATED;
  if (guard->is_window ? survey->checks_windows : survey->checks_aggregates)
    match = proofs_match(&survey->proofs, guard->digest, guard->is_window, profit);
  return match == MATCH_STATED || (match == MATCH_UNSTATED && guard->run != RUN_STEPS_BACK) ||
         inquiry_doubt(&survey->inquiry, task);
}

void guard_close(Guard *guard) { survey_release(guard->survey); }

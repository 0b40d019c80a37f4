#include "survey.h"

#include "faults.h"
#include "reread.h"
#include "statements.h"

#define SURVEY_SLOT (-0x4d5850) /* auxiliary data below 0 is shared by a whole statement */

bool survey_refuse(const Survey *survey, Task *task) {
  if (!survey->advice.size) return order_doubt(task);
  return FAIL(task, CAUSE_ORDER, detail_words(survey->advice.data));
}

/* Words the order error for this call, now if it has failed, or else for later. */
static bool advise(Survey *survey, const BareCall *call, Slice time, Task *task) {
  if (task->fault && !order_is_doubted(task)) return false;
  Buffer *advice = &survey->advice;
  buffer_empty(advice);
  buffer_put(advice, call->price.data, call->price.size);
  if (!time.size || tokens_same(time, call->price)) time = slice_of("time");
  buffer_put_string(advice, ", ");
  buffer_put(advice, time.data, time.size);
  buffer_put(advice, "", 1);
  return buffer_check(advice, task) && (!task->fault || survey_refuse(survey, task));
}

static bool note_call(void *owner, const BareCall *call, Task *task) {
  Survey *survey = owner;
  Rereading reading;
  survey->calls++;
  bool is_needed = reread_open(&reading, call, task) && reread_is_needed(&reading);
  Slice order = call->order;
  bool descends = call->is_window && has_descent(order);
  if (descends) reading.time = term_last(tokens_until(&order, "ROWS RANGE GROUPS"));
  if (!task->fault && (call->is_distinct || descends)) order_doubt(task);
  survey->may_have_windows |= call->is_window;
  survey->needs_rereading |= is_needed;
  survey->checks_windows |= call->is_window && reading.term_count;
  /* A window with EXCLUDE is run as an aggregate for each row. */
  survey->checks_aggregates |= (is_needed && !call->is_window) || survey->checks_windows;
  bool ok = advise(survey, call, reading.time, task);
  reread_close(&reading);
  return ok;
}

/* A call that is free of any order is read too, so that its groups can be told from the others. */
static bool reread_call(void *owner, const BareCall *call, Task *task) {
  Survey *survey = owner;
  Rereading reading;
  int proofs = survey->proofs.count;
  survey->calls++;
  bool is_needed = reread_open(&reading, call, task) && reread_is_needed(&reading);
  if (is_needed || (!task->fault && survey->checks_aggregates && call->select->from.size))
    reread_run(&reading, &survey->proofs, task);
  /* A window's frames match no proof, so it must at least be seen to have had rows. */
  if (is_needed && call->is_window && !task->fault && survey->proofs.count == proofs)
    order_doubt(task);
  bool ok = (!is_needed && !task->fault) || advise(survey, call, reading.time, task);
  reread_close(&reading);
  return ok;
}

static bool search_statement(Survey *survey, sqlite3_stmt *statement) {
  Task *task = &survey->task;
  const char *sql = sqlite3_sql(statement);
  if (!survey->is_reread)
    return call_search_run(&(CallSearch){note_call, survey, task}, slice_of(sql));
  Buffer text = {0};
  bool ok = statement_put_values(&text, statement, task) &&
            call_search_run(&(CallSearch){reread_call, survey, task}, buffer_slice(&text));
  host_free(text.data);
  return ok;
}

/* A paused statement has a row, and the running one has none before its first result. After that it
 * may have one too, so if no statement without a row has the call, all must be searched. But a
 * statement that writes may have it in a trigger, which no text shows. */
static bool search_statements(Survey *survey) {
  sqlite3 *db = survey->task.connection;
  bool is_settled = false;
  bool lacks_text = false; /* as an open BLOB does */
  survey->calls = 0;
  for (int has_row = 0; has_row <= 1 && !is_settled; has_row++) {
    for (sqlite3_stmt *each = NULL; (each = sqlite3_next_stmt(db, each));) {
      if (!sqlite3_stmt_busy(each) || (sqlite3_data_count(each) > 0) != has_row) continue;
      lacks_text |= !sqlite3_sql(each);
      if (!sqlite3_sql(each)) continue;
      if (!search_statement(survey, each)) return false;
      survey->may_have_windows |= !sqlite3_stmt_readonly(each);
      is_settled |= survey->calls > 0 || !sqlite3_stmt_readonly(each);
    }
  }
  return is_settled || !lacks_text || order_doubt(&survey->task);
}

/* A call within a second reading needs no check, since the checksums would show its mistake. */
static bool is_rereading(sqlite3 *db) {
  for (sqlite3_stmt *each = NULL; (each = sqlite3_next_stmt(db, each));) {
    const char *sql = sqlite3_stmt_busy(each) ? sqlite3_sql(each) : NULL;
    if (sql && strncmp(sql, REREAD_START, strlen(REREAD_START)) == 0) return true;
  }
  return false;
}

Survey *survey_hold(sqlite3_context *context) {
  Survey *survey = sqlite3_get_auxdata(context, SURVEY_SLOT);
  if (!survey) {
    Task task = {.connection = sqlite3_context_db_handle(context)};
    survey = task_allocate(&task, 1, sizeof *survey);
    if (!survey) return NULL;
    *survey = (Survey){.holders = 2, .task = task};
    if (!is_rereading(task.connection)) search_statements(survey);
    survey->may_have_windows |= survey->calls == 0;
    sqlite3_set_auxdata(context, SURVEY_SLOT, survey, survey_release);
  } else {
    survey->holders++;
  }
  return survey;
}

void survey_release(void *held) {
  Survey *survey = held;
  if (!survey || --survey->holders > 0) return;
  proofs_free(&survey->proofs);
  host_free(survey->advice.data);
  host_free(survey);
}

bool survey_reread(Survey *survey) {
  if (!survey->needs_rereading || survey->is_reread) return !survey->task.fault;
  survey->is_reread = true;
  return search_statements(survey) && proofs_sort(&survey->proofs, &survey->task);
}

#include "errors.h"

#include "../text/number_text.h"
#include "../time/calendar.h"
#include "../trading/rules.h"
#include "faults.h"

#define QUOTED_BLOB_BYTES 8

static void put_blob(Buffer *out, Slice bytes) {
  buffer_put_string(out, "the BLOB x'");
  for (size_t i = 0; i < bytes.size && i < QUOTED_BLOB_BYTES; i++)
    buffer_format(out, "%02x", (uint8_t)bytes.data[i]);
  buffer_put_string(out, bytes.size > QUOTED_BLOB_BYTES ? "...'" : "'");
}

static void put_detail(Buffer *out, const Detail *detail) {
  Time time = {detail->number, detail->nanos,
               detail->kind == DETAIL_DATE ? TIME_DATE : TIME_OF_DAY};
  switch (detail->kind) {
  case DETAIL_WORDS: buffer_put(out, detail->text.data, detail->text.size); break;
  case DETAIL_TEXT: text_quote(out, detail->text); break;
  case DETAIL_BLOB: put_blob(out, detail->text); break;
  case DETAIL_NUMBER: number_format(out, detail->number); break;
  default: text_quote(out, time_format(time, false, &(TimeText){0}));
  }
  if (detail->has_tiebreak) buffer_format(out, " (tiebreak %lld)", (long long)detail->tiebreak);
}

static void put_rule_names(Buffer *out) {
  for (Rule rule = 0; rule < RULE_COUNT; rule++)
    buffer_format(out, rule ? ", '%s'" : "'%s'", rule_name(rule));
}

int error_describe(const Task *task, const char *function, char **message) {
  *message = NULL;
  if (task->fault == FAULT_NO_MEMORY) return SQLITE_NOMEM;
  if (task->fault == FAULT_INTERRUPTED) return SQLITE_INTERRUPT;
  Buffer out = {0};
  buffer_format(&out, task->line ? "%s: line %lld: " : "%s: ", function, (long long)task->line);
  for (const char *at = task->cause; *at; at++) {
    if (*at != '$')
      buffer_put(&out, at, 1);
    else if (*++at == 'R')
      put_rule_names(&out);
    else
      put_detail(&out, &task->details[*at - '1']);
  }
  buffer_put(&out, "", 1);
  if (out.failed) {
    host_free(out.data);
    return SQLITE_NOMEM;
  }
  *message = out.data;
  if (task->fault == FAULT_HOST) return (int)task->details[0].number.integer;
  if (task->fault == FAULT_CORRUPT) return SQLITE_CORRUPT_VTAB;
  return task->fault == FAULT_CONFLICT ? SQLITE_CONSTRAINT_VTAB : SQLITE_ERROR;
}

static const char *advice_for_code(int code) {
  switch (code & 0xff) {
  case SQLITE_ERROR: return "if a table has the name that they need, rename it or the store";
  case SQLITE_BUSY:
  case SQLITE_LOCKED: return "try again once other statements and transactions have ended";
  case SQLITE_FULL: return "make room on the disk, and run the transaction again";
  case SQLITE_CORRUPT: return "restore a backup, or copy what can be read to a new store";
  default: return "remove that cause, and run the transaction again";
  }
}

bool error_from_host(int code, Detail store, Task *task) {
  if ((code & 0xff) == SQLITE_NOMEM) return task_out_of_memory(task);
  Detail why = code == SQLITE_ERROR ? detail_text(slice_of(sqlite3_errmsg(task->connection)))
                                    : detail_words(sqlite3_errstr(code));
  return FAIL_AS(task, FAULT_HOST, CAUSE_SHADOW_FAILED, detail_count(code), store, why,
                 detail_words(advice_for_code(code)));
}

int error_of_table(sqlite3_vtab *table, const char *name, const Task *task) {
  if (!task->fault) return SQLITE_OK;
  host_free(table->zErrMsg);
  return error_describe(task, name, &table->zErrMsg);
}

void error_report(sqlite3_context *context, const Task *task) {
  char *message = NULL;
  int code = error_describe(task, *(const char **)sqlite3_user_data(context), &message);
  if (message)
    sqlite3_result_error(context, message, -1);
  else if (code == SQLITE_NOMEM)
    sqlite3_result_error_nomem(context);
  else
    sqlite3_result_error_code(context, code);
  host_free(message);
}

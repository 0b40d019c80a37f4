#include "statements.h"

#include "faults.h"

bool order_doubt(Task *task) { return FAIL(task, CAUSE_ORDER, detail_words("price, time")); }

bool order_is_doubted(const Task *task) {
  return task->fault == FAULT_INPUT && task->cause == CAUSE_ORDER;
}

/* Whether the task has a fault. These two codes outrank any that a half-read group has recorded. */
static bool is_fatal(int code, Task *task) {
  if ((code & 0xff) == SQLITE_NOMEM) task_out_of_memory(task);
  if (code == SQLITE_INTERRUPT) task->fault = FAULT_INTERRUPTED;
  return task->fault;
}

static sqlite3_stmt *try_prepare(Task *task, const char *format, va_list arguments) {
  if (task->fault) return NULL;
  sqlite3_stmt *statement = NULL;
  char *sql = sqlite3_vmprintf(format, arguments);
  is_fatal(sql ? sqlite3_prepare_v2(task->connection, sql, -1, &statement, NULL) : SQLITE_NOMEM,
           task);
  sqlite3_free(sql);
  return statement;
}

sqlite3_stmt *statement_prepare(Task *task, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  sqlite3_stmt *statement = try_prepare(task, format, arguments);
  va_end(arguments);
  /* An authorizer may leave a statement with nothing to do, and so with no columns. */
  if (!task->fault && sqlite3_column_count(statement) == 0) order_doubt(task);
  return statement;
}

bool statement_is_valid(Task *task, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  sqlite3_stmt *statement = try_prepare(task, format, arguments);
  va_end(arguments);
  bool is_valid = statement != NULL;
  sqlite3_finalize(statement);
  return is_valid;
}

bool statement_step(sqlite3_stmt *statement, Task *task) {
  if (task->fault) return false;
  int code = sqlite3_step(statement);
  if (code != SQLITE_ROW && code != SQLITE_DONE && !is_fatal(code, task)) order_doubt(task);
  return code == SQLITE_ROW;
}

/* A value as sqlite3_expanded_sql() writes it: 5, -1.5e-07, 'text', x'00', zeroblob(9) or NULL. */
static Slice take_value(Slice *text) {
  Slice value = *text;
  slice_take(text, "-");
  Slice token = token_next_flat(text);
  if (token_is(token, "x zeroblob")) token_next(text);
  if (token_is_name(token) && token.data[0] != '\'' && slice_take(text, ".")) {
    token = token_next_flat(text);
    if (token.size && token.data[token.size - 1] == 'e' &&
        (slice_take(text, "+") || slice_take(text, "-")))
      token_next_flat(text);
  }
  return (Slice){value.data, value.size - text->size};
}

/* The two texts must agree between the parameters. They do not where SQLite has cut a value short,
 * or has given none since the statement runs within another. */
bool statement_put_values(Buffer *out, sqlite3_stmt *statement, Task *task) {
  Slice text = slice_of(sqlite3_sql(statement));
  bool has_values = sqlite3_bind_parameter_count(statement) > 0;
  char *expanded = has_values ? sqlite3_expanded_sql(statement) : NULL;
  Slice values = expanded ? slice_of(expanded) : text;
  bool agree = expanded || !has_values;
  while (agree && text.size) {
    const char *start = text.data;
    Slice token = token_next_flat(&text);
    bool is_parameter = token.size && strchr("?:@$", token.data[0]);
    Slice same = {start, (size_t)((is_parameter ? token.data : text.data) - start)};
    agree = values.size >= same.size && slice_equal(same, (Slice){values.data, same.size});
    if (agree) values = slice_after(values, same.size);
    buffer_put(out, same.data, same.size);
    if (!is_parameter) continue;
    Slice value = take_value(&values);
    buffer_put_string(out, "(");
    buffer_put(out, value.data, value.size);
    buffer_put_string(out, ")");
  }
  sqlite3_free(expanded);
  return buffer_check(out, task) && (agree || order_doubt(task));
}

static bool calls_function(Slice text, Slice name) {
  for (Slice token; (token = token_next_flat(&text)).size;) {
    Slice rest = text;
    if (tokens_same(token, name) && token_is(token_next_flat(&rest), "(")) return true;
  }
  return false;
}

bool statement_check_harmless(Slice text, Task *task) {
  enum { NAME = 0, FLAGS = 5 };
  sqlite3_stmt *functions = statement_prepare(task, "PRAGMA function_list");
  while (statement_step(functions, task)) {
    const char *name = (const char *)sqlite3_column_text(functions, NAME);
    if (!name)
      task_out_of_memory(task);
    else if (!(sqlite3_column_int(functions, FLAGS) & SQLITE_INNOCUOUS) &&
             calls_function(text, slice_of(name)))
      order_doubt(task);
  }
  sqlite3_finalize(functions);
  return !task->fault;
}

#include "inquiry.h"

#include "faults.h"

void inquiry_close(Inquiry *inquiry) {
  char **texts = (void *)inquiry->texts.data;
  for (size_t i = 0; i < inquiry->texts.size / sizeof *texts; i++) sqlite3_free(texts[i]);
  host_free(texts);
}

bool inquiry_doubt(const Inquiry *inquiry, Task *task) {
  bool has_time = inquiry->time.size && !tokens_same(inquiry->time, inquiry->price);
  return !task->fault &&
         FAIL(task, CAUSE_ORDER, detail_words(inquiry->price.size ? inquiry->price.data : "price"),
              detail_words(has_time ? inquiry->time.data : "time"));
}

Slice inquiry_keep(Inquiry *inquiry, sqlite3_str *text) {
  bool is_whole = sqlite3_str_errcode(text) == SQLITE_OK;
  char *kept = sqlite3_str_finish(text);
  if (!is_whole) task_out_of_memory(&inquiry->task);
  if (kept && !inquiry->task.fault) {
    buffer_put(&inquiry->texts, (void *)&kept, sizeof kept);
    if (buffer_check(&inquiry->texts, &inquiry->task)) return slice_of(kept);
  }
  sqlite3_free(kept);
  return slice_of("");
}

Slice inquiry_format(Inquiry *inquiry, const char *format, ...) {
  sqlite3_str *text = sqlite3_str_new(NULL);
  va_list arguments;
  va_start(arguments, format);
  sqlite3_str_vappendf(text, format, arguments);
  va_end(arguments);
  return inquiry_keep(inquiry, text);
}

const char *inquiry_unquote(Inquiry *inquiry, Slice name) {
  sqlite3_str *text = sqlite3_str_new(NULL);
  Slice inside = token_without_quotes(name);
  for (size_t i = 0; i < inside.size; i++) {
    sqlite3_str_appendchar(text, 1, inside.data[i]);
    i += inside.size < name.size && inside.data[i] == name.data[name.size - 1]; /* it is doubled */
  }
  return inquiry_keep(inquiry, text).data;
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
Slice inquiry_expand(Inquiry *inquiry, sqlite3_stmt *statement) {
  Slice text = slice_of(sqlite3_sql(statement));
  if (sqlite3_bind_parameter_count(statement) == 0) return text;
  char *expanded = sqlite3_expanded_sql(statement);
  Slice values = slice_of(expanded ? expanded : "");
  sqlite3_str *out = sqlite3_str_new(NULL);
  while (text.size) {
    const char *start = text.data;
    Slice token = token_next_flat(&text);
    bool is_parameter = token.size && strchr("?:@$", token.data[0]);
    Slice same = {start, (size_t)((is_parameter ? token.data : text.data) - start)};
    if (strncmp(values.data, same.data, same.size) != 0) {
      inquiry_doubt(inquiry, &inquiry->task);
      break;
    }
    values = slice_after(values, same.size);
    Slice value = is_parameter ? take_value(&values) : same;
    sqlite3_str_appendf(out, is_parameter ? "%.*s(%.*s)" : "%.*s", SPAN(same), SPAN(value));
  }
  sqlite3_free(expanded);
  return inquiry_keep(inquiry, out);
}

static sqlite3_stmt *try_prepare(Inquiry *inquiry, Slice sql) {
  sqlite3_stmt *query = NULL;
  if (!inquiry->task.fault)
    host_may_go_on(sqlite3_prepare_v2(inquiry->task.connection, sql.data, -1, &query, NULL),
                   &inquiry->task);
  return query;
}

bool inquiry_accepts(Inquiry *inquiry, Slice sql) {
  sqlite3_stmt *query = try_prepare(inquiry, sql);
  sqlite3_finalize(query);
  return query != NULL;
}

/* An authorizer may leave a statement with nothing to do, and so with no columns. */
sqlite3_stmt *inquiry_prepare(Inquiry *inquiry, Slice sql) {
  sqlite3_stmt *query = try_prepare(inquiry, sql);
  if (sqlite3_column_count(query) == 0) inquiry_doubt(inquiry, &inquiry->task);
  return query;
}

bool inquiry_step(Inquiry *inquiry, sqlite3_stmt *query) {
  int code = inquiry->task.fault ? SQLITE_DONE : sqlite3_step(query);
  host_may_go_on(code, &inquiry->task); /* this outranks what a half-read group has recorded */
  return code == SQLITE_ROW || (code != SQLITE_DONE && inquiry_doubt(inquiry, &inquiry->task));
}

Slice inquiry_column(Inquiry *inquiry, sqlite3_stmt *query, int column) {
  bool is_null = sqlite3_column_type(query, column) == SQLITE_NULL;
  const unsigned char *text = sqlite3_column_text(query, column);
  if (!text && !is_null) task_out_of_memory(&inquiry->task);
  return inquiry_format(inquiry, "%s", text);
}

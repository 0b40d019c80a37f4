#include "sources.h"

#include "../marks.h"

#define MOST_DEPTH 500 /* of brackets, CTEs and views within one another */

Scope scope_within(Inquiry *inquiry, const Scope *outer) {
  if (outer->depth == MOST_DEPTH) inquiry_doubt(inquiry, &inquiry->task);
  return (Scope){outer, slice_of(""), NULL, outer->schema, outer->is_view, outer->depth + 1};
}

static bool find_cte(Source *source, Slice name, const Scope *scope) {
  for (const Scope *owner = scope; owner; owner = owner->outer) {
    for (Slice ctes = owner->ctes; ctes.size;) {
      Slice cte = tokens_until(&ctes, ",");
      Slice body = token_last(&cte);
      if (!tokens_same(token_peek(cte), name) || !token_is_bracket(body)) continue;
      source->body = token_inside(body);
      source->scope.outer = owner;
      source->scope.body = body.data;
      source->kind = SOURCE_QUERY;
      for (; scope != owner; scope = scope->outer)
        if (scope->body == body.data) source->kind = SOURCE_OTHER;
      return true;
    }
  }
  return false;
}

/* An authorizer may turn what it hides into NULL, so such a row is found too, and is a doubt. */
static bool read_view(Inquiry *inquiry, const char *schema, const char *name, Source *source) {
  const char *format = "SELECT sql FROM \"%w\".sqlite_master "
                       "WHERE (type = 'view' AND name = %Q COLLATE NOCASE) IS NOT 0";
  sqlite3_stmt *query = inquiry_prepare(inquiry, inquiry_format(inquiry, format, schema, name));
  bool is_found = inquiry_step(inquiry, query);
  if (is_found) {
    source->kind = SOURCE_VIEW;
    source->body = inquiry_column(inquiry, query, 0);
    tokens_until(&source->body, "AS");
    source->scope.outer = NULL;
    source->scope.schema = sqlite3_stricmp(schema, "temp") ? schema : NULL;
    source->scope.is_view = true;
    if (!source->body.size) inquiry_doubt(inquiry, &inquiry->task);
  }
  sqlite3_finalize(query);
  return is_found;
}

/* In the order in which SQLite looks a name up. */
static void find_view(Inquiry *inquiry, const char *schema, const char *name, Source *source) {
  if (read_view(inquiry, schema ? schema : "temp", name, source) || schema ||
      read_view(inquiry, "main", name, source))
    return;
  sqlite3_stmt *schemas = inquiry_prepare(inquiry, slice_of("PRAGMA database_list"));
  while (source->kind != SOURCE_VIEW && inquiry_step(inquiry, schemas))
    read_view(inquiry, inquiry_column(inquiry, schemas, 1).data, name, source);
  sqlite3_finalize(schemas);
}

static bool has_column(const char *schema, const char *table, const char *column, Task *task) {
  int code = sqlite3_table_column_metadata(task->connection, schema, table, column, NULL, NULL,
                                           NULL, NULL, NULL);
  return code == SQLITE_NOMEM ? task_out_of_memory(task) : code == SQLITE_OK;
}

static void look_up(Inquiry *inquiry, const char *schema, Slice table, Source *source) {
  const char *name = inquiry_unquote(inquiry, table);
  inquiry->has_looked_up = true;
  if (!has_column(schema, name, NULL, &inquiry->task))
    find_view(inquiry, schema, name, source);
  else if (has_column(schema, name, STORE_KEY, &inquiry->task))
    source->kind = SOURCE_STORE;
}

bool source_next(Inquiry *inquiry, Slice *from, const Scope *scope, Source *source) {
  Slice item = tokens_until(from, ", JOIN");
  if (!item.size || inquiry->task.fault || !task_work(&inquiry->task, (int64_t)item.size))
    return false;
  Slice first = token_next(&item);
  Slice name = token_take(&item, ".") ? token_next(&item) : first;
  *source = (Source){.body = {first.data, (size_t)(item.data - first.data)},
                     .scope = scope_within(inquiry, scope)};
  if (token_is_bracket(token_peek(item))) return true; /* a table function */
  token_take(&item, "AS");
  Slice alias = token_next(&item);
  if (!alias.size || token_is(alias, "ON USING NATURAL LEFT RIGHT FULL INNER CROSS INDEXED NOT"))
    alias = name;
  if (token_is_name(alias)) source->alias = alias;
  if (token_is_bracket(name)) {
    source->kind = is_subquery(name) ? SOURCE_QUERY : SOURCE_JOIN;
    source->body = token_inside(name);
  } else if (name.data != first.data) {
    look_up(inquiry, inquiry_unquote(inquiry, first), name, source);
  } else if (!find_cte(source, name, scope)) {
    look_up(inquiry, scope->schema, name, source);
  }
  return !inquiry->task.fault;
}

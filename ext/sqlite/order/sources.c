#include "sources.h"

#include "../marks.h"
#include "statements.h"

Scope scope_within(const Scope *outer) {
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

/* Leaves the schema's name and the view's text in `view`, each with a NUL. An authorizer may turn
 * what it hides into NULL, so such a row is found too, and is an error. */
static bool read_view(Buffer *view, const char *schema, const char *name, Task *task) {
  sqlite3_stmt *query = statement_prepare(task,
                                          "SELECT sql FROM \"%w\".sqlite_master WHERE (type = "
                                          "'view' AND name = %Q COLLATE NOCASE) IS NOT 0",
                                          schema, name);
  if (statement_step(query, task)) {
    const char *text = (const char *)sqlite3_column_text(query, 0);
    buffer_put(view, schema, strlen(schema) + 1);
    buffer_put_string(view, text ? text : "");
    if (buffer_check(view, task) && !text) order_doubt(task);
  }
  sqlite3_finalize(query);
  return !task->fault;
}

/* In the order in which SQLite looks a name up. */
static bool find_view(Buffer *view, const char *schema, const char *name, Task *task) {
  if (schema) return read_view(view, schema, name, task);
  if (!read_view(view, "temp", name, task) || view->size) return !task->fault;
  sqlite3_stmt *schemas = statement_prepare(task, "PRAGMA database_list");
  while (!view->size && statement_step(schemas, task)) {
    schema = (const char *)sqlite3_column_text(schemas, 1);
    if (schema)
      read_view(view, schema, name, task);
    else
      task_out_of_memory(task);
  }
  sqlite3_finalize(schemas);
  return !task->fault;
}

static bool has_column(const char *schema, const char *table, const char *column, Task *task) {
  int code = sqlite3_table_column_metadata(task->connection, schema, table, column, NULL, NULL,
                                           NULL, NULL, NULL);
  return code == SQLITE_NOMEM ? task_out_of_memory(task) : code == SQLITE_OK;
}

static bool look_up(Source *source, Slice schema_name, Slice table_name, Task *task) {
  token_put_name(&source->names, table_name);
  size_t schema_at = source->names.size;
  token_put_name(&source->names, schema_name);
  if (!buffer_check(&source->names, task)) return false;
  const char *name = source->names.data;
  const char *schema = schema_name.size ? name + schema_at : source->scope.schema;
  if (has_column(schema, name, NULL, task)) {
    if (has_column(schema, name, STORE_KEY, task)) source->kind = SOURCE_STORE;
  } else if (!task->fault && find_view(&source->view, schema, name, task) && source->view.size) {
    schema = source->view.data;
    source->kind = SOURCE_VIEW;
    source->body = slice_after(buffer_slice(&source->view), strlen(schema) + 1);
    tokens_until(&source->body, "AS");
    source->scope.outer = NULL;
    source->scope.schema = sqlite3_stricmp(schema, "temp") ? schema : NULL;
    source->scope.is_view = true;
  }
  return !task->fault;
}

bool source_open(Source *source, Slice *from, const Scope *scope, Task *task) {
  *source = (Source){.scope = scope_within(scope)};
  if (scope->depth > MOST_DEPTH) return order_doubt(task);
  Slice item = tokens_until(from, ", JOIN");
  if (!task_work(task, (int64_t)item.size)) return false;
  Slice schema = slice_of("");
  Slice name = token_next(&item);
  if (token_is_bracket(name)) {
    source->kind = is_subquery(name) ? SOURCE_QUERY : SOURCE_JOIN;
    source->body = token_inside(name);
    return true;
  }
  if (token_take(&item, ".")) {
    schema = name;
    name = token_next(&item);
  }
  const char *start = schema.size ? schema.data : name.data;
  source->body = (Slice){start, (size_t)(name.data - start) + name.size};
  bool is_function = token_is_bracket(token_peek(item));
  return is_function || (!schema.size && find_cte(source, name, scope)) ||
         look_up(source, schema, name, task);
}

void source_close(Source *source) {
  host_free(source->names.data);
  host_free(source->view.data);
}

/* What becomes of a source's order on the way to the call. */
typedef enum Route { ROUTE_DIRECT, ROUTE_JOINED, ROUTE_SORTED_AGAIN } Route;

static bool follow_from(Origin *origin, Slice from, const Scope *scope, Route route, Task *task);

/* A query's own ORDER BY settles its order. Without one, it hands on that of its windows, or else
 * of its sources. */
static bool follow_query(Origin *origin, Slice body, const Scope *outer, Route route, Task *task) {
  Scope scope = scope_within(outer);
  if (token_take(&body, "WITH")) scope.ctes = ctes_take(&body);
  origin->has_query = true;
  for (Clauses select; select_next(&body, &select);) {
    bool is_ordered = select.order.size > 0;
    if (!follow_from(origin, select.from, &scope, is_ordered ? ROUTE_SORTED_AGAIN : route, task))
      return false;
    if (route == ROUTE_SORTED_AGAIN) continue;
    bool descends = is_ordered ? has_descent(select.order) : has_descending_window(&select);
    origin->is_ordered |= is_ordered;
    origin->is_doubtful |= descends || (is_ordered && route == ROUTE_JOINED);
    Slice term = term_last(select.order);
    if (descends && route == ROUTE_DIRECT && !term_number(term) &&
        !buffer_set(&origin->time, term, task))
      return false;
  }
  return true;
}

static bool follow_from(Origin *origin, Slice from, const Scope *scope, Route route, Task *task) {
  while (from.size && !task->fault) {
    Source source;
    bool ok = source_open(&source, &from, scope, task);
    origin->has_join |= from.size > 0;
    if (from.size && route == ROUTE_DIRECT) route = ROUTE_JOINED;
    if (ok && source.kind == SOURCE_STORE)
      origin->stores += buffer_set(&origin->store, source.body, task);
    else if (ok && source.kind == SOURCE_JOIN)
      follow_from(origin, source.body, &source.scope, route, task);
    else if (ok && source.kind >= SOURCE_QUERY)
      follow_query(origin, source.body, &source.scope, route, task);
    source_close(&source);
  }
  return !task->fault;
}

bool origin_find(Origin *origin, Slice from, const Scope *scope, Task *task) {
  *origin = (Origin){0};
  return follow_from(origin, from, scope, ROUTE_DIRECT, task);
}

void origin_close(Origin *origin) {
  host_free(origin->store.data);
  host_free(origin->time.data);
}

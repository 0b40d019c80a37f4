#include "call_search.h"

#include "statements.h"

/* `rest` is what follows the arguments. */
static bool visit_call(const CallSearch *search, BareCall call, Slice arguments, Slice rest) {
  call.is_distinct = token_take(&arguments, "DISTINCT");
  token_take(&arguments, "ALL");
  call.price = tokens_until(&arguments, ", ORDER");
  if (token_take(&arguments, "BY"))
    call.order = arguments;
  else if (arguments.size)
    return true; /* it has a time, or rules */
  if (token_take(&rest, "FILTER")) call.filter = token_next(&rest);
  call.is_window = token_take(&rest, "OVER");
  if (call.is_window) select_window(call.select, token_next(&rest), &call.group, &call.order);
  return search->visit(search->owner, &call, search->task);
}

/* A subquery's calls are its own, unless it has no FROM. */
static bool find_in_expression(const CallSearch *search, const BareCall *call, Slice text) {
  Slice before = slice_of("");
  for (Slice token; (token = token_next(&text)).size; before = token) {
    if (!token_is_bracket(token)) continue;
    Slice inside = token_inside(token);
    Slice rest = inside;
    Clauses inner;
    if (select_next(&rest, &inner) && inner.from.size) continue;
    if (tokens_same(before, slice_of("max_profit")) && !visit_call(search, *call, inside, text))
      return false;
    if (!find_in_expression(search, call, inside)) return false;
  }
  return true;
}

static bool find_in_query(const CallSearch *search, Slice text, const Scope *outer);

/* Subqueries and CTEs are part of the text, and are searched there. */
static bool find_in_views(const CallSearch *search, Slice from, const Scope *scope) {
  while (from.size && !search->task->fault) {
    Source source;
    bool ok = source_open(&source, &from, scope, search->task);
    if (ok && source.kind == SOURCE_VIEW) find_in_query(search, source.body, &source.scope);
    if (ok && source.kind == SOURCE_JOIN) find_in_views(search, source.body, &source.scope);
    source_close(&source);
  }
  return !search->task->fault;
}

static bool find_in_select(const CallSearch *search, Slice text, const Scope *scope) {
  Clauses select;
  if (!select_next(&text, &select)) return true;
  Slice none = slice_of("");
  BareCall call = {scope, &select, none, none, select.group, none, false, false};
  return find_in_expression(search, &call, select.results) &&
         find_in_expression(search, &call, select.having) &&
         find_in_expression(search, &call, select.window) &&
         (select.is_compound || find_in_expression(search, &call, select.order));
}

static bool find_in_query(const CallSearch *search, Slice text, const Scope *outer) {
  if (outer->depth > MOST_DEPTH) return order_doubt(search->task);
  Scope scope = scope_within(outer);
  const char *end = text.data + text.size;
  Slice before = {text.data, 0};
  bool ok = true;
  for (Slice token; ok && (token = token_next(&text)).size; before = token) {
    Slice rest = text;
    if (token_is(token, "WITH")) {
      scope.ctes = ctes_take(&rest);
      return find_in_query(search, text, &scope);
    }
    if (token_is_bracket(token)) ok = find_in_query(search, token_inside(token), &scope);
    if (token_is(token, "SELECT"))
      ok = find_in_select(search, (Slice){before.data, (size_t)(end - before.data)}, &scope);
    if (token_is(token, "FROM")) ok = find_in_views(search, clause_take(&rest), &scope);
    if (token_is(token, "IN UPDATE") && token_is_name(token_peek(rest)))
      ok = find_in_views(search, tokens_until(&rest, ", SET AND OR"), &scope);
  }
  return ok;
}

bool call_search_run(const CallSearch *search, Slice text) {
  return find_in_query(search, text, &(Scope){.ctes = slice_of("")});
}

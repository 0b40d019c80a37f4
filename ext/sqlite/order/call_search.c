#include "call_search.h"

/* `rest` is what follows the arguments. False if there is a time among them. */
static bool read_call(BareCall *call, Slice arguments, Slice rest) {
  call->is_distinct = token_take(&arguments, "DISTINCT");
  token_take(&arguments, "ALL");
  call->price = tokens_until(&arguments, ", ORDER");
  if (arguments.size && !token_take(&arguments, "BY")) return false;
  call->order = arguments;
  if (token_take(&rest, "FILTER")) call->filter = token_next(&rest);
  call->is_window = token_take(&rest, "OVER");
  if (call->is_window) select_window(&call->select, token_next(&rest), &call->group, &call->order);
  return true;
}

/* A subquery's calls are its own, unless it has no FROM. */
static void search_expressions(Inquiry *inquiry, const BareCall *place, Slice text,
                               CallVisitor *visit) {
  for (Slice token, before = slice_of(""); (token = token_next(&text)).size; before = token) {
    if (!token_is_bracket(token)) continue;
    Slice inside = token_inside(token);
    Slice rest = inside;
    Clauses inner;
    if (select_next(&rest, &inner) && inner.from.size) continue;
    BareCall call = *place;
    if (tokens_same(before, slice_of("max_profit")) && read_call(&call, inside, text))
      visit(inquiry, &call);
    search_expressions(inquiry, place, inside, visit);
  }
}

static void search_select(Inquiry *inquiry, Slice text, const Scope *scope, CallVisitor *visit) {
  BareCall place = {scope, .filter = slice_of("")};
  const Clauses *select = &place.select;
  if (!select_next(&text, &place.select)) return;
  place.group = select->group;
  search_expressions(inquiry, &place, select->results, visit);
  search_expressions(inquiry, &place, select->having, visit);
  search_expressions(inquiry, &place, select->window, visit);
  if (!select->is_compound) search_expressions(inquiry, &place, select->order, visit);
}

/* Subqueries and CTEs are part of the text, and are searched there. */
static void search_views(Inquiry *inquiry, Slice from, const Scope *scope, CallVisitor *visit) {
  for (Source source; source_next(inquiry, &from, scope, &source);) {
    if (source.kind == SOURCE_VIEW) call_search(inquiry, source.body, &source.scope, visit);
    if (source.kind == SOURCE_JOIN) search_views(inquiry, source.body, &source.scope, visit);
  }
}

void call_search(Inquiry *inquiry, Slice text, const Scope *outer, CallVisitor *visit) {
  Scope scope = scope_within(inquiry, outer);
  Slice before = text; /* from the token before this one, which shows a part of a compound */
  for (Slice token; !inquiry->task.fault && (token = token_next(&text)).size;) {
    Slice rest = text;
    if (token_is(token, "WITH")) {
      scope.ctes = ctes_take(&rest);
      call_search(inquiry, text, &scope, visit);
      return;
    }
    if (token_is_bracket(token)) call_search(inquiry, token_inside(token), &scope, visit);
    if (token_is(token, "SELECT")) search_select(inquiry, before, &scope, visit);
    if (token_is(token, "FROM")) search_views(inquiry, clause_take(&rest), &scope, visit);
    if (token_is(token, "IN UPDATE") && token_is_name(token_peek(rest)))
      search_views(inquiry, tokens_until(&rest, ", SET AND OR"), &scope, visit);
    before = (Slice){token.data, token.size + text.size};
  }
}

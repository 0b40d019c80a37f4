#include "stated.h"

static Slice list_ctes(Inquiry *inquiry, const Scope *scope) {
  if (!scope) return slice_of("");
  Slice outer = list_ctes(inquiry, scope->outer);
  if (!scope->ctes.size) return outer;
  return inquiry_format(inquiry, outer.size ? "%s, %.*s" : "WITH %s%.*s", outer.data,
                        SPAN(scope->ctes));
}

static Slice stated_query(Inquiry *inquiry, const Stated *stated, Slice results, Slice where) {
  const Clauses *select = &stated->call->select;
  return inquiry_format(inquiry, "%s SELECT %.*s FROM %.*s %s %.*s %s %.*s", stated->with.data,
                        SPAN(results), SPAN(select->from), where.size ? "WHERE" : "", SPAN(where),
                        select->window.size ? "WINDOW" : "", SPAN(select->window));
}

bool stated_can_select(Inquiry *inquiry, const Stated *stated, Slice results) {
  return inquiry_accepts(inquiry, stated_query(inquiry, stated, results, slice_of("")));
}

static bool can_filter(Inquiry *inquiry, const Stated *stated, Slice where) {
  return inquiry_accepts(inquiry,
                         stated_query(inquiry, stated, stated->call->select.results, where));
}

/* A name in double quotes could be taken for a string. */
static Slice name_result(Inquiry *inquiry, Slice sql, int index) {
  sqlite3_stmt *query = inquiry_prepare(inquiry, sql);
  const char *name = inquiry->task.fault ? "" : sqlite3_column_name(query, index);
  if (!name) task_out_of_memory(&inquiry->task);
  Slice quoted = inquiry_format(inquiry, name && strchr(name, '`') ? "\"%w\"" : "`%s`", name);
  sqlite3_finalize(query);
  return quoted;
}

/* Whether the first is `table.name`, and the second `name`. */
static bool qualifies(Slice longer, Slice name) {
  return token_is_name(token_next(&longer)) && token_take(&longer, ".") &&
         tokens_same(longer, name);
}

static bool is_same_term(Slice a, Slice b) {
  return tokens_same(a, b) || qualifies(a, b) || qualifies(b, a);
}

/* In a GROUP BY, a column outranks an alias, and a string is neither. */
static bool is_group_term(Inquiry *inquiry, const Stated *stated, Slice term) {
  for (Slice terms = stated->call->group; terms.size;) {
    Slice other = term_next(&terms);
    Slice result = select_resolve(&stated->call->select, other);
    if (result.data != other.data &&
        (term_number(other) || !stated_can_select(inquiry, stated, other)))
      other = result;
    if (other.size && *other.data != '\'' && is_same_term(term, other)) return true;
  }
  return false;
}

/* Only SQLite knows which functions are aggregates, and it refuses those in a WHERE. */
static bool is_aggregate_term(Inquiry *inquiry, const Stated *stated, Slice term) {
  return !(token_is_name(term) && token_peek(term).size == term.size) &&
         !can_filter(inquiry, stated, term) &&
         sqlite3_strglob("misuse of *", sqlite3_errmsg(inquiry->task.connection)) == 0;
}

/* The first two columns of a store, as a query outside would name them. */
typedef struct StoreColumns {
  Slice symbol, time;
} StoreColumns;

/* What a FROM clause says of the order of its rows. */
typedef struct Origin {
  StoreColumns stores[MOST_TERMS]; /* one for each of the clause's own sources that reads a store */
  int store_count;
  bool has_join;
  bool has_query;
  bool is_ordered;  /* by such a query */
  bool is_doubtful; /* that order descends, or SQLite may drop it */
  Slice time;       /* the last term of an order that descends */
} Origin;

/* What becomes of a source's order on the way to the call. */
typedef enum Route { ROUTE_DIRECT, ROUTE_UNSURE, ROUTE_SORTED_AGAIN } Route;

static bool has_descending_window(const Clauses *select) {
  return has_descent(select->results) || has_descent(select->window);
}

/* Notes a query's order, which without an ORDER BY is that of its windows, and gives the route of
 * its sources. An order that ends in a term of the call's groups leaves that within each open. */
static Route note_order(Inquiry *inquiry, const Stated *stated, Origin *origin,
                        const Clauses *select, Route route) {
  if (route == ROUTE_SORTED_AGAIN) return route;
  bool is_ordered = select->order.size > 0;
  bool descends = is_ordered ? has_descent(select->order) : has_descending_window(select);
  origin->is_ordered |= is_ordered;
  origin->is_doubtful |= descends || (is_ordered && route == ROUTE_UNSURE);
  if (!is_ordered) return route;
  Slice term = term_last(select->order);
  if (descends && route == ROUTE_DIRECT && !term_number(term)) origin->time = term;
  return is_group_term(inquiry, stated, term) ? ROUTE_UNSURE : ROUTE_SORTED_AGAIN;
}

static Slice qualify(Inquiry *inquiry, Slice table, Slice column) {
  return table.size && column.size ? inquiry_format(inquiry, "%.*s.%s", SPAN(table), column.data)
                                   : column;
}

/* Gives the columns of the last store that the clause reads. One that a query gives a new meaning
 * is no time. `is_own` is for the call's own FROM. */
static StoreColumns follow_from(Inquiry *inquiry, const Stated *stated, Origin *origin, Slice from,
                                const Scope *scope, Route route, bool is_own) {
  StoreColumns last = {0};
  for (Source source; source_next(inquiry, &from, scope, &source);) {
    StoreColumns store = {0};
    origin->has_join |= from.size > 0;
    origin->has_query |= source.kind >= SOURCE_QUERY;
    if (from.size && route == ROUTE_DIRECT) route = ROUTE_UNSURE;
    if (source.kind == SOURCE_STORE) {
      Slice all = inquiry_format(inquiry, "SELECT * FROM %.*s", SPAN(source.body));
      store = (StoreColumns){name_result(inquiry, all, 0), name_result(inquiry, all, 1)};
    }
    if (source.kind == SOURCE_JOIN)
      store = follow_from(inquiry, stated, origin, source.body, &source.scope, route, false);
    if (token_take(&source.body, "WITH")) source.scope.ctes = ctes_take(&source.body);
    for (Clauses select; source.kind >= SOURCE_QUERY && select_next(&source.body, &select);) {
      StoreColumns inner = follow_from(inquiry, stated, origin, select.from, &source.scope,
                                       note_order(inquiry, stated, origin, &select, route), false);
      if (inner.time.size && select_resolve(&select, inner.time).data != inner.time.data)
        inner.time.size = 0;
      if (inner.symbol.size) store = inner;
    }
    if (store.symbol.size) last = store;
    Slice table = origin->has_join ? source.alias : slice_of("");
    if (is_own && store.symbol.size && origin->store_count < MOST_TERMS)
      origin->stores[origin->store_count++] = (StoreColumns){qualify(inquiry, table, store.symbol),
                                                             qualify(inquiry, table, store.time)};
  }
  return last;
}

/* A compound is ordered by results, and its parts need not call them the same. So any may count.
 * True if all the terms are those of the GROUP BY. */
static bool find_terms(Inquiry *inquiry, Stated *stated) {
  bool are_all_grouped = true;
  const Clauses *select = &stated->call->select;
  for (Slice terms = select->is_compound ? select->results : select->order; terms.size;) {
    Slice written = term_next(&terms);
    if (select->is_compound) result_take_alias(&written);
    Slice term = select_resolve(select, written);
    if (!term.size)
      term = name_result(inquiry, stated_query(inquiry, stated, select->results, term),
                         term_number(written) - 1);
    if (is_group_term(inquiry, stated, term)) continue;
    are_all_grouped = false;
    if (is_aggregate_term(inquiry, stated, term)) continue;
    if (stated->term_count == MOST_TERMS)
      inquiry_doubt(inquiry, &inquiry->task);
    else
      stated->terms[stated->term_count++] = inquiry_format(inquiry, "%.*s", SPAN(term));
  }
  return are_all_grouped;
}

/* Whether the WHERE has `column = value` among conditions that must all hold. */
static bool is_pinned(Slice where, Slice column) {
  Slice rest = where;
  tokens_until(&rest, "OR CASE");
  while (where.size && !rest.size) {
    Slice value = tokens_until(&where, "AND");
    Slice name = tokens_until(&value, "=");
    Slice token = token_next(&value);
    if (token.size && !value.size && strchr("'?:@$", *token.data) && is_same_term(name, column))
      return true;
  }
  return false;
}

/* A store's prices may have lost their marks. So its symbol is checked, unless the query keeps that
 * apart, and so is its time, where a join or a query may have changed the order. */
static void find_store_terms(Inquiry *inquiry, Stated *stated, const Origin *origin) {
  const BareCall *call = stated->call;
  Slice collation = call->group;
  tokens_until(&collation, "COLLATE");
  for (int i = 0; i < origin->store_count; i++) {
    Slice symbol = origin->stores[i].symbol;
    if (!is_pinned(call->select.where, symbol) &&
        (collation.size || !is_group_term(inquiry, stated, symbol)) &&
        stated_can_select(inquiry, stated, symbol))
      stated->symbol = inquiry_format(inquiry, stated->symbol.size ? "%s || ',' || %s" : "%s%s",
                                      stated->symbol.data, symbol.data);
  }
  Slice time = origin->stores[0].time;
  if (stated->term_count || call->order.size || !(origin->has_join || origin->has_query) ||
      !time.size || !stated_can_select(inquiry, stated, time))
    return;
  stated->terms[stated->term_count++] = time;
  stated->may_sort = false;
}

/* Whether a window over the groups descends by one of their terms. */
static bool reverses_groups(Inquiry *inquiry, const Stated *stated, Slice text) {
  for (Slice token; (token = token_next(&text)).size;) {
    if (token_is_bracket(token) && reverses_groups(inquiry, stated, token_inside(token)))
      return true;
    if (!token_is(token, "ORDER") || !token_take(&text, "BY")) continue;
    Slice order = tokens_until(&text, "ROWS RANGE GROUPS");
    if (has_descent(order) && is_group_term(inquiry, stated, term_next(&order))) return true;
  }
  return false;
}

/* For a correlated subquery, whose WHERE cannot stand alone, SQLite may index an ordered source,
 * and so lose its order. */
static void find_terms_and_doubts(Inquiry *inquiry, Stated *stated, const Origin *origin) {
  const BareCall *call = stated->call;
  const Clauses *select = &call->select;
  stated->is_doubtful =
      origin->is_doubtful || (call->is_window && has_descending_window(select)) ||
      (origin->is_ordered && select->where.size && !can_filter(inquiry, stated, select->where));
  stated->may_scramble =
      (call->group.size || origin->has_query) &&
      sqlite3_limit(inquiry->task.connection, SQLITE_LIMIT_WORKER_THREADS, -1) > 0;
  bool descends = select->order.size && find_terms(inquiry, stated) && has_descent(select->order);
  stated->may_reverse = select->group.size && !origin->is_ordered && !origin->store_count &&
                        (descends || reverses_groups(inquiry, stated, select->results) ||
                         reverses_groups(inquiry, stated, select->window));
}

Stated stated_order(Inquiry *inquiry, const BareCall *call) {
  const Clauses *select = &call->select;
  Stated stated = {call, list_ctes(inquiry, call->scope),
                   .may_sort = !call->group.size && !call->is_window && !select->is_compound};
  Origin origin = {0};
  follow_from(inquiry, &stated, &origin, select->from, call->scope, ROUTE_DIRECT, true);
  if (select->from.size && !call->order.size) find_terms_and_doubts(inquiry, &stated, &origin);
  if (!call->is_window || !select->group.size) find_store_terms(inquiry, &stated, &origin);
  Slice order = call->order;
  stated.time = stated.term_count ? stated.terms[0]
                : order.size      ? term_last(tokens_until(&order, "ROWS RANGE GROUPS"))
                                  : origin.time;
  return stated;
}

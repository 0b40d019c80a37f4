#include "stated.h"

/* What a FROM clause says of the order of its rows. */
typedef struct Origin {
  int stores;
  Slice store; /* the last of them */
  bool has_join;
  bool has_query;
  bool is_ordered;  /* by such a query */
  bool is_doubtful; /* that order descends, or SQLite may drop it */
  Slice time;       /* the last term of an order that descends */
} Origin;

/* What becomes of a source's order on the way to the call. */
typedef enum Route { ROUTE_DIRECT, ROUTE_JOINED, ROUTE_SORTED_AGAIN } Route;

static bool has_descending_window(const Clauses *select) {
  return has_descent(select->results) || has_descent(select->window);
}

/* A query's own ORDER BY settles its order. Without one, it has that of its windows. */
static void note_order(Origin *origin, const Clauses *select, Route route) {
  bool is_ordered = select->order.size > 0;
  bool descends = is_ordered ? has_descent(select->order) : has_descending_window(select);
  origin->is_ordered |= is_ordered;
  origin->is_doubtful |= descends || (is_ordered && route == ROUTE_JOINED);
  Slice term = term_last(select->order);
  if (descends && route == ROUTE_DIRECT && !term_number(term)) origin->time = term;
}

static void follow_from(Inquiry *inquiry, Origin *origin, Slice from, const Scope *scope,
                        Route route) {
  for (Source source; source_next(inquiry, &from, scope, &source);) {
    origin->has_join |= from.size > 0;
    if (from.size && route == ROUTE_DIRECT) route = ROUTE_JOINED;
    origin->stores += source.kind == SOURCE_STORE;
    if (source.kind == SOURCE_STORE) origin->store = source.body;
    if (source.kind == SOURCE_JOIN) follow_from(inquiry, origin, source.body, &source.scope, route);
    if (source.kind < SOURCE_QUERY) continue;
    origin->has_query = true;
    if (token_take(&source.body, "WITH")) source.scope.ctes = ctes_take(&source.body);
    for (Clauses select; select_next(&source.body, &select);) {
      if (route != ROUTE_SORTED_AGAIN) note_order(origin, &select, route);
      follow_from(inquiry, origin, select.from, &source.scope,
                  select.order.size ? ROUTE_SORTED_AGAIN : route);
    }
  }
}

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

/* In a GROUP BY, a column outranks an alias, and a string is neither. */
static bool is_group_term(Inquiry *inquiry, const Stated *stated, Slice term) {
  for (Slice terms = stated->call->group; terms.size;) {
    Slice other = term_next(&terms);
    Slice result = select_resolve(&stated->call->select, other);
    if (result.data != other.data &&
        (term_number(other) || !stated_can_select(inquiry, stated, other)))
      other = result;
    if (!other.size || *other.data == '\'') continue;
    if (tokens_same(term, other) || qualifies(term, other) || qualifies(other, term)) return true;
  }
  return false;
}

/* Only SQLite knows which functions are aggregates, and it refuses those in a WHERE. */
static bool is_aggregate_term(Inquiry *inquiry, const Stated *stated, Slice term) {
  return !(token_is_name(term) && token_peek(term).size == term.size) &&
         !can_filter(inquiry, stated, term) &&
         sqlite3_strglob("misuse of *", sqlite3_errmsg(inquiry->task.connection)) == 0;
}

/* A compound is ordered by results, and its parts need not call them the same. So any may count. */
static void find_terms(Inquiry *inquiry, Stated *stated) {
  const Clauses *select = &stated->call->select;
  for (Slice terms = select->is_compound ? select->results : select->order; terms.size;) {
    Slice written = term_next(&terms);
    if (select->is_compound) result_take_alias(&written);
    Slice term = select_resolve(select, written);
    if (!term.size)
      term = name_result(inquiry, stated_query(inquiry, stated, select->results, term),
                         term_number(written) - 1);
    if (is_group_term(inquiry, stated, term)) continue;
    stated->may_reverse = false;
    if (is_aggregate_term(inquiry, stated, term)) continue;
    if (stated->term_count == MOST_TERMS)
      inquiry_doubt(inquiry, &inquiry->task);
    else
      stated->terms[stated->term_count++] = inquiry_format(inquiry, "%.*s", SPAN(term));
  }
}

/* A store's prices may have lost their marks. So its symbol is checked, unless the groups keep that
 * apart, and so is its time, where a join or a query may have changed the order. */
static void find_store_terms(Inquiry *inquiry, Stated *stated, const Origin *origin) {
  Slice columns = inquiry_format(inquiry, "SELECT * FROM %.*s", SPAN(origin->store));
  Slice symbol = name_result(inquiry, columns, 0);
  Slice collation = stated->call->group;
  tokens_until(&collation, "COLLATE");
  if ((collation.size || !is_group_term(inquiry, stated, symbol)) &&
      stated_can_select(inquiry, stated, symbol))
    stated->symbol = symbol;
  if (stated->term_count || stated->call->order.size || !(origin->has_join || origin->has_query))
    return;
  stated->terms[0] = name_result(inquiry, columns, 1);
  stated->term_count = stated_can_select(inquiry, stated, stated->terms[0]);
  stated->may_sort = false;
}

/* For a correlated subquery, whose WHERE cannot stand alone, SQLite may index an ordered source,
 * and so lose its order. */
static void find_doubts(Inquiry *inquiry, Stated *stated, const Origin *origin) {
  const BareCall *call = stated->call;
  const Clauses *select = &call->select;
  stated->is_doubtful =
      origin->is_doubtful || (call->is_window && has_descending_window(select)) ||
      (origin->is_ordered && select->where.size && !can_filter(inquiry, stated, select->where));
  stated->may_scramble =
      (call->group.size || origin->has_query) &&
      sqlite3_limit(inquiry->task.connection, SQLITE_LIMIT_WORKER_THREADS, -1) > 0;
  stated->may_reverse =
      select->group.size && has_descent(select->order) && !origin->is_ordered && !origin->stores;
}

Stated stated_order(Inquiry *inquiry, const BareCall *call) {
  const Clauses *select = &call->select;
  Stated stated = {call, list_ctes(inquiry, call->scope),
                   .may_sort = !call->group.size && !call->is_window && !select->is_compound};
  Origin origin = {0};
  follow_from(inquiry, &origin, select->from, call->scope, ROUTE_DIRECT);
  if (select->from.size && !call->order.size) {
    find_doubts(inquiry, &stated, &origin);
    if (select->order.size) find_terms(inquiry, &stated);
  }
  if (origin.stores == 1 && !(call->is_window && select->group.size))
    find_store_terms(inquiry, &stated, &origin);
  Slice order = call->order;
  stated.time = stated.term_count ? stated.terms[0]
                : order.size      ? term_last(tokens_until(&order, "ROWS RANGE GROUPS"))
                                  : origin.time;
  return stated;
}

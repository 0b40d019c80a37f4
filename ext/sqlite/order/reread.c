#include "reread.h"

#include "recount.h"
#include "statements.h"

#define SQLITE_WITH_PLAIN_HAVING 3039000 /* HAVING without GROUP BY */

static void put_slice(Buffer *out, Slice text) { buffer_put(out, text.data, text.size); }

static void put_clause(Buffer *out, const char *keyword, Slice text) {
  if (!text.size) return;
  buffer_put_string(out, keyword);
  put_slice(out, text);
}

static void put_ctes(Buffer *out, const Scope *scope) {
  if (!scope) return;
  put_ctes(out, scope->outer);
  put_clause(out, out->size ? ", " : "WITH ", scope->ctes);
}

/* "SELECT results FROM ...", to be formatted with the arguments that OVER_SOURCES() gives. */
#define SELECT_FROM "%.*s SELECT %.*s FROM %.*s"
#define OVER_SOURCES(reading, results)                                                             \
  SPAN(buffer_slice(&(reading)->with)), SPAN(results), SPAN((reading)->call->select->from)

static bool can_select(const Rereading *reading, Slice results, Task *task) {
  return statement_is_valid(task, SELECT_FROM, OVER_SOURCES(reading, results));
}

/* Adds the name of one of a query's results, in quotes, and finalizes the query. */
static bool put_column(Buffer *out, sqlite3_stmt *query, int index, Task *task) {
  const char *name = query ? sqlite3_column_name(query, index) : NULL;
  buffer_put_string(out, "`"); /* a name in double quotes could be taken for a string */
  for (; name && *name; name++) buffer_put(out, *name == '`' ? "``" : name, *name == '`' ? 2 : 1);
  buffer_put_string(out, "`");
  sqlite3_finalize(query);
  return !task->fault && (name ? buffer_check(out, task) : task_out_of_memory(task));
}

/* Whether the first is `table.name`, and the second `name`. */
static bool qualifies(Slice longer, Slice name) {
  return token_is_name(token_next(&longer)) && token_take(&longer, ".") &&
         tokens_same(longer, name);
}

/* In a GROUP BY, a column outranks an alias, and a string is neither. */
static bool is_group_term(const Rereading *reading, Slice term, Task *task) {
  for (Slice terms = reading->call->group; terms.size;) {
    Slice other = term_next(&terms);
    Slice result = select_resolve(reading->call->select, other);
    if (result.data != other.data && (term_number(other) || !can_select(reading, other, task)))
      other = result;
    if (!other.size || *other.data == '\'') continue;
    if (tokens_same(term, other) || qualifies(term, other) || qualifies(other, term)) return true;
  }
  return false;
}

/* Only SQLite knows which functions are aggregates, and it refuses those in a WHERE. */
static bool is_aggregate_term(const Rereading *reading, Slice term, Task *task) {
  const Clauses *select = reading->call->select;
  if (token_is_name(term) && token_peek(term).size == term.size) return false;
  return !statement_is_valid(task, SELECT_FROM " WHERE (%.*s) %s %.*s",
                             OVER_SOURCES(reading, select->results), SPAN(term),
                             select->window.size ? "WINDOW" : "", SPAN(select->window)) &&
         sqlite3_strglob("misuse of *", sqlite3_errmsg(task->connection)) == 0;
}

static bool add_term(Rereading *reading, Slice written, Task *task) {
  const BareCall *call = reading->call;
  Slice term = select_resolve(call->select, written);
  if (!term.size) {
    sqlite3_stmt *query =
        statement_prepare(task, SELECT_FROM, OVER_SOURCES(reading, call->select->results));
    put_column(&reading->terms, query, term_number(written) - 1, task);
  } else if (is_group_term(reading, term, task)) {
    return !task->fault;
  } else if (is_aggregate_term(reading, term, task)) {
    reading->may_reverse = false;
    return !task->fault;
  } else {
    put_slice(&reading->terms, term);
  }
  reading->may_reverse = false;
  buffer_put_string(&reading->terms, ",");
  reading->term_count++;
  return !task->fault && buffer_check(&reading->terms, task);
}

/* A compound is ordered by results, and its parts need not call them the same. So any may count. */
static bool find_terms(Rereading *reading, Task *task) {
  const Clauses *select = reading->call->select;
  if (!select->order.size || reading->call->order.size) return true;
  reading->may_reverse = select->group.size && has_descent(select->order) &&
                         !reading->origin.is_ordered && !reading->origin.stores;
  for (Slice terms = select->is_compound ? select->results : select->order; terms.size;) {
    Slice term = term_next(&terms);
    if (select->is_compound) result_take_alias(&term);
    if (!add_term(reading, term, task)) return false;
  }
  return true;
}

/* Leaves `out` empty unless that column of the store can be named in the call's SELECT. */
static bool name_store_column(Buffer *out, const Rereading *reading, int index, Task *task) {
  Slice store = buffer_slice(&reading->origin.store);
  if (put_column(out, statement_prepare(task, "SELECT * FROM %.*s", SPAN(store)), index, task) &&
      !can_select(reading, buffer_slice(out), task))
    buffer_empty(out);
  return !task->fault;
}

/* A store's prices may have lost their marks. So its symbol is checked, unless the groups keep that
 * apart, and so is its time, where a join or a query may have changed the order. */
static bool find_store_terms(Rereading *reading, Task *task) {
  const BareCall *call = reading->call;
  const Origin *origin = &reading->origin;
  if (origin->stores != 1 || (call->is_window && call->select->group.size)) return true;
  if (!name_store_column(&reading->symbol, reading, 0, task)) return false;
  Slice collation = call->group;
  tokens_until(&collation, "COLLATE");
  if (!collation.size && is_group_term(reading, buffer_slice(&reading->symbol), task))
    buffer_empty(&reading->symbol);
  if (reading->term_count || call->order.size || !(origin->has_join || origin->has_query))
    return !task->fault;
  reading->may_sort = false;
  if (!name_store_column(&reading->terms, reading, 1, task)) return false;
  reading->term_count = reading->terms.size > 0;
  return true;
}

/* For a correlated subquery, SQLite may index an ordered source, and so lose its order. */
static bool may_lose_order(const Rereading *reading, Task *task) {
  const Clauses *select = reading->call->select;
  return reading->origin.is_ordered && select->where.size &&
         !statement_is_valid(task, SELECT_FROM " WHERE %.*s %s %.*s",
                             OVER_SOURCES(reading, select->results), SPAN(select->where),
                             select->window.size ? "WINDOW" : "", SPAN(select->window));
}

bool reread_open(Rereading *reading, const BareCall *call, Task *task) {
  const Clauses *select = call->select;
  Origin *origin = &reading->origin;
  *reading =
      (Rereading){call, .may_sort = !call->group.size && !call->is_window && !select->is_compound};
  if (!select->from.size) return true;
  put_ctes(&reading->with, call->scope);
  if (!buffer_check(&reading->with, task) ||
      !origin_find(origin, select->from, call->scope, task) || !find_terms(reading, task) ||
      !find_store_terms(reading, task))
    return false;
  origin->is_doubtful =
      !call->order.size && (origin->is_doubtful || may_lose_order(reading, task) ||
                            (call->is_window && has_descending_window(select)));
  reading->may_scramble = !call->order.size && (call->group.size || origin->has_query) &&
                          sqlite3_limit(task->connection, SQLITE_LIMIT_WORKER_THREADS, -1) > 0;
  Slice terms = buffer_slice(&reading->terms);
  reading->time = terms.size ? tokens_until(&terms, ",") : buffer_slice(&origin->time);
  return true;
}

void reread_close(Rereading *reading) {
  origin_close(&reading->origin);
  host_free(reading->with.data);
  host_free(reading->symbol.data);
  host_free(reading->terms.data);
}

/* Copies expressions, and gives each aggregate a FILTER that lets no row in. Nothing else takes
 * one. A filter that is there already stays behind a NULL, so that its columns still count as read.
 */
static void put_muted(Buffer *out, const Rereading *reading, Slice text, Task *task) {
  Slice name = slice_of("");
  const char *copied = text.data;
  for (Slice token; (token = token_next(&text)).size; name = token) {
    if (!token_is_bracket(token) || is_subquery(token)) continue;
    Slice inside = token_inside(token);
    put_slice(out, (Slice){copied, (size_t)(inside.data - copied)});
    copied = inside.data + inside.size;
    bool is_filter = token_is(name, "FILTER") && token_take(&inside, "WHERE");
    if (is_filter) buffer_put_string(out, "WHERE NULL AND (");
    put_muted(out, reading, inside, task);
    if (is_filter) buffer_put_string(out, ")");
    if (token_is_name(name) && !token_is(token_peek(text), "FILTER") &&
        statement_is_valid(task, "%.*s SELECT %.*s%.*s FILTER (WHERE 0) FROM %.*s",
                           SPAN(buffer_slice(&reading->with)), SPAN(name), SPAN(token),
                           SPAN(reading->call->select->from)))
      buffer_put_string(out, ") FILTER (WHERE NULL");
  }
  put_slice(out, (Slice){copied, (size_t)(text.data - copied)});
}

static void put_recount_call(Buffer *out, const Rereading *reading) {
  put_clause(out, "max_profit(?1, ", reading->call->price);
  put_clause(out, ", ", reading->symbol.size ? buffer_slice(&reading->symbol) : slice_of("NULL"));
  Slice terms = buffer_slice(&reading->terms);
  while (terms.size) put_clause(out, ", ", tokens_until(&terms, ","));
  buffer_put_string(out, ")");
  put_clause(out, " FILTER ", reading->call->filter);
}

/* The recount gives NULL, so no group passes the HAVING. */
static bool put_query(Buffer *out, const Rereading *reading, Task *task) {
  const BareCall *call = reading->call;
  const Clauses *select = call->select;
  bool takes_having = call->group.size || sqlite3_libversion_number() >= SQLITE_WITH_PLAIN_HAVING;
  put_slice(out, buffer_slice(&reading->with));
  buffer_put_string(out, " SELECT ");
  put_muted(out, reading, select->results, task);
  put_clause(out, ", count(*) FILTER (WHERE NULL) FROM ", select->from);
  put_clause(out, " WHERE ", select->where);
  put_clause(out, " GROUP BY ", call->group);
  if (takes_having) {
    buffer_put_string(out, " HAVING ");
    put_recount_call(out, reading);
    buffer_put_string(out, " AND (");
    put_muted(out, reading, select->having.size ? select->having : slice_of("1"), task);
    buffer_put_string(out, ")");
  }
  put_clause(out, " WINDOW ", select->window);
  if (!takes_having) {
    buffer_put_string(out, " ORDER BY ");
    put_recount_call(out, reading);
    buffer_put_string(out, " LIMIT 1 OFFSET 1");
  }
  return !task->fault && buffer_check(out, task) &&
         (!call->scope->is_view || statement_check_harmless(buffer_slice(out), task));
}

static bool read_sorted(sqlite3_stmt *query, Recount *recount, Task *task) {
  Rules rules = rules_default();
  History history = {0};
  recount->history = &history;
  sqlite3_reset(query);
  if (history_open(&history, &rules, FOR_PROFIT, TIMING_STAMPS, task)) statement_step(query, task);
  sqlite3_reset(query); /* an unfinished group still has the history */
  history_close(&history);
  recount->history = NULL;
  return !task->fault;
}

static bool read_rows(Rereading *reading, sqlite3_stmt *query, Recount *recount, Task *task) {
  sqlite3_bind_pointer(query, 1, recount, RECOUNT_POINTER, NULL);
  statement_step(query, task);
  Slice terms = buffer_slice(&reading->terms);
  for (int i = 0; terms.size && i <= recount->stated; i++)
    reading->time = tokens_until(&terms, ",");
  if (recount->needs_sorting && !task->fault)
    return tokens_same(reading->time, reading->call->price) ? order_doubt(task)
                                                            : read_sorted(query, recount, task);
  bool has_sorted = !task->fault && sqlite3_stmt_status(query, SQLITE_STMTSTATUS_SORT, 0);
  bool is_doubtful =
      reading->origin.is_doubtful || (has_sorted ? reading->may_scramble : reading->may_reverse);
  return !task->fault && (!recount->lacks_time || !is_doubtful || order_doubt(task));
}

bool reread_run(Rereading *reading, Proofs *proofs, Task *task) {
  if (reading->origin.is_doubtful && !reading->term_count) return order_doubt(task);
  Buffer sql = {0};
  put_query(&sql, reading, task);
  sqlite3_stmt *query = statement_prepare(task, REREAD_START "%.*s", SPAN(buffer_slice(&sql)));
  const BareCall *call = reading->call;
  Recount recount = {proofs,
                     task,
                     .is_grouped = call->group.size > 0,
                     .is_window = call->is_window && reading->term_count,
                     .may_sort = reading->may_sort,
                     .term_count = reading->term_count};
  if (!task->fault) recount.terms = task_allocate_zeros(task, reading->term_count, sizeof(Term));
  bool ok = recount.terms && read_rows(reading, query, &recount, task);
  sqlite3_finalize(query);
  host_free(recount.terms);
  host_free(sql.data);
  return ok;
}

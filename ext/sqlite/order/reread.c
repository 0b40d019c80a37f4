#include "reread.h"

#include "../../results/history.h"
#include "../values.h"
#include "faults.h"

#define SQLITE_WITH_PLAIN_HAVING 3039000 /* HAVING without GROUP BY */
#define NO_TIME ((TimeKind)(TIME_OF_DAY + 1))

typedef struct RereadGroup {
  int64_t count;
  uint64_t symbol; /* its checksum */
  Digest digest;
  RunningSum sum;
  unsigned stating; /* a bit for each term that varies, since only that states a time */
  bool steps_back;
  bool has_ties; /* of different prices */
} RereadGroup;

struct Rereading {
  Inquiry *inquiry;
  const Stated *stated;
  Proofs *proofs;
  History *history;   /* if set, the rows are sorted there by the stated time; else none is kept */
  int time;           /* the term that was last found to vary */
  bool needs_sorting; /* the only group is out of the order of its only stated time */
  bool lacks_time;    /* in a group of several rows, no term varies */
  RereadGroup group;
  Time times[MOST_TERMS];      /* the last of each term, or a checksum of a value that is no time */
  Task complaints[MOST_TERMS]; /* about such a value, which does no harm while it stays the same */
};

static inline bool read_term(sqlite3_value *value, Quote *quote, Task *complaint, Task *task) {
  if (value_time(value, quote, complaint)) return true;
  Slice bytes = slice_of("");
  if (complaint->fault == FAULT_NO_MEMORY) return task_out_of_memory(task);
  if (!value_is_null(value) && !value_bytes(value, &bytes, task)) return false;
  quote->stamp.time =
      (Time){number_from_bits(slice_checksum(bytes), false), sqlite3_value_type(value), NO_TIME};
  return true;
}

/* Compares the row with the one before it, by the first term in which they differ. */
static inline bool follow_terms(Rereading *reading, sqlite3_value **values, Number price,
                                Task *task) {
  RereadGroup *group = &reading->group;
  int order = 0;
  for (int i = 0; i < reading->stated->term_count; i++) {
    Task *complaint = &reading->complaints[i];
    Quote quote = {.price = price};
    if (group->count == 0) complaint->fault = FAULT_NONE;
    if (!read_term(values[i], &quote, complaint, task)) return false;
    Time before = reading->times[i];
    const Time *time = &quote.stamp.time;
    reading->times[i] = *time;
    int step = time->kind == before.kind ? time_compare(time, &before) : -1;
    if (group->count == 0 || step == 0) continue;
    if (complaint->fault) return inquiry_pass_on(complaint, task);
    group->stating |= 1U << i;
    reading->time = i;
    if (!order) order = step;
  }
  group->steps_back |= order < 0;
  group->has_ties |= order == 0 && group->count && number_compare(price, group->sum.previous) != 0;
  return true;
}

static bool keeps_symbol(RereadGroup *group, sqlite3_value *value, Task *task) {
  Slice symbol;
  if (value_is_null(value)) return true;
  if (!value_bytes(value, &symbol, task)) return false;
  uint64_t checksum = slice_checksum(symbol);
  if (group->count == 0) group->symbol = checksum;
  return checksum == group->symbol || task_fail(task, CAUSE_TWO_SYMBOLS);
}

static bool prove_group(Rereading *reading, Task *task) {
  const RereadGroup *group = &reading->group;
  bool is_alone = !reading->stated->call->group.size;
  Proof proof = {group->digest, .is_stated = true, .suits_any_order = true, .uses = 1};
  if (reading->history)
    return history_profit(reading->history, &proof.profit, task) &&
           proofs_add(reading->proofs, proof, task);
  reading->needs_sorting = group->steps_back;
  if (group->stating) reading->inquiry->time = reading->stated->terms[reading->time];
  if (group->steps_back)
    return (reading->stated->may_sort && group->stating == 1U << reading->time) ||
           inquiry_doubt(reading->inquiry, task);
  reading->lacks_time |= !group->stating && group->count > 1;
  proof.is_stated = group->stating;
  proof.suits_any_order = !group->stating || (is_alone && !group->has_ties);
  return amount_to_number(running_sum_total(&group->sum), group->sum.is_real, &proof.profit,
                          task) &&
         proofs_add(reading->proofs, proof, task);
}

/* A window gives results before its rows end, so every start of them needs a proof. */
void reread_step(Rereading *reading, sqlite3_context *context, sqlite3_value **values) {
  Task *task = &reading->inquiry->task;
  RereadGroup *group = &reading->group;
  Number price;
  if (value_number(values[0], &price, task) == READ_NUMBER) {
    Quote quote = {.price = price, .ask = price};
    bool ok = reading->history ? value_time(values[2 + reading->time], &quote, task) &&
                                     history_add(reading->history, &quote, task)
                               : keeps_symbol(group, values[1], task) &&
                                     follow_terms(reading, values + 2, price, task);
    group->count++;
    digest_add(&group->digest, price);
    running_sum_add(&group->sum, price);
    if (ok && reading->stated->call->is_window && reading->stated->term_count)
      prove_group(reading, task);
  }
  if (task->fault) error_report(context, task);
}

void reread_final(Rereading *reading, sqlite3_context *context) {
  Task *task = &reading->inquiry->task;
  if (task->fault || (reading->group.count > 0 && !prove_group(reading, task)))
    error_report(context, task);
  reading->group = (RereadGroup){0};
}

static void put_clause(sqlite3_str *out, const char *keyword, Slice text) {
  if (text.size) sqlite3_str_appendf(out, "%s%.*s", keyword, SPAN(text));
}

/* Copies expressions, and gives each aggregate a FILTER that lets no row in. Nothing else takes
 * one. A filter that is there already stays behind a NULL, so that its columns still count as read.
 */
static void put_muted(sqlite3_str *out, Inquiry *inquiry, const Stated *stated, Slice text) {
  const char *copied = text.data;
  for (Slice token, name = slice_of(""); (token = token_next(&text)).size; name = token) {
    if (!token_is_bracket(token) || is_subquery(token)) continue;
    Slice inside = token_inside(token);
    sqlite3_str_append(out, copied, (int)(inside.data - copied));
    copied = inside.data + inside.size;
    bool is_filter = token_is(name, "FILTER") && token_take(&inside, "WHERE");
    if (is_filter) sqlite3_str_appendall(out, "WHERE NULL AND (");
    put_muted(out, inquiry, stated, inside);
    if (is_filter) sqlite3_str_appendall(out, ")");
    if (!token_is_name(name) || token_is(token_peek(text), "FILTER")) continue;
    Slice muted = inquiry_format(inquiry, "%.*s%.*s FILTER (WHERE 0)", SPAN(name), SPAN(token));
    if (stated_can_select(inquiry, stated, muted))
      sqlite3_str_appendall(out, ") FILTER (WHERE NULL");
  }
  sqlite3_str_append(out, copied, (int)(text.data - copied));
}

/* The aggregate gives NULL, so no group passes the HAVING. */
static Slice write_query(Inquiry *inquiry, const Stated *stated) {
  const BareCall *call = stated->call;
  const Clauses *select = &call->select;
  bool takes_having = call->group.size || sqlite3_libversion_number() >= SQLITE_WITH_PLAIN_HAVING;
  sqlite3_str *out = sqlite3_str_new(NULL);
  sqlite3_str_appendf(out, "%s SELECT ", stated->with.data);
  put_muted(out, inquiry, stated, select->results);
  put_clause(out, ", count(*) FILTER (WHERE NULL) FROM ", select->from);
  put_clause(out, " WHERE ", select->where);
  put_clause(out, " GROUP BY ", call->group);
  if (!takes_having) put_clause(out, " WINDOW ", select->window);
  put_clause(out, takes_having ? " HAVING max_profit(?1, " : " ORDER BY max_profit(?1, ",
             call->price);
  put_clause(out, ", ", stated->symbol.size ? stated->symbol : slice_of("NULL"));
  for (int i = 0; i < stated->term_count; i++) put_clause(out, ", ", stated->terms[i]);
  sqlite3_str_appendall(out, ")");
  put_clause(out, " FILTER ", call->filter);
  if (takes_having) {
    sqlite3_str_appendall(out, " AND (");
    put_muted(out, inquiry, stated, select->having.size ? select->having : slice_of("1"));
    sqlite3_str_appendall(out, ")");
    put_clause(out, " WINDOW ", select->window);
  } else {
    sqlite3_str_appendall(out, " LIMIT 1 OFFSET 1");
  }
  return inquiry_keep(inquiry, out);
}

/* Text from a view must not gain rights by being run outside it. */
static void check_innocuous(Inquiry *inquiry, Slice sql) {
  enum { NAME = 0, FLAGS = 5 };
  sqlite3_stmt *functions = inquiry_prepare(inquiry, slice_of("PRAGMA function_list"));
  while (inquiry_step(inquiry, functions)) {
    if (sqlite3_column_int(functions, FLAGS) & SQLITE_INNOCUOUS) continue;
    Slice name = inquiry_column(inquiry, functions, NAME);
    for (Slice text = sql, token, before = slice_of(""); (token = token_next_flat(&text)).size;
         before = token)
      if (token_is(token, "(") && tokens_same(before, name)) inquiry_doubt(inquiry, &inquiry->task);
  }
  sqlite3_finalize(functions);
}

static void read_sorted(Rereading *reading, sqlite3_stmt *query) {
  Rules rules = rules_default();
  History history = {0};
  reading->history = &history;
  sqlite3_reset(query);
  if (history_open(&history, &rules, FOR_PROFIT, TIMING_STAMPS, &reading->inquiry->task))
    inquiry_step(reading->inquiry, query);
  sqlite3_reset(query); /* an unfinished group still has the history */
  history_close(&history);
  reading->history = NULL;
}

void reread(Inquiry *inquiry, const Stated *stated, Proofs *proofs) {
  Task *task = &inquiry->task;
  if (stated->is_doubtful && !stated->term_count) inquiry_doubt(inquiry, task);
  Slice sql = write_query(inquiry, stated);
  if (stated->call->scope->is_view) check_innocuous(inquiry, sql);
  Rereading reading = {inquiry, stated, .proofs = proofs};
  sqlite3_stmt *query = inquiry_prepare(inquiry, sql);
  if (query) sqlite3_bind_pointer(query, 1, &reading, REREADING_POINTER, NULL);
  inquiry_step(inquiry, query);
  bool has_sorted = query && sqlite3_stmt_status(query, SQLITE_STMTSTATUS_SORT, 0);
  bool is_doubtful =
      stated->is_doubtful || (has_sorted ? stated->may_scramble : stated->may_reverse);
  if ((reading.lacks_time && is_doubtful) ||
      (reading.needs_sorting && tokens_same(stated->terms[reading.time], stated->call->price)))
    inquiry_doubt(inquiry, task);
  if (reading.needs_sorting && !task->fault) read_sorted(&reading, query);
  sqlite3_finalize(query);
}

#include "best_index.h"

#define SYMBOLS_BACKWARDS 4 /* beside a ScanOrder */

/* The first letter of a use is its column, and the second a Comparison or one of the last two. */
enum {
  OF_SYMBOL = 's',
  OF_DAY = 'd',
  OF_TIEBREAK = 't',
  OF_KEY = 'k',
  IN_LIST = 'L',
  LIKE_PATTERN = '*'
};

/* How constraints limit the symbol or the day. */
enum { LIMIT_EQUAL = 1, LIMIT_LOWER = 2, LIMIT_UPPER = 4 };

typedef struct Limits {
  int symbol, day;
} Limits;

static char letter_of_operator(int op) {
  switch (op) {
  case SQLITE_INDEX_CONSTRAINT_EQ:
  case SQLITE_INDEX_CONSTRAINT_IS: return COMPARE_EQ;
  case SQLITE_INDEX_CONSTRAINT_NE:
  case SQLITE_INDEX_CONSTRAINT_ISNOT: return COMPARE_NE;
  case SQLITE_INDEX_CONSTRAINT_LT: return COMPARE_LT;
  case SQLITE_INDEX_CONSTRAINT_LE: return COMPARE_LE;
  case SQLITE_INDEX_CONSTRAINT_GT: return COMPARE_GT;
  case SQLITE_INDEX_CONSTRAINT_GE: return COMPARE_GE;
  case SQLITE_INDEX_CONSTRAINT_LIKE:
  case SQLITE_INDEX_CONSTRAINT_GLOB: return LIKE_PATTERN;
  default: return 0;
  }
}

static int limit_of_operator(char op) {
  if (op == COMPARE_NE || op == LIKE_PATTERN) return 0;
  if (op == COMPARE_EQ) return LIMIT_EQUAL;
  return comparison_is_upper((Comparison)op) ? LIMIT_UPPER : LIMIT_LOWER;
}

/* Gives 0 for a constraint that the store has no use for, beside the uses so far. */
static char letter_of_column(const StoreTable *table, sqlite3_index_info *info, int i, char op,
                             const char *uses) {
  int column = info->aConstraint[i].iColumn;
  if (!op || sqlite3_stricmp(sqlite3_vtab_collation(info, i), "BINARY") != 0) return 0;
  if (column == STORE_DAY) return OF_DAY;
  if (!limit_of_operator(op)) return 0;
  if (column == store_key_column(table)) return OF_KEY;
  if (column == STORE_SYMBOL && !strstr(uses, "s=") && !strstr(uses, "sL"))
    return op == COMPARE_EQ || host_sorts_as_utf8(table->shadow->db) ? OF_SYMBOL : 0;
  bool is_one_key = column == store_tiebreak_column(table) && op == COMPARE_EQ &&
                    strstr(uses, "d=") && !host_takes_list(info, i, -1);
  return is_one_key ? OF_TIEBREAK : 0;
}

/* Where SQLite sorts, it keeps equal rows in their order. So only a prefix of the key is taken. */
static void choose_order(const StoreTable *table, sqlite3_index_info *info, bool has_one_symbol) {
  const int key[] = {STORE_SYMBOL, STORE_DAY, store_tiebreak_column(table)};
  bool descends[3] = {false};
  if (info->nOrderBy == 1 && info->aOrderBy->iColumn == store_key_column(table))
    info->orderByConsumed = !info->aOrderBy->desc;
  int part = 0;
  for (int i = 0; i < info->nOrderBy; i++, part++) {
    int column = info->aOrderBy[i].iColumn;
    if (part == 0 && has_one_symbol && column != STORE_SYMBOL) part++;
    if (part == COUNT_OF(key) || column != key[part]) return;
    descends[part] = info->aOrderBy[i].desc;
  }
  if (descends[2] && !descends[1]) return;
  if (part > 0 && !has_one_symbol && !host_sorts_as_utf8(table->shadow->db)) return;
  ScanOrder order = descends[2]   ? SCAN_BACKWARDS
                    : descends[1] ? SCAN_TIMES_BACKWARDS
                                  : SCAN_FORWARDS;
  info->idxNum = (int)order | (descends[0] ? SYMBOLS_BACKWARDS : 0);
  info->orderByConsumed = 1;
}

static bool hands_over(const StoreTable *table, sqlite3_index_info *info) {
  if (info->nConstraint != 1 || info->aConstraint[0].op != SQLITE_INDEX_CONSTRAINT_MATCH ||
      info->aConstraint[0].iColumn != store_key_column(table) || !info->aConstraint[0].usable)
    return false;
  info->aConstraintUsage[0].argvIndex = 1;
  info->idxNum = STORE_HANDS_OVER;
  return true;
}

static int narrowness(int limits) {
  return limits & LIMIT_EQUAL ? 3 : !!(limits & LIMIT_LOWER) + !!(limits & LIMIT_UPPER);
}

static bool knows_table_sizes(const Shadow *shadow) {
  return sqlite3_table_column_metadata(shadow->db, shadow->schema, "sqlite_stat1", NULL, NULL, NULL,
                                       NULL, NULL, NULL) == SQLITE_OK;
}

/* Honest costs would make the planner split an OR into two scans, one after the other and so out of
 * order. So the costs only steer it:
 * - Those of one table's plans are within a factor of 2, and two scans never win.
 * - They are far above the count of rows, so a join that is not on the key reads the store once.
 * - A plan that misses a join's limit on the time costs more than any count of lookups. The store
 *   is then the inner loop, where it also compares the times itself.
 * - The same holds for the symbol, unless the other table is known to be too large for a list of
 *   symbols: it would have many rows for each, and each of those would scan the symbol. */
static void estimate_cost(const StoreTable *table, sqlite3_index_info *info, Limits used,
                          Limits missed, bool has_tiebreak) {
  int narrow = narrowness(used.symbol) + narrowness(used.day) + 2 * has_tiebreak;
  info->estimatedRows = 1000000 >> narrow;
  info->estimatedCost = 1e7 * (18 - narrow);
  if (missed.day) info->estimatedCost *= 1e9 * (1 << 3 * narrowness(missed.day));
  if (narrowness(used.symbol | missed.symbol) > narrowness(used.symbol))
    info->estimatedCost *= knows_table_sizes(table->shadow) ? 300 : 1e8;
}

int store_best_index(sqlite3_vtab *base, sqlite3_index_info *info) {
  const StoreTable *table = (StoreTable *)base;
  if (hands_over(table, info)) return SQLITE_OK;
  char *uses = task_allocate_zeros(&(Task){0}, info->nConstraint + 1, 2);
  if (!uses) return SQLITE_NOMEM;
  char *use = uses;
  Limits used = {0};
  Limits missed = {0};
  for (int turn = 0; turn < 2 * info->nConstraint; turn++) { /* tiebreaks in a second round */
    int i = turn % info->nConstraint;
    const struct sqlite3_index_constraint *constraint = &info->aConstraint[i];
    if ((constraint->iColumn == store_tiebreak_column(table)) != (turn >= info->nConstraint))
      continue;
    char op = letter_of_operator(constraint->op);
    char column = letter_of_column(table, info, i, op, uses);
    Limits *limits = constraint->usable ? &used : &missed;
    if (column == OF_SYMBOL) limits->symbol |= limit_of_operator(op);
    if (column == OF_DAY) limits->day |= limit_of_operator(op);
    if (!column || !constraint->usable) continue;
    /* SQLite checks the others again. Before 3.51.2 it also passes a != that must not filter. */
    bool omit = column == OF_DAY ? limit_of_operator(op) : column == OF_SYMBOL && op == COMPARE_EQ;
    if (omit && op == COMPARE_EQ && host_takes_list(info, i, 1)) op = IN_LIST;
    *use++ = column;
    *use++ = op;
    info->aConstraintUsage[i].argvIndex = (int)(use - uses) / 2;
    info->aConstraintUsage[i].omit = omit;
  }
  choose_order(table, info, strstr(uses, "s="));
  estimate_cost(table, info, used, missed, strchr(uses, OF_TIEBREAK));
  info->idxStr = uses;
  info->needToFreeIdxStr = 1;
  return SQLITE_OK;
}

static bool select_listed(const Scan *scan, Selection *selection, char column, sqlite3_value *list,
                          Task *task) {
  Spans days = {0};
  sqlite3_value *item = NULL;
  int code = host_read_list(list, true, &item);
  for (; code == SQLITE_OK && !task->fault; code = host_read_list(list, false, &item)) {
    Bound bound;
    if (column == OF_SYMBOL)
      store_select_symbol(selection, item, task);
    else if (!value_is_null(item) && store_read_bound(scan, COMPARE_EQ, item, &bound, task))
      spans_add(&days, bound.span, task);
  }
  if (!task->fault && shadow_check_code((Shadow *)scan->storage, code, task) && column == OF_DAY)
    spans_keep(&selection->spans, &days, task);
  host_free(days.items);
  return !task->fault;
}

/* A limit that is not text is left to SQLite, whose conversions depend on where it comes from. */
static bool select_symbols(const Scan *scan, Selection *selection, Comparison comparison,
                           sqlite3_value *value, Task *task) {
  if (comparison == COMPARE_EQ) return store_select_symbol(selection, value, task);
  Slice symbol;
  return sqlite3_value_type(value) != SQLITE_TEXT ||
         (value_bytes(value, &symbol, task) &&
          selection_limit_symbols(selection, comparison, scan->kind, symbol, task));
}

/* Only a short cut to one key: SQLite checks the tiebreak again. */
static void select_tiebreak(Selection *selection, sqlite3_value *value) {
  if (sqlite3_value_type(value) != SQLITE_INTEGER || selection->spans.count != 1) return;
  Span *span = selection->spans.items;
  span->low.tiebreak = span->high.tiebreak = sqlite3_value_int64(value);
  selection->order = SCAN_FORWARDS;
}

static bool select_days(const Scan *scan, Spans *spans, Comparison comparison, sqlite3_value *value,
                        Task *task) {
  if (value_is_null(value)) return comparison == COMPARE_NE || spans_keep(spans, &(Spans){0}, task);
  Bound bound;
  return store_read_bound(scan, comparison, value, &bound, task) &&
         spans_compare(spans, comparison, bound.span, task);
}

/* Whether the end is the start with its last 9 raised by one, as no person would write it. */
static bool is_raised_nine(Slice start, Slice end) {
  size_t last = start.size - 1;
  return start.size && start.data[last] == '9' && end.data[last] == '9' + 1 &&
         memcmp(start.data, end.data, last) == 0 && time_bound(start).is_good;
}

/* SQLite makes two bounds of the start of a LIKE's or GLOB's pattern. They may have any shape,
 * since it still matches the pattern. It passes that just after them, unless there is an ESCAPE.
 * False for any other uses. */
static bool select_by_pattern(const Scan *scan, Spans *spans, const char *use,
                              sqlite3_value **values, Task *task) {
  if (scan->kind != TIME_DATE || strncmp(use, "d]d<", strlen("d]d<")) != 0) return false;
  bool has_pattern = strncmp(use, "d]d<d*", strlen("d]d<d*")) == 0;
  Slice texts[3];
  for (int i = 0; i < 2 + has_pattern; i++)
    if (sqlite3_value_type(values[i]) != SQLITE_TEXT || !value_bytes(values[i], &texts[i], task))
      return false;
  return texts[0].size == texts[1].size &&
         ((has_pattern && slice_take(&texts[2], texts[0].data)) ||
          is_raised_nine(texts[0], texts[1])) &&
         spans_compare(spans, COMPARE_GE, span_of_bound(time_bound(texts[0])), task) &&
         spans_compare(spans, COMPARE_LT, span_of_bound(time_bound(texts[1])), task);
}

bool store_select(const Scan *scan, Selection *selection, int order, const char *uses,
                  sqlite3_value **values, Task *task) {
  if (!selection_reset(selection, task)) return false;
  selection->order = (ScanOrder)(order % SYMBOLS_BACKWARDS);
  selection->symbols_backwards = order >= SYMBOLS_BACKWARDS;
  for (size_t i = 0; uses[2 * i] && !task->fault; i++) {
    char column = uses[2 * i];
    char op = uses[2 * i + 1];
    selection->names_symbols |= column == OF_SYMBOL && (op == COMPARE_EQ || op == IN_LIST);
    if (op == IN_LIST)
      select_listed(scan, selection, column, values[i], task);
    else if (column == OF_SYMBOL)
      select_symbols(scan, selection, (Comparison)op, values[i], task);
    else if (column == OF_TIEBREAK)
      select_tiebreak(selection, values[i]);
    else if (column == OF_KEY && sqlite3_value_type(values[i]) == SQLITE_TEXT)
      return FAIL(task, CAUSE_KEY_AS_TEXT, detail_text(slice_of(scan->storage->name)));
    else if (select_by_pattern(scan, &selection->spans, uses + 2 * i, values + i, task))
      i++;
    else if (column == OF_DAY && op != LIKE_PATTERN && !task->fault)
      select_days(scan, &selection->spans, (Comparison)op, values[i], task);
  }
  return !task->fault;
}

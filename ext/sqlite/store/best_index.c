#include "best_index.h"

#define SYMBOLS_BACKWARDS 4 /* beside a ScanOrder */

/* The letters of idxStr. A comparison of the day has that of its Comparison. */
enum {
  USE_SYMBOL = 's',
  USE_SYMBOLS = 'S',
  USE_DAYS = 'D',
  USE_TIEBREAK = 't',
  USE_IS_NOT = '~' /* as !=, but NULL leaves every row */
};

static char use_of_day(sqlite3_index_info *info, int i) {
  switch (info->aConstraint[i].op) {
  case SQLITE_INDEX_CONSTRAINT_EQ:
  case SQLITE_INDEX_CONSTRAINT_IS: return host_takes_list(info, i, 1) ? USE_DAYS : COMPARE_EQ;
  case SQLITE_INDEX_CONSTRAINT_ISNOT: return USE_IS_NOT;
  case SQLITE_INDEX_CONSTRAINT_NE: return COMPARE_NE;
  case SQLITE_INDEX_CONSTRAINT_LT: return COMPARE_LT;
  case SQLITE_INDEX_CONSTRAINT_LE: return COMPARE_LE;
  case SQLITE_INDEX_CONSTRAINT_GT: return COMPARE_GT;
  case SQLITE_INDEX_CONSTRAINT_GE: return COMPARE_GE;
  default: return 0;
  }
}

/* Gives 0 for a constraint that is left to SQLite. `uses` has the letters so far. */
static char use_of_constraint(const StoreTable *table, sqlite3_index_info *info, int i,
                              const char *uses) {
  const struct sqlite3_index_constraint *constraint = &info->aConstraint[i];
  if (!constraint->usable || constraint->op > SQLITE_INDEX_CONSTRAINT_IS ||
      sqlite3_stricmp(sqlite3_vtab_collation(info, i), "BINARY") != 0)
    return 0;
  if (constraint->iColumn == STORE_DAY) return use_of_day(info, i);
  if (constraint->op != SQLITE_INDEX_CONSTRAINT_EQ && constraint->op != SQLITE_INDEX_CONSTRAINT_IS)
    return 0;
  if (constraint->iColumn == STORE_SYMBOL && !strchr(uses, USE_SYMBOL) &&
      !strchr(uses, USE_SYMBOLS))
    return host_takes_list(info, i, 1) ? USE_SYMBOLS : USE_SYMBOL;
  bool is_tiebreak = constraint->iColumn == store_tiebreak_column(table);
  return is_tiebreak && strchr(uses, COMPARE_EQ) && !host_takes_list(info, i, -1) ? USE_TIEBREAK
                                                                                  : 0;
}

/* Where SQLite sorts, it keeps equal rows in their order. So only a prefix of the key is taken. */
static void choose_order(const StoreTable *table, sqlite3_index_info *info, bool has_one_symbol) {
  const int key[] = {STORE_SYMBOL, STORE_DAY, store_tiebreak_column(table)};
  bool descends[3] = {false};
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

/* Honest estimates would make the planner split an OR into two scans, one after the other and so
 * out of order. With all costs within a factor of 2, two scans never win. */
static void estimate_cost(sqlite3_index_info *info, const char *uses) {
  int cost = 19;
  if (strchr(uses, USE_SYMBOL) || strchr(uses, USE_SYMBOLS)) cost -= 3;
  if (strchr(uses, COMPARE_EQ) || strchr(uses, USE_DAYS))
    cost -= 4;
  else
    cost -= (strpbrk(uses, "<[") != NULL) + (strpbrk(uses, ">]") != NULL);
  info->estimatedCost = cost - (strchr(uses, USE_TIEBREAK) ? 2 : 0);
  info->estimatedRows = 1000000;
}

int store_best_index(sqlite3_vtab *base, sqlite3_index_info *info) {
  const StoreTable *table = (StoreTable *)base;
  if (hands_over(table, info)) return SQLITE_OK;
  char *uses = task_allocate_zeros(&(Task){0}, info->nConstraint + 1, 1);
  if (!uses) return SQLITE_NOMEM;
  int count = 0;
  for (int turn = 0; turn < 2 * info->nConstraint; turn++) { /* tiebreaks in a second round */
    int i = turn % info->nConstraint;
    if ((info->aConstraint[i].iColumn == store_tiebreak_column(table)) !=
        (turn >= info->nConstraint))
      continue;
    char use = uses[count] = use_of_constraint(table, info, i, uses);
    if (!use) continue;
    info->aConstraintUsage[i].argvIndex = ++count;
    info->aConstraintUsage[i].omit = use != USE_TIEBREAK;
  }
  choose_order(table, info, strchr(uses, USE_SYMBOL));
  estimate_cost(info, uses);
  info->idxStr = uses;
  info->needToFreeIdxStr = 1;
  return SQLITE_OK;
}

static bool select_listed(Scan *scan, char use, sqlite3_value *list, Task *task) {
  Spans days = {0};
  sqlite3_value *item = NULL;
  int code = host_read_list(list, true, &item);
  for (; code == SQLITE_OK && !task->fault; code = host_read_list(list, false, &item)) {
    Span span;
    if (use == USE_SYMBOLS)
      store_select_symbol(scan, item, task);
    else if (!value_is_null(item) && store_read_bound(scan, item, &span, task))
      spans_add(&days, span, task);
  }
  if (!task->fault && shadow_check_code((Shadow *)scan->storage, code, task) && use == USE_DAYS)
    spans_keep(&scan->selection.spans, &days, task);
  host_free(days.items);
  return !task->fault;
}

/* Only a short cut to one key: SQLite checks the tiebreak again. */
static void select_tiebreak(Selection *selection, sqlite3_value *value) {
  if (sqlite3_value_type(value) != SQLITE_INTEGER || selection->spans.count != 1) return;
  Span *span = selection->spans.items;
  span->low.stamp.tiebreak = span->high.stamp.tiebreak = sqlite3_value_int64(value);
  selection->order = SCAN_FORWARDS;
}

static bool select_days(Scan *scan, char use, sqlite3_value *value, Task *task) {
  Spans *spans = &scan->selection.spans;
  if (value_is_null(value)) return use == USE_IS_NOT || spans_keep(spans, &(Spans){0}, task);
  Comparison comparison = use == USE_IS_NOT ? COMPARE_NE : (Comparison)use;
  Span span;
  return store_read_bound(scan, value, &span, task) && spans_compare(spans, comparison, span, task);
}

bool store_select(Scan *scan, int order, const char *uses, sqlite3_value **values, Task *task) {
  Selection *selection = &scan->selection;
  selection->order = (ScanOrder)(order % SYMBOLS_BACKWARDS);
  selection->symbols_backwards = order >= SYMBOLS_BACKWARDS;
  for (; *uses && !task->fault; uses++, values++) {
    selection->names_symbols |= *uses == USE_SYMBOL || *uses == USE_SYMBOLS;
    switch (*uses) {
    case USE_SYMBOL: store_select_symbol(scan, *values, task); break;
    case USE_SYMBOLS:
    case USE_DAYS: select_listed(scan, *uses, *values, task); break;
    case USE_TIEBREAK: select_tiebreak(selection, *values); break;
    default: select_days(scan, *uses, *values, task);
    }
  }
  return !task->fault;
}

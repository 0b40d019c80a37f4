#include "best_index.h"

#define SQLITE_WITH_SOUND_NE 3051002
#define ORDER_OF_ONE_SYMBOL 4 /* beside a ScanOrder */

/* How conditions limit a column: on which sides, and whether to one value. */
typedef struct Limits {
  unsigned symbol, day;
} Limits;

static unsigned limits_of(Comparison comparison) {
  return comparison == COMPARE_EQ ? COMPARE_EQ : comparison_limits(comparison);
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
  if (descends[0] || (descends[2] && !descends[1])) return;
  if (part > 0 && !has_one_symbol && !host_sorts_as_utf8(table->shadow->db)) return;
  ScanOrder order = descends[2]   ? SCAN_BACKWARDS
                    : descends[1] ? SCAN_TIMES_BACKWARDS
                                  : SCAN_FORWARDS;
  info->idxNum = (int)order | (part > info->nOrderBy ? ORDER_OF_ONE_SYMBOL : 0);
  info->orderByConsumed = 1;
}

static int narrowness(unsigned limits) {
  return limits & COMPARE_EQ ? 3 : !!(limits & COMPARE_LT) + !!(limits & COMPARE_GT);
}

/* Honest costs would make the planner split an OR into two scans, one after the other and so out of
 * order. So the costs only steer it:
 * - Those of one table's plans are within a factor of 2, and two scans never win.
 * - They are far above the count of rows, so a join that is not on the key reads the store once.
 * - A plan that misses a join's limit on the time costs more than any count of lookups. The store
 *   is then the inner loop, where it also compares the times itself.
 * - The same holds for the symbol, unless the other table is known to be too large for a list of
 *   symbols: it would have many rows for each, and each of those would scan the symbol.
 * - An older SQLite plans each side of an OR without the join's symbol. So a limit on the time
 *   alone costs as much as missing the symbol. */
static void estimate_cost(const StoreTable *table, sqlite3_index_info *info, Limits used,
                          Limits missed) {
  int narrow = narrowness(used.symbol) + narrowness(used.day);
  info->estimatedRows = 1000000 >> narrow;
  info->estimatedCost = 1e7 * (18 - narrow);
  if (missed.day) info->estimatedCost *= 1e9 * (1 << 3 * narrowness(missed.day));
  if (narrowness(used.symbol | missed.symbol) > narrowness(used.symbol))
    info->estimatedCost *=
        store_has_table(table->shadow->db, table->shadow->schema, "sqlite_stat1") ? 300 : 1e8;
  else if (!used.symbol && (used.day || missed.day))
    info->estimatedCost *= 1e8;
}

int store_best_index(sqlite3_vtab *base, sqlite3_index_info *info) {
  const StoreTable *table = (StoreTable *)base;
  const Conditions *conditions = conditions_list(info, store_key_column(table));
  if (!conditions) return SQLITE_NOMEM;
  Limits used = {0};
  Limits missed = {0};
  bool has_one_symbol = false;
  FOR_EACH_CONDITION(each, conditions) {
    Limits *limits = each->is_usable ? &used : &missed;
    unsigned limit = limits_of(each->comparison);
    bool is_one = each->is_usable && limit == COMPARE_EQ && !each->is_list;
    if (!(used.symbol & COMPARE_EQ) && store_limits_symbol(table->shadow->db, each)) {
      limits->symbol |= limit;
      has_one_symbol |= is_one;
      if (each->is_usable) condition_take(info, each, is_one && each->is_literal);
    } else if (each->column == STORE_DAY && each->by_default &&
               (each->comparison || condition_is_pattern(each))) {
      limits->day |= limit;
      if (each->is_usable) condition_take(info, each, limit);
    } else if (each->column == store_key_column(table) && limit && each->is_usable) {
      condition_take(info, each, false);
    }
  }
  choose_order(table, info, has_one_symbol);
  estimate_cost(table, info, used, missed);
  return SQLITE_OK;
}

static bool select_days(const Scan *scan, Spans *spans, const Condition *condition,
                        sqlite3_value **values, Task *task) {
  Comparison comparison = condition->comparison;
  Spans equal = {0};
  for (sqlite3_value *value = NULL; store_next_value(scan, condition, values, &value, task);) {
    TimeBound bound;
    if (value_is_null(value) || !store_read_bound(scan, comparison, value, &bound, task)) continue;
    if (comparison != COMPARE_EQ) return spans_compare(spans, comparison, bound, task);
    spans_add(&equal, span_of_bound(bound), task);
  }
  bool ok = !task->fault && spans_keep(spans, &equal, task);
  host_free(equal.items);
  return ok;
}

/* An older SQLite also passes a != from the ON of a LEFT JOIN, which must drop no row. So there the
 * test is left to SQLite, and refused if that might not see that a row's time is the same. */
static bool select_other_days(Scan *scan, Selection *selection, const Condition *condition,
                              sqlite3_value *value, Task *task) {
  TimeBound bound;
  if (value_is_null(value) || !store_read_bound(scan, COMPARE_NE, value, &bound, task))
    return !task->fault;
  if (sqlite3_libversion_number() >= SQLITE_WITH_SOUND_NE)
    return spans_compare(&selection->spans, COMPARE_NE, bound, task);
  Slice text;
  if (!bound.is_instant || sqlite3_value_type(value) != SQLITE_TEXT ||
      (condition->is_literal && scan->kind == TIME_DATE) || !value_bytes(value, &text, task))
    return !task->fault;
  Selection instant = *selection;
  instant.spans = (Spans){(Span[]){span_of_bound(bound)}, 1, 1};
  for (bool found = scan_start(scan, &instant, task); found; found = scan_next_symbol(scan, task)) {
    TimeText storage;
    Detail stored = stored_time_detail(block_time(&scan->reader, scan->row), &storage);
    if (stored.kind != DETAIL_TEXT || !slice_equal(stored.text, text))
      return FAIL(task, CAUSE_UNEQUAL_SPELLING, detail_text(text), stored);
  }
  return !task->fault;
}

static bool read_day_text(const Condition *condition, sqlite3_value **values, Slice *text,
                          Task *task) {
  sqlite3_value *value = condition_value(condition, values);
  return value && condition->column == STORE_DAY && condition->by_bytes &&
         sqlite3_value_type(value) == SQLITE_TEXT && value_bytes(value, text, task);
}

/* SQLite makes two bounds of a LIKE or GLOB: the start of its pattern, and that with the last byte
 * raised. They may have any shape if the pattern follows, since it then still matches that. With
 * an ESCAPE they come alone, and must mean the same as instants. False for other conditions. */
static bool select_by_pattern(const Scan *scan, Spans *spans, const Condition *first,
                              sqlite3_value **values, Task *task) {
  Slice start;
  Slice end;
  Slice pattern;
  if (scan->kind != TIME_DATE || first->comparison != COMPARE_GE ||
      first[1].comparison != COMPARE_LT || !read_day_text(first, values, &start, task) ||
      !read_day_text(first + 1, values, &end, task) || !start.size || start.size != end.size ||
      memcmp(start.data, end.data, start.size - 1) != 0 ||
      end.data[end.size - 1] != (char)(start.data[end.size - 1] + 1))
    return false;
  TimeBound least = time_bound(start);
  if ((condition_is_pattern(first + 2) && read_day_text(first + 2, values, &pattern, task) &&
       slice_take(&pattern, start.data)) ||
      (least.is_good && start.size <= DATE_SPELLING))
    return !task->fault && spans_compare(spans, COMPARE_GE, least, task) &&
           spans_compare(spans, COMPARE_LT, time_bound(end), task);
  return !task->fault && !host_is_true(task->connection, "SELECT 'a' LIKE 'A'") &&
         FAIL(task, CAUSE_ESCAPED_PATTERN, detail_text(start));
}

bool store_select(StoreTable *table, Scan *scan, Selection *selection, int order,
                  const Conditions *conditions, sqlite3_value **values, Task *task) {
  if (!selection_reset(selection, task)) return false;
  selection->order = (ScanOrder)(order % ORDER_OF_ONE_SYMBOL);
  FOR_EACH_CONDITION(each, conditions) {
    if (!each->place || task->fault) continue;
    if (each->column == STORE_SYMBOL)
      store_select_symbols(table, scan, selection, each, values, task);
    else if (select_by_pattern(scan, &selection->spans, each, values, task))
      each++;
    else if (each->column == STORE_DAY && comparison_limits(each->comparison))
      select_days(scan, &selection->spans, each, values, task);
    else if (each->column == store_key_column(table) &&
             sqlite3_value_type(condition_value(each, values)) == SQLITE_TEXT)
      return FAIL(task, CAUSE_KEY_AS_TEXT, detail_text(slice_of(scan->storage->name)));
  }
  const SliceSet *named = &selection->symbols;
  if (!task->fault && order & ORDER_OF_ONE_SYMBOL && named->count > 1)
    return FAIL(task, CAUSE_EQUAL_NUMERALS, detail_text(slices_at(named, 0)),
                detail_text(slices_at(named, 1)));
  FOR_EACH_CONDITION(each, conditions) { /* a != needs the symbols first */
    if (each->place && each->comparison == COMPARE_NE && !task->fault)
      select_other_days(scan, selection, each, condition_value(each, values), task);
  }
  return !task->fault;
}

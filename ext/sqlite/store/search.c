#include "store_table.h"

#include "../../text/number_text.h"

#define SQLITE_WITH_SOUND_NE 3051002
#define ABOVE_NUMERALS ":" /* every text that SQLite can read as a number sorts below this */

bool store_next_value(const Scan *scan, const Condition *condition, sqlite3_value **values,
                      sqlite3_value **value, Task *task) {
  sqlite3_value *given = condition_value(condition, values);
  if (task->fault) return false;
  if (!condition->is_list) return (*value = *value ? NULL : given) != NULL;
  int code = (*value ? host_list_routines().next : host_list_routines().first)(given, value);
  return shadow_check_code((Shadow *)scan->storage, code, task) && code == SQLITE_OK;
}

/* A numeral that is too large for a double is infinite to SQLite. */
static bool find_numerals(Numerals *numerals, Storage *storage, Task *task) {
  unsigned commits = 0;
  sqlite3_file_control(task->connection, ((Shadow *)storage)->schema, SQLITE_FCNTL_DATA_VERSION,
                       &commits);
  uint64_t version = 1 + storage->additions + commits;
  if (numerals->version == version) return true;
  slices_clear(&numerals->symbols);
  buffer_empty(&numerals->values);
  Scan *all = task_allocate(task, 1, sizeof *all);
  if (!all) return false;
  scan_open(all, storage);
  bool found = scan_prepare(all, task) &&
               scan_limit_symbols(all, COMPARE_LT, slice_of(ABOVE_NUMERALS), task) &&
               scan_start(all, task);
  while (found) {
    Slice symbol = buffer_slice(&all->symbol);
    Number number;
    double value = number_parse(symbol, &number) ? number_to_real(number) : HUGE_VAL;
    buffer_put(&numerals->values, &value, sizeof value);
    found = buffer_check(&numerals->values, task) &&
            slices_add(&numerals->symbols, symbol, &(uint32_t){0}, task) &&
            scan_next_symbol(all, task);
  }
  scan_close(all);
  host_free(all);
  numerals->version = task->fault ? 0 : version;
  return !task->fault;
}

/* SQLite does not say what affinity a number has. So 700 may equal '700', also '0700', or neither.
 * All such symbols are named, within the 15 digits to which it may round. */
static bool name_numerals(Numerals *numerals, Scan *scan, double number, Task *task) {
  if (!find_numerals(numerals, scan->storage, task)) return false;
  const double *values = (const void *)numerals->values.data;
  for (uint32_t i = 0, unused = 0; i < numerals->symbols.count; i++)
    if (!(fabs(values[i] - number) > 1e-14 * fabs(number)) &&
        !slices_add(&scan->symbols, slices_at(&numerals->symbols, i), &unused, task))
      return false;
  return true;
}

bool store_select_symbols(StoreTable *table, Scan *scan, const Condition *condition,
                          sqlite3_value **values, Task *task) {
  bool names = condition->comparison == COMPARE_EQ;
  scan->names_symbols |= names;
  for (sqlite3_value *value = NULL; store_next_value(scan, condition, values, &value, task);) {
    int type = sqlite3_value_type(value);
    Slice text;
    if (names && (type == SQLITE_INTEGER || type == SQLITE_FLOAT))
      name_numerals(&table->numerals, scan, sqlite3_value_double(value), task);
    if (type != SQLITE_TEXT || !value_bytes(value, &text, task)) continue;
    /* Beside a text from a numeric column, a numeral counts as a number, which is below any text.
     */
    if (condition->comparison & COMPARE_LT && slice_compare(text, slice_of(ABOVE_NUMERALS)) < 0 &&
        !number_parse(text, &(Number){0}))
      text = slice_of(ABOVE_NUMERALS);
    if (names)
      slices_add(&scan->symbols, text, &(uint32_t){0}, task);
    else
      scan_limit_symbols(scan, condition->comparison, text, task);
  }
  return !task->fault;
}

bool store_read_bound(const Scan *scan, Comparison comparison, sqlite3_value *value,
                      TimeBound *bound, Task *task) {
  if (value_is_null(value)) return false;
  int type = sqlite3_value_type(value);
  bool has_dates = scan->kind == TIME_DATE;
  Detail store = detail_text(slice_of(scan->storage->name));
  Slice text;
  if (has_dates && type == SQLITE_TEXT) {
    if (!value_bytes(value, &text, task)) return false;
    *bound = time_bound(text);
    return bound->is_good || (comparison == COMPARE_EQ && !strpbrk(text.data, "0123456789")) ||
           FAIL(task, CAUSE_MISLEADING_BOUND, store, detail_text(text));
  }
  Number number = number_integer(0);
  Reading reading = value_number(value, &number, task);
  *bound = (TimeBound){stored_time_of_number(number).stamp.time, .is_instant = true};
  if (!has_dates && (reading == READ_NUMBER || type == SQLITE_FLOAT)) return true; /* or infinite */
  return reading != READ_FAILED &&
         FAIL(task, CAUSE_BAD_BOUND, store, detail_words(has_dates ? "dates" : "numbers"),
              value_detail(value),
              detail_words(has_dates ? "text, such as '2020' or '2020-01-31'" : "a number"));
}

static bool select_days(Scan *scan, const Condition *condition, sqlite3_value **values,
                        Task *task) {
  Comparison comparison = condition->comparison;
  Spans equal = {0};
  for (sqlite3_value *value = NULL; store_next_value(scan, condition, values, &value, task);) {
    TimeBound bound;
    if (!store_read_bound(scan, comparison, value, &bound, task)) continue;
    if (comparison != COMPARE_EQ) return spans_compare(&scan->spans, comparison, bound, task);
    spans_add(&equal, span_of_bound(bound), task);
  }
  if (!task->fault) spans_keep(&scan->spans, &equal, task);
  host_free(equal.items);
  return !task->fault;
}

/* An older SQLite also passes a != from the ON of a LEFT JOIN, which must drop no row. So there the
 * test is left to SQLite, and refused if that might not see that a row's time is the same. */
static bool select_other_days(Scan *scan, const Condition *condition, sqlite3_value *value,
                              Task *task) {
  TimeBound bound;
  if (!store_read_bound(scan, COMPARE_NE, value, &bound, task)) return !task->fault;
  if (sqlite3_libversion_number() >= SQLITE_WITH_SOUND_NE)
    return spans_compare(&scan->spans, COMPARE_NE, bound, task);
  Slice text;
  if (!bound.is_instant || sqlite3_value_type(value) != SQLITE_TEXT ||
      (condition->is_literal && scan->kind == TIME_DATE) || !value_bytes(value, &text, task))
    return !task->fault;
  Spans spans = scan->spans;
  scan->spans = (Spans){(Span[]){span_of_bound(bound)}, 1, 1};
  for (bool found = scan_start(scan, task); found; found = scan_next_symbol(scan, task)) {
    TimeText storage;
    Detail stored = stored_time_detail(block_time(&scan->reader, scan->row), &storage);
    if (stored.kind != DETAIL_TEXT || !slice_equal(stored.text, text))
      (void)FAIL(task, CAUSE_UNEQUAL_SPELLING, detail_text(text), stored);
  }
  scan->spans = spans;
  return !task->fault;
}

/* Only a short cut to one key: SQLite tests the tiebreak again. */
static void select_tiebreak(Spans *spans, sqlite3_value *value) {
  for (int i = 0; i < spans->count && sqlite3_value_type(value) == SQLITE_INTEGER; i++)
    spans->items[i].low.tiebreak = spans->items[i].high.tiebreak = sqlite3_value_int64(value);
}

/* Empty unless the condition compares the time's bytes with a text. */
static Slice day_text(const Condition *condition, sqlite3_value **values, Task *task) {
  sqlite3_value *value = condition_value(condition, values);
  Slice text;
  bool is_text = value && condition->column == STORE_DAY && condition->by_bytes &&
                 sqlite3_value_type(value) == SQLITE_TEXT;
  return is_text && value_bytes(value, &text, task) ? text : slice_of("");
}

/* SQLite makes two bounds of a LIKE or GLOB: the start of its pattern, and that with the last byte
 * raised. They may have any shape if the pattern follows, since it then still matches that. With
 * an ESCAPE they come alone, and must mean the same as instants. False for other conditions. */
static bool select_by_pattern(Scan *scan, const Condition *first, sqlite3_value **values,
                              Task *task) {
  if (scan->kind != TIME_DATE || first->comparison != COMPARE_GE ||
      first[1].comparison != COMPARE_LT)
    return false;
  Slice start = day_text(first, values, task);
  Slice end = day_text(first + 1, values, task);
  Slice pattern = day_text(first + 2, values, task);
  if (task->fault || !start.size || start.size != end.size ||
      memcmp(start.data, end.data, start.size - 1) != 0 ||
      end.data[end.size - 1] != (char)(start.data[end.size - 1] + 1))
    return false;
  TimeBound least = time_bound(start);
  if ((first[2].is_pattern && slice_take(&pattern, start.data)) ||
      (least.is_good && start.size <= DATE_SPELLING))
    return spans_compare(&scan->spans, COMPARE_GE, least, task) &&
           spans_compare(&scan->spans, COMPARE_LT, time_bound(end), task);
  return !host_is_true(task->connection, "SELECT 'a' LIKE 'A'") &&
         FAIL(task, CAUSE_ESCAPED_PATTERN, detail_text(start));
}

bool store_select(StoreTable *table, Scan *scan, const Condition *conditions,
                  sqlite3_value **values, Task *task) {
  FOR_EACH_CONDITION(each, conditions) {
    if (!each->place || task->fault) continue;
    if (each->column == STORE_SYMBOL)
      store_select_symbols(table, scan, each, values, task);
    else if (select_by_pattern(scan, each, values, task))
      each++;
    else if (each->column == STORE_DAY && comparison_limits(each->comparison))
      select_days(scan, each, values, task);
    else if (each->column == store_key_column(table) &&
             sqlite3_value_type(condition_value(each, values)) == SQLITE_TEXT)
      return FAIL(task, CAUSE_KEY_AS_TEXT, detail_text(slice_of(scan->storage->name)));
  }
  FOR_EACH_CONDITION(each, conditions) { /* these need the symbols and the times first */
    if (!each->place || task->fault) continue;
    if (each->column == store_tiebreak_column(table))
      select_tiebreak(&scan->spans, condition_value(each, values));
    else if (each->comparison == COMPARE_NE)
      select_other_days(scan, each, condition_value(each, values), task);
  }
  return !task->fault;
}

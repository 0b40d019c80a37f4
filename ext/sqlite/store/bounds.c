#include "bounds.h"

#include "../../text/number_text.h"

#define ABOVE_NUMERALS ":" /* every text that SQLite can read as a number sorts below this */

bool store_next_value(const Scan *scan, const Condition *condition, sqlite3_value **values,
                      sqlite3_value **value, Task *task) {
  sqlite3_value *given = condition_value(condition, values);
  if (task->fault) return false;
  if (!condition->is_list) return (*value = *value ? NULL : given) != NULL;
  int code = host_read_list(given, !*value, value);
  return shadow_check_code((Shadow *)scan->storage, code, task) && code == SQLITE_OK;
}

bool store_limits_symbol(sqlite3 *db, const Condition *condition) {
  Comparison comparison = condition->comparison;
  return condition->column == STORE_SYMBOL && condition->by_default &&
         (comparison == COMPARE_EQ || (comparison_limits(comparison) && host_sorts_as_utf8(db)));
}

/* A numeral that is too large for a double is infinite to SQLite. */
static bool find_numerals(StoreTable *table, Scan *scan, Task *task) {
  Numerals *numerals = &table->numerals;
  unsigned commits = 0;
  sqlite3_file_control(task->connection, table->shadow->schema, SQLITE_FCNTL_DATA_VERSION,
                       &commits);
  uint64_t version = scan->storage->generation + commits;
  if (numerals->version == version) return true;
  slices_clear(&numerals->symbols);
  buffer_empty(&numerals->values);
  Selection range = {0};
  bool found =
      selection_reset(&range, task) &&
      selection_limit_symbols(&range, COMPARE_LT, scan->kind, slice_of(ABOVE_NUMERALS), task) &&
      scan_start(scan, &range, task);
  for (uint32_t unused = 0; found;) {
    Slice symbol = buffer_slice(&scan->symbol);
    Number number;
    double value = number_parse(symbol, &number) ? number_to_real(number) : HUGE_VAL;
    buffer_put(&numerals->values, &value, sizeof value);
    found = buffer_check(&numerals->values, task) &&
            slices_add(&numerals->symbols, symbol, &unused, task) && scan_next_symbol(scan, task);
  }
  selection_free(&range);
  numerals->version = task->fault ? 0 : version;
  return !task->fault;
}

/* SQLite does not say what affinity a number has. So 700 may equal '700', also '0700', or neither.
 * All such symbols are named, within the 15 digits to which it may round. */
static bool name_numerals(StoreTable *table, Scan *scan, SliceSet *named, double number,
                          Task *task) {
  if (!find_numerals(table, scan, task)) return false;
  const SliceSet *symbols = &table->numerals.symbols;
  const double *values = (const void *)table->numerals.values.data;
  for (uint32_t i = 0, unused = 0; i < symbols->count; i++)
    if (!(fabs(values[i] - number) > 1e-14 * fabs(number)) &&
        !slices_add(named, slices_at(symbols, i), &unused, task))
      return false;
  return true;
}

/* Beside a text from a numeric column, a numeral counts as a number, which is below any text. */
static bool limit_symbols(const Scan *scan, Selection *selection, Comparison comparison, Slice text,
                          Task *task) {
  Number number;
  Slice above = slice_of(ABOVE_NUMERALS);
  if (comparison & COMPARE_LT && slice_compare(text, above) < 0 && !number_parse(text, &number))
    text = above;
  return selection_limit_symbols(selection, comparison, scan->kind, text, task);
}

bool store_select_symbols(StoreTable *table, Scan *scan, Selection *selection,
                          const Condition *condition, sqlite3_value **values, Task *task) {
  bool names = condition->comparison == COMPARE_EQ;
  selection->names_symbols |= names;
  for (sqlite3_value *value = NULL; store_next_value(scan, condition, values, &value, task);) {
    int type = sqlite3_value_type(value);
    Slice text;
    uint32_t unused = 0;
    if (names && (type == SQLITE_INTEGER || type == SQLITE_FLOAT))
      name_numerals(table, scan, &selection->symbols, sqlite3_value_double(value), task);
    if (type != SQLITE_TEXT || !value_bytes(value, &text, task)) continue;
    if (names)
      slices_add(&selection->symbols, text, &unused, task);
    else
      limit_symbols(scan, selection, condition->comparison, text, task);
  }
  return !task->fault;
}

static bool has_any_digit(Slice text) {
  for (size_t i = 0; i < text.size; i++)
    if (is_digit(text.data[i])) return true;
  return false;
}

bool store_read_bound(const Scan *scan, Comparison comparison, sqlite3_value *value,
                      TimeBound *bound, Task *task) {
  int type = sqlite3_value_type(value);
  bool has_dates = scan->kind == TIME_DATE;
  Slice text;
  if (has_dates && type == SQLITE_TEXT) {
    if (!value_bytes(value, &text, task)) return false;
    *bound = time_bound(text);
    return bound->is_good || (comparison == COMPARE_EQ && !has_any_digit(text)) ||
           FAIL(task, CAUSE_MISLEADING_BOUND, detail_text(slice_of(scan->storage->name)),
                detail_text(text));
  }
  Number number = number_integer(0);
  Reading reading = value_number(value, &number, task);
  *bound = (TimeBound){stored_time_of_number(number).stamp.time, .is_instant = true};
  if (!has_dates && (reading == READ_NUMBER || type == SQLITE_FLOAT)) return true; /* or infinite */
  return reading != READ_FAILED &&
         FAIL(task, CAUSE_BAD_BOUND, detail_text(slice_of(scan->storage->name)),
              detail_words(has_dates ? "dates" : "numbers"), value_detail(value),
              detail_words(has_dates ? "text, such as '2020' or '2020-01-31'" : "a number"));
}

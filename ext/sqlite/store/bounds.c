#include "bounds.h"

bool store_select_symbol(Selection *selection, sqlite3_value *value, Task *task) {
  if (value_is_null(value) || sqlite3_value_type(value) == SQLITE_BLOB) return true;
  /* Reading a number as text would change the value, which the statement may use again. */
  sqlite3_value *copy = sqlite3_value_dup(value);
  Slice name;
  uint32_t number = 0;
  bool ok =
      copy ? value_bytes(copy, &name, task) && symbols_add(&selection->symbols, name, &number, task)
           : task_out_of_memory(task);
  sqlite3_value_free(copy);
  return ok;
}

static bool has_any_digit(Slice text) {
  for (size_t i = 0; i < text.size; i++)
    if (is_digit(text.data[i])) return true;
  return false;
}

/* That of the rows which give this very text. */
static int spelling_of_text(Slice text, Time time) {
  TimeText storage;
  bool is_spelled =
      text.size <= FULL_SPELLING && slice_equal(text, time_spell(time, (int)text.size, &storage));
  return is_spelled ? (int)text.size : NO_SPELLING;
}

static bool read_date_bound(const Scan *scan, Comparison comparison, Slice text, Bound *bound,
                            Task *task) {
  TimeBound date = time_bound(text);
  *bound = (Bound){span_of_bound(date), !date.has_offset};
  if (comparison == COMPARE_NE && date.is_instant)
    bound->span.spelling = spelling_of_text(text, date.time);
  return date.is_good || (comparison == COMPARE_EQ && !has_any_digit(text)) ||
         FAIL(task, CAUSE_MISLEADING_BOUND, detail_text(slice_of(scan->storage->name)),
              detail_text(text));
}

bool store_read_bound(const Scan *scan, Comparison comparison, sqlite3_value *value, Bound *bound,
                      Task *task) {
  int type = sqlite3_value_type(value);
  bool has_dates = scan->kind == TIME_DATE;
  Slice text;
  if (has_dates && type == SQLITE_TEXT)
    return value_bytes(value, &text, task) && read_date_bound(scan, comparison, text, bound, task);
  Number number = number_integer(0);
  Reading reading = value_number(value, &number, task);
  if (!has_dates && (reading == READ_NUMBER || type == SQLITE_FLOAT)) { /* an infinity too */
    *bound = (Bound){span_of_time(stored_time_of_number(number).stamp.time), false};
    if (comparison == COMPARE_NE && type == SQLITE_TEXT) bound->span.spelling = NO_SPELLING;
    return true;
  }
  return reading != READ_FAILED &&
         FAIL(task, CAUSE_BAD_BOUND, detail_text(slice_of(scan->storage->name)),
              detail_words(has_dates ? "dates" : "numbers"), value_detail(value),
              detail_words(has_dates ? "text, such as '2020' or '2020-01-31'" : "a number"));
}

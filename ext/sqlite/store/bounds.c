#include "bounds.h"

#include "row_values.h"

bool store_select_symbol(Scan *scan, sqlite3_value *value, Task *task) {
  if (value_is_null(value) || sqlite3_value_type(value) == SQLITE_BLOB) return true;
  /* Reading a number as text would change the value, which the statement may use again. */
  sqlite3_value *copy = sqlite3_value_dup(value);
  Slice name;
  uint32_t number = 0;
  bool ok = copy ? value_bytes(copy, &name, task) &&
                       symbols_add(&scan->selection.symbols, name, &number, task)
                 : task_out_of_memory(task);
  sqlite3_value_free(copy);
  return ok;
}

bool store_read_bound(const Scan *scan, sqlite3_value *value, Span *span, Task *task) {
  int type = sqlite3_value_type(value);
  bool has_dates = scan->kind == TIME_DATE;
  if (has_dates && type == SQLITE_TEXT) {
    Slice text;
    StoredTime date;
    if (!value_bytes(value, &text, task)) return false;
    *span = store_read_date(text, &date) ? span_of_time(date) : span_of_text(text);
    return true;
  }
  Number number = number_integer(0);
  Reading reading = value_number(value, &number, task);
  if (!has_dates && (reading == READ_NUMBER || type == SQLITE_FLOAT)) { /* an infinity too */
    *span = span_of_time(stored_time_of_number(number));
    return true;
  }
  return reading != READ_FAILED &&
         FAIL(task, CAUSE_BAD_BOUND, detail_text(slice_of(scan->storage->name)),
              detail_words(has_dates ? "dates" : "numbers"), value_detail(value),
              detail_words(has_dates ? "text, such as '2020' or '2020-01-31'" : "a number"));
}

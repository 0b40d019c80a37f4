#include "row_values.h"

#include "../../time/spelling.h"

static bool store_read_date(Slice text, StoredTime *when) {
  IsoTime written;
  if (!iso_parse(text, &written, &when->stamp.time) || !written.has_day) return false;
  when->stamp.tiebreak = 0;
  when->spelling = spelling_length(text, &written, when->stamp.time);
  return true;
}

static bool read_day(sqlite3_value *value, StoredTime *when, Task *task) {
  Slice text;
  if (sqlite3_value_type(value) == SQLITE_TEXT) {
    if (!value_bytes(value, &text, task)) return false;
    if (store_read_date(text, when)) return true;
  }
  Number number;
  Reading reading = value_number(value, &number, task);
  if (reading != READ_NUMBER)
    return reading != READ_FAILED && FAIL(task, CAUSE_BAD_DAY, value_detail(value));
  *when = stored_time_of_number(number);
  return true;
}

static bool read_row_tiebreak(sqlite3_value *value, int64_t *tiebreak, Task *task) {
  Number number = number_integer(0);
  Reading reading = value_number(value, &number, task);
  if (reading == READ_FAILED) return false;
  return (reading != READ_BAD && number_to_integer(number, tiebreak)) ||
         FAIL(task, CAUSE_BAD_TIEBREAK, value_detail(value));
}

bool store_read_edit(const StoreTable *table, sqlite3_value **values, Edit *edit, Task *task) {
  sqlite3_value *symbol = values[STORE_SYMBOL];
  StoredRow *row = &edit->row;
  edit->symbol = slice_of("");
  edit->names = table->names + STORE_VALUES;
  if (sqlite3_value_type(symbol) == SQLITE_BLOB)
    return FAIL(task, CAUSE_BAD_SYMBOL, value_detail(symbol));
  if ((!value_is_null(symbol) && !value_bytes(symbol, &edit->symbol, task)) ||
      !read_day(values[STORE_DAY], &row->when, task) ||
      !read_row_tiebreak(values[store_tiebreak_column(table)], &row->when.stamp.tiebreak, task))
    return false;
  row->types = 0;
  row->is_deleted = false;
  for (int i = 0; i < table->width; i++) {
    Number number = number_integer(0);
    Reading reading = value_number(values[STORE_VALUES + i], &number, task);
    if (reading == READ_FAILED) return false;
    if (reading == READ_BAD)
      return FAIL(task, CAUSE_BAD_NUMBER, detail_words(edit->names[i]),
                  value_detail(values[STORE_VALUES + i]));
    row_set(row, i, reading == READ_NOTHING ? VALUE_NULL : (ValueType)number.is_real, number.bits);
  }
  return true;
}

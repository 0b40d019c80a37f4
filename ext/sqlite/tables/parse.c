/* max_profit_parse_price and max_profit_parse_time */
#include "../../text/faults.h"
#include "tables.h"

/* Gives a finite number or NULL back as it is, and sets *text, trimmed, only for text. */
static bool pass_unless_text(sqlite3_context *context, sqlite3_value *value, const char *cause,
                             Slice *text, Task *task) {
  *text = slice_of("");
  if (sqlite3_value_type(value) == SQLITE_TEXT) {
    if (!value_bytes(value, text, task)) return false;
    *text = trim_unicode(*text);
    return true;
  }
  Number number;
  if (value_number(value, &number, task) == READ_BAD) return FAIL(task, cause, value_detail(value));
  sqlite3_result_value(context, value);
  return true;
}

static bool give_price(sqlite3_context *context, sqlite3_value *value, char mark, Task *task) {
  Slice text;
  if (!pass_unless_text(context, value, CAUSE_UNREADABLE_PRICE, &text, task)) return false;
  if (price_is_missing(text)) return true;
  Number price;
  if (!price_read(text, mark, &price, task)) return false;
  result_number(context, price);
  return true;
}

void sql_parse_price(sqlite3_context *context, int count, sqlite3_value **values) {
  Task task = task_for(context);
  char mark = 0;
  if (!value_decimal_mark(count > 1 ? values[1] : NULL, &mark, &task) ||
      !give_price(context, values[0], mark, &task))
    error_report(context, &task);
}

static bool give_time(sqlite3_context *context, sqlite3_value *value, DateOrder order, Task *task) {
  Slice text;
  if (!pass_unless_text(context, value, CAUSE_UNREADABLE_TIME, &text, task)) return false;
  if (text.size == 0) return true;
  WrittenTime written;
  Time time;
  if (!time_scan(text, &written)) return FAIL(task, CAUSE_UNREADABLE_TIME, detail_text(text));
  /* With no column to judge by, 08:00-09:00 is a range only if it has no date and runs forward. */
  if (written.may_be_range &&
      (written.kind == TIME_DATE || (written.dashed && written.dashed <= written.second)))
    time_take_offset(&written);
  if (!time_resolve(&written, order, text, &time, task)) return false;
  result_time(context, time, written.has_clock);
  return true;
}

void sql_parse_time(sqlite3_context *context, int count, sqlite3_value **values) {
  Task task = task_for(context);
  DateOrder order = ORDER_UNKNOWN;
  if (!value_date_order(count > 1 ? values[1] : NULL, &order, &task) ||
      !give_time(context, values[0], order, &task))
    error_report(context, &task);
}

#include "values.h"

#include "../time/faults.h"

bool value_bytes(sqlite3_value *value, Slice *bytes, Task *task) {
  bool is_blob = sqlite3_value_type(value) == SQLITE_BLOB;
  if (is_blob && sqlite3_value_bytes(value) == 0) { /* it has no pointer */
    *bytes = slice_of("");
    return true;
  }
  bytes->data = is_blob ? sqlite3_value_blob(value) : (const void *)sqlite3_value_text(value);
  if (!bytes->data) return task_out_of_memory(task);
  bytes->size = (size_t)sqlite3_value_bytes(value);
  return true;
}

Detail value_detail(sqlite3_value *value) {
  if (value_is_null(value)) return detail_words("NULL");
  int type = sqlite3_value_type(value);
  if (type == SQLITE_INTEGER) return detail_count(sqlite3_value_int64(value));
  if (type == SQLITE_FLOAT) return detail_number(number_real(sqlite3_value_double(value)));
  Detail detail = {.kind = type == SQLITE_BLOB ? DETAIL_BLOB : DETAIL_TEXT};
  return value_bytes(value, &detail.text, &(Task){0}) ? detail : detail_words("given");
}

Reading value_text_number(sqlite3_value *value, Number *number, Task *task) {
  Slice text;
  if (!value_bytes(value, &text, task)) return READ_FAILED;
  if (number_parse(text, number)) return READ_NUMBER;
  return trim_ascii(text).size ? READ_BAD : READ_NOTHING;
}

bool value_blob(sqlite3_value *value, const EnvelopeFormat *format, Slice *blob, Task *task) {
  if (sqlite3_value_type(value) == SQLITE_BLOB) return value_bytes(value, blob, task);
  return envelope_refuse(format, value_detail(value), task);
}

bool value_date_order(sqlite3_value *value, DateOrder *order, Task *task) {
  *order = ORDER_UNKNOWN;
  if (value_is_null(value)) return true;
  Slice text;
  if (!value_bytes(value, &text, task)) return false;
  for (*order = ORDER_DMY; *order <= ORDER_YMD; ++*order)
    if (slice_equal(text, slice_of(date_order_name(*order)))) return true;
  return FAIL(task, CAUSE_BAD_OPTION, detail_words("date_order"), value_detail(value),
              detail_words("'dmy', 'mdy' or 'ymd'"));
}

bool value_decimal_mark(sqlite3_value *value, char *mark, Task *task) {
  *mark = 0;
  if (value_is_null(value)) return true;
  Slice text;
  if (!value_bytes(value, &text, task)) return false;
  if (text.size == 1) *mark = text.data[0];
  if (*mark == '.' || *mark == ',') return true;
  return FAIL(task, CAUSE_BAD_OPTION, detail_words("decimal_mark"), value_detail(value),
              detail_words("'.' or ','"));
}

bool value_zone(sqlite3_value *value, Zone **zone, Task *task) {
  *zone = NULL;
  if (value_is_null(value)) return true;
  if (sqlite3_value_type(value) != SQLITE_TEXT)
    return FAIL(task, CAUSE_UNKNOWN_ZONE, value_detail(value));
  Slice name;
  if (value_bytes(value, &name, task)) *zone = zone_open(name, task);
  return *zone != NULL;
}

void result_number(sqlite3_context *context, Number number) {
  if (number.is_real)
    sqlite3_result_double(context, number.real);
  else
    sqlite3_result_int64(context, number.integer);
}

void result_text(sqlite3_context *context, Slice text) {
  sqlite3_result_text64(context, text.data, text.size, SQLITE_TRANSIENT, SQLITE_UTF8);
}

void result_time(sqlite3_context *context, Time time, bool with_clock) {
  TimeText storage;
  if (time.kind == TIME_NUMBER)
    result_number(context, time.value);
  else
    result_text(context, time_format(time, with_clock, &storage));
}

void result_buffer(sqlite3_context *context, Buffer *buffer, int type, const Task *task) {
  if (task->fault) {
    host_free(buffer->data);
    error_report(context, task);
  } else if (type == SQLITE_BLOB) {
    sqlite3_result_blob64(context, buffer->data, buffer->size, host_free);
  } else {
    sqlite3_result_text64(context, buffer->data, buffer->size, host_free, SQLITE_UTF8);
  }
}

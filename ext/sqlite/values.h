/* Single values, from SQLite and back to it. */
#ifndef MAX_PROFIT_VALUES_H
#define MAX_PROFIT_VALUES_H

#include "../base/envelope.h"
#include "../series/quote.h"
#include "../text/time_text.h"
#include "../time/zone.h"
#include "errors.h"
#include "faults.h"

static inline Task task_for(sqlite3_context *context) {
  return (Task){.connection = sqlite3_context_db_handle(context)};
}

/* An aggregate's state, zeroed at first. Where memory fails, it reports that and gives NULL. */
static inline void *state_for(sqlite3_context *context, int size) {
  void *state = sqlite3_aggregate_context(context, size);
  if (!state) sqlite3_result_error_nomem(context);
  return state;
}

static inline int64_t blob_limit(const Task *task) {
  return sqlite3_limit(task->connection, SQLITE_LIMIT_LENGTH, -1);
}

/* A NULL pointer stands for an argument that was left out. */
static inline bool value_is_null(sqlite3_value *value) {
  return !value || sqlite3_value_type(value) == SQLITE_NULL;
}

/* The bytes of a BLOB, or anything else but NULL as UTF-8. They last as long as the value. */
bool value_bytes(sqlite3_value *value, Slice *bytes, Task *task);

/* The value, for a message. */
Detail value_detail(sqlite3_value *value);

typedef enum Reading { READ_NUMBER, READ_NOTHING, READ_BAD, READ_FAILED } Reading;

Reading value_text_number(sqlite3_value *value, Number *number, Task *task);

/* A finite number, or text that is wholly one. NULL and blank text are nothing. */
static inline Reading value_number(sqlite3_value *value, Number *number, Task *task) {
  int type = sqlite3_value_type(value);
  if (type == SQLITE_FLOAT) {
    *number = number_real(sqlite3_value_double(value));
    return real_is_finite(number->real) ? READ_NUMBER : READ_BAD;
  }
  if (type == SQLITE_INTEGER) {
    *number = number_integer(sqlite3_value_int64(value));
    return READ_NUMBER;
  }
  if (type == SQLITE_TEXT) return value_text_number(value, number, task);
  return type == SQLITE_NULL ? READ_NOTHING : READ_BAD;
}

/* Like value_number(), but a bad value is a fault. `role` names it. */
static inline Reading value_price(sqlite3_value *value, const char *role, Number *price,
                                  Task *task) {
  Reading reading = value_number(value, price, task);
  if (reading != READ_BAD) return reading;
  (void)FAIL(task, CAUSE_BAD_PRICE, detail_words(role), value_detail(value));
  return READ_FAILED;
}

/* Sets the time of a quote that is zeroed but for its prices. */
static inline bool value_time(sqlite3_value *value, Quote *quote, Task *task) {
  Time *time = &quote->stamp.time;
  int type = sqlite3_value_type(value);
  if (type == SQLITE_INTEGER) {
    time->value.integer = sqlite3_value_int64(value);
    return true;
  }
  if (type == SQLITE_TEXT) {
    Slice text = {(const char *)sqlite3_value_text(value), 0};
    if (!text.data) return task_out_of_memory(task);
    text.size = (size_t)sqlite3_value_bytes(value);
    if (time_parse(text, time)) return true;
  } else if (value_number(value, &time->value, task) == READ_NUMBER) {
    return true;
  }
  if (type == SQLITE_NULL) return FAIL(task, CAUSE_NULL_TIME, detail_number(quote->price));
  return FAIL(task, CAUSE_BAD_TIME, value_detail(value));
}

/* The bytes of a plan or a summary, which must be a BLOB. */
bool value_blob(sqlite3_value *value, const EnvelopeFormat *format, Slice *blob, Task *task);

/* NULL gives ORDER_UNKNOWN, and a mark of 0. */
bool value_date_order(sqlite3_value *value, DateOrder *order, Task *task);
bool value_decimal_mark(sqlite3_value *value, char *mark, Task *task);

/* NULL gives NULL. The caller gives the zone to zone_close(). */
bool value_zone(sqlite3_value *value, Zone **zone, Task *task);

void result_number(sqlite3_context *context, Number number);
void result_text(sqlite3_context *context, Slice text);
void result_time(sqlite3_context *context, Time time, bool with_clock);

/* Gives the buffer away as a BLOB or as text, or if the task has failed, frees it and reports. */
void result_buffer(sqlite3_context *context, Buffer *buffer, int type, const Task *task);

#endif

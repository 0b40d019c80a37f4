/* A time is a number, an instant in UTC, or a bare time of day. */
#ifndef MAX_PROFIT_TIME_INSTANT_H
#define MAX_PROFIT_TIME_INSTANT_H

#include "../base/task.h"

#define SECONDS_PER_HOUR 3600
#define SECONDS_PER_DAY 86400
#define NANOS_PER_SECOND 1000000000

/* Times of different kinds have no order. Summaries store these values. */
typedef enum TimeKind { TIME_NUMBER = 0, TIME_DATE = 1, TIME_OF_DAY = 2 } TimeKind;

typedef struct Time {
  Number value; /* the number itself, or whole seconds in UTC since 1970 or since midnight */
  int32_t nanos;
  TimeKind kind;
} Time;

static inline Time time_of_seconds(int64_t seconds, int32_t nanos) {
  return (Time){number_integer(seconds), nanos, TIME_DATE};
}

static ALWAYS_INLINE int time_compare(const Time *a, const Time *b) {
  int order = number_compare(a->value, b->value);
  return order ? order : integer_compare(a->nanos, b->nanos);
}

static inline Detail detail_time(Time time) {
  static const DetailKind kinds[] = {DETAIL_NUMBER, DETAIL_DATE, DETAIL_CLOCK};
  return (Detail){kinds[time.kind], time.nanos, .number = time.value};
}

#endif

/* A time is a number, an instant in UTC, or a bare time of day. Instants lie in the Gregorian
 * calendar, in the years 0000 to 9999. */
#ifndef MAX_PROFIT_CALENDAR_H
#define MAX_PROFIT_CALENDAR_H

#include "../base/task.h"

#define SECONDS_PER_HOUR 3600
#define SECONDS_PER_DAY 86400
#define NANOS_PER_SECOND 1000000000
#define FIRST_SECOND INT64_C(-62167219200) /* of the year 0000 */
#define LAST_SECOND INT64_C(253402300799)  /* of the year 9999 */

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

static inline bool is_in_calendar(int64_t seconds) {
  return seconds >= FIRST_SECOND && seconds <= LAST_SECOND;
}

typedef struct Date {
  int year;
  int month;
  int day;
} Date;

/* Days since 1970-01-01. False if there is no such date. */
bool date_to_days(Date date, int64_t *days);
Date date_from_days(int64_t days);

/* In days too. Month 13 is the next year's January. */
int64_t first_of_month(int year, int month);

/* Sunday is 0. */
static inline int weekday_of(int64_t days) { return (int)((days % 7 + 11) % 7); }

/* These two round down, also before 1970. */
static inline int second_of_day(int64_t seconds) {
  return (int)((seconds % SECONDS_PER_DAY + SECONDS_PER_DAY) % SECONDS_PER_DAY);
}
static inline int64_t days_in_seconds(int64_t seconds) {
  return (seconds - second_of_day(seconds)) / SECONDS_PER_DAY;
}

typedef struct TimeText {
  char data[32];
} TimeText;

/* Not for numbers. A date at midnight shows its time of day only `with_clock`. */
Slice time_format(Time time, bool with_clock, TimeText *storage);

#endif

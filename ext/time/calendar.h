/* The Gregorian calendar in UTC, for the years 0000 to 9999, and times as ISO 8601 text. */
#ifndef MAX_PROFIT_CALENDAR_H
#define MAX_PROFIT_CALENDAR_H

#include "instant.h"

#define FIRST_SECOND INT64_C(-62167219200) /* of the year 0000 */
#define LAST_SECOND INT64_C(253402300799)  /* of the year 9999 */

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
int64_t days_in_seconds(int64_t seconds);
int second_of_day(int64_t seconds);

typedef struct TimeText {
  char data[32];
} TimeText;

/* Not for numbers. A date at midnight shows its time of day only `with_clock`. */
Slice time_format(Time time, bool with_clock, TimeText *storage);

#endif

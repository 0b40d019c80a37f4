/* Years here start in March, which puts the leap day last, and are counted from the year -400,
 * which keeps every division positive. */
#include "calendar.h"

#define DAYS_IN_400_YEARS 146097
#define DAYS_BEFORE_1970 (719468 + DAYS_IN_400_YEARS)

static unsigned days_before_year(unsigned year) {
  unsigned centuries = year / 100;
  return year * 365 + year / 4 - centuries + centuries / 4;
}

static unsigned days_before_month(unsigned month) { return (153 * month + 2) / 5; }

int64_t first_of_month(int year, int month) {
  unsigned since_march = (unsigned)(month < 3 ? month + 9 : month - 3);
  return (int64_t)days_before_year((unsigned)(year + 400 - (month < 3))) +
         days_before_month(since_march) - DAYS_BEFORE_1970;
}

bool date_to_days(Date date, int64_t *days) {
  if (date.month < 1 || date.month > 12 || date.day < 1) return false;
  *days = first_of_month(date.year, date.month) + date.day - 1;
  return date.day <= 28 || *days < first_of_month(date.year, date.month + 1);
}

Date date_from_days(int64_t days) {
  days += DAYS_BEFORE_1970;
  unsigned year = (unsigned)((days + 2) * 400 / DAYS_IN_400_YEARS); /* right, or one too many */
  if (days_before_year(year) > days) year--;
  unsigned day = (unsigned)days - days_before_year(year);
  unsigned month = (5 * day + 2) / 153;
  return (Date){(int)year - 400 + (month >= 10), (int)(month + 2) % 12 + 1,
                (int)(day - days_before_month(month)) + 1};
}

static ALWAYS_INLINE char *put_field(char *out, int value, int digits, char after) {
  unsigned rest = (unsigned)value;
  for (int i = digits - 1; i >= 0; i--, rest /= 10) out[i] = (char)('0' + rest % 10);
  out[digits] = after;
  return out + digits + 1;
}

Slice time_format(Time time, bool with_clock, TimeText *storage) {
  char *out = storage->data;
  int second = second_of_day(time.value.integer);
  if (time.kind == TIME_DATE) {
    Date date = date_from_days(days_in_seconds(time.value.integer));
    out = put_field(out, date.year, 4, '-');
    out = put_field(out, date.month, 2, '-');
    out = put_field(out, date.day, 2, ' ');
  }
  if (time.kind == TIME_OF_DAY || with_clock || second || time.nanos) {
    out = put_field(out, second / SECONDS_PER_HOUR, 2, ':');
    out = put_field(out, second / 60 % 60, 2, ':');
    out = put_field(out, second % 60, 2, '.');
  }
  if (time.nanos) {
    out = put_field(out, time.nanos, 9, ' ');
    while (out[-2] == '0') out--;
  }
  return (Slice){storage->data, (size_t)(out - 1 - storage->data)};
}

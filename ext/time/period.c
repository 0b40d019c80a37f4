#include "period.h"

#include "faults.h"
#include "iso.h"

static const struct {
  const char *name;
  int months, seconds; /* its length is in one or the other */
  int characters;      /* of its start, which name it */
} period_units[] = {{"", 0, 0, 0},
                    {"year", 12, 0, 4},
                    {"quarter", 3, 0, 6},
                    {"month", 1, 0, 7},
                    {"week", 0, 7 * SECONDS_PER_DAY, 10},
                    {"day", 0, SECONDS_PER_DAY, 10},
                    {"hour", 0, SECONDS_PER_HOUR, 13}};

PeriodUnit period_unit(Slice name) {
  PeriodUnit unit = COUNT_OF(period_units) - 1;
  while (unit && !slice_equal(name, slice_of(period_units[unit].name))) unit--;
  return unit;
}

/* The first instant from `seconds` on at which the zone's clock is outside the period. */
static int64_t leave_period(Zone *zone, int64_t seconds, int64_t start, int64_t end) {
  for (;; seconds = zone->latest.end) {
    const Observance *clock = zone_at(zone, seconds);
    if (seconds + clock->offset < start || seconds + clock->offset >= end) return seconds;
    if (end - clock->offset < clock->end) return end - clock->offset;
  }
}

bool period_find(PeriodUnit unit, Zone *zone, Time time, Period *period, Task *task) {
  static const int64_t early_monday = FIRST_SECOND - INT64_C(5) * SECONDS_PER_DAY;
  int64_t seconds = time.value.integer;
  int64_t start = seconds + (zone ? zone_at(zone, seconds)->offset : 0);
  int64_t end = 0;
  Date date = date_from_days(days_in_seconds(start));
  int months = period_units[unit].months;
  if (months) {
    int month = date.month - (date.month - 1) % months;
    start = first_of_month(date.year, month) * SECONDS_PER_DAY;
    end = first_of_month(date.year, month + months) * SECONDS_PER_DAY;
  } else {
    start -= (start - early_monday) % period_units[unit].seconds;
    end = start + period_units[unit].seconds;
  }
  if (!is_in_calendar(start)) return FAIL(task, CAUSE_OUTSIDE_CALENDAR, detail_time(time));
  period->end = time_of_seconds(zone ? leave_period(zone, seconds, start, end) : end, 0);
  time_format(time_of_seconds(start, 0), true, &period->name);
  period->name.data[period_units[unit].characters] = 0;
  if (months == 3)
    memcpy(period->name.data + 4, (char[]){'Q', (char)('1' + (date.month - 1) / 3)}, 2);
  return true;
}

bool period_start(PeriodUnit unit, Slice name, Time *start) {
  static const char *const quarters[] = {"-01", "-04", "-07", "-10"};
  char text[] = "0000-01-01 00:00";
  if (name.size != (size_t)period_units[unit].characters) return false;
  memcpy(text, name.data, name.size);
  if (period_units[unit].months == 3) memcpy(text + 4, quarters[(unsigned)(text[5] - '1') % 4], 3);
  return iso_parse(slice_of(text), &(IsoTime){0}, start);
}

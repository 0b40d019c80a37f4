#include "zone_rule.h"

#include "scanner.h"

static bool take_in_range(Scanner *s, int least, int most, int *value) {
  return take_digits(s, value) && *value >= least && *value <= most;
}

/* [+|-]h[:mm[:ss]] */
static bool take_duration(Scanner *s, int most_hours, int *seconds) {
  bool negative = !take_char(s, '+') && take_char(s, '-');
  int fields[3] = {0};
  if (!take_in_range(s, 0, most_hours, &fields[0])) return false;
  for (int i = 1; i < 3 && take_char(s, ':'); i++)
    if (!take_in_range(s, 0, 59, &fields[i])) return false;
  *seconds = (fields[0] * SECONDS_PER_HOUR + fields[1] * 60 + fields[2]) * (negative ? -1 : 1);
  return true;
}

/* CET or <+03>, and an offset that counts west. After a `standard` clock it may be left out. */
static bool take_rule_clock(Scanner *s, const Observance *standard, Observance *clock) {
  bool is_quoted = take_char(s, '<');
  const char *start = s->at;
  while (is_quoted ? peek(s) && peek(s) != '>' : is_letter(peek(s))) s->at++;
  *clock = (Observance){INT64_MIN, INT64_MAX, 0, {start, (size_t)(s->at - start)}};
  if (s->at == start || (is_quoted && !take_char(s, '>'))) return false;
  int west = standard ? -standard->offset - SECONDS_PER_HOUR : 0;
  if (!(standard && peek(s) == ',') && !take_duration(s, 24, &west)) return false;
  clock->offset = -west;
  return true;
}

static bool take_yearly_change(Scanner *s, YearlyChange *change) {
  if (!take_char(s, ',')) return false;
  *change = (YearlyChange){.month = 1, .second = 2 * SECONDS_PER_HOUR};
  if (peek(s) == 'M' || peek(s) == 'J') change->form = *s->at++;
  bool has_day = change->form == 'M'
                     ? take_in_range(s, 1, 12, &change->month) && take_char(s, '.') &&
                           take_in_range(s, 1, 5, &change->week) && take_char(s, '.') &&
                           take_in_range(s, 0, 6, &change->day)
                     : take_in_range(s, change->form == 'J', 365, &change->day);
  return has_day && (!take_char(s, '/') || take_duration(s, 167, &change->second));
}

bool zone_rule_parse(Slice text, ZoneRule *rule) {
  Scanner s = scanner_of(text);
  if (!take_rule_clock(&s, NULL, &rule->clocks[0])) return false;
  rule->count = s.at == s.end ? 1 : 2;
  return rule->count == 1 || (take_rule_clock(&s, &rule->clocks[0], &rule->clocks[1]) &&
                              take_yearly_change(&s, &rule->changes[1]) &&
                              take_yearly_change(&s, &rule->changes[0]) && s.at == s.end);
}

static int64_t day_of_change(const YearlyChange *change, int year) {
  int64_t first = first_of_month(year, change->month);
  if (!change->form) return first + change->day;
  if (change->form == 'J')
    return change->day < 60 ? first + change->day - 1 : first_of_month(year, 3) + change->day - 60;
  int days_later = (change->day + 7 - weekday_of(first)) % 7 + 7 * (change->week - 1);
  bool is_in_month = first + days_later < first_of_month(year, change->month + 1);
  return first + days_later - (is_in_month ? 0 : 7); /* the fifth week means the last */
}

/* A change may lie a week outside its own year, so the years around are looked at too. Where
 * daylight saving lasts all year, it ends just as the next year's begins, which therefore wins. */
Observance zone_rule_find(const ZoneRule *rule, int64_t seconds) {
  Observance found = rule->clocks[0];
  if (rule->count == 1) return found;
  int this_year = date_from_days(days_in_seconds(seconds)).year;
  for (int year = this_year - 2; year <= this_year + 2; year++) {
    for (int i = 0; i < 2; i++) {
      const YearlyChange *change = &rule->changes[i];
      int64_t at =
          day_of_change(change, year) * SECONDS_PER_DAY + change->second - rule->clocks[!i].offset;
      if (at > seconds && at < found.end) found.end = at;
      if (at <= seconds && at >= found.start)
        found = (Observance){at, found.end, rule->clocks[i].offset, rule->clocks[i].abbreviation};
    }
  }
  return found;
}

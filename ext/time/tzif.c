/* A zone's file, in the format TZif of RFC 9636. */
#include "iso.h"
#include "zone.h"

#define TZIF_TYPE_BYTES 6

/* The counts in a header. */
enum { TZIF_UT_FLAGS, TZIF_STD_FLAGS, TZIF_LEAPS, TZIF_TIMES, TZIF_TYPES, TZIF_CHARS, TZIF_COUNTS };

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

static bool zone_rule_parse(Slice text, ZoneRule *rule) {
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
static Observance zone_rule_find(const ZoneRule *rule, int64_t seconds) {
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

static int64_t signed_big_endian(const char *at, size_t size) {
  int64_t value = (uint8_t)at[0] - (at[0] & 0x80) * 2;
  for (size_t i = 1; i < size; i++) value = value * 256 + (uint8_t)at[i];
  return value;
}

/* Takes a header, and the sections that it counts. Leap seconds are refused. */
static bool take_sections(Reader *reader, size_t time_size, Slice *sections) {
  Slice header = reader_take(reader, 20 + 4 * TZIF_COUNTS);
  if (!slice_take(&header, "TZif")) return false;
  size_t counts[TZIF_COUNTS];
  for (size_t i = 0; i < TZIF_COUNTS; i++) {
    counts[i] = (size_t)signed_big_endian(header.data + 16 + 4 * i, 4);
    if (counts[i] > reader->rest.size) return false;
  }
  sections[TZIF_TIMES] = reader_take(reader, counts[TZIF_TIMES] * (time_size + 1));
  sections[TZIF_TYPES] = reader_take(reader, counts[TZIF_TYPES] * TZIF_TYPE_BYTES);
  sections[TZIF_CHARS] = reader_take(reader, counts[TZIF_CHARS]);
  reader_take(reader, counts[TZIF_STD_FLAGS] + counts[TZIF_UT_FLAGS]);
  return !reader->failed && counts[TZIF_LEAPS] == 0;
}

/* The times of the changes are followed by the number of each one's type. A type is an offset, a
 * flag, and the place of an abbreviation. The first type holds before the first change. */
static bool read_history(const Slice *sections, size_t time_size, Buffer *history) {
  const char *times = sections[TZIF_TIMES].data;
  size_t count = sections[TZIF_TIMES].size / (time_size + 1);
  Slice names = sections[TZIF_CHARS];
  int64_t start = INT64_MIN;
  for (size_t i = 0; i <= count; i++) {
    size_t place = i ? (uint8_t)times[count * time_size + i - 1] * (size_t)TZIF_TYPE_BYTES : 0;
    if (place >= sections[TZIF_TYPES].size) return false;
    const char *type = sections[TZIF_TYPES].data + place;
    int64_t offset = signed_big_endian(type, 4);
    int64_t end = i < count ? signed_big_endian(times + i * time_size, time_size) : INT64_MAX;
    if ((i > 0 && i < count && end <= start) || offset <= -OFFSET_LIMIT || offset >= OFFSET_LIMIT ||
        (uint8_t)type[5] >= names.size || names.data[names.size - 1])
      return false;
    Observance clock = {start, end, (int)offset, slice_of(names.data + (uint8_t)type[5])};
    buffer_put(history, &clock, sizeof clock);
    start = end;
  }
  return true;
}

/* Since version 2, the data comes again with longer times, and then the rule between newlines. */
bool tzif_parse(Zone *zone) {
  Reader reader = {.rest = buffer_slice(&zone->bytes)};
  Slice sections[TZIF_COUNTS];
  if (!take_sections(&reader, 4, sections)) return false;
  if (zone->bytes.data[4] == 0)
    return !reader.rest.size && read_history(sections, 4, &zone->history);
  if (!take_sections(&reader, 8, sections) || !slice_take(&reader.rest, "\n")) return false;
  const char *end = memchr(reader.rest.data, '\n', reader.rest.size);
  if (!end) return false;
  Slice rule = {reader.rest.data, (size_t)(end - reader.rest.data)};
  return (!rule.size || zone_rule_parse(rule, &zone->rule)) &&
         read_history(sections, 8, &zone->history);
}

Observance tzif_find(const Zone *zone, int64_t seconds) {
  const Observance *clock = (const void *)zone->history.data;
  for (size_t count = zone->history.size / sizeof *clock; count > 1; count -= count / 2)
    if (clock[count / 2].start <= seconds) clock += count / 2;
  if (clock->end < INT64_MAX || !zone->rule.count) return *clock;
  /* The rule takes over at its next change. Some files disagree with it until then. */
  Observance by_rule = zone_rule_find(&zone->rule, seconds);
  if (clock->start == INT64_MIN || by_rule.start > clock->start) return by_rule;
  return (Observance){clock->start, by_rule.end, clock->offset, clock->abbreviation};
}

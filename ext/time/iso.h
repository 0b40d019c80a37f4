/* The one grammar of ISO 8601, for the aggregates, the store and its bounds:
 *
 *   time   = YYYY-MM | date | date ("T" | " ") clock | clock
 *   date   = YYYY-MM-DD
 *   clock  = HH:MM [:SS [("." | ",") digits]] [[" "] ("Z" | offset)]
 *   offset = ("+" | "-") HH [[":"] MM]
 *
 * Letters may be small, and 24:00 is the end of the day. No offset means UTC. */
#ifndef MAX_PROFIT_ISO_H
#define MAX_PROFIT_ISO_H

#include "../base/ascii.h"
#include "calendar.h"

/* A time as it was written, before its date is checked. */
typedef struct IsoTime {
  TimeKind kind;
  Date date;
  int second;
  int nanos;
  int offset;   /* in seconds east of UTC */
  bool has_day; /* unlike a month, which counts by its first day, and a bare time of day */
  bool has_clock;
  bool has_offset;
} IsoTime;

/* Gives the time, and how it was written. Spaces may stand around the text. */
bool iso_parse(Slice text, IsoTime *written, Time *out);

/* The rest are its pieces, which the lenient reader shares. Most are inline, since every row of a
 * table or a file passes through them. */

/* Takes text apart from left to right. To look ahead, scan a copy. */
typedef struct Scanner {
  const char *at;
  const char *end;
} Scanner;

static inline Scanner scanner_of(Slice text) { return (Scanner){text.data, text.data + text.size}; }
static inline Slice scanner_rest(const Scanner *s) {
  return (Slice){s->at, (size_t)(s->end - s->at)};
}
static inline char peek(const Scanner *s) { return (char)(s->at < s->end ? *s->at : 0); }

static inline bool take_char(Scanner *s, char c) {
  bool found = peek(s) == c;
  s->at += found;
  return found;
}

/* Gives the count of digits, up to nine. */
static inline int take_digits(Scanner *s, int *value) {
  int count = 0;
  for (*value = 0; count < 9 && is_digit(peek(s)); count++) *value = *value * 10 + (*s->at++ - '0');
  return count;
}

/* True also if there is no fraction. Digits after the ninth must be 0. */
bool scan_fraction(Scanner *s, int *nanos);

/* Takes nothing unless a whole offset is there. Its hours have `least_digits` to two digits. */
bool scan_offset(Scanner *s, int least_digits, int *offset);

/* All that follows the minutes or the seconds. */
bool scan_clock_ending(Scanner s, bool has_seconds, IsoTime *t);

/* False if there is no such time of day. */
static ALWAYS_INLINE bool clock_to_second(int hour, int minute, int second, int nanos, int *out) {
  *out = hour * SECONDS_PER_HOUR + minute * 60 + second;
  return minute < 60 && second < 60 && (hour < 24 || (*out == SECONDS_PER_DAY && nanos == 0));
}

static ALWAYS_INLINE bool two_digits(const char *at, int *value) {
  unsigned tens = (uint8_t)at[0] - (unsigned)'0';
  unsigned ones = (uint8_t)at[1] - (unsigned)'0';
  if (tens > 9) return false;
  *value = (int)(tens * 10 + ones);
  return ones <= 9;
}

static ALWAYS_INLINE bool scan_iso_clock(Slice text, IsoTime *t) {
  const char *at = text.data;
  int hour = 0;
  int minute = 0;
  int second = 0;
  if (text.size < 5 || at[2] != ':' || !two_digits(at, &hour) || !two_digits(at + 3, &minute))
    return false;
  bool has_seconds = text.size >= 8 && at[5] == ':';
  if (has_seconds && !two_digits(at + 6, &second)) return false;
  Slice rest = slice_after(text, has_seconds ? 8 : 5);
  t->has_clock = true;
  return (!rest.size || scan_clock_ending(scanner_of(rest), has_seconds, t)) &&
         clock_to_second(hour, minute, second, t->nanos, &t->second);
}

/* By its form alone. */
static ALWAYS_INLINE bool iso_scan(Slice text, IsoTime *written) {
  const char *at = text.data;
  Date *date = &written->date;
  *written = (IsoTime){.kind = TIME_OF_DAY, .date.day = 1};
  if (text.size < 7 || at[4] != '-') return scan_iso_clock(text, written);
  int century = 0;
  if (!two_digits(at, &century) || !two_digits(at + 2, &date->year) ||
      !two_digits(at + 5, &date->month))
    return false;
  date->year += century * 100;
  written->kind = TIME_DATE;
  if (text.size < 10) return text.size == 7;
  written->has_day = true;
  if (at[7] != '-' || !two_digits(at + 8, &date->day)) return false;
  return text.size == 10 || ((at[10] == ' ' || at[10] == 'T' || at[10] == 't') &&
                             scan_iso_clock(slice_after(text, 11), written));
}

/* False if there is no such time in the years 0000 to 9999. */
static ALWAYS_INLINE bool iso_resolve(const IsoTime *written, Time *out) {
  int64_t days = 0;
  if (written->kind == TIME_DATE && !date_to_days(written->date, &days)) return false;
  int64_t seconds = days * SECONDS_PER_DAY + written->second - written->offset;
  *out = (Time){number_integer(seconds), written->nanos, written->kind};
  return is_in_calendar(seconds);
}

#endif

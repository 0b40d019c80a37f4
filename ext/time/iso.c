#include "iso.h"

#define MOST_OFFSET_HOURS 14
#define NOT_DIGITS 10000 /* more than any field allows */

bool clock_to_second(int hour, int minute, int second, int nanos, int *out) {
  *out = hour * SECONDS_PER_HOUR + minute * 60 + second;
  return minute < 60 && second < 60 && (hour < 24 || (*out == SECONDS_PER_DAY && nanos == 0));
}

bool scan_fraction(Scanner *s, int *nanos) {
  if (!take_char(s, '.') && !take_char(s, ',')) return true;
  int digits = take_digits(s, nanos);
  for (int place = digits; place < 9; place++) *nanos *= 10;
  while (take_char(s, '0')) continue;
  return digits > 0;
}

bool scan_offset(Scanner *s, int least_digits, int *offset) {
  Scanner ahead = *s;
  bool west = take_char(&ahead, '-');
  if (!west && !take_char(&ahead, '+')) return false;
  int hours = 0;
  int minutes = 0;
  int digits = take_digits(&ahead, &hours);
  if (digits == 4) {
    minutes = hours % 100;
    hours /= 100;
  } else if (digits < least_digits || digits > 2 ||
             (take_char(&ahead, ':') && take_digits(&ahead, &minutes) != 2)) {
    return false;
  }
  if (hours > MOST_OFFSET_HOURS || minutes > 59) return false;
  *offset = (hours * SECONDS_PER_HOUR + minutes * 60) * (west ? -1 : 1);
  *s = ahead;
  return true;
}

static inline int two_digits(const char *at) {
  unsigned tens = (uint8_t)at[0] - (unsigned)'0';
  unsigned ones = (uint8_t)at[1] - (unsigned)'0';
  return tens <= 9 && ones <= 9 ? (int)(tens * 10 + ones) : NOT_DIGITS;
}

static ALWAYS_INLINE bool scan_iso_clock(Slice text, IsoTime *t) {
  const char *at = text.data;
  if (text.size < 5 || at[2] != ':') return false;
  bool has_seconds = text.size >= 8 && at[5] == ':';
  Scanner s = scanner_of(slice_after(text, has_seconds ? 8 : 5));
  t->has_clock = true;
  if (s.at < s.end && has_seconds && !scan_fraction(&s, &t->nanos)) return false;
  if (s.at < s.end) {
    take_char(&s, ' ');
    t->has_offset = take_char(&s, 'Z') || take_char(&s, 'z') || scan_offset(&s, 2, &t->offset);
    if (!t->has_offset || s.at < s.end) return false;
  }
  return clock_to_second(two_digits(at), two_digits(at + 3), has_seconds ? two_digits(at + 6) : 0,
                         t->nanos, &t->second);
}

bool iso_scan(Slice text, IsoTime *written) {
  const char *at = text.data;
  *written = (IsoTime){.kind = TIME_OF_DAY};
  if (text.size < 7 || at[4] != '-') return scan_iso_clock(text, written);
  written->kind = TIME_DATE;
  written->has_day = text.size >= 10 && at[7] == '-';
  Date date = {two_digits(at) * 100 + two_digits(at + 2), two_digits(at + 5),
               written->has_day ? two_digits(at + 8) : 1};
  written->date = date;
  if (date.year > 9999 || date.month > 12 || date.day > 31) return false;
  if (!written->has_day) return text.size == 7;
  return text.size == 10 || ((at[10] == ' ' || at[10] == 'T' || at[10] == 't') &&
                             scan_iso_clock(slice_after(text, 11), written));
}

bool iso_resolve(const IsoTime *written, Time *out) {
  int64_t days = 0;
  if (written->kind == TIME_DATE && !date_to_days(written->date, &days)) return false;
  int64_t seconds = days * SECONDS_PER_DAY + written->second - written->offset;
  *out = (Time){number_integer(seconds), written->nanos, written->kind};
  return is_in_calendar(seconds);
}

bool iso_parse(Slice text, IsoTime *written, Time *out) {
  return (iso_scan(text, written) || iso_scan(trim_ascii(text), written)) &&
         iso_resolve(written, out);
}

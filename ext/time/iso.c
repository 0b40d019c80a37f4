#include "iso.h"

#define MOST_OFFSET_HOURS 14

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

bool scan_clock_ending(Scanner s, bool has_seconds, IsoTime *t) {
  if (has_seconds && !scan_fraction(&s, &t->nanos)) return false;
  if (s.at == s.end) return true;
  take_char(&s, ' ');
  t->has_offset = take_char(&s, 'Z') || take_char(&s, 'z') || scan_offset(&s, 2, &t->offset);
  return t->has_offset && s.at == s.end;
}

bool iso_parse(Slice text, IsoTime *written, Time *out) {
  return iso_scan(trim_ascii(text), written) && iso_resolve(written, out);
}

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

#include "calendar.h"
#include "scanner.h"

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

/* Its two steps: the form, and whether such a time exists in the years 0000 to 9999. */
bool iso_scan(Slice text, IsoTime *written);
bool iso_resolve(const IsoTime *written, Time *out);

/* The rest are pieces that other grammars share. */

/* False if there is no such time of day. */
bool clock_to_second(int hour, int minute, int second, int nanos, int *out);

/* True also if there is no fraction. Digits after the ninth must be 0. */
bool scan_fraction(Scanner *s, int *nanos);

/* Takes nothing unless a whole offset is there. Its hours have from `least_digits` to two digits.
 */
bool scan_offset(Scanner *s, int least_digits, int *offset);

#endif

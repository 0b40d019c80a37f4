/* A zone's file, in the format TZif of RFC 9636. It is checked once, and then searched in place. */
#ifndef MAX_PROFIT_TZIF_H
#define MAX_PROFIT_TZIF_H

#include "calendar.h"

/* Every offset is less than this, either way. */
#define OFFSET_LIMIT (INT64_C(26) * SECONDS_PER_HOUR)

/* A stretch of time in which a zone's clock does not change. The next may have the same clock. */
typedef struct Observance {
  int64_t start, end; /* in seconds of UTC; the end is not included */
  int offset;         /* in seconds east of UTC */
  Slice abbreviation;
} Observance;

/* When in each year a clock comes into force. */
typedef struct YearlyChange {
  char form; /* 'M' for a month's weekday, 'J' for a day that ignores February 29, or else 0 */
  int month, week, day;
  int second; /* on the clock before it */
} YearlyChange;

/* The rule that closes a file: standard time, and daylight saving time if there is any. It is
 * written as POSIX writes TZ, with the RFC's extensions: CET-1CEST,M3.5.0,M10.5.0/3. */
typedef struct ZoneRule {
  int count;
  Observance clocks[2];
  YearlyChange changes[2];
} ZoneRule;

typedef struct Tzif {
  size_t time_size;   /* 4 in version 1, and 8 since */
  Slice times;        /* of the changes, in order */
  Slice type_indexes; /* a byte for each change */
  Slice types;        /* each an offset, and the place of an abbreviation */
  Slice abbreviations;
  bool has_leap_seconds;
  ZoneRule rule; /* with a count of 0, the last change holds for ever */
} Tzif;

/* False if the bytes are damaged. The result points into them. */
bool tzif_parse(Slice bytes, Tzif *file);
Observance tzif_find(const Tzif *file, int64_t seconds);

#endif

/* The rule that closes a zone's file, and gives its clock after the last listed change. It is
 * written as POSIX writes TZ, with the extensions of RFC 9636: CET-1CEST,M3.5.0,M10.5.0/3. */
#ifndef MAX_PROFIT_ZONE_RULE_H
#define MAX_PROFIT_ZONE_RULE_H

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

/* Standard time, and daylight saving time if there is any. */
typedef struct ZoneRule {
  int count;
  Observance clocks[2];
  YearlyChange changes[2];
} ZoneRule;

/* The rule points into the text. */
bool zone_rule_parse(Slice text, ZoneRule *rule);
Observance zone_rule_find(const ZoneRule *rule, int64_t seconds);

#endif

/* A time zone: how a market's clock relates to UTC. It is 'UTC', an offset, or a name from the
 * system's database, whose file is read once, from TZDIR or else the usual folder.
 *
 * A local time is counted as an instant is, in seconds since 1970, but on the zone's clock. Both
 * must lie within a few years of the calendar. A zone remembers its latest answer, so times that
 * come in order cost two comparisons each. */
#ifndef MAX_PROFIT_ZONE_H
#define MAX_PROFIT_ZONE_H

#include "../base/bytes.h"
#include "calendar.h"

#define LONGEST_ZONE_NAME 64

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

typedef struct Zone {
  char name[LONGEST_ZONE_NAME + 1];
  Observance latest; /* a zone without a file has this one for ever */
  Buffer bytes;      /* of the file, into which the abbreviations point */
  Buffer history;    /* the observances that it lists, in order */
  ZoneRule rule;     /* for later times; with a count of 0, the last observance holds for ever */
} Zone;

/* tzif.c reads a zone's bytes, and searches what they say. The first is false if they are damaged.
 */
bool tzif_parse(Zone *zone);
Observance tzif_find(const Zone *zone, int64_t seconds);

/* The caller gives the zone to zone_close(), which also takes NULL. */
Zone *zone_open(Slice name, Task *task);
void zone_close(Zone *zone);

static inline Detail zone_detail(const Zone *zone) { return detail_text(slice_of(zone->name)); }

/* The answer lasts until the zone is asked again. */
static inline const Observance *zone_at(Zone *zone, int64_t seconds) {
  if (seconds < zone->latest.start || seconds >= zone->latest.end)
    zone->latest = tzif_find(zone, seconds);
  return &zone->latest;
}

/* What the zone's clock shows at an instant. Fails if that is outside the calendar. */
bool zone_local_time(Zone *zone, Time time, Time *local, Task *task);

/* When the clock shows a local time. Unless that happens twice, both are the same; for a time that
 * is skipped, they are the moment of the skip. */
typedef struct Occurrences {
  int count; /* 0, 1 or 2 */
  Time earlier, later;
} Occurrences;

Occurrences zone_occurrences(Zone *zone, Time local);

/* Whether the clock shows at another instant too what it shows at this one. */
bool zone_repeats(Zone *zone, int64_t seconds);

/* The offset of an abbreviation such as CEST, where the zone used it nearest to a local time. False
 * if that was not within a year. */
bool zone_abbreviation_offset(Zone *zone, Slice abbreviation, int64_t local, int *offset);

#endif

/* What can be wrong with a time zone, or with a time in one. */
#ifndef MAX_PROFIT_TIME_FAULTS_H
#define MAX_PROFIT_TIME_FAULTS_H

#include "../base/task.h"

static const Cause CAUSE_UNKNOWN_ZONE = "the time_zone $1 is unknown; pass a name such as "
                                        "'Europe/Berlin', or 'UTC', or an offset such as '+09:00'";
static const Cause CAUSE_NO_ZONE_DATABASE =
    "the time_zone $1 needs a time zone database, and none can be read in $2; install tzdata, set "
    "TZDIR to its folder, or pass an offset such as '+09:00' if the zone's clocks never change";
static const Cause CAUSE_DAMAGED_ZONE =
    "the file of the time_zone $1 in $2 is damaged or counts leap seconds, which SQL's times do "
    "not; install tzdata again, or set TZDIR to the usual database, not the one named right";
static const Cause CAUSE_OUTSIDE_CALENDAR =
    "the time $1 leads outside the years 0000 to 9999; correct it, or leave it out";
static const Cause CAUSE_NO_INSTANT =
    "the time $1 is not a date and time like 2024-01-31 09:30:00; read other text with "
    "max_profit_parse_time(), and seconds since 1970 with datetime(time, 'unixepoch')";
static const Cause CAUSE_DATE_ALONE =
    "the date $1 has no time of day; use it as it is if it is the market's day, or pass "
    "datetime(time) if it means midnight in UTC";

#endif

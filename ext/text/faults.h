/* What can be wrong with a number or a time in text. */
#ifndef MAX_PROFIT_TEXT_FAULTS_H
#define MAX_PROFIT_TEXT_FAULTS_H

#include "../base/task.h"

static const Cause CAUSE_UNREADABLE_PRICE = "cannot read the price $1; write it out as a number "
                                            "like 1234.5, or make it blank if it is missing";
static const Cause CAUSE_UNREADABLE_TIME = "cannot read the time $1; write it like 2024-01-31 "
                                           "09:30:00, or if it is no time, remove its row";
static const Cause CAUSE_OTHER_DECIMAL_MARK =
    "the price $1 does not fit the decimal mark $2; correct it, or pass the other decimal_mark";
static const Cause CAUSE_OTHER_DATE_ORDER =
    "the date $1 does not exist in the order '$2'; correct it, or pass another date_order";
static const Cause CAUSE_YEAR_FIRST =
    "the date $1 exists only if its year comes first; correct it, or pass 'ymd' as date_order";
static const Cause CAUSE_OPEN_DECIMAL_MARK =
    "the price $1 could have a decimal mark or a thousands mark; pass '.' or ',' as decimal_mark";
static const Cause CAUSE_OPEN_DATE_ORDER =
    "the date $1 could have its day or its month first; pass 'dmy' or 'mdy' as date_order$2";
static const Cause CAUSE_ABBREVIATION_WITHOUT_ZONE =
    "a time is followed by the abbreviation $1, which needs a zone; pass the zone's full name as "
    "time_zone, such as 'Europe/Berlin' or 'America/New_York'";
static const Cause CAUSE_FOREIGN_ABBREVIATION =
    "a time is followed by $1, which the time_zone $2 did not use then; correct it, or pass the "
    "time_zone that it belongs to";
static const Cause CAUSE_SKIPPED_TIME =
    "the time $1 never happened in $2, whose clocks skipped it; correct it, or if your times "
    "ignore daylight saving, pass their offset as time_zone, such as '+01:00'";
static const Cause CAUSE_ZONE_WITHOUT_DATE =
    "the time $1 has no date, which a time_zone needs; add the date, or leave out time_zone";

#endif

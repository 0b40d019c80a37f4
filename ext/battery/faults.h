/* What can be wrong with a battery's rows and its levels. */
#ifndef MAX_PROFIT_BATTERY_FAULTS_H
#define MAX_PROFIT_BATTERY_FAULTS_H

#include "../base/task.h"

static const Cause CAUSE_BATTERY_OVERFLOW =
    "overflow: a battery's cash or energy is too large for a REAL; use larger units";
static const Cause CAUSE_UNKNOWN_LENGTH =
    "a battery needs the rule 'minutes' to know how long the row at $1 lasts, since $2; add it, "
    "with a CASE on the time if the rows differ in length";
static const Cause CAUSE_SHARED_TIME =
    "a battery needs the rule 'minutes', since rows share the time $1; add it, as the length of "
    "one row, or if clocks went back, load an empty table with the rows' time_zone";
static const Cause CAUSE_ROWS_OVERLAP =
    "the rows at $1 and $2 have a spacing of $3 minutes, but 'minutes' is $4; leave 'minutes' out, "
    "or give each row its own length, with a CASE on the time if they differ";
static const Cause CAUSE_SHARED_TIME_OVERLAPS =
    "the rows at $1 and $2 have a spacing of $3 minutes, but by 'minutes' the $5 rows at the first "
    "last $4; if clocks went back, load an empty table with the rows' time_zone; otherwise GROUP "
    "BY the symbol, or correct 'minutes'";
static const Cause CAUSE_DATE_OVERFULL =
    "the date $1 allows a spacing of at most 25 hours, but by 'minutes' its $2 rows last $3 "
    "minutes; GROUP BY the symbol if there are several, or correct 'minutes'";
static const Cause CAUSE_FINAL_OUT_OF_REACH =
    "'final' $1 is out of reach: the rows' power allows only levels from $2 to $3$4; choose one of "
    "those, or 'any'";
static const Cause CAUSE_TOO_MANY_CORNERS =
    "the battery takes too many rows to fill: its cost by level passes the limit of $1 corners; "
    "lower 'capacity', or average the prices over longer rows";
static const Cause CAUSE_CYCLES_UNPROVED =
    "the best schedule under 'max_cycles' $1 was not found to within 0.01% in $2 branches; leave "
    "'max_cycles' out, and give 'fee' $3, which holds the cycles down as far";

#endif

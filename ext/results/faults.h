/* What can be wrong with plans, summaries and windows. */
#ifndef MAX_PROFIT_RESULTS_FAULTS_H
#define MAX_PROFIT_RESULTS_FAULTS_H

#include "../base/task.h"

static const Cause CAUSE_FRAME_TOO_FAR =
    "a frame that slides may hold at most $1 rows before its first result in this form; use "
    "max_profit(price, time), without 'sorted'";
static const Cause CAUSE_PLAN_TOO_BIG =
    "the plan would pass SQLite's BLOB limit of $1 bytes; make plans for shorter ranges";
static const Cause CAUSE_INTEGER_REGRET = "integer overflow: the regret does not fit in 64 bits; "
                                          "use CAST(price AS REAL) for a rounded result";
static const Cause CAUSE_REAL_REGRET =
    "overflow: the regret is too large for a REAL; scale the prices down";
static const Cause CAUSE_OVERLAP =
    "the ranges $1 to $2 and $3 to $4 overlap or share an end; merge only summaries of separate "
    "time ranges, and of one symbol";
static const Cause CAUSE_DIFFERENT_RULES = "the summaries have different rules: '$1' is $2 in one "
                                           "and $3 in another; make them all with the same rules";

#endif

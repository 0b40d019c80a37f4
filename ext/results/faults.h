/* What can be wrong with histories, plans, summaries and windows. */
#ifndef MAX_PROFIT_RESULTS_FAULTS_H
#define MAX_PROFIT_RESULTS_FAULTS_H

#include "../base/task.h"

static const Cause CAUSE_CAPITAL_PRICE =
    "'capital' needs prices above 0, but one is $1; leave out that row, or the rule";
static const Cause CAUSE_NOT_SORTED = "'sorted' is 1, but the time $1 arrived after $2; leave out "
                                      "'sorted', or supply the rows in ascending time order";
static const Cause CAUSE_TOO_MANY_ROWS =
    "a group has more rows than the limit of $1; supply them in time order and add 'sorted', 1, or "
    "merge summaries of shorter ranges";
static const Cause CAUSE_BATTERY_SUMMARY =
    "'power' makes a battery, which has no summary; use max_profit over all of the rows";
static const Cause CAUSE_POSITION_SUMMARY =
    "a summary cannot take the rule 'position'; use max_profit over all of the rows";
static const Cause CAUSE_BATTERY_ROWS = "a battery has more rows than the limit of $1; GROUP BY a "
                                        "shorter period";
static const Cause CAUSE_PLAN_TOO_BIG =
    "the plan would pass SQLite's BLOB limit of $1 bytes; make plans for shorter ranges";
static const Cause CAUSE_OLD_PLAN =
    "the plan was made by an earlier release; make it again with max_profit_plan()";
static const Cause CAUSE_NO_CURVE =
    "a plan with the rule '$1' has no curve; make the plan without it, or call max_profit with "
    "'max_trades' for each count of trades";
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

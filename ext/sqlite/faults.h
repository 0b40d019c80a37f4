/* What can be wrong with the arguments of a call. */
#ifndef MAX_PROFIT_SQLITE_FAULTS_H
#define MAX_PROFIT_SQLITE_FAULTS_H

#include "../base/task.h"

static const Cause CAUSE_ARGUMENTS =
    "needs a price and a time: pass (price, time [, rule, value]...)";
static const Cause CAUSE_BAD_PRICE =
    "the $1 $2 is not a plain, finite number; correct it, make it NULL to skip the row, or read it "
    "with max_profit_parse_price() or max_profit_csv()";
static const Cause CAUSE_BAD_TIME =
    "the time $1 is neither a number nor a valid ISO 8601 time; correct it, or read it with "
    "max_profit_parse_time() or max_profit_csv()";
static const Cause CAUSE_NULL_TIME =
    "the time is NULL beside the price $1; give the row a time, or leave it out with WHERE";
static const Cause CAUSE_UNKNOWN_RULE = "unknown rule $1; the rules are $R";
static const Cause CAUSE_REPEATED_RULE = "the rule '$1' is repeated; give it once";
static const Cause CAUSE_RULE_WITHOUT_VALUE = "the rule '$1' has no value; rules come in pairs "
                                              "after the time, as in (price, time, 'fee', 0.5)";
static const Cause CAUSE_CHANGING_RULE =
    "the rule '$1' changes from $2 to $3, but must be constant; GROUP BY it, or put a cost that "
    "varies into the price and 'ask'";
static const Cause CAUSE_CHANGING_NAME =
    "a rule's name changes from '$1' to $2, but must be constant; give every row the same rules";
static const Cause CAUSE_NO_PLAN =
    "needs a plan: pass (SELECT max_profit_plan(price, time) FROM ...)";
static const Cause CAUSE_PLAN_OF_BATTERY =
    "the plan is a battery's, and has no trades or positions; use max_profit_schedule(plan)";
static const Cause CAUSE_PLAN_OF_TRADES =
    "the plan is not a battery's; use max_profit_trades(plan) or max_profit_positions(plan), or "
    "make "
    "it with the rule 'power'";
static const Cause CAUSE_BATTERY_WINDOW =
    "'power' makes a battery, which cannot be used in a window; use GROUP BY, or a subquery";
static const Cause CAUSE_NO_FILE = "the data is NULL or missing; pass a file's bytes, as in "
                                   "readfile('prices.csv'), and check that the file exists";
static const Cause CAUSE_BAD_OPTION = "$1 cannot be $2; it must be $3";

#endif

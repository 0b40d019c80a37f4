/* What can be wrong with the arguments of a call. */
#ifndef MAX_PROFIT_SQLITE_FAULTS_H
#define MAX_PROFIT_SQLITE_FAULTS_H

#include "../base/task.h"

static const Cause CAUSE_BAD_PRICE =
    "the $1 $2 is not a plain, finite number; correct it, leave the row out with WHERE, or read it "
    "with max_profit_parse_price() or max_profit_csv()";
static const Cause CAUSE_BAD_TIME =
    "the time $1 is neither a number nor a valid ISO 8601 time; correct it, or read it with "
    "max_profit_parse_time() or max_profit_csv()";
static const Cause CAUSE_NULL_TIME =
    "the time is NULL beside the price $1; give the row a time, or leave it out with WHERE";
static const Cause CAUSE_NO_PLAN =
    "needs a plan: pass (SELECT max_profit_plan(price, time) FROM ...)";
static const Cause CAUSE_PLAN_OF_BATTERY =
    "the plan is a battery's, and has no trades or positions; use max_profit_schedule(plan)";
static const Cause CAUSE_PLAN_OF_TRADES =
    "the plan is not a battery's; use max_profit_trades(plan) or max_profit_positions(plan), or "
    "make it with the rule 'power'";
static const Cause CAUSE_NO_FILE = "the data is NULL or missing; pass a file's bytes, as in "
                                   "readfile('prices.csv'), and check that the file exists";
static const Cause CAUSE_BAD_OPTION = "$1 cannot be $2; it must be $3";
static const Cause CAUSE_ARGUMENT_COMPARED =
    "$1 is an argument, so only = can set it; write WHERE $1 = ..., or pass it in the call, and "
    "give it no NULL besides";

static const Cause CAUSE_SHADOW_FAILED = "cannot use the blocks of the store $2: $3; $4";

#endif

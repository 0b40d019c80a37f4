/* What can be wrong with rules, histories and amounts. */
#ifndef MAX_PROFIT_ENGINE_FAULTS_H
#define MAX_PROFIT_ENGINE_FAULTS_H

#include "../base/task.h"

static const Cause CAUSE_INTEGER_OVERFLOW = "integer overflow: the profit does not fit in 64 bits; "
                                            "use CAST(price AS REAL) for a rounded result";
static const Cause CAUSE_REAL_OVERFLOW =
    "overflow: the profit is too large for a REAL; scale the prices down, or with 'capital', add a "
    "'fee_rate' or take a shorter history";
static const Cause CAUSE_BAD_RULE = "the rule '$1' cannot be $2; it must be $3";
static const Cause CAUSE_RULE_CONFLICT =
    "'$1' $2 cannot be combined with '$3' $4; leave out one of them";
static const Cause CAUSE_CAPITAL_PRICE =
    "'capital' needs prices above 0, but one is $1; leave out that row, or the rule";
static const Cause CAUSE_NOT_SORTED = "'sorted' is 1, but the time $1 arrived after $2; leave out "
                                      "'sorted', or supply the rows in ascending time order";
static const Cause CAUSE_TOO_MANY_ROWS =
    "a group has more rows than the limit of $1; supply them in time order and add 'sorted', 1, or "
    "merge summaries of shorter ranges";
static const Cause CAUSE_TOO_MANY_STATES =
    "'$1' $2 needs $3 states, and the limit here is $4; lower it, or leave it out";

#endif

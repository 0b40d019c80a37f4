/* What can be wrong with rules and amounts. */
#ifndef MAX_PROFIT_TRADING_FAULTS_H
#define MAX_PROFIT_TRADING_FAULTS_H

#include "../base/task.h"

static const Cause CAUSE_INTEGER_OVERFLOW = "integer overflow: the profit does not fit in 64 bits; "
                                            "use CAST(price AS REAL) for a rounded result";
static const Cause CAUSE_REAL_OVERFLOW =
    "overflow: the profit is too large for a REAL; scale the prices down, or with 'capital', add a "
    "'fee_rate' or take a shorter history";
static const Cause CAUSE_UNKNOWN_RULE = "unknown rule $1; the rules are $R";
static const Cause CAUSE_MISNAMED_RULE = "unknown rule $1; use '$2'$3";
static const Cause CAUSE_BAD_RULE = "the rule '$1' cannot be $2; it must be $3";
static const Cause CAUSE_RULE_CONFLICT =
    "'$1' $2 cannot be combined with '$3' $4; leave out one of them";
static const Cause CAUSE_TOO_MANY_STATES =
    "'$1' $2 needs $3 states, and the limit here is $4; lower it, or leave it out";
static const Cause CAUSE_BELOW_RULE = "'$1' $2 is below '$3' $4; raise the one, or lower the other";

static const Cause CAUSE_POSITION_MISSING =
    "the position is NULL or blank at the time $1; check that a join has matched, then pass "
    "ifnull(held, 0) to hold nothing in such rows, or 'any' to trade them with perfect foresight";
#define POSITION_CANNOT_BE "the position cannot be $1 after the time $2, because of the rule "
static const Cause CAUSE_POSITION_BLOCKED =
    POSITION_CANNOT_BE "'$3'; relax that rule, or change the positions up to that time";
static const Cause CAUSE_POSITION_SIDE = POSITION_CANNOT_BE
    "'side'; give 'side', 'both' without 'capital' or 'capacity', or correct the position";
static const Cause CAUSE_POSITION_SIZE = POSITION_CANNOT_BE
    "'capacity'; if all trades have one size, pass 1 for long and -1 for short, and multiply the "
    "price and any ask by it. Or raise 'capacity' for long positions that grow by one unit a row";
static const Cause CAUSE_POSITION_STEP =
    POSITION_CANNOT_BE "'capacity', under which a row buys or sells only one unit; change the "
                       "position by at most 1 in each row";
static const Cause CAUSE_POSITION_RUIN =
    "these positions shrink the money below 1e-280 of what it was, which a REAL cannot follow; "
    "take a shorter history, or leave out 'capital'";

static const Cause CAUSE_NEEDS_POWER =
    "'$1' is a rule for a battery; give 'power' too, or leave it out";
static const Cause CAUSE_NOT_FOR_BATTERY =
    "'$1' $2 cannot be combined with 'power', which makes a battery; leave out '$1'";
static const Cause CAUSE_NEEDS_CAPACITY =
    "a battery needs the rule 'capacity'; add it, as the energy that it can deliver when full";

#endif

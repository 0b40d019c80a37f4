/* What can be wrong with the arguments of an aggregate. */
#ifndef MAX_PROFIT_SQLITE_AGGREGATES_FAULTS_H
#define MAX_PROFIT_SQLITE_AGGREGATES_FAULTS_H

#include "../../base/task.h"

static const Cause CAUSE_ARGUMENTS =
    "needs a price and a time, before any rules: pass (price, time [, rule, value]...)";
static const Cause CAUSE_REPEATED_RULE = "the rule '$1' is repeated; give it once";
static const Cause CAUSE_RULE_WITHOUT_VALUE = "the rule '$1' has no value; rules come in pairs "
                                              "after the time, as in (price, time, 'fee', 0.5)";
static const Cause CAUSE_CHANGING_RULE =
    "the rule '$1' changes from $2 to $3, but must be constant$4";
static const Cause CAUSE_CHANGING_NAME =
    "a rule's name changes from '$1' to $2, but must be constant; give every row the same rules";
static const Cause CAUSE_RULE_IN_WINDOW =
    "the rule '$1' cannot be used in a window; use GROUP BY, or a subquery";
static const Cause CAUSE_FRAME_TOO_FAR =
    "a frame that slides may hold at most $1 rows before its first result in this form; use "
    "max_profit(price, time), without 'sorted'";
static const Cause CAUSE_MISSING_VALUE =
    "the $1 is NULL or blank beside the price $2 at the time $3; check that a join has matched, "
    "then fill in the $1, or leave the row out with WHERE";
static const Cause CAUSE_MISSING_PRICE =
    "the row at the time $2 has a $1, but no price; check that a join has matched, then fill in "
    "the price, or leave the row out with WHERE";
static const Cause CAUSE_BLOCK_WITH_TIME =
    "a block takes the place of both the price and the time; pass (block [, rule, value]...)";
static const Cause CAUSE_BLOCK_RULE =
    "the rule '$1' cannot go with blocks, which carry only their own tiebreaks and the ask_column "
    "of max_profit_blocks(); for any other values, pass rows: (price, time, '$1', value)";
static const Cause CAUSE_BLOCKS_AND_PRICES =
    "a group has both blocks and prices; pass only one or the other";
static const Cause CAUSE_BLOCK_WINDOW =
    "a window cannot take blocks; make a summary of each period with max_profit_summary(block), "
    "and use max_profit_merge as the window";

#endif

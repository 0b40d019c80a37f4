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

/* Stores and their blocks */
static const Cause CAUSE_STORE_COLUMNS =
    "$1 columns are too few or too many; name the symbol, the time and 1 to 16 numbers, as in "
    "max_profit_store(symbol, day, price)";
static const Cause CAUSE_STORE_COLUMN =
    "$1 is not a column's name; give the name alone, without a type or a constraint, and put "
    "quotes around one that needs them";
static const Cause CAUSE_STORE_NAME_TAKEN =
    "the store already has a column $1, perhaps a hidden one; choose another name";
static const Cause CAUSE_BAD_SYMBOL = "the symbol cannot be $1; give text, a number or NULL";
static const Cause CAUSE_BAD_DAY =
    "the time $1 is neither a finite number nor a valid YYYY-MM-DD[ HH:MM[:SS[.fraction]]]; "
    "correct it, or convert it with max_profit_parse_time()";
static const Cause CAUSE_BAD_TIEBREAK =
    "the tiebreak cannot be $1; give an integer, or leave it out for 0";
static const Cause CAUSE_KEY_WRITTEN =
    "max_profit_key cannot be written; leave it out, and set the symbol, the time or the tiebreak";
static const Cause CAUSE_BAD_BOUND =
    "the store $1 holds $2 as times, which cannot be compared with $3; use $4";
static const Cause CAUSE_STORE_BUSY =
    "the store $2 is in use by a statement that has not ended; finish or reset that first";
static const Cause CAUSE_PERIOD_BOUND =
    "the periods are $1, which cannot be compared with $2; use $3";
static const Cause CAUSE_SHADOW_FAILED = "cannot use the blocks of the store $2: $3";
static const Cause CAUSE_NO_STORE =
    "found no store named $1; pass the name of a table that was made with CREATE VIRTUAL TABLE ... "
    "USING max_profit_store, and its schema if need be";
static const Cause CAUSE_STORE_COLUMN_CHOICE =
    "$1_column must name one of the store's number columns, which are $2";
static const Cause CAUSE_BLOCKS_LOST =
    "a write to the store failed while its blocks were being read; run the query again";
static const Cause CAUSE_BLOCK_WITH_TIME =
    "a block takes the place of both the price and the time; pass (block [, rule, value]...)";
static const Cause CAUSE_BLOCK_RULE = "the rule '$1' cannot go with blocks; they carry their own "
                                      "tiebreaks, and the ask_column of max_profit_blocks()";
static const Cause CAUSE_BLOCKS_AND_PRICES =
    "a group has both blocks and prices; pass only one or the other";
static const Cause CAUSE_BLOCK_WINDOW =
    "a window cannot take blocks; make a summary of each period with max_profit_summary(block), "
    "and use max_profit_merge as the window";

#endif

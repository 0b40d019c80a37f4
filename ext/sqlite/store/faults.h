/* What can be wrong with a statement on a store, or a call of max_profit_blocks. */
#ifndef MAX_PROFIT_SQLITE_STORE_FAULTS_H
#define MAX_PROFIT_SQLITE_STORE_FAULTS_H

#include "../../base/task.h"

static const Cause CAUSE_STORE_COLUMNS =
    "$1 columns are too few or too many; name the symbol, the time and 1 to 16 numbers, as in "
    "max_profit_store(symbol, day, price)";
static const Cause CAUSE_STORE_COLUMN =
    "$1 is not a column's name; give the name alone, without a type or a constraint, and put "
    "quotes around one that needs them";
static const Cause CAUSE_STORE_NAME_TAKEN =
    "the store already has a column $1, perhaps a hidden one; choose another name";
static const Cause CAUSE_STORE_NAME =
    "a store cannot be named max_profit, since its table of blocks would hide the function "
    "max_profit_blocks; choose another name";
static const Cause CAUSE_UPDATE_FROM = "this SQLite cannot run UPDATE ... FROM on a store; use "
                                       "3.34 or later, or subqueries in SET and "
                                       "WHERE";
static const Cause CAUSE_BAD_SYMBOL = "the symbol cannot be $1; give text, a number or NULL";
static const Cause CAUSE_BAD_DAY =
    "the time $1 is neither a finite number nor a valid ISO date, such as '2024-01-31' or "
    "'2024-01-31 09:30'; give a whole date, and convert any other spelling of one with "
    "max_profit_parse_time()";
static const Cause CAUSE_BAD_NUMBER =
    "the $1 $2 is not a plain, finite number; take off a currency or grouping marks with "
    "max_profit_parse_price(), multiply out a suffix, as in 1380000 for 1.38M, or store NULL";
static const Cause CAUSE_BAD_TIEBREAK =
    "the tiebreak cannot be $1; give an integer, or leave it out for 0";
static const Cause CAUSE_KEY_WRITTEN =
    "max_profit_key cannot be written; leave it out, and set the symbol, the time or the tiebreak";
static const Cause CAUSE_BAD_BOUND =
    "the store $1 holds $2 as times, which cannot be compared with $3; use $4";
static const Cause CAUSE_MISLEADING_BOUND =
    "the store $1 holds dates as times, and $2 does not sort among them; write it like "
    "'2024-01-05' or '2024-01-05 09:30', or unless it is all digits, convert it with "
    "max_profit_parse_time()";
static const Cause CAUSE_UNEQUAL_SPELLING =
    "before 3.51.2, SQLite cannot be trusted with != between $1 and a time that is stored as $2; "
    "give it as it is stored, or for dates, write NOT day = ... with the store's time on the left";
static const Cause CAUSE_MIXED_NUMBERS =
    "the time $1 is among others that are written in another way, so a row could be found twice; "
    "give them all as numbers, as in time + 0";
static const Cause CAUSE_ESCAPED_PATTERN =
    "under case_sensitive_like, a LIKE with ESCAPE cannot be told from a range that starts at $1; "
    "put a + before the time, as in +day LIKE ..., or in a range, put the time on the left";
static const Cause CAUSE_EQUAL_NUMERALS =
    "the symbols $1 and $2 are the same number, so their rows cannot be given in order of time; "
    "compare the symbol with text, or put it first in ORDER BY or GROUP BY";
static const Cause CAUSE_KEY_AS_TEXT =
    "max_profit_key is a BLOB, which cannot be compared with text; to page through the store $1 "
    "in Datasette, create a view that selects from it, and open the view";
static const Cause CAUSE_STORE_BUSY =
    "the store $2 is in use by a statement that has not ended; finish or reset that first";
static const Cause CAUSE_PERIOD_BOUND =
    "the periods are $1, which cannot be compared with $2; use $3";
static const Cause CAUSE_PERIOD_WITHOUT_PER =
    "period is NULL without the argument per, so no comparison of it can hold; set per, as in "
    "WHERE per = 'month', or choose the rows with since and until";
static const Cause CAUSE_ZONE_ON_NUMBERS =
    "the store $1 holds numbers as times, which have no time zone; leave the time_zone out, or "
    "store dates, such as datetime(time, 'unixepoch') gives";
static const Cause CAUSE_NO_STORE =
    "found no store named $1; pass the name of a table that was made with CREATE VIRTUAL TABLE ... "
    "USING max_profit_store, and its schema if need be";
static const Cause CAUSE_STORE_IN_TWO_PLACES =
    "more than one database has a store named $1; say which, as in WHERE schema = 'main'";
static const Cause CAUSE_STORE_COLUMN_CHOICE =
    "$1_column must name one of the store's number columns, which are $2";
static const Cause CAUSE_BLOCKS_LOST =
    "a write to the store failed while its blocks were being read; run the query again";

#endif

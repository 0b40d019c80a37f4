/* What can be wrong with a store, a row for it, or its blocks. */
#ifndef MAX_PROFIT_STORE_FAULTS_H
#define MAX_PROFIT_STORE_FAULTS_H

#include "../base/task.h"

static const Cause CAUSE_DAMAGED_STORE =
    "the store $1 is damaged: a block is altered or missing; restore the database from a backup, "
    "or copy the rows that can still be read to a new store";
static const Cause CAUSE_LOST_ROWS =
    "the store $1 is damaged from the symbol $2 at $3 up to the symbol $4 at $5; restore the "
    "database from a backup, or DELETE that range or the first symbol, outside a transaction, and "
    "load it again";
static const Cause CAUSE_LATER_STORE =
    "the store $1 has format version $2, and this release reads version $3 or earlier; use the "
    "release that wrote it, or a later one";
static const Cause CAUSE_BROKEN_STORE =
    "a write to the store $2 failed midway; ROLLBACK, and run the transaction again";
static const Cause CAUSE_OTHER_KIND =
    "the store $1 holds $2 as times, so it cannot take $3; convert the time, as $4 does for "
    "seconds since 1970, or use another store";
#define KEY_TAKEN "the symbol $1 already has a row at $2, whose $3 is $4 and not $5; "
#define KEY_TAKEN_ADVICE                                                                           \
  "use OR REPLACE for a correction, but not if a split or a dividend has adjusted the whole "      \
  "history: then DELETE the symbol, and load all of it again. Or give another series its own "     \
  "symbol, and ticks that share a time each their own tiebreak"
static const Cause CAUSE_KEY_TAKEN = KEY_TAKEN KEY_TAKEN_ADVICE;
static const Cause CAUSE_CLOCK_TAKEN =
    KEY_TAKEN "if a local hour repeats here, load an empty store from max_profit_csv() with its "
              "time_zone. Otherwise " KEY_TAKEN_ADVICE;
static const Cause CAUSE_MOVED_ONTO_ROW =
    "the symbol $1 already has a row at $2, and an UPDATE moves rows one at a time; to shift many, "
    "copy them with their tiebreak to another table, DELETE them, and INSERT them with their new "
    "keys";
static const Cause CAUSE_PERIOD_OVERFLOW =
    "integer overflow: the period of the time $1 does not fit in 64 bits; pass per as a REAL";
static const Cause CAUSE_ZONE_ON_DATE =
    "the row of the symbol $1 at $2 has no time of day, so a time_zone cannot apply to it; leave "
    "the time_zone out, or pick other rows. If it means midnight in UTC, and not a market's day, "
    "run UPDATE ... SET day = datetime(day) WHERE length(day) = 10";
static const Cause CAUSE_BLOCKS_OF_SYMBOLS =
    "a group has blocks of the symbols $1 and $2; GROUP BY symbol, or pick one with WHERE. To join "
    "the two names of a renamed stock, pass the rows and their time";
static const Cause CAUSE_BLOCKS_OVERLAP =
    "the blocks from $1 to $2 and from $3 to $4 overlap in time; see that no join repeats them, "
    "and that since and until keep two calls of max_profit_blocks() apart";
static const Cause CAUSE_BLOCK_GAP =
    "the row at the time $1 has a $2, but its $3 is NULL; fill in the $3 with UPDATE, or pass the "
    "store's rows, and leave that one out with WHERE";
static const Cause CAUSE_BLOCKS_DIFFER = "some blocks have an ask_column and others have none; "
                                         "take them all from one call of max_profit_blocks()";

#endif

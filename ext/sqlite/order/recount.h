/* The aggregate of a second reading, which checks each group against its stated times and makes a
 * proof of it. It is called as max_profit(recount, price, symbol, term...), with a bound pointer.
 */
#ifndef MAX_PROFIT_ORDER_RECOUNT_H
#define MAX_PROFIT_ORDER_RECOUNT_H

#include "../../results/history.h"
#include "../values.h"
#include "proofs.h"

#define RECOUNT_POINTER "max_profit_recount"

/* A term of the ORDER BY, within a group. */
typedef struct Term {
  Time time;      /* the last one, or a checksum of a value that is no time */
  bool varies;    /* only then does it state a time */
  Task complaint; /* about a value that is no time */
} Term;

typedef struct RecountGroup {
  int64_t count;
  uint64_t symbol;
  Digest digest;
  RunningSum sum;
  bool steps_back;
  bool has_ties; /* of different prices */
} RecountGroup;

/* The caller sets all down to the terms, and zeroes those and the rest. */
typedef struct Recount {
  Proofs *proofs;
  Task *task;
  bool is_grouped;
  bool is_window; /* one that follows the stated time */
  bool may_sort;
  int term_count;
  Term *terms;
  History *history;   /* if set, the rows are sorted there by the stated term; else none is kept */
  int stated;         /* the first term that varies */
  bool needs_sorting; /* the only group is out of the order of its only stated time */
  bool lacks_time;    /* in a group of several rows, no term varies */
  RecountGroup group;
} Recount;

/* The values are those after the pointer. */
bool recount_add(Recount *recount, sqlite3_value **values);
bool recount_end_group(Recount *recount);

#endif

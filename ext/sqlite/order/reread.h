/* The second reading of a bare call's rows.
 *
 * It is the call's own SELECT again, so that aliases and numbers mean the same, and SQLite reads
 * the same columns by the same index. But no aggregate in it is given a row, except the recount,
 * and no result is evaluated. */
#ifndef MAX_PROFIT_ORDER_REREAD_H
#define MAX_PROFIT_ORDER_REREAD_H

#include "call_search.h"
#include "proofs.h"

#define REREAD_START "/* max_profit checks the order */"

typedef struct Rereading {
  const BareCall *call;
  Origin origin;
  Buffer with;   /* the CTEs that the call can see */
  Buffer symbol; /* the column to check, if the rows are a store's */
  Buffer terms;  /* those that may state a time, each with a comma after it */
  int term_count;
  bool may_sort;     /* the rows, if they are out of order, or else refuse them */
  bool may_scramble; /* a sort under PRAGMA threads does not keep equal keys in order */
  bool may_reverse;  /* for groups in descending order, SQLite walks an index backwards */
  Slice time;        /* what the order error should advise, if anything */
} Rereading;

/* Finds what there is to check, and runs nothing. Close it even if this fails. */
bool reread_open(Rereading *reading, const BareCall *call, Task *task);
void reread_close(Rereading *reading);

static inline bool reread_is_needed(const Rereading *reading) {
  return reading->term_count || reading->symbol.size || reading->origin.is_doubtful ||
         reading->may_scramble || reading->may_reverse;
}

/* Adds a proof for each group, or fails if their order is in doubt. */
bool reread_run(Rereading *reading, Proofs *proofs, Task *task);

#endif

/* What a bare call's SELECT states about the order of its rows, and where SQLite may go against
 * that. Finding this out prepares a few statements, and runs none of the user's. */
#ifndef MAX_PROFIT_ORDER_STATED_H
#define MAX_PROFIT_ORDER_STATED_H

#include "call_search.h"

#define MOST_TERMS 8

typedef struct Stated {
  const BareCall *call;
  Slice with;              /* the CTEs that the call can see */
  Slice symbol;            /* the column to check, if the rows are a store's */
  Slice terms[MOST_TERMS]; /* those that may state a time, as texts of the inquiry */
  int term_count;
  Slice time;    /* what the order error should advise, if anything */
  bool may_sort; /* rows that are out of order, or else they are refused */
  /* Without a stated time, the order is in doubt: */
  bool is_doubtful; /* always */
  bool
      may_scramble; /* after a sort, which under PRAGMA threads does not keep equal keys in order */
  bool may_reverse; /* without a sort, since descending groups then walk an index backwards */
} Stated;

Stated stated_order(Inquiry *inquiry, const BareCall *call);

static inline bool stated_needs_proof(const Stated *stated) {
  return stated->term_count || stated->symbol.size || stated->is_doubtful || stated->may_scramble ||
         stated->may_reverse;
}

/* Whether SQLite accepts these results over the call's sources. */
bool stated_can_select(Inquiry *inquiry, const Stated *stated, Slice results);

#endif

/* Finds each max_profit(price) in a statement's text, and in the views that it reads. */
#ifndef MAX_PROFIT_ORDER_CALL_SEARCH_H
#define MAX_PROFIT_ORDER_CALL_SEARCH_H

#include "sources.h"

typedef struct BareCall {
  const Scope *scope;
  Clauses select;
  Slice price;
  Slice filter; /* the bracket after FILTER */
  Slice group;  /* the SELECT's GROUP BY, or a window's PARTITION BY */
  Slice order;  /* the ORDER BY in its arguments or its window */
  bool is_distinct;
  bool is_window;
} BareCall;

typedef void CallVisitor(Inquiry *inquiry, const BareCall *call);

void call_search(Inquiry *inquiry, Slice text, const Scope *outer, CallVisitor *visit);

#endif

/* Keeps max_profit(price) from going against an order that its query states, or that a store knows.
 * docs/functions.md has the rules.
 *
 * A store's prices carry marks, which show whether they are one symbol's, in time order. For any
 * others, a survey reads the text of the statement. If that states a time, it reads the rows a
 * second time, with their times. Checksums then prove that the two readings saw the same prices.
 * Any doubt is the order error. */
#ifndef MAX_PROFIT_ORDER_GUARD_H
#define MAX_PROFIT_ORDER_GUARD_H

#include "../marks.h"
#include "proofs.h"

/* What the marks have shown so far. */
typedef enum Run { RUN_EMPTY, RUN_IN_ORDER, RUN_STEPS_BACK, RUN_UNKNOWN } Run;

/* One for each group. A zeroed one is ready. */
typedef struct Guard {
  struct Survey *survey;
  Marks *marks;
  Run run;
  StorePlace latest;
  Digest digest;
  bool may_be_window; /* by the text, once a price has been seen */
  bool is_window;
} Guard;

/* guard_watch() for any price. */
bool guard_follow(Guard *guard, sqlite3_context *context, sqlite3_value *value, Number price,
                  Task *task);

/* Sees each price as it arrives. Most have no mark, or come later in the same block as the last. */
static ALWAYS_INLINE bool guard_watch(Guard *guard, sqlite3_context *context, sqlite3_value *value,
                                      Number price, Task *task) {
  digest_add(&guard->digest, price);
  if (guard->run == RUN_UNKNOWN) return true;
  const StorePlace *place =
      guard->run == RUN_EMPTY ? NULL : value_place(guard->marks, value, price);
  if (!place || place->visit != guard->latest.visit || place->row < guard->latest.row)
    return guard_follow(guard, context, value, price, task);
  guard->latest.row = place->row;
  return true;
}

/* Fails if the text showed no window. */
bool guard_start_window(Guard *guard, Task *task);

/* Takes the profit in order of arrival, and keeps it, corrects it, or fails. */
bool guard_judge(Guard *guard, Number *profit, Task *task);

void guard_close(Guard *guard);

#endif

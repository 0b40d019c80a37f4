/* The quotes of one group as they arrive, whatever is to be made of them.
 *
 * A history keeps its quotes, since a later one may belong before them. Where their order is known
 * (no times, or `sorted`), it streams them through its pass instead. But an aggregate cannot tell
 * at first whether it is a window, which needs the quotes again, so streaming starts only after
 * UNDECIDED_BYTES of them, and never once `keeps` is set. */
#ifndef MAX_PROFIT_HISTORY_H
#define MAX_PROFIT_HISTORY_H

#include "pass.h"

#define ROW_LIMIT 100000000
#define UNDECIDED_BYTES (960 * 1024) /* under 1 MiB with its pages' overhead */

typedef enum Purpose { FOR_PROFIT, FOR_PLAN, FOR_SUMMARY } Purpose;

typedef struct History {
  Rules rules;
  Purpose purpose;
  bool timed;
  bool vouched;   /* the quotes arrive in order */
  bool compounds; /* prices must be above 0 */
  bool keeps;
  bool started;
  bool streaming;
  bool fell; /* a stamp came after a later one */
  bool tied; /* or after an equal one */
  bool real_prices;
  int64_t room; /* how many quotes to keep before deciding what to do */
  Quotes quotes;
  Pass pass;
  Stamp earliest; /* once the pass has begun */
  Quote latest;   /* to arrive, or in time once the pass has begun */
} History;

/* The history must be zeroed first. Close it even if this fails. */
bool history_open(History *history, const Rules *rules, Purpose purpose, bool timed, Task *task);
void history_close(History *history);

bool history_add(History *history, const Quote *quote, Task *task);

/* Leaves the kept quotes in order and distinct, and unsets a max_trades that they cannot reach. */
bool history_order(History *history, Task *task);

/* Makes sure that every quote has gone through the pass. */
bool history_stream(History *history, Task *task);

bool history_profit(History *history, Number *profit, Task *task);

#endif

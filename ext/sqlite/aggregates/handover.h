/* What max_profit(price) does where a running sum is not enough: it hands its rows to a group.
 *
 * That happens when the first value is a block, or when the call turns out to be a window. A window
 * needs its prices again as its frame slides, and SQLite does not say that a call is one until it
 * asks for a result. So the first prices are kept, up to a limit. A zeroed Handover is ready. */
#ifndef MAX_PROFIT_HANDOVER_H
#define MAX_PROFIT_HANDOVER_H

#include "../../series/quote_queue.h"
#include "../values.h"

#define EARLY_PRICES (EARLY_BYTES / 9) /* each takes 9 bytes where integers and reals mix */

typedef struct Handover {
  struct Group *group; /* once it has taken over */
  int64_t prices;
  int64_t skipped_rows;
  QuoteQueue early; /* all the prices, unless there are more than EARLY_PRICES */
} Handover;

/* Notes a price that the running sum has had. */
static inline bool handover_keep(Handover *handover, Number price, Task *task) {
  if (++handover->prices > EARLY_PRICES) return true;
  if (handover->prices == 1) handover->early = queue_new(0, TIME_NUMBER);
  return queue_add(&handover->early, &(Quote){.price = price, .ask = price}, task);
}

/* Takes any other row: one to skip, a bad one, a block, or every row once there is a group. */
bool handover_add_row(Handover *handover, sqlite3_context *context, sqlite3_value **values,
                      Task *task);

/* If too many prices came first, no group takes over, and the frame may only grow. */
bool handover_start_window(Handover *handover, sqlite3_context *context, Task *task);
bool handover_drop_row(Handover *handover, sqlite3_context *context, sqlite3_value **values,
                       Task *task);

/* Only once there is a group. */
bool handover_profit(Handover *handover, Number *profit, Task *task);

void handover_close(Handover *handover);

#endif

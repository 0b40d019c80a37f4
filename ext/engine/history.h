/* The quotes of one group as they arrive, whatever is to be made of them.
 *
 * A history keeps its quotes, since a later one may belong before them. Where their order is known
 * (no times, or `sorted`), it streams them through its pass instead. But an aggregate cannot tell
 * at first whether it is a window, which needs the quotes again, so streaming starts only after
 * UNDECIDED_BYTES of them, and never once `keeps` is set. */
#ifndef MAX_PROFIT_HISTORY_H
#define MAX_PROFIT_HISTORY_H

#include "fold.h"

#define ROW_LIMIT 100000000
#define UNDECIDED_BYTES (INT64_C(960) * 1024) /* under 1 MiB with its pages' overhead */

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
  int64_t room;      /* how many quotes to keep before deciding what to do */
  int64_t easy_room; /* the same, or 0 if every quote needs a closer look */
  QuoteQueue quotes;
  Fold fold;
  Stamp earliest; /* once the pass has begun */
  Quote latest;   /* to arrive, or in time once the pass has begun; its prices only if `vouched` */
} History;

/* The history must be zeroed first. Close it even if this fails. */
bool history_open(History *history, const Rules *rules, Purpose purpose, bool timed, Task *task);
void history_close(History *history);

/* history_add() for any quote. */
bool history_admit(History *history, const Quote *quote, Task *task);

/* Most quotes need only be kept: they come later than the last, or a sort is due anyway. */
static ALWAYS_INLINE bool history_add(History *history, const Quote *quote, Task *task) {
  const Time *time = &quote->stamp.time;
  const Time *latest = &history->latest.stamp.time;
  history->real_prices |= quote->price.is_real | quote->ask.is_real;
  if (queue_count(&history->quotes) >= history->easy_room || time->kind != latest->kind ||
      !(history->fell || time_compare(latest, time) < 0))
    return history_admit(history, quote, task);
  stamp_assign(&history->latest.stamp, &quote->stamp);
  return queue_add(&history->quotes, quote, task);
}

/* Leaves the kept quotes in order and distinct, and unsets a max_trades that they cannot reach. */
bool history_order(History *history, Task *task);

/* Makes sure that every quote has gone through the pass. */
bool history_stream(History *history, Task *task);

bool history_profit(History *history, Number *profit, Task *task);

#endif

/* The quotes of one group as they arrive, whatever is to be made of them.
 *
 * A history keeps its quotes, since a later one may belong before them. Where their order is known
 * (no times, or `sorted`), it streams them through its fold instead. But an aggregate cannot tell
 * at first whether it is a window, which needs the quotes again, so it stays undecided for
 * UNDECIDED_BYTES of them. A battery's are always kept, each with the terms that the rules have as
 * it arrives. */
#ifndef MAX_PROFIT_HISTORY_H
#define MAX_PROFIT_HISTORY_H

#include "../trading/fold.h"

#define ROW_LIMIT 100000000
#define UNDECIDED_BYTES (INT64_C(960) * 1024) /* under 1 MiB with its pages' overhead */

typedef enum Purpose { FOR_PROFIT, FOR_PLAN, FOR_SUMMARY } Purpose;

/* What puts the quotes in order. */
typedef enum Timing {
  TIMING_NONE,    /* their arrival */
  TIMING_VOUCHED, /* their arrival, which their stamps must bear out */
  TIMING_STAMPS   /* a sort, if need be */
} Timing;

/* A history starts in one of the first two, and never goes back. */
typedef enum Phase { PHASE_UNDECIDED, PHASE_KEEPING, PHASE_STREAMING } Phase;

/* The worst that a stamp has been, beside the one before it. */
typedef enum Disorder { DISORDER_NONE, DISORDER_TIE, DISORDER_FALL } Disorder;

typedef struct History {
  Rules rules;
  Purpose purpose;
  Timing timing;
  Phase phase;
  Disorder disorder;
  bool real_prices;
  int64_t room;      /* how many quotes to keep before deciding what to do; 0 before the first */
  int64_t easy_room; /* the same, or 0 if every quote needs a closer look */
  QuoteQueue quotes;
  Fold fold;
  Stamp earliest; /* once it streams */
  Quote latest;   /* to arrive, or in time once it streams; its prices only if it is vouched for */
} History;

/* The history must be zeroed first. Close it even if this fails. */
bool history_open(History *history, const Rules *rules, Purpose purpose, bool timed, Task *task);
void history_close(History *history);

static inline bool history_is_empty(const History *history) { return history->room == 0; }

/* history_add() for any quote. */
bool history_admit(History *history, const Quote *quote, Task *task);

/* Most quotes need only be kept: they come later than the last, or a sort is due anyway. */
static ALWAYS_INLINE bool history_add(History *history, const Quote *quote, Task *task) {
  const Time *time = &quote->stamp.time;
  const Time *latest = &history->latest.stamp.time;
  history->real_prices |= quote->price.is_real | quote->ask.is_real;
  if (queue_count(&history->quotes) >= history->easy_room || time->kind != latest->kind ||
      !(history->disorder == DISORDER_FALL || time_compare(latest, time) < 0))
    return history_admit(history, quote, task);
  stamp_assign(&history->latest.stamp, &quote->stamp);
  return queue_add(&history->quotes, quote, task);
}

/* Whether prices may come without their stamps, from a caller that is sure of their order. */
static inline bool history_takes_runs(const History *history) {
  return history->purpose == FOR_PROFIT && history->phase != PHASE_KEEPING &&
         !rules_has(&history->rules, RULE_CAPITAL);
}

bool history_add_run(History *history, const double *prices, const double *asks, int count,
                     Task *task);

/* Lowers the limits that so many quotes cannot reach. Fails if they still need too many states. */
bool history_lower_limits(History *history, int64_t quotes, Task *task);

/* Leaves the kept quotes in order and distinct, and lowers the limits that they cannot reach. */
bool history_order(History *history, Task *task);

/* Makes sure that every quote has gone through the fold. */
bool history_stream(History *history, Task *task);

bool history_profit(History *history, Number *profit, Task *task);

#endif

/* The quotes of one group as they arrive, whatever is to be made of them.
 *
 * A history keeps its quotes, since a later one may belong before them. Where the caller vouches
 * for their order, it streams them through its fold instead. A plan's and a battery's are always
 * kept, and a battery's with the terms that the rules have as each arrives.
 *
 * Others may read a History, but only this module writes it. */
#ifndef MAX_PROFIT_HISTORY_H
#define MAX_PROFIT_HISTORY_H

#include "../base/bytes.h"
#include "../trading/fold.h"

#define ROW_LIMIT 100000000
#define EARLY_QUOTES 110000 /* whose prices take under 1 MiB */

/* A window needs its prices again as its frame slides, but SQLite does not say that a call is one
 * until it asks for a result. So a call that streams keeps its first prices too, and one more to
 * show that they were too many. history_keep() then decides. */
static ALWAYS_INLINE bool keep_early(QuoteQueue *early, Number price, Number ask, bool repeats,
                                     Task *task) {
  return queue_end(early) > EARLY_QUOTES ||
         queue_add(early, &(Quote){.price = price, .ask = ask}, repeats, task);
}

typedef enum Purpose { FOR_PROFIT, FOR_PLAN, FOR_SUMMARY } Purpose;

/* What puts the quotes in order. */
typedef enum Timing {
  TIMING_NONE,    /* their arrival */
  TIMING_VOUCHED, /* their arrival, which their stamps must bear out */
  TIMING_STAMPS   /* a sort, if need be */
} Timing;

/* The worst that a stamp has been, beside the one before it. */
typedef enum Disorder { DISORDER_NONE, DISORDER_TIE, DISORDER_FALL } Disorder;

typedef struct History {
  const Rules *rules;
  Purpose purpose;
  Timing timing;
  Disorder disorder;
  bool real_prices;
  bool has_quotes;
  bool keeps_all;      /* or else only the early ones */
  bool is_folding;     /* its fold is open */
  int64_t easy_room;   /* how many quotes to keep, or 0 if every one needs a closer look */
  int64_t most_quotes; /* that it will have, or INT64_MAX while that is unknown */
  QuoteQueue quotes;
  Buffer texts; /* the times of a plan that were given as text */
  Fold fold;
  Stamp earliest; /* once it streams */
  Quote latest;   /* the last to arrive; history_add() may keep only its stamp up to date */
} History;

/* The history must be zeroed first, and the rules must outlive it. Close it even if this fails. */
bool history_open(History *history, const Rules *rules, Purpose purpose, Timing timing, Task *task);
void history_close(History *history);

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
  return queue_add(&history->quotes, quote, false, task);
}

/* Whether prices may come without their stamps, from a caller that is sure of their order. */
static inline bool history_takes_prices(const History *history) {
  return history->purpose == FOR_PROFIT && !history->keeps_all;
}

/* After history_stream(), they may then come one at a time, or as the turns of a run if the fold
 * takes those. Without rules, the first, the last and the sum of the rises are enough. */
bool history_add_prices(History *history, const Quote *quote, Task *task);
bool history_add_turns(History *history, PriceRun *turns, Task *task);
void history_add_rises(History *history, Number first, Amount rises, Number last, bool is_real);

/* Takes over from a running sum that has had prices, and owns its `early` ones from then on. */
bool history_resume(History *history, const RunningSum *sum, QuoteQueue *early, Task *task);

/* Keeps the text of a quote's time, before the quote is added. All of them may take `limit` bytes.
 */
bool history_keep_text(History *history, Slice text, Quote *quote, int64_t limit, Task *task);

/* Its data is NULL if the time was a number. */
Slice history_text(const History *history, const Quote *quote);

/* Makes the history keep its quotes, so that the oldest can be dropped, unless it is too late. */
void history_keep(History *history);
void history_drop_oldest(History *history);

/* Promises that there will be no more quotes than this in all. */
void history_expect(History *history, int64_t quotes);

/* The rules, without the limits that the quotes cannot reach, since those would cost states. */
Rules history_reachable_rules(const History *history);

/* Leaves the kept quotes in order and distinct. */
bool history_order(History *history, Task *task);

/* Makes sure that every quote has gone through the fold. */
bool history_stream(History *history, Task *task);

bool history_profit(History *history, Number *profit, Task *task);

#endif

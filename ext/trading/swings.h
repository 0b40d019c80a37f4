/* Swings: the running sum, carried over to costs and to a limit on trades.
 *
 * The running sum adds up a history's rises. Swings are the same lows and highs, paired anew by the
 * rainflow rule. Where a rise dips and then goes on past its high, the two rises become one long
 * swing, and the dip becomes a swing of its own. So 1, 5, 3, 8 has the swings 1 to 8 and 3 to 5.
 *
 * A swing's gain is a sale at its high less a purchase at its low, after costs. The best profit
 * from at most k trades is the sum of the k largest gains above 0, for two reasons:
 *
 * - Those swings can be traded. The first trade holds from 1 to 8. A second sits out the dip, by
 *   selling at 5 and buying at 3, and so adds the dip's gain. A dip lies within the swing that it
 *   interrupts, so it gains no more, and is never chosen without it.
 * - Nothing does better. Take an innermost swing. Its two neighbours reach at least as far, so a
 *   trade that uses just one of its ends can move to a neighbour at no loss. A best plan thus uses
 *   both ends or neither, and the swing adds its gain or nothing. Take it out, and repeat.
 *
 * Under `capital` a gain is a ratio, and ratios multiply. The short side has the swings of the
 * mirror image, and both sides have both sets. Memory is constant, or in proportion to
 * `max_trades`. */
#ifndef MAX_PROFIT_SWINGS_H
#define MAX_PROFIT_SWINGS_H

#include "best_gains.h"
#include "costs.h"
#include "turns.h"

typedef struct Swing {
  Amount low, high;
} Swing;

/* The swings of one side that later prices may yet extend. Each lies within the one before it. */
typedef struct OpenSwings {
  Swing *items;
  int count;
  int capacity;
} OpenSwings;

/* What a number of swings come to. */
typedef struct Tally {
  int64_t trades;
  Amount total; /* their margins before the fee, or their growth */
} Tally;

typedef struct Swings {
  Costs costs;
  Side side;
  bool is_limited;
  OpenSwings open[2]; /* by side, under a limit */
  BestGains best;     /* the closed swings, before the fee */
  Swing latest[2];    /* the same two without a limit */
  Tally tally;
  PriceRun waiting; /* prices that came singly, and are quicker to take together */
} Swings;

/* For rules that rules_allow_swings(). A zeroed Swings may be closed, too. */
void swings_open(Swings *swings, const Rules *rules);
void swings_close(Swings *swings);

bool swings_add(Swings *swings, Number price, Task *task);
bool swings_add_turns(Swings *swings, PriceRun *turns, Task *task);

/* The best amount, if the history ended here. */
bool swings_total(Swings *swings, Amount *total, Task *task);

/* The gains that make up that amount, under a limit. Free their items even if this fails. */
bool swings_gains(Swings *swings, BestGains *gains, Task *task);

#endif

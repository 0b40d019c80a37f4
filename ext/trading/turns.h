/* Only the prices at which a history turns can matter to a trader who holds one unit for as long as
 * it suits. Prices turn at random, so the turns are found without a branch: each price is written
 * down, and the next overwrites it unless it was a turn.
 *
 * The turns of a run are a low and then a high for each rise. A rise may be 0. */
#ifndef MAX_PROFIT_TURNS_H
#define MAX_PROFIT_TURNS_H

#include "../base/number.h"

#include <string.h>

#define LONGEST_RUN 512
#define MOST_TURNS (LONGEST_RUN + 16) /* each piece of a run may add two, and write beyond them */

/* Neighbouring prices, or their turns. A store packs most as whole levels, such as cents. */
typedef struct PriceRun {
  int count;
  bool has_reals; /* and not only integers */
  double scale;   /* a price is its level divided by this. If it is 0, the run has `prices` */
  union {
    int64_t levels[MOST_TURNS];
    double prices[MOST_TURNS];
  };
} PriceRun;

/* Makes levels into prices. One instruction divides two. */
static inline void run_unscale_pair(PriceRun *run, int first, double scale) {
  double pair[2] = {(double)run->levels[first] / scale, (double)run->levels[first + 1] / scale};
  memcpy(run->prices + first, pair, sizeof pair);
}

void run_unscale(PriceRun *run);

/* Leaves only the turns in `bids`, where each low is an ask. The two runs may be one. False if an
 * ask is below its bid. */
bool run_keep_turns(PriceRun *bids, PriceRun *asks);

#endif

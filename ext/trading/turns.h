/* Only the prices at which a history turns can matter to its swings. These functions find them in a
 * run of up to LONGEST_RUN prices, without a branch on the prices, which turn at random.
 *
 * Each writes lows and highs alternately, and gives their count, which is at least 2. The first is
 * a low only if it is below the second. */
#ifndef MAX_PROFIT_TURNS_H
#define MAX_PROFIT_TURNS_H

#include "../base/number.h"

#define LONGEST_RUN 128
#define MOST_TURNS (LONGEST_RUN + 2)
#define LARGEST_LEVEL 1e15 /* two prices are then rounded by less than a quarter of a level */

/* Real prices as a store packs them: each is a whole level divided by the scale, as with cents. */
typedef struct ScaledRun {
  double scale;
  int count;
  int64_t levels[LONGEST_RUN];
} ScaledRun;

static inline double scaled_price(const ScaledRun *run, int64_t level) {
  return (double)level / run->scale;
}

double scaled_least(const ScaledRun *run);

int turns_of_reals(const double *prices, int count, double turns[MOST_TURNS]);

/* It passes over each turn after which the price moves no more than `noise`. A stretch that stays
 * within the noise leaves only its lowest and its highest price. */
int turns_of_scaled(const ScaledRun *run, double noise, double turns[MOST_TURNS]);

#endif

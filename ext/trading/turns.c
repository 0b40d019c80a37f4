#include "turns.h"

#define WORD_BITS 64

int turns_of_reals(const double *prices, int count, double turns[MOST_TURNS]) {
  int kept = 1;
  turns[0] = prices[0];
  bool rose = count > 1 && prices[1] > prices[0];
  for (int i = 1; i < count - 1; i++) {
    bool rises = prices[i + 1] > prices[i];
    turns[kept] = prices[i];
    kept += rises != rose;
    rose = rises;
  }
  turns[kept] = prices[count - 1];
  return kept + 1;
}

double scaled_least(const ScaledRun *run) {
  int64_t least = run->levels[0];
  for (int i = 1; i < run->count; i++) least = run->levels[i] < least ? run->levels[i] : least;
  return scaled_price(run, least);
}

/* The fewest levels over which a price could move by more than `noise`. It errs low, by the
 * rounding of the noise and of two prices, since a needless turn does no harm. */
static int64_t levels_beyond(const ScaledRun *run, double noise) {
  double levels = noise * run->scale * (1 - 1e-12) - 0.25;
  if (!(levels > 0)) return 1;
  return (int64_t)(levels < 2 * LARGEST_LEVEL ? levels : 2 * LARGEST_LEVEL) + 1;
}

/* The prices drag a band of that width along with them, and it turns only where they turn by as
 * much. One integer holds both its place and its direction, so that two comparisons update both: it
 * is twice the level of the bottom, plus 1 if the band was last dragged up. */
static inline int64_t drag_band(int64_t band, int64_t width, int64_t level) {
  int64_t dragged_down = 2 * level;
  int64_t dragged_up = dragged_down - (2 * width - 1);
  int64_t raised = band < dragged_up ? dragged_up : band;
  return band > dragged_down ? dragged_down : raised;
}

/* Twice the level that left the band where it is. */
static inline double level_that_dragged(int64_t band, int64_t width) {
  return (double)(band + (band & 1) * (2 * width - 1));
}

/* Drags the band across up to a word's worth of levels. Gives a bit for each level at which it
 * turned, and in `before`, where it was until then. */
static inline uint64_t find_band_turns(int64_t *band, int64_t width, const int64_t *levels,
                                       int count, int64_t before[WORD_BITS]) {
  uint64_t was_up = (uint64_t)*band & 1;
  uint64_t is_up = 0;
  for (int i = 0; i < count; i++) {
    before[i] = *band;
    *band = drag_band(*band, width, levels[i]);
    is_up = is_up >> 1 | (uint64_t)*band << (WORD_BITS - 1);
  }
  is_up >>= WORD_BITS - count;
  return (is_up ^ (is_up << 1 | was_up)) & UINT64_MAX >> (WORD_BITS - count);
}

int turns_of_scaled(const ScaledRun *run, double noise, double turns[MOST_TURNS]) {
  const int64_t width = levels_beyond(run, noise);
  const int64_t *levels = run->levels;
  int64_t low = levels[0];
  int64_t high = levels[0];
  int done = 1;
  for (; done < run->count && high - low < width; done++) { /* until the band has a direction */
    low = levels[done] < low ? levels[done] : low;
    high = levels[done] > high ? levels[done] : high;
  }
  bool rose = levels[done - 1] == high;
  int64_t band = rose ? 2 * (high - width) + 1 : 2 * low;
  int kept = 0;
  turns[kept++] = (double)(2 * (rose ? low : high));
  for (; done < run->count; done += WORD_BITS) {
    int count = run->count - done < WORD_BITS ? run->count - done : WORD_BITS;
    int64_t before[WORD_BITS];
    uint64_t turned = find_band_turns(&band, width, levels + done, count, before);
    for (; turned; turned &= turned - 1)
      turns[kept++] = level_that_dragged(before[lowest_bit(turned)], width);
  }
  turns[kept++] = level_that_dragged(band, width);
  turns[kept] = 0; /* completes the last pair */
  const double scale = 2 * run->scale;
  for (double *pair = turns; pair < turns + kept; pair += 2) { /* one instruction divides two */
    pair[0] /= scale;
    pair[1] /= scale;
  }
  return kept;
}

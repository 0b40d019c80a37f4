#include "turns.h"

void run_unscale(PriceRun *run) {
  double scale = run->scale;
  run->levels[run->count] = 0; /* completes the last pair */
  for (int i = 0; scale != 0 && i < run->count; i += 2) run_unscale_pair(run, i, scale);
  run->scale = 0;
}

/* The latest turn stays where it is until a bid above it, or an ask below it, drags it along. */
bool run_keep_turns(PriceRun *bids, PriceRun *asks) {
  run_unscale(bids);
  run_unscale(asks);
  double *turns = bids->prices;
  double first_low = asks->prices[0];
  double turn = turns[0];
  double bid = turn;
  bool crossed = first_low < bid;
  size_t kept = 1;
  size_t rose = 1;
  for (int i = 1; i < bids->count; i++) {
    bid = bids->prices[i];
    double ask = asks->prices[i];
    crossed |= ask < bid;
    size_t rises = (bid > turn) | (rose & (ask >= turn));
    if (kept == 1 && rises && ask < first_low) first_low = ask;
    turns[kept] = turn;
    kept += rises ^ rose;
    rose = rises;
    turn = bid > turn ? bid : turn;
    turn = ask < turn ? ask : turn;
  }
  turns[0] = first_low;
  turns[kept] = turn;
  turns[kept + 1] = bid;
  bids->count = (int)(kept + 1 + !rose);
  bids->has_reals |= asks->has_reals;
  return !crossed;
}

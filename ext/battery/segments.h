/* The offers that a battery has yet to take or leave, in a heap that gives both the cheapest and
 * the dearest. A zeroed Offers is empty. */
#ifndef MAX_PROFIT_OFFERS_H
#define MAX_PROFIT_OFFERS_H

#include "../base/task.h"
#include "slope.h"

typedef enum OfferEnd { END_CHEAP, END_DEAR } OfferEnd;

/* A stretch of a row's change of level, at one slope. */
typedef struct Offer {
  Slope slope;
  double ends[2]; /* what is still open. Taking raises END_CHEAP's, and leaving lowers the other */
  double idle;    /* the point of the whole stretch that is nearest to no change */
  int64_t row;
} Offer;

typedef struct Offers {
  Offer *items;
  int64_t count;
  int64_t room;
} Offers;

bool offers_add(Offers *offers, const Offer *offer, Task *task);

/* These two need an offer to be there. */
static inline Offer *offers_at(const Offers *offers, OfferEnd end) {
  return &offers->items[offers->count > 1 ? end : END_CHEAP];
}

void offers_remove(Offers *offers, OfferEnd end);

void offers_close(Offers *offers);

#endif

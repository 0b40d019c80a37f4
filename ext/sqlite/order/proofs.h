/* What second readings saw in each group, and whether a group of the first reading is one of them.
 */
#ifndef MAX_PROFIT_ORDER_PROOFS_H
#define MAX_PROFIT_ORDER_PROOFS_H

#include "../../base/bytes.h"

/* Two checksums of a group's prices. Every price adds to `set`, so that covers their count too. */
typedef struct Digest {
  uint64_t set; /* the same in any order */
  uint64_t order;
} Digest;

static inline void digest_add(Digest *digest, Number price) {
  uint64_t word = checksum_round(checksum_round(price.bits, 1), 2 + price.is_real);
  digest->set += checksum_round(word, 0);
  digest->order = checksum_round(digest->order, word);
}

typedef struct Proof {
  Digest digest;
  Number profit;        /* in the stated order */
  bool is_stated;       /* or else the query states no time for these prices */
  bool suits_any_order; /* it also holds if the same prices arrive in another order */
  int uses;             /* how many more groups may pass by its digest */
} Proof;

/* A zeroed one is empty. */
typedef struct Proofs {
  Proof *items;
  int count, capacity;
  uint64_t *sorted; /* their indexes */
} Proofs;

bool proofs_add(Proofs *proofs, Proof proof, Task *task);
bool proofs_sort(Proofs *proofs, Task *task); /* after the last is added */
void proofs_free(Proofs *proofs);

typedef enum Match {
  MATCH_NONE,
  MATCH_UNSTATED, /* the same prices, for which the query states no time */
  MATCH_STATED    /* the profit is that of the stated order, or has been made so */
} Match;

/* A window's profit is that of a frame, so it is never replaced, and its proof is not used up. */
Match proofs_match(Proofs *proofs, Digest digest, bool is_window, Number *profit);

#endif

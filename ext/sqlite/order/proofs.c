#include "proofs.h"

#include "../../base/sort.h"

bool proofs_add(Proofs *proofs, Proof proof, Task *task) {
  Proof *items =
      task_reserve(task, proofs->items, &proofs->capacity, proofs->count + 1, sizeof proof);
  if (!items) return false;
  proofs->items = items;
  items[proofs->count++] = proof;
  return true;
}

static int digest_compare(Digest a, Digest b) {
  if (a.set != b.set) return a.set < b.set ? -1 : 1;
  return (a.order > b.order) - (a.order < b.order);
}

static int compare_proofs(const void *items, uint64_t a, uint64_t b) {
  return digest_compare(((const Proof *)items)[a].digest, ((const Proof *)items)[b].digest);
}

static Proof *proof_at(const Proofs *proofs, int place) {
  return &proofs->items[proofs->sorted[place]];
}

/* Nothing tells which call or group some prices belong to, so all proofs of them must agree. The
 * first of those is made to speak for the rest. */
bool proofs_sort(Proofs *proofs, Task *task) {
  proofs->sorted = sort_indexes(proofs->count, compare_proofs, proofs->items, task);
  for (int place = proofs->count - 2; proofs->sorted && place >= 0; place--) {
    Proof *proof = proof_at(proofs, place);
    const Proof *next = proof_at(proofs, place + 1);
    if (proof->digest.set != next->digest.set) continue;
    bool agree = number_compare(proof->profit, next->profit) == 0;
    proof->suits_any_order &= next->suits_any_order && proof->is_stated == next->is_stated &&
                              (agree || !proof->is_stated);
    if (proof->digest.order != next->digest.order) continue;
    proof->uses = agree && next->uses ? next->uses + 1 : 0;
    proof->is_stated &= next->is_stated;
  }
  return proofs->sorted != NULL;
}

void proofs_free(Proofs *proofs) {
  host_free(proofs->items);
  host_free(proofs->sorted);
}

/* The first proof of the same prices whose digest is not below this one, or NULL. */
static Proof *seek_proof(const Proofs *proofs, Digest digest) {
  int low = 0;
  for (int high = proofs->count; low < high;) {
    int middle = low + (high - low) / 2;
    if (digest_compare(proof_at(proofs, middle)->digest, digest) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  Proof *proof = low < proofs->count ? proof_at(proofs, low) : NULL;
  return proof && proof->digest.set == digest.set ? proof : NULL;
}

Match proofs_match(Proofs *proofs, Digest digest, bool is_window, Number *profit) {
  Proof *proof = seek_proof(proofs, digest);
  if (proof && proof->digest.order == digest.order && proof->uses > 0) {
    proof->uses -= !is_window;
  } else {
    proof = seek_proof(proofs, (Digest){digest.set, 0});
    if (!proof || !proof->suits_any_order || (is_window && proof->is_stated)) return MATCH_NONE;
  }
  if (proof->is_stated && !is_window) *profit = proof->profit;
  return proof->is_stated ? MATCH_STATED : MATCH_UNSTATED;
}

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

bool proofs_sort(Proofs *proofs, Task *task) {
  proofs->sorted = sort_indexes(proofs->count, compare_proofs, proofs->items, task);
  return proofs->sorted != NULL;
}

void proofs_free(Proofs *proofs) {
  host_free(proofs->items);
  host_free(proofs->sorted);
}

/* The place of the first proof that is not below the digest. */
static int seek_proof(const Proofs *proofs, Digest digest) {
  int low = 0;
  for (int high = proofs->count; low < high;) {
    int middle = low + (high - low) / 2;
    if (digest_compare(proofs->items[proofs->sorted[middle]].digest, digest) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

/* NULL unless the proof at that place has the same prices. */
static Proof *twin_at(const Proofs *proofs, int place, Digest digest) {
  Proof *proof = place < proofs->count ? &proofs->items[proofs->sorted[place]] : NULL;
  return proof && proof->digest.set == digest.set ? proof : NULL;
}

/* Each proof proves the order of one group, so a group cannot pass on the strength of another. */
static bool claim_proof(Proofs *proofs, Digest digest, bool is_window) {
  int place = seek_proof(proofs, digest);
  Proof *first = twin_at(proofs, place, digest);
  const Proof *unclaimed = first ? twin_at(proofs, place + first->claims, digest) : NULL;
  if (!unclaimed || unclaimed->digest.order != digest.order) return false;
  first->claims += !is_window;
  return true;
}

/* Nothing tells which call or group the prices belong to, so all proofs of them must agree. */
Match proofs_match(Proofs *proofs, Digest digest, bool is_window, Number *profit) {
  int place = seek_proof(proofs, (Digest){digest.set, ORDER_SORTED});
  const Proof *first = twin_at(proofs, place, digest);
  if (!first) return MATCH_NONE;
  if (first->digest.order == ORDER_UNSTATED) return MATCH_UNSTATED;
  if (first->digest.order != ORDER_SORTED && claim_proof(proofs, digest, is_window))
    return MATCH_STATED;
  for (const Proof *twin; (twin = twin_at(proofs, place, digest)); place++) {
    Number wanted = twin->digest.order == ORDER_UNSTATED ? *profit : twin->profit;
    if (is_window || !twin->suits_any_order || number_compare(wanted, first->profit) != 0)
      return MATCH_NONE;
  }
  *profit = first->profit;
  return MATCH_STATED;
}

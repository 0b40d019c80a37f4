/* New rows and deletions that wait to be merged into one block, in the order of their stamps. They
 * are tighter than StoredRows, since a load is quick for as long as they fit in memory.
 *
 * Zeroed Changes are empty. Their owner gives `data` to host_free(). */
#ifndef MAX_PROFIT_CHANGES_H
#define MAX_PROFIT_CHANGES_H

#include "block.h"

typedef struct Change {
  uint64_t time;
  int64_t tiebreak;
  int32_t nanos;
  uint32_t types;
  uint8_t kind, spelling;
  bool is_real, is_deleted;
  uint64_t bits[];
} Change;

typedef struct Changes {
  char *data;
  int16_t count, capacity, width;
} Changes;

static inline size_t change_size(const Changes *changes) {
  return sizeof(Change) + (size_t)changes->width * sizeof(uint64_t);
}

static inline Change *change_at(const Changes *changes, int at) {
  return (Change *)(changes->data + (size_t)at * change_size(changes));
}

static inline Stamp change_stamp(const Changes *changes, int at) {
  const Change *change = change_at(changes, at);
  Number value = number_from_bits(change->time, change->is_real);
  return (Stamp){{value, change->nanos, (TimeKind)change->kind}, change->tiebreak};
}

static inline int change_compare(const Changes *changes, int at, const Stamp *stamp) {
  Stamp own = change_stamp(changes, at);
  return stamp_compare(&own, stamp);
}

static inline void change_row(const Changes *changes, int at, StoredRow *row) {
  const Change *change = change_at(changes, at);
  row->when = (StoredTime){change_stamp(changes, at), change->spelling};
  row->types = change->types;
  row->is_deleted = change->is_deleted;
  for (int i = 0; i < changes->width; i++) row->bits[i] = change->bits[i];
}

/* The first change at or after the stamp, or their count. */
int changes_find(const Changes *changes, const Stamp *stamp);

bool changes_reserve(Changes *changes, int more, Task *task);

/* Puts a row in place of any earlier change at its stamp, and gives its place. It needs room. */
int changes_put(Changes *changes, const StoredRow *row);

#endif

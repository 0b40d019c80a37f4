#include "changes.h"

int changes_find(const Changes *changes, const Stamp *stamp) {
  int low = 0;
  int high = changes->count;
  if (high == 0 || change_compare(changes, high - 1, stamp) < 0)
    return high; /* most rows come in order */
  while (low < high) {
    int middle = (low + high) / 2;
    if (change_compare(changes, middle, stamp) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

/* A short array has little to spare, since very many symbols may each have a few changes. */
bool changes_reserve(Changes *changes, int more, Task *task) {
  int needed = changes->count + more;
  if (needed <= changes->capacity) return true;
  int capacity = needed + needed / (needed < CHUNK_ROWS ? 8 : 2);
  char *data = task_resize(task, changes->data, capacity, change_size(changes));
  if (!data) return false;
  changes->data = data;
  changes->capacity = (int16_t)capacity;
  return true;
}

int changes_put(Changes *changes, const StoredRow *row) {
  const Stamp *stamp = &row->when.stamp;
  int at = changes_find(changes, stamp);
  Change *change = change_at(changes, at);
  size_t later = (size_t)(changes->count - at);
  if (!later || change_compare(changes, at, stamp) != 0) {
    if (later) memmove(change_at(changes, at + 1), change, later * change_size(changes));
    changes->count++;
  }
  *change = (Change){.time = stamp->time.value.bits,
                     .tiebreak = stamp->tiebreak,
                     .nanos = stamp->time.nanos,
                     .types = row->types,
                     .kind = (uint8_t)stamp->time.kind,
                     .spelling = (uint8_t)row->when.spelling,
                     .is_real = stamp->time.value.is_real,
                     .is_deleted = row->is_deleted};
  for (int i = 0; i < changes->width; i++) change->bits[i] = row->bits[i];
  return at;
}

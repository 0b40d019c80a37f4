#include "best_gains.h"

bool best_gains_copy(const BestGains *from, BestGains *to, Task *task) {
  *to = *from;
  to->capacity = from->count;
  to->items = task_allocate(task, from->count, sizeof(Amount));
  if (to->items && from->count)
    memcpy(to->items, from->items, (size_t)from->count * sizeof(Amount));
  return to->items != NULL;
}

bool best_gains_offer(BestGains *best, Amount gain, Task *task) {
  if (!amount_less(best->floor, gain)) return true;
  Amount *items = task_reserve(task, best->items, &best->capacity, best->count + 1, sizeof *items);
  if (!items) return false;
  best->items = items;
  items[best->count++] = gain;
  return best->count / 2 < best->limit || best_gains_trim(best, task);
}

/* This is Hoare's selection, with pivots that no pattern in the prices will follow. */
bool best_gains_trim(BestGains *best, Task *task) {
  if (best->count <= best->limit) return true;
  Amount *items = best->items;
  int last = (int)best->limit - 1; /* the place of the least gain that stays */
  uint64_t dice = 1;
  for (int low = 0, high = best->count - 1; low < high;) {
    dice = dice * UINT64_C(6364136223846793005) + 1;
    Amount pivot = items[low + (int)((dice >> 33) % (uint64_t)(high - low + 1))];
    int i = low;
    int j = high;
    while (i <= j) {
      int unsorted = j - i;
      while (amount_less(pivot, items[i])) i++;
      while (amount_less(items[j], pivot)) j--;
      if (i > j) break;
      Amount greater = items[j];
      items[j--] = items[i];
      items[i++] = greater;
      if (!task_work(task, unsorted - (j - i))) return false;
    }
    if (j < last) low = i;
    if (i > last) high = j;
  }
  best->count = last + 1;
  best->floor = items[last];
  return true;
}

#include "sort.h"

bool sort_items(uint64_t *items, uint64_t *spare, int64_t count, ItemCompare compare,
                const void *owner, Task *task) {
  for (int64_t run = 1; run < count; run *= 2) {
    for (int64_t middle = run; middle < count; middle += 2 * run) {
      if (compare(owner, items[middle - 1], items[middle]) <= 0) continue;
      int64_t end = middle + run < count ? middle + run : count;
      int64_t out = middle - run;
      memcpy(spare, items + out, (size_t)run * sizeof *items);
      for (int64_t left = 0, right = middle; left < run;) {
        bool take_right = right < end && compare(owner, spare[left], items[right]) > 0;
        items[out++] = take_right ? items[right++] : spare[left++];
        if (!task_work(task, 1)) return false;
      }
    }
  }
  return true;
}

uint64_t *sort_indexes(int64_t count, ItemCompare compare, const void *owner, Task *task) {
  uint64_t *items = task_allocate(task, 2 * count, sizeof *items);
  if (!items) return NULL;
  for (int64_t i = 0; i < count; i++) items[i] = (uint64_t)i;
  if (sort_items(items, items + count, count, compare, owner, task)) return items;
  host_free(items);
  return NULL;
}

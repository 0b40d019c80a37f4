#include "pages.h"

#define PAGE_BYTES 16384

Pages pages_new(size_t item_size) {
  Pages pages = {.item_size = item_size};
  while (item_size << (pages.shift + 1) <= PAGE_BYTES) pages.shift++;
  return pages;
}

void pages_drop(Pages *pages, int64_t first) {
  for (int64_t page = pages->first >> pages->shift; page < first >> pages->shift; page++)
    host_free(pages->ring[page & (pages->slots - 1)]);
  pages->first = first;
}

void pages_clear(Pages *pages) {
  pages_drop(pages, pages->end + ((int64_t)1 << pages->shift) - 1);
  host_free(pages->ring);
  *pages = (Pages){.item_size = pages->item_size, .shift = pages->shift};
}

/* In two copies of the ring, end to end, every page has its right slot. */
static bool widen_ring(Pages *pages, Task *task) {
  int64_t slots = pages->slots ? pages->slots * 2 : 2;
  char **ring = task_resize(task, pages->ring, slots, sizeof *ring);
  if (!ring) return false;
  memcpy(ring + pages->slots, ring, (size_t)pages->slots * sizeof *ring);
  pages->ring = ring;
  pages->slots = slots;
  return true;
}

bool pages_grow(Pages *pages, Task *task) {
  int64_t page = pages->end >> pages->shift;
  if (page - (pages->first >> pages->shift) == pages->slots && !widen_ring(pages, task))
    return false;
  size_t size = pages->item_size << pages->shift;
  char *items = task_allocate(task, 1, size);
  if (!items) return false;
  pages->next = pages->ring[page & (pages->slots - 1)] = items;
  pages->stop = items + size;
  return true;
}

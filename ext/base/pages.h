/* A queue of equal-sized items, kept in small pages. It never moves an item and needs no large
 * allocation, so its memory stays close to the size of what it holds.
 *
 * Items are numbered from 0 as they are added; those from `first` up to `end` are present. */
#ifndef MAX_PROFIT_PAGES_H
#define MAX_PROFIT_PAGES_H

#include "task.h"

typedef struct Pages {
  char **ring;   /* page p is at ring[p % slots] */
  int64_t slots; /* a power of two, or 0 */
  int64_t first;
  int64_t end;
  size_t item_size;
  int shift;  /* a page holds 2^shift items */
  char *next; /* where the next item goes, unless that is `stop` */
  char *stop;
} Pages;

Pages pages_new(size_t item_size);

/* Frees everything, and starts again from item 0. */
void pages_clear(Pages *pages);

/* Drops the items before `first`. */
void pages_drop(Pages *pages, int64_t first);

bool pages_grow(Pages *pages, Task *task);

static inline int64_t pages_count(const Pages *pages) { return pages->end - pages->first; }

static inline void *pages_at(const Pages *pages, int64_t index) {
  size_t place = (size_t)(index & (((int64_t)1 << pages->shift) - 1));
  return pages->ring[(index >> pages->shift) & (pages->slots - 1)] + place * pages->item_size;
}

/* Room for one more item. */
static inline void *pages_add(Pages *pages, Task *task) {
  if (pages->next == pages->stop && !pages_grow(pages, task)) return NULL;
  char *item = pages->next;
  pages->next += pages->item_size;
  pages->end++;
  return item;
}

#endif

/* A stable merge sort of 64-bit items. qsort() would allocate behind SQLite's back, and could not
 * be interrupted. */
#ifndef MAX_PROFIT_SORT_H
#define MAX_PROFIT_SORT_H

#include "task.h"

typedef int (*ItemCompare)(const void *owner, uint64_t a, uint64_t b);

/* `spare` has room for `count` items. */
bool sort_items(uint64_t *items, uint64_t *spare, int64_t count, ItemCompare compare,
                const void *owner, Task *task);

/* The numbers from 0 up to `count`, in order. The caller frees them. */
uint64_t *sort_indexes(int64_t count, ItemCompare compare, const void *owner, Task *task);

#endif

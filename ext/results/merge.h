/* Merging summaries: put them in time order, refuse any overlap, and multiply their matrices.
 * Summaries join in any order and leave oldest arrival first. A zeroed Merge is empty, and must
 * stay where it is. */
#ifndef MAX_PROFIT_MERGE_H
#define MAX_PROFIT_MERGE_H

#include "slider.h"
#include "summary.h"

typedef struct Merge {
  Pages parts;   /* the summaries that are not empty */
  Summary model; /* the first of them, without its entries */
  bool compounds;
  int64_t integers_from; /* no part from this one on is real */
  Amount *product;       /* two matrices: the result, and a spare */
  Slider slider;
} Merge;

bool merge_add(Merge *merge, Slice blob, Task *task);

/* `blob` is the oldest summary, as merge_add() had it. */
bool merge_drop(Merge *merge, Slice blob, Task *task);

bool merge_write(Merge *merge, Buffer *out, Task *task);
void merge_close(Merge *merge);

#endif

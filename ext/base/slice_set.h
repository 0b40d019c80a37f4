/* A set of copies of slices, numbered from 0 as they are first seen. A zeroed SliceSet is empty. */
#ifndef MAX_PROFIT_SLICE_SET_H
#define MAX_PROFIT_SLICE_SET_H

#include "bytes.h"

typedef struct SliceSet {
  Buffer text;     /* all the members, end to end */
  uint32_t *ends;  /* where each ends */
  uint32_t *slots; /* a hash table of numbers plus 1, at most half full */
  uint32_t slot_count;
  uint32_t count;
} SliceSet;

bool slices_add(SliceSet *set, Slice member, uint32_t *number, Task *task);
bool slices_contain(const SliceSet *set, Slice member);
Slice slices_at(const SliceSet *set, uint32_t number);

/* The numbers, in the byte order of the members. The caller frees them. */
uint64_t *slices_sorted(const SliceSet *set, Task *task);

void slices_clear(SliceSet *set);

#endif

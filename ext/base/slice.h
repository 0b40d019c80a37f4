/* A run of bytes that somebody else owns. It need not end in a NUL. */
#ifndef MAX_PROFIT_SLICE_H
#define MAX_PROFIT_SLICE_H

#include <stdbool.h>
#include <string.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

typedef struct Slice {
  const char *data;
  size_t size;
} Slice;

static inline Slice slice_of(const char *string) { return (Slice){string, strlen(string)}; }

static inline Slice slice_after(Slice slice, size_t count) {
  return (Slice){slice.data + count, slice.size - count};
}

static inline bool slice_equal(Slice a, Slice b) {
  return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

/* By bytes: below 0, 0, or above 0. */
static inline int slice_compare(Slice a, Slice b) {
  size_t common = a.size < b.size ? a.size : b.size;
  int order = common ? memcmp(a.data, b.data, common) : 0;
  return order ? order : (a.size > b.size) - (a.size < b.size);
}

/* Removes `prefix` from the front, if it is there. */
static inline bool slice_take(Slice *slice, const char *prefix) {
  size_t size = strlen(prefix);
  if (slice->size < size || memcmp(slice->data, prefix, size) != 0) return false;
  *slice = slice_after(*slice, size);
  return true;
}

#endif

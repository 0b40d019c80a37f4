/* A zone's file, in the format TZif of RFC 9636. It is checked once, and then searched in place. */
#ifndef MAX_PROFIT_TZIF_H
#define MAX_PROFIT_TZIF_H

#include "zone_rule.h"

typedef struct Tzif {
  size_t time_size;   /* 4 in version 1, and 8 since */
  Slice times;        /* of the changes, in order */
  Slice type_indexes; /* a byte for each change */
  Slice types;        /* each an offset, and the place of an abbreviation */
  Slice abbreviations;
  bool has_leap_seconds;
  ZoneRule rule; /* with a count of 0, the last change holds for ever */
} Tzif;

/* False if the bytes are damaged. The result points into them. */
bool tzif_parse(Slice bytes, Tzif *file);
Observance tzif_find(const Tzif *file, int64_t seconds);

#endif

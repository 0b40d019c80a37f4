/* Counting the rows that share a time, within the parts into which some columns divide them. */
#ifndef MAX_PROFIT_CSV_TIES_H
#define MAX_PROFIT_CSV_TIES_H

#include "rows.h"

typedef struct TimedRow {
  uint32_t row;
  uint32_t instant; /* from 1, and the same for rows of one time and ordinal */
} TimedRow;

/* Rows in time order. Its owner frees `entries`. */
typedef struct Timeline {
  TimedRow *entries;
  int64_t count;
  int64_t instants;
  int64_t ties; /* with the rows undivided */
} Timeline;

typedef struct Partition {
  uint32_t *part_of; /* for each quote, a number below `limit`; NULL if there is one part */
  uint32_t limit;
  int64_t parts; /* that have a row in the timeline */
  int64_t runs;  /* of neighbours in one part */
  int64_t ties;  /* rows that have the time and the part of an earlier one */
} Partition;

/* Replaces what the timeline held. */
bool timeline_make(const Rows *rows, bool with_ordinals, Timeline *timeline, Task *task);

/* Sets the three counts. */
bool partition_count(const Timeline *timeline, Partition *partition, Task *task);

/* Divides by both, and counts. `both` brings the room for its `part_of`. */
bool partition_join(const Timeline *timeline, const Partition *a, const Partition *b,
                    Partition *both, Task *task);

/* Keeps only the parts in which a third of the rows or more are ties, and counts again. */
bool timeline_keep_tied(Timeline *timeline, Partition *partition, Task *task);

#endif

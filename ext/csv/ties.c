#include "ties.h"

#include "../series/quote_sort.h"

static uint32_t part_of(const Partition *partition, uint32_t row) {
  return partition->part_of ? partition->part_of[row] : 0;
}

/* The two runs of a repeated hour would tie within each series, so their rows are left out, unless
 * they are nearly all of the file. */
bool timeline_make(const Rows *rows, bool with_ordinals, Timeline *timeline, Task *task) {
  QuoteQueue keys = queue_new(FIELD_TIME | (with_ordinals ? FIELD_TIEBREAK : 0), rows->quotes.kind);
  bool takes_all = rows->open_count * 4 >= rows_count(rows) * 3;
  for (int64_t i = 0; i < rows_count(rows) && !task->fault && task_work(task, 1); i++) {
    Quote row = rows_at(rows, i);
    if (row_is_blank(row) || (row_is_open(row) && !takes_all)) continue;
    queue_add(&keys, &(Quote){.stamp = row.stamp, .price = number_integer(i)}, task);
  }
  host_free(timeline->entries);
  *timeline = (Timeline){.count = queue_end(&keys)};
  if (!task->fault && queue_sort(&keys, &(bool){false}, task))
    timeline->entries = task_allocate(task, timeline->count, sizeof(TimedRow));
  Stamp latest = {0};
  for (int64_t i = 0; i < timeline->count && !task->fault && task_work(task, 1); i++) {
    Quote key = queue_at(&keys, i);
    timeline->instants += i == 0 || stamp_compare(&key.stamp, &latest) != 0;
    timeline->entries[i] = (TimedRow){(uint32_t)key.price.integer, (uint32_t)timeline->instants};
    latest = key.stamp;
  }
  timeline->ties = timeline->count - timeline->instants;
  queue_clear(&keys);
  return !task->fault;
}

typedef struct PartTally {
  uint32_t latest; /* instant */
  uint32_t rows, ties;
} PartTally;

static PartTally *tally_parts(const Timeline *timeline, Partition *partition, Task *task) {
  PartTally *tallies = task_allocate_zeros(task, partition->limit, sizeof *tallies);
  partition->parts = partition->runs = partition->ties = 0;
  const PartTally *previous = NULL;
  for (int64_t i = 0; tallies && i < timeline->count && task_work(task, 1); i++) {
    TimedRow entry = timeline->entries[i];
    PartTally *tally = &tallies[part_of(partition, entry.row)];
    bool is_tie = tally->latest == entry.instant;
    partition->parts += tally->rows++ == 0;
    partition->runs += tally != previous;
    previous = tally;
    partition->ties += is_tie;
    tally->ties += is_tie;
    tally->latest = entry.instant;
  }
  return tallies;
}

bool partition_count(const Timeline *timeline, Partition *partition, Task *task) {
  host_free(tally_parts(timeline, partition, task));
  return !task->fault;
}

bool partition_join(const Timeline *timeline, const Partition *a, const Partition *b,
                    Partition *both, Task *task) {
  Symbols pairs = {0};
  for (int64_t i = 0; i < timeline->count && task_work(task, 1); i++) {
    uint32_t row = timeline->entries[i].row;
    uint32_t pair[] = {part_of(a, row), part_of(b, row)};
    if (!symbols_add(&pairs, (Slice){(const char *)pair, sizeof pair}, &both->part_of[row], task))
      break;
  }
  both->limit = pairs.count;
  symbols_clear(&pairs);
  return !task->fault && partition_count(timeline, both, task);
}

bool timeline_keep_tied(Timeline *timeline, Partition *partition, Task *task) {
  PartTally *tallies = tally_parts(timeline, partition, task);
  Timeline kept = {.entries = timeline->entries};
  for (int64_t i = 0; i < timeline->count && !task->fault && task_work(task, 1); i++) {
    TimedRow entry = timeline->entries[i];
    const PartTally *tally = &tallies[part_of(partition, entry.row)];
    if ((int64_t)tally->ties * 3 < tally->rows) continue;
    kept.instants += kept.count == 0 || kept.entries[kept.count - 1].instant != entry.instant;
    kept.entries[kept.count++] = entry;
  }
  *timeline = kept;
  host_free(tallies);
  return !task->fault && partition_count(timeline, partition, task);
}

#include "ties.h"

#include "../series/quote_sort.h"

static bool sort_stamps(const Rows *rows, QuoteQueue *keys, Task *task) {
  for (int64_t i = 0; i < rows_count(rows); i++) {
    Quote key = {.stamp = queue_at(&rows->quotes, i).stamp, .price = number_integer(i)};
    if (!queue_add(keys, &key, task) || !task_work(task, 1)) return false;
  }
  bool tied = false;
  return queue_sort(keys, &tied, task);
}

bool timeline_make(const Rows *rows, Timeline *timeline, Task *task) {
  QuoteQueue keys =
      queue_new(rows->quotes.fields & (FIELD_TIME | FIELD_TIEBREAK), rows->quotes.kind);
  *timeline = (Timeline){.count = rows_count(rows)};
  if (sort_stamps(rows, &keys, task))
    timeline->entries = task_allocate(task, timeline->count, sizeof(TimedRow));
  Stamp latest = {0};
  for (int64_t i = 0; i < timeline->count && !task->fault && task_work(task, 1); i++) {
    Quote key = queue_at(&keys, i);
    timeline->instants += i == 0 || stamp_compare(&key.stamp, &latest) != 0;
    timeline->entries[i] = (TimedRow){(uint32_t)key.price.integer, (uint32_t)timeline->instants};
    latest = key.stamp;
  }
  queue_clear(&keys);
  return !task->fault;
}

typedef struct PartTally {
  uint32_t latest; /* instant */
  uint32_t rows, ties;
} PartTally;

static PartTally *tally_parts(const Timeline *timeline, Division *division, Task *task) {
  PartTally *tallies = task_allocate_zeros(task, division->limit, sizeof *tallies);
  division->parts = division->runs = division->ties = 0;
  const PartTally *previous = NULL;
  for (int64_t i = 0; tallies && i < timeline->count && task_work(task, 1); i++) {
    TimedRow entry = timeline->entries[i];
    PartTally *tally = &tallies[division->part_of[entry.row]];
    bool is_tie = tally->latest == entry.instant;
    division->parts += tally->rows++ == 0;
    division->runs += tally != previous;
    previous = tally;
    division->ties += is_tie;
    tally->ties += is_tie;
    tally->latest = entry.instant;
  }
  return tallies;
}

bool division_count(const Timeline *timeline, Division *division, Task *task) {
  host_free(tally_parts(timeline, division, task));
  return !task->fault;
}

bool division_join(const Timeline *timeline, const Division *a, const Division *b, Division *both,
                   Task *task) {
  Symbols pairs = {0};
  for (int64_t i = 0; i < timeline->count && task_work(task, 1); i++) {
    uint32_t row = timeline->entries[i].row;
    uint32_t pair[] = {a->part_of[row], b->part_of[row]};
    if (!symbols_add(&pairs, (Slice){(const char *)pair, sizeof pair}, &both->part_of[row], task))
      break;
  }
  both->limit = pairs.count;
  symbols_clear(&pairs);
  return !task->fault && division_count(timeline, both, task);
}

bool timeline_keep_crowded(Timeline *timeline, Division *division, Task *task) {
  PartTally *tallies = tally_parts(timeline, division, task);
  Timeline kept = {timeline->entries, 0, 0};
  for (int64_t i = 0; i < timeline->count && !task->fault && task_work(task, 1); i++) {
    TimedRow entry = timeline->entries[i];
    const PartTally *tally = &tallies[division->part_of[entry.row]];
    if ((int64_t)tally->ties * 3 < tally->rows) continue;
    kept.instants += kept.count == 0 || kept.entries[kept.count - 1].instant != entry.instant;
    kept.entries[kept.count++] = entry;
  }
  *timeline = kept;
  host_free(tallies);
  return !task->fault && division_count(timeline, division, task);
}

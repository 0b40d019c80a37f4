#include "write_buffer.h"

#include "rewrite.h"

/* More than a draft takes when empty, which keeps their list short enough to insert into. */
#define DRAFT_OVERHEAD 2048

static Slice draft_key(const Draft *draft) { return buffer_slice(&draft->held.key); }

static size_t draft_bytes(const Draft *draft) {
  return DRAFT_OVERHEAD + 2 * draft->held.key.capacity + draft->held.bytes.capacity +
         (size_t)draft->capacity * row_size(draft->changes.width);
}

static void free_draft(Draft *draft) {
  held_block_free(&draft->held);
  host_free(draft->next.data);
  host_free(draft->changes.data);
  host_free(draft);
}

static void remove_draft(Drafts *drafts, int at) {
  Draft *draft = drafts->items[at];
  drafts->bytes -= draft_bytes(draft);
  drafts->count--;
  memmove(&drafts->items[at], &drafts->items[at + 1],
          (size_t)(drafts->count - at) * sizeof(Draft *));
  drafts->reader->block = NULL;
  if (drafts->full == draft) drafts->full = NULL;
  free_draft(draft);
}

/* Also makes room for it in the list. */
static Draft *new_draft(Drafts *drafts, Task *task) {
  if (!drafts->reader) {
    drafts->reader = task_allocate(task, 1, sizeof *drafts->reader);
    if (!drafts->reader) return NULL;
    drafts->reader->block = NULL;
  }
  if (drafts->count == drafts->capacity) {
    Draft **items = task_resize(task, drafts->items, drafts->capacity * 2 + 8, sizeof(Draft *));
    if (!items) return NULL;
    drafts->items = items;
    drafts->capacity = drafts->capacity * 2 + 8;
  }
  return task_allocate_zeros(task, 1, sizeof(Draft));
}

static Draft *insert_draft(Drafts *drafts, int at, Draft *draft) {
  draft->series = series_of_key(draft_key(draft));
  draft->changes.width = drafts->shelf->width;
  memmove(&drafts->items[at + 1], &drafts->items[at],
          (size_t)(drafts->count - at) * sizeof(Draft *));
  drafts->count++;
  drafts->bytes += draft_bytes(draft);
  drafts->recent = at;
  return drafts->items[at] = draft;
}

static bool draft_covers(const Drafts *drafts, int at, Slice key, Reach reach) {
  return at >= 0 && at < drafts->count &&
         keys_cover(draft_key(drafts->items[at]), buffer_slice(&drafts->items[at]->next), key,
                    reach);
}

/* The shelf is up to date wherever no draft covers it. */
static Draft *reach_draft(Drafts *drafts, Slice key, Reach reach, Task *task) {
  if (draft_covers(drafts, drafts->recent, key, reach)) return drafts->items[drafts->recent];
  int low = 0;
  for (int high = drafts->count; low < high;) {
    int middle = (low + high) / 2;
    if (keys_cover(draft_key(drafts->items[middle]), slice_of(""), key, reach))
      low = middle + 1;
    else
      high = middle;
  }
  if (draft_covers(drafts, low - 1, key, reach)) return drafts->items[drafts->recent = low - 1];
  Draft *draft = new_draft(drafts, task);
  if (!draft) return NULL;
  if (shelf_load(drafts->shelf, key, reach, &draft->held, task) &&
      buffer_set(&draft->next, draft->held.block.next, task))
    return insert_draft(drafts, low, draft);
  free_draft(draft);
  return NULL;
}

Draft *drafts_find(Drafts *drafts, Slice key, Task *task) {
  return reach_draft(drafts, key, REACH_AT_OR_BEFORE, task);
}

static void swap_next(Draft *a, Draft *b) {
  Buffer next = a->next;
  a->next = b->next;
  b->next = next;
}

Draft *drafts_start_series(Drafts *drafts, Draft *draft, Slice series, Task *task) {
  Draft *start = new_draft(drafts, task);
  if (!start) return NULL;
  if (!buffer_set(&start->held.key, series, task) || !buffer_set(&start->next, series, task)) {
    free_draft(start);
    return NULL;
  }
  swap_next(draft, start);
  return insert_draft(drafts, drafts->recent + 1, start);
}

BlockReader *drafts_read(Drafts *drafts, const Draft *draft) {
  if (drafts->reader->block != &draft->held.block)
    block_reader_open(drafts->reader, &draft->held.block);
  return drafts->reader;
}

static int compare_change(const Draft *draft, int index, const Stamp *stamp) {
  return stamp_compare(&row_at(draft->changes, index)->moment.stamp, stamp);
}

Draft *drafts_extended_by(const Drafts *drafts, Slice series, const Time *time) {
  Draft *draft = drafts->recent < drafts->count ? drafts->items[drafts->recent] : NULL;
  if (!draft || draft->changes.count == 0 || !slice_equal(draft->series, series)) return NULL;
  const Block *block = &draft->held.block;
  bool is_last =
      draft->next.size <= series.size || memcmp(draft->next.data, series.data, series.size) != 0;
  return is_last &&
                 time_compare(&row_at(draft->changes, draft->changes.count - 1)->moment.stamp.time,
                              time) < 0 &&
                 (block->count == 0 || time_compare(&block->last.stamp.time, time) < 0)
             ? draft
             : NULL;
}

int draft_find_change(const Draft *draft, const Stamp *stamp) {
  int low = 0;
  int high = draft->changes.count;
  if (high == 0 || compare_change(draft, high - 1, stamp) < 0)
    return high; /* most rows come in order */
  while (low < high) {
    int middle = (low + high) / 2;
    if (compare_change(draft, middle, stamp) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static bool widen_draft(Drafts *drafts, Draft *draft, Task *task) {
  int more = draft->capacity / 2 + 4;
  size_t size = row_size(draft->changes.width);
  char *data = task_resize(task, draft->changes.data, draft->capacity + more, size);
  if (!data) return false;
  draft->changes.data = data;
  draft->capacity += more;
  drafts->bytes += (size_t)more * size;
  return true;
}

bool drafts_change(Drafts *drafts, Draft *draft, const StoredRow *row, Task *task) {
  RowArray *changes = &draft->changes;
  size_t size = row_size(changes->width);
  int at = draft_find_change(draft, &row->moment.stamp);
  if (at == changes->count || compare_change(draft, at, &row->moment.stamp) != 0) {
    if (changes->count == draft->capacity && !widen_draft(drafts, draft, task)) return false;
    if (at < changes->count)
      memmove(row_at(*changes, at + 1), row_at(*changes, at), (size_t)(changes->count - at) * size);
    changes->count++;
  }
  memcpy(row_at(*changes, at), row, size);
  /* Sooner where rows come newest first, since each then moves all the others. */
  if (changes->count >= DRAFT_ROWS || changes->count - at > DRAFT_ROWS / 2) drafts->full = draft;
  drafts->shelf->edition++;
  return true;
}

/* A draft without rows leaves its range to the one before it. */
static bool give_up_range(Drafts *drafts, Draft *draft, Task *task) {
  Draft *before = reach_draft(drafts, draft_key(draft), REACH_BEFORE, task);
  if (!before ||
      (draft->held.bytes.size &&
       !drafts->shelf->change(drafts->shelf, SHELF_REMOVE, draft_key(draft), slice_of(""), task)))
    return false;
  swap_next(before, draft);
  remove_draft(drafts, drafts->recent + 1);
  return true;
}

static bool write_draft(Drafts *drafts, int at, Task *task) {
  Draft *draft = drafts->items[at];
  Rewritten outcome = rewrite_draft(drafts->shelf, draft, drafts_read(drafts, draft), task);
  if (outcome == REWRITTEN_EMPTY) return give_up_range(drafts, draft, task);
  if (outcome == REWRITTEN_WHOLE) remove_draft(drafts, at);
  drafts->is_torn = outcome == REWRITTEN_IN_PART;
  return outcome == REWRITTEN_WHOLE;
}

bool drafts_flush(Drafts *drafts, Task *task) {
  while (drafts->count > 0)
    if (!write_draft(drafts, drafts->count - 1, task)) return false;
  return true;
}

bool drafts_make_room(Drafts *drafts, Task *task) {
  if (drafts->full && !(drafts_find(drafts, draft_key(drafts->full), task) &&
                        write_draft(drafts, drafts->recent, task)))
    return false;
  return drafts->bytes <= DRAFTS_BYTES || drafts_flush(drafts, task);
}

void drafts_discard(Drafts *drafts) {
  for (int i = 0; i < drafts->count; i++) free_draft(drafts->items[i]);
  host_free(drafts->items);
  host_free(drafts->reader);
  *drafts = (Drafts){.shelf = drafts->shelf};
}

#include "quote_queue.h"

QuoteQueue queue_new(int fields, TimeKind kind) {
  if (kind != TIME_NUMBER) fields |= FIELD_NANOS;
  size_t size = sizeof(uint64_t) + (fields & FIELD_TERMS ? sizeof(Terms) : 0);
  for (int field = 1; field < FIELD_TERMS; field *= 2)
    size += fields & field ? sizeof(uint64_t) : 0;
  return (QuoteQueue){pages_new(size), pages_new(1), 0, fields, kind};
}

void queue_clear(QuoteQueue *quotes) {
  pages_clear(&quotes->words);
  pages_clear(&quotes->reals);
  quotes->common_reals = 0;
}

void queue_drop(QuoteQueue *quotes, int64_t first) {
  pages_drop(&quotes->words, first);
  if (quotes->common_reals == REALS_VARY)
    pages_drop(&quotes->reals, quotes->reals.end - queue_count(quotes));
}

static bool add_reals(QuoteQueue *quotes, int reals, Task *task) {
  uint8_t *byte = pages_add(&quotes->reals, task);
  if (byte) *byte = (uint8_t)reals;
  return byte != NULL;
}

bool queue_note_reals(QuoteQueue *quotes, int reals, Task *task) {
  if (queue_end(quotes) == 0) {
    quotes->common_reals = reals;
    return true;
  }
  while (pages_count(&quotes->reals) < queue_count(quotes))
    if (!add_reals(quotes, quotes->common_reals, task)) return false;
  quotes->common_reals = REALS_VARY;
  return add_reals(quotes, reals, task);
}

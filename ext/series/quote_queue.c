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
  quotes->all_reals = 0;
}

void queue_drop(QuoteQueue *quotes, int64_t first) {
  pages_drop(&quotes->words, first);
  if (quotes->all_reals & REALS_VARY)
    pages_drop(&quotes->reals, quotes->reals.end - queue_count(quotes));
}

/* Where a quote is the first to differ, all before it get their bytes too. */
bool queue_note_reals(QuoteQueue *quotes, int reals, Task *task) {
  int64_t count = queue_count(quotes);
  for (int64_t i = pages_count(&quotes->reals); queue_end(quotes) > 0 && i <= count; i++) {
    uint8_t *byte = pages_add(&quotes->reals, task);
    if (!byte) return false;
    *byte = (uint8_t)(i < count ? quotes->all_reals : reals);
  }
  quotes->all_reals |= reals | (queue_end(quotes) > 0 ? REALS_VARY : 0);
  return true;
}

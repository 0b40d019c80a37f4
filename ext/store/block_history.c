#include "block_history.h"

#include "../base/sort.h"
#include "../results/faults.h"
#include "../results/plan_search.h"
#include "../series/faults.h"
#include "faults.h"

_Static_assert(CHUNK_ROWS <= LONGEST_RUN, "a chunk must fit in a run");

typedef struct BlockPart {
  PriceBlock priced;
  ColumnStats stats; /* of its prices */
  char *chunks;      /* a copy for the block to point into, unless the statistics are enough */
} BlockPart;

typedef struct BlockFeed {
  BlockHistory *blocks;
  History *history;
  Buffer *texts;
  Task *task;
} BlockFeed;

static bool stats_suffice(const History *history) {
  return history->purpose == FOR_PROFIT && rules_are_plain(&history->rules);
}

static bool feed_quote(const BlockFeed *feed, const PriceBlock *priced, int row) {
  BlockReader *reader = feed->blocks->reader;
  const Vector *prices = block_vector(reader, row, priced->price);
  const Vector *asks = priced->ask == NO_ASK ? prices : block_vector(reader, row, priced->ask);
  int i = row % CHUNK_ROWS;
  if (prices->types[i] == VALUE_NULL || asks->types[i] == VALUE_NULL) return true;
  const StoredTime *when = block_time(reader, row);
  if (reader->failed) return price_block_refuse(feed->task);
  Quote quote = {
      .stamp = when->stamp, .price = vector_number(prices, i), .ask = vector_number(asks, i)};
  TimeText text;
  if (feed->history->purpose == FOR_PLAN && when->spelling &&
      !plan_search_keep_text(feed->texts, date_spell(when->stamp.time, when->spelling, &text),
                             &quote, HOST_ALLOCATION_LIMIT, feed->task))
    return false;
  return history_add(feed->history, &quote, feed->task);
}

/* Most chunks have reals alone, and need not even be read for their times. */
static bool feed_chunk(const BlockFeed *feed, const PriceBlock *priced, int first, int end) {
  BlockReader *reader = feed->blocks->reader;
  History *history = feed->history;
  const Vector *prices = block_vector(reader, first, priced->price);
  const Vector *asks = priced->ask == NO_ASK ? prices : block_vector(reader, first, priced->ask);
  if (reader->failed) return price_block_refuse(feed->task);
  if (history_takes_runs(history) && prices->type == VALUE_REAL && asks->type == VALUE_REAL)
    return history_add_run(history, prices->reals, asks->reals, end - first, feed->task);
  for (int row = first; row < end; row++)
    if (!feed_quote(feed, priced, row)) return false;
  return true;
}

static bool check_follows(const BlockFeed *feed, const Block *block) {
  const BlockHistory *blocks = feed->blocks;
  if (blocks->fed == 0) return true;
  TimeText texts[4];
  if (blocks->last.stamp.time.kind != block->first.stamp.time.kind)
    return FAIL(feed->task, CAUSE_MIXED_TIMES, stored_time_detail(&blocks->last, texts),
                stored_time_detail(&block->first, texts + 1));
  if (stamp_compare(&blocks->last.stamp, &block->first.stamp) < 0) return true;
  if (stamp_compare(&block->last.stamp, &blocks->first.stamp) < 0)
    return FAIL(feed->task, CAUSE_NOT_SORTED, stored_time_detail(&block->first, texts),
                stored_time_detail(&blocks->last, texts + 1));
  return FAIL(feed->task, CAUSE_BLOCKS_OVERLAP, stored_time_detail(&blocks->first, texts),
              stored_time_detail(&blocks->last, texts + 1),
              stored_time_detail(&block->first, texts + 2),
              stored_time_detail(&block->last, texts + 3));
}

static bool feed_part(const BlockFeed *feed, const BlockPart *part) {
  BlockHistory *blocks = feed->blocks;
  History *history = feed->history;
  const Block *block = &part->priced.block;
  if (!check_follows(feed, block)) return false;
  blocks->fed++;
  blocks->first = block->first;
  blocks->last = block->last;
  if (stats_suffice(history)) {
    const ColumnStats *stats = &part->stats;
    if (!history_stream(history, feed->task)) return false;
    if (stats->count)
      running_sum_add_run(&history->fold.sum, stats->first, stats->rises, stats->last);
    history->real_prices |= stats->has_reals;
    return task_work(feed->task, 1);
  }
  block_reader_open(blocks->reader, block);
  for (int first = 0; first < block->count; first += CHUNK_ROWS) {
    int end = block->count - first < CHUNK_ROWS ? block->count : first + CHUNK_ROWS;
    if (!feed_chunk(feed, &part->priced, first, end) || !task_work(feed->task, CHUNK_ROWS))
      return false;
  }
  return true;
}

/* The history takes its quotes in order, as if the call had the rules that a block stands for. */
static bool reopen_history(const BlockFeed *feed, Rules rules) {
  rules_set(&rules, RULE_SORTED, number_integer(1));
  rules_set(&rules, RULE_TIEBREAK, number_integer(1));
  return history_open(feed->history, &rules, feed->history->purpose, true, feed->task);
}

static bool start_blocks(const BlockFeed *feed, const PriceBlock *priced) {
  BlockHistory *blocks = feed->blocks;
  Rules *rules = &feed->history->rules;
  blocks->has_ask = priced->ask != NO_ASK;
  blocks->parts = pages_new(sizeof(BlockPart));
  blocks->reader = task_allocate(feed->task, 1, sizeof *blocks->reader);
  rules_set(rules, RULE_ASK, number_integer(blocks->has_ask));
  return blocks->reader && (!rules_has(rules, RULE_SORTED) || reopen_history(feed, *rules));
}

static bool keep_part(const BlockFeed *feed, BlockPart part) {
  Slice *chunks = &part.priced.block.chunks;
  if (!stats_suffice(feed->history)) {
    part.chunks = task_allocate(feed->task, 1, chunks->size + VECTOR_PADDING);
    if (!part.chunks) return false;
    chunks->data = memcpy(part.chunks, chunks->data, chunks->size + VECTOR_PADDING);
  }
  BlockPart *kept = pages_add(&feed->blocks->parts, feed->task);
  if (kept)
    *kept = part;
  else
    host_free(part.chunks);
  return kept != NULL;
}

bool block_history_add(BlockHistory *blocks, Slice bytes, History *history, Buffer *texts,
                       Task *task) {
  BlockFeed feed = {blocks, history, texts, task};
  BlockPart part = {.chunks = NULL};
  if (!price_block_read(bytes, &part.priced, task) ||
      (!blocks->reader && !start_blocks(&feed, &part.priced)))
    return false;
  if (blocks->has_ask != (part.priced.ask != NO_ASK)) return task_fail(task, CAUSE_BLOCKS_DIFFER);
  part.stats = block_stats(&part.priced.block, part.priced.price);
  blocks->prices += part.stats.count;
  return rules_has(&history->rules, RULE_SORTED) ? feed_part(&feed, &part) : keep_part(&feed, part);
}

static int compare_block_parts(const void *parts, uint64_t a, uint64_t b) {
  const BlockPart *first = pages_at(parts, (int64_t)a);
  const BlockPart *second = pages_at(parts, (int64_t)b);
  return stamp_compare(&first->priced.block.first.stamp, &second->priced.block.first.stamp);
}

bool block_history_finish(BlockHistory *blocks, History *history, Buffer *texts, Task *task) {
  BlockFeed feed = {blocks, history, texts, task};
  int64_t count = pages_count(&blocks->parts);
  if (count == 0) return true;
  if (history->purpose == FOR_PROFIT && !history_lower_limits(history, blocks->prices, task))
    return false;
  uint64_t *order = sort_indexes(0, count, compare_block_parts, &blocks->parts, task);
  bool ok = order && reopen_history(&feed, history->rules);
  for (int64_t i = 0; ok && i < count; i++)
    ok = feed_part(&feed, pages_at(&blocks->parts, (int64_t)order[i]));
  host_free(order);
  return ok;
}

void block_history_close(BlockHistory *blocks) {
  for (int64_t i = 0; i < pages_count(&blocks->parts); i++)
    host_free(((BlockPart *)pages_at(&blocks->parts, i))->chunks);
  pages_clear(&blocks->parts);
  host_free(blocks->reader);
}

#include "block_history.h"

#include "../base/sort.h"
#include "../results/faults.h"
#include "../series/faults.h"
#include "faults.h"

_Static_assert(LONGEST_RUN % CHUNK_ROWS == 0, "a run is of whole chunks");

typedef struct BlockPart {
  PriceBlock priced;
  ColumnStats stats; /* of its prices */
  char *chunks;      /* a copy for the block to point into, unless the statistics are enough */
} BlockPart;

static bool stats_suffice(const BlockHistory *blocks, const ColumnStats *stats) {
  return blocks->history->purpose == FOR_PROFIT && rules_are_plain(blocks->rules) &&
         stats_are_exact(stats);
}

static bool feed_quote(BlockHistory *blocks, Quote *quote, int row, Task *task) {
  History *history = blocks->history;
  if (history_takes_prices(history)) return history_add_prices(history, quote, task);
  const StoredTime *when = block_time(blocks->reader, row);
  if (blocks->reader->failed) return price_block_refuse(task);
  quote->stamp = when->stamp;
  TimeText text;
  if (history->purpose == FOR_PLAN && when->spelling &&
      !history_keep_text(history, time_spell(when->stamp.time, when->spelling, &text), quote,
                         HOST_ALLOCATION_LIMIT, task))
    return false;
  return history_add(history, quote, task);
}

/* A row without a price is skipped, unless that would lose its load. A price needs its ask. */
static bool check_gap(BlockHistory *blocks, bool has_price, int row, Task *task) {
  if (!has_price && !rules_has(blocks->rules, RULE_LOAD)) return true;
  const StoredTime *when = block_time(blocks->reader, row);
  if (blocks->reader->failed) return price_block_refuse(task);
  TimeText text;
  return FAIL(task, CAUSE_BLOCK_GAP, stored_time_detail(when, &text),
              detail_words(has_price ? "price" : "load"),
              detail_words(has_price ? "ask" : "price"));
}

static bool feed_row(BlockHistory *blocks, const PriceBlock *priced, int row, Task *task) {
  BlockReader *reader = blocks->reader;
  const Vector *prices = block_vector(reader, row, priced->price);
  const Vector *asks = priced->ask == NO_ASK ? prices : block_vector(reader, row, priced->ask);
  if (reader->failed) return price_block_refuse(task);
  int i = row % CHUNK_ROWS;
  if (prices->types[i] == VALUE_NULL || asks->types[i] == VALUE_NULL)
    return check_gap(blocks, prices->types[i] != VALUE_NULL, row, task);
  Quote quote = {.price = vector_number(prices, i), .ask = vector_number(asks, i)};
  return feed_quote(blocks, &quote, row, task);
}

/* False if the rows must go one by one. */
static bool find_turns(BlockReader *reader, const PriceBlock *priced, int first, int end,
                       PriceRun *turns) {
  if (priced->ask == NO_ASK) return block_run(reader, first, end, priced->price, true, turns);
  PriceRun asks;
  return block_run(reader, first, end, priced->price, false, turns) &&
         block_run(reader, first, end, priced->ask, false, &asks) &&
         run_keep_turns_over(turns, &asks);
}

static bool feed_run(BlockHistory *blocks, const PriceBlock *priced, int first, int end,
                     Task *task) {
  History *history = blocks->history;
  PriceRun turns;
  if (history_takes_prices(history) && fold_takes_turns(&history->fold) &&
      find_turns(blocks->reader, priced, first, end, &turns))
    return history_add_turns(history, &turns, task);
  for (int row = first; row < end; row++)
    if (!feed_row(blocks, priced, row, task)) return false;
  return true;
}

static bool check_follows(const BlockHistory *blocks, const Block *block, Task *task) {
  if (blocks->fed == 0) return true;
  TimeText texts[4];
  if (blocks->last.stamp.time.kind != block->first.stamp.time.kind)
    return FAIL(task, CAUSE_MIXED_TIMES, stored_time_detail(&blocks->last, texts),
                stored_time_detail(&block->first, texts + 1));
  if (stamp_compare(&blocks->last.stamp, &block->first.stamp) < 0) return true;
  if (stamp_compare(&block->last.stamp, &blocks->first.stamp) < 0)
    return FAIL(task, CAUSE_NOT_SORTED, stored_time_detail(&block->first, texts),
                stored_time_detail(&blocks->last, texts + 1));
  return FAIL(task, CAUSE_BLOCKS_OVERLAP, stored_time_detail(&blocks->first, texts),
              stored_time_detail(&blocks->last, texts + 1),
              stored_time_detail(&block->first, texts + 2),
              stored_time_detail(&block->last, texts + 3));
}

static bool feed_part(BlockHistory *blocks, const BlockPart *part, Task *task) {
  const Block *block = &part->priced.block;
  if (!check_follows(blocks, block, task)) return false;
  blocks->fed++;
  blocks->first = block->first;
  blocks->last = block->last;
  History *history = blocks->history;
  if (history_takes_prices(history) && !history_stream(history, task)) return false;
  const ColumnStats *stats = &part->stats;
  if (stats_suffice(blocks, stats)) {
    if (stats->count)
      history_add_rises(history, stats->first, stats->rises, stats->last, stats->has_reals);
    return task_work(task, 1);
  }
  block_reader_open(blocks->reader, block);
  for (int first = 0; first < block->count; first += LONGEST_RUN) {
    int end = first + LONGEST_RUN < block->count ? first + LONGEST_RUN : block->count;
    if (!feed_run(blocks, &part->priced, first, end, task)) return false;
  }
  return task_work(task, block->count);
}

void block_history_open(BlockHistory *blocks, History *history, Rules *rules) {
  *blocks = (BlockHistory){history, rules, .parts = pages_new(sizeof(BlockPart))};
}

static bool start_blocks(BlockHistory *blocks, Slice prefix, bool has_ask, Task *task) {
  rules_set(blocks->rules, RULE_TIEBREAK, number_integer(1));
  rules_set(blocks->rules, RULE_ASK, number_integer(has_ask));
  blocks->reader = task_allocate(task, 1, sizeof *blocks->reader);
  return blocks->reader && buffer_set(&blocks->prefix, prefix, task);
}

/* Prefixes that start with different kinds of time are left for check_follows() to refuse. */
static bool check_symbol(Slice first, Slice prefix, Task *task) {
  char rooms[2][TASK_EXCERPT];
  return slice_equal(first, prefix) || kind_of_key(first) != kind_of_key(prefix) ||
         FAIL(task, CAUSE_BLOCKS_OF_SYMBOLS,
              key_symbol_detail(first, buffer_fixed(rooms[0], TASK_EXCERPT)),
              key_symbol_detail(prefix, buffer_fixed(rooms[1], TASK_EXCERPT)));
}

static bool keep_part(BlockHistory *blocks, BlockPart part, Task *task) {
  Slice *chunks = &part.priced.block.chunks;
  if (!stats_suffice(blocks, &part.stats)) {
    part.chunks = task_allocate(task, 1, chunks->size + VECTOR_PADDING);
    if (!part.chunks) return false;
    chunks->data = memcpy(part.chunks, chunks->data, chunks->size + VECTOR_PADDING);
  }
  BlockPart *kept = pages_add(&blocks->parts, task);
  if (kept)
    *kept = part;
  else
    host_free(part.chunks);
  return kept != NULL;
}

bool block_history_add(BlockHistory *blocks, Slice bytes, Task *task) {
  BlockPart part = {.chunks = NULL};
  if (!price_block_read(bytes, &part.priced, task)) return false;
  bool has_ask = part.priced.ask != NO_ASK;
  Slice prefix = part.priced.block.prefix;
  if (!blocks->reader && !start_blocks(blocks, prefix, has_ask, task)) return false;
  if (!check_symbol(buffer_slice(&blocks->prefix), prefix, task)) return false;
  if (has_ask != rules_has(blocks->rules, RULE_ASK)) return task_fail(task, CAUSE_BLOCKS_DIFFER);
  part.stats = block_stats(&part.priced.block, part.priced.price);
  blocks->prices += part.stats.count;
  return rules_has(blocks->rules, RULE_SORTED) ? feed_part(blocks, &part, task)
                                               : keep_part(blocks, part, task);
}

static int compare_block_parts(const void *parts, uint64_t a, uint64_t b) {
  const BlockPart *first = pages_at(parts, (int64_t)a);
  const BlockPart *second = pages_at(parts, (int64_t)b);
  return stamp_compare(&first->priced.block.first.stamp, &second->priced.block.first.stamp);
}

bool block_history_finish(BlockHistory *blocks, Task *task) {
  int64_t count = pages_count(&blocks->parts);
  history_expect(blocks->history, blocks->prices);
  uint64_t *order = sort_indexes(count, compare_block_parts, &blocks->parts, task);
  bool ok = order != NULL;
  for (int64_t i = 0; ok && i < count; i++)
    ok = feed_part(blocks, pages_at(&blocks->parts, (int64_t)order[i]), task);
  host_free(order);
  return ok;
}

void block_history_close(BlockHistory *blocks) {
  for (int64_t i = 0; i < pages_count(&blocks->parts); i++)
    host_free(((BlockPart *)pages_at(&blocks->parts, i))->chunks);
  pages_clear(&blocks->parts);
  host_free(blocks->reader);
  host_free(blocks->prefix.data);
}

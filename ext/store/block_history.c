#include "block_history.h"

#include "../base/sort.h"
#include "../results/faults.h"
#include "../series/faults.h"
#include "faults.h"

_Static_assert(LONGEST_RUN % CHUNK_ROWS == 0, "a run is of whole chunks");

static bool stats_suffice(const BlockHistory *blocks, const ColumnStats *stats) {
  return blocks->history->purpose == FOR_PROFIT && rules_are_plain(blocks->rules) &&
         stats_are_exact(stats);
}

/* A row without a price is skipped, unless that would lose its load. A price needs its ask. */
static bool feed_row(BlockHistory *blocks, const PriceBlock *priced, int row, Task *task) {
  History *history = blocks->history;
  BlockReader *reader = blocks->reader;
  const Vector *prices = block_vector(reader, row, priced->price);
  const Vector *asks = priced->ask == NO_ASK ? prices : block_vector(reader, row, priced->ask);
  int i = row % CHUNK_ROWS;
  bool has_price = prices->types[i] != VALUE_NULL;
  bool is_gap = !has_price || asks->types[i] == VALUE_NULL;
  if (!has_price && !rules_has(blocks->rules, RULE_LOAD)) return true;
  const StoredTime *when =
      history_takes_prices(history) && !is_gap ? NULL : block_time(reader, row);
  if (reader->failed) return price_block_refuse(task);
  Quote quote = {.price = vector_number(prices, i), .ask = vector_number(asks, i)};
  if (!when) return history_add_prices(history, &quote, task);
  TimeText text;
  if (is_gap)
    return FAIL(task, CAUSE_BLOCK_GAP, stored_time_detail(when, &text),
                detail_words(has_price ? "price" : "load"),
                detail_words(has_price ? "ask" : "price"));
  quote.stamp = when->stamp;
  return (history->purpose != FOR_PLAN || !when->spelling ||
          history_keep_text(history, time_spell(when->stamp.time, when->spelling, &text), &quote,
                            HOST_ALLOCATION_LIMIT, task)) &&
         history_add(history, &quote, task);
}

static bool feed_run(BlockHistory *blocks, const PriceBlock *priced, int first, Task *task) {
  History *history = blocks->history;
  bool has_ask = priced->ask != NO_ASK;
  PriceRun turns, asks;
  if (history_takes_prices(history) && fold_takes_turns(&history->fold) &&
      block_run(blocks->reader, first, priced->price, !has_ask, &turns) &&
      (!has_ask || (block_run(blocks->reader, first, priced->ask, false, &asks) &&
                    run_keep_turns(&turns, &asks))))
    return history_add_turns(history, &turns, task);
  for (int row = first; row < first + LONGEST_RUN && row < priced->block.count; row++)
    if (!feed_row(blocks, priced, row, task)) return false;
  return task_work(task, LONGEST_RUN);
}

static bool check_follows(const BlockHistory *blocks, const Block *block, Task *task) {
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

static bool feed_block(BlockHistory *blocks, const PriceBlock *priced, Task *task) {
  const Block *block = &priced->block;
  if (blocks->fed++ && !check_follows(blocks, block, task)) return false;
  blocks->first = block->first;
  blocks->last = block->last;
  History *history = blocks->history;
  if (history_takes_prices(history) && !history_stream(history, task)) return false;
  const ColumnStats *stats = &priced->stats;
  if (stats_suffice(blocks, stats)) {
    if (stats->count)
      history_add_rises(history, stats->first, stats->rises, stats->last, stats->has_reals);
    return task_work(task, 1);
  }
  block_reader_open(blocks->reader, block);
  for (int first = 0; first < block->count; first += LONGEST_RUN)
    if (!feed_run(blocks, priced, first, task)) return false;
  return task_work(task, block->count / 16);
}

void block_history_open(BlockHistory *blocks, History *history, Rules *rules) {
  *blocks = (BlockHistory){history, rules, .kept = pages_new(sizeof(PriceBlock))};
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

/* A kept block owns a copy of the vectors that are needed, with empty ones for the others. An error
 * names a gap by its time. */
static bool keep_block(BlockHistory *blocks, const PriceBlock *priced, Task *task) {
  PriceBlock *kept = pages_add(&blocks->kept, task);
  if (!kept) return false;
  *kept = *priced;
  kept->block.chunks = (Slice){0};
  if (stats_suffice(blocks, &priced->stats)) return true;
  const Block *block = &priced->block;
  int ask = priced->ask == NO_ASK ? priced->price : priced->ask;
  bool needs_times = !history_takes_prices(blocks->history) ||
                     priced->stats.count + block_stats(block, ask).count < 2 * block->count;
  Buffer copy = {0};
  buffer_reserve(&copy, block->chunks.size + VECTOR_PADDING);
  Reader chunks = {block->chunks, false};
  for (int column = -VECTOR_VALUES; chunks.rest.size && !chunks.failed;) {
    const char *start = chunks.rest.data;
    reader_slice(&chunks);
    bool is_needed = column < 0 ? needs_times : column == priced->price || column == ask;
    if (is_needed)
      buffer_put(&copy, start, (size_t)(chunks.rest.data - start));
    else
      buffer_put_integer(&copy, 0, 1);
    if (++column == block->width) column = -VECTOR_VALUES;
  }
  char *shrunk = task_resize(task, copy.data, 1, copy.size + VECTOR_PADDING);
  kept->block.chunks = (Slice){shrunk ? shrunk : copy.data, copy.size};
  return shrunk && buffer_check(&copy, task) && (!chunks.failed || price_block_refuse(task));
}

bool block_history_add(BlockHistory *blocks, Slice bytes, Task *task) {
  PriceBlock priced;
  if (!price_block_read(bytes, &priced, task)) return false;
  bool has_ask = priced.ask != NO_ASK;
  if (!blocks->reader && !start_blocks(blocks, priced.block.prefix, has_ask, task)) return false;
  if (!check_symbol(buffer_slice(&blocks->prefix), priced.block.prefix, task)) return false;
  if (has_ask != rules_has(blocks->rules, RULE_ASK)) return task_fail(task, CAUSE_BLOCKS_DIFFER);
  blocks->prices += priced.stats.count;
  return (rules_has(blocks->rules, RULE_SORTED) ? feed_block : keep_block)(blocks, &priced, task);
}

static int compare_kept_blocks(const void *kept, uint64_t a, uint64_t b) {
  const PriceBlock *first = pages_at(kept, (int64_t)a);
  const PriceBlock *second = pages_at(kept, (int64_t)b);
  return stamp_compare(&first->block.first.stamp, &second->block.first.stamp);
}

bool block_history_finish(BlockHistory *blocks, Task *task) {
  int64_t count = pages_count(&blocks->kept);
  history_expect(blocks->history, blocks->prices);
  uint64_t *order = sort_indexes(count, compare_kept_blocks, &blocks->kept, task);
  bool ok = order != NULL;
  for (int64_t i = 0; ok && i < count; i++)
    ok = feed_block(blocks, pages_at(&blocks->kept, (int64_t)order[i]), task);
  host_free(order);
  return ok;
}

void block_history_close(BlockHistory *blocks) {
  for (int64_t i = 0; i < pages_count(&blocks->kept); i++)
    host_free((void *)((PriceBlock *)pages_at(&blocks->kept, i))->block.chunks.data);
  pages_clear(&blocks->kept);
  host_free(blocks->reader);
  host_free(blocks->prefix.data);
}

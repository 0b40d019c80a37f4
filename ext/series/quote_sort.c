/* A radix sort in two stages. Quotes are dealt into buckets by the top bits of their times until a
 * bucket fits the processor's cache, and each such bucket is then sorted through an index. Pages
 * are freed as they are read, so sorting takes little more memory than the quotes. */
#include "../base/sort.h"
#include "faults.h"
#include "quote_queue.h"

#define CACHED_QUOTES 65536
#define MOST_BUCKET_BITS 9
#define DIGIT_BITS 8
#define INDEX_KEY_BITS 24

typedef struct Sorter {
  QuoteQueue sorted;
  bool real_keys;
  Ties ties;
  Task *task;
} Sorter;

/* Rises with the stamp, but different stamps may share a key. */
static inline uint64_t key_at(const Sorter *sorter, const QuoteQueue *quotes, int64_t index) {
  Number time = queue_time_value(quotes, index);
  return sorter->real_keys ? real_rank(number_to_real(time)) : time.bits ^ SIGN_BIT;
}

static inline bool copy_quote(QuoteQueue *to, const QuoteQueue *from, int64_t index, Task *task) {
  uint64_t *word = queue_add_words(to, queue_reals(from, index), task);
  if (!word) return false;
  const uint64_t *source = pages_at(&from->words, index);
  /* A constant size compiles to two moves. */
  if (from->fields == FIELD_TIME)
    memcpy(word, source, 2 * sizeof *word);
  else
    memcpy(word, source, from->words.item_size);
  return true;
}

/* An index item has the leading bits of a key in its upper half, and a quote's number below. */
static int compare_indexed(const void *quotes, uint64_t a, uint64_t b) {
  Quote first = queue_at(quotes, (uint32_t)a);
  Quote second = queue_at(quotes, (uint32_t)b);
  return stamp_compare(&first.stamp, &second.stamp);
}

static void sort_by_digit(const uint64_t *from, uint64_t *to, int64_t count, int shift) {
  uint32_t starts[1 << DIGIT_BITS] = {0};
  for (int64_t i = 0; i < count; i++) starts[(uint8_t)(from[i] >> shift)]++;
  uint32_t total = 0;
  for (int digit = 0; digit < 1 << DIGIT_BITS; digit++) {
    total += starts[digit];
    starts[digit] = total - starts[digit];
  }
  for (int64_t i = 0; i < count; i++) to[starts[(uint8_t)(from[i] >> shift)]++] = from[i];
}

bool refuse_equal_times(const Quote *a, const Quote *b, bool with_tiebreak, Task *task) {
  const char *rows = a->position != b->position ? "different positions" : "different prices";
  bool is_battery = quote_same(a, b); /* only its terms can differ then */
  if (is_battery) rows = "rows with a different 'power', 'charge_power', 'minutes' or 'load'";
  const Time *time = &b->stamp.time;
  bool has_clock = time->kind == TIME_DATE && time->value.integer % SECONDS_PER_DAY != 0;
  const char *hour = "If a local hour repeats here, pass the time in UTC, as max_profit_csv() "
                     "gives it with a time_zone. ";
  const char *ticks = "add 'tiebreak' and the integer that orders them, which in a store or a "
                      "file is the column tiebreak";
  if (with_tiebreak) ticks = "give each of them its own tiebreak";
  return FAIL(task, CAUSE_EQUAL_TIMES, detail_stamp(b->stamp, with_tiebreak), detail_words(rows),
              detail_words(is_battery ? "site" : "symbol"), detail_words(has_clock ? hour : ""),
              detail_words(ticks));
}

/* Copies a quote out, unless it repeats the one `before`: itself, if it can tie with none. */
static ALWAYS_INLINE bool emit_quote(Sorter *sorter, const QuoteQueue *quotes, uint32_t before,
                                     uint32_t index) {
  if (before != index && sorter->ties != TIES_STAY) {
    if (queue_reals(quotes, before) == queue_reals(quotes, index) &&
        memcmp(pages_at(&quotes->words, before), pages_at(&quotes->words, index),
               quotes->words.item_size) == 0)
      return task_work(sorter->task, 1); /* most repeats need no unpacking */
    Quote a = queue_at(quotes, before);
    Quote b = queue_at(quotes, index);
    if (quote_same(&a, &b) && (!(quotes->fields & FIELD_TERMS) ||
                               terms_same(queue_terms(quotes, before), queue_terms(quotes, index))))
      return task_work(sorter->task, 1);
    if (sorter->ties == TIES_REFUSED && stamp_compare(&a.stamp, &b.stamp) == 0)
      return refuse_equal_times(&a, &b, quotes->fields & FIELD_TIEBREAK, sorter->task);
  }
  return copy_quote(&sorter->sorted, quotes, index, sorter->task) && task_work(sorter->task, 1);
}

/* Finishes each run of items that the keys could not tell apart, and copies the quotes out. */
static bool emit_runs(Sorter *sorter, const QuoteQueue *quotes, uint64_t *items, uint64_t *spare) {
  int64_t count = queue_end(quotes);
  for (int64_t start = 0, end = 1; start < count; start = end++) {
    while (end < count && items[end] >> 32 == items[start] >> 32) end++;
    if (end - start > 1 &&
        !sort_items(items + start, spare, end - start, compare_indexed, quotes, sorter->task))
      return false;
    for (int64_t i = start; i < end; i++)
      if (!emit_quote(sorter, quotes, (uint32_t)items[i - (i > start)], (uint32_t)items[i]))
        return false;
  }
  return true;
}

/* Each key less the least has at most so many bits. */
static bool sort_by_index(Sorter *sorter, const QuoteQueue *quotes, uint64_t least, int key_bits) {
  int64_t count = queue_end(quotes);
  uint64_t *memory = task_allocate(sorter->task, 2 * count, sizeof *memory);
  if (!memory) return false;
  uint64_t *items = memory;
  uint64_t *spare = memory + count;
  int unused = key_bits > INDEX_KEY_BITS ? key_bits - INDEX_KEY_BITS : 0;
  for (int64_t i = 0; i < count; i++)
    items[i] = (key_at(sorter, quotes, i) - least) >> unused << 32 | (uint64_t)i;
  for (int done = 0; done < key_bits - unused; done += DIGIT_BITS) {
    sort_by_digit(items, spare, count, 32 + done);
    uint64_t *filled = spare;
    spare = items;
    items = filled;
  }
  bool ok = emit_runs(sorter, quotes, items, spare);
  host_free(memory);
  return ok;
}

static bool deal(Sorter *sorter, QuoteQueue *quotes, QuoteQueue *buckets, uint64_t least,
                 int shift) {
  for (int64_t i = 0; i < queue_end(quotes); i++) {
    QuoteQueue *bucket = &buckets[(key_at(sorter, quotes, i) - least) >> shift];
    if (!copy_quote(bucket, quotes, i, sorter->task)) return false;
    if (i % 1024) continue;
    queue_drop(quotes, i);
    if (!task_work(sorter->task, 1024)) return false;
  }
  return true;
}

/* Each level takes at least three bits off the range of the keys, which bounds the depth. */
static bool sort_bucket(Sorter *sorter, QuoteQueue *quotes) {
  if (queue_end(quotes) == 0) return true;
  uint64_t least = UINT64_MAX, greatest = 0;
  for (int64_t i = 0; i < queue_end(quotes); i++) {
    uint64_t key = key_at(sorter, quotes, i);
    if (key < least) least = key;
    if (key > greatest) greatest = key;
  }
  int key_bits = bit_length(greatest - least);
  if (queue_end(quotes) <= CACHED_QUOTES || key_bits == 0)
    return sort_by_index(sorter, quotes, least, key_bits);

  int bits = bit_length((uint64_t)queue_end(quotes) / (CACHED_QUOTES / 4));
  if (bits > MOST_BUCKET_BITS) bits = MOST_BUCKET_BITS;
  if (bits > key_bits) bits = key_bits;
  QuoteQueue *buckets = task_allocate(sorter->task, 1 << bits, sizeof *buckets);
  if (!buckets) return false;
  for (int i = 0; i < 1 << bits; i++) buckets[i] = queue_new(quotes->fields, quotes->kind);
  bool ok = deal(sorter, quotes, buckets, least, key_bits - bits);
  for (int i = 0; i < 1 << bits; i++) {
    ok = ok && sort_bucket(sorter, &buckets[i]);
    queue_clear(&buckets[i]);
  }
  host_free(buckets);
  return ok;
}

static bool emit_in_order(Sorter *sorter, QuoteQueue *quotes) {
  uint64_t last_key = 0;
  for (uint32_t i = 0; i < queue_end(quotes); i++) {
    uint64_t key = key_at(sorter, quotes, i);
    if (!emit_quote(sorter, quotes, i - (i > 0 && key == last_key), i)) return false;
    if (i % 1024 == 0) queue_drop(quotes, i);
    last_key = key;
  }
  return true;
}

bool queue_sort(QuoteQueue *quotes, bool is_in_order, Ties ties, Task *task) {
  Sorter sorter = {queue_new(quotes->fields, quotes->kind), quotes->all_reals & REAL_TIME, ties,
                   task};
  bool ok = is_in_order ? emit_in_order(&sorter, quotes) : sort_bucket(&sorter, quotes);
  queue_clear(quotes);
  *quotes = sorter.sorted;
  return ok;
}

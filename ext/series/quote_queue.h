/* A queue of quotes, packed: one 8-byte word for the price and for each field in use.
 *
 * Which numbers are reals is noted once for all quotes, or in a byte for each as soon as they
 * differ. All times are of one kind. After a failure, the queue is fit only for queue_clear(). */
#ifndef MAX_PROFIT_QUOTE_QUEUE_H
#define MAX_PROFIT_QUOTE_QUEUE_H

#include "../base/pages.h"
#include "quote.h"

enum {
  FIELD_TIME = 1,
  FIELD_NANOS = 2,
  FIELD_ASK = 4,
  FIELD_TIEBREAK = 8,
  FIELD_ORIGIN = 16,
  FIELD_POSITION = 32,
  FIELD_TERMS = 64 /* takes a whole Terms, and is no part of a Quote */
};
enum { REAL_PRICE = 1, REAL_ASK = 2, REAL_TIME = 4, REALS_VARY = 8 };
enum { QUOTE_REPEATS = 16 }; /* noted with those, where there are no stamps to show it */

typedef struct QuoteQueue {
  Pages words;
  Pages reals;   /* in use under REALS_VARY */
  int all_reals; /* the REAL_ flags of any quote, and REALS_VARY unless each has them all */
  int fields;
  TimeKind kind;
} QuoteQueue;

/* FIELD_NANOS follows from the kind. */
QuoteQueue queue_new(int fields, TimeKind kind);
void queue_clear(QuoteQueue *quotes);

/* Drops the quotes before `first`. */
void queue_drop(QuoteQueue *quotes, int64_t first);

bool queue_note_reals(QuoteQueue *quotes, int reals, Task *task);

/* What becomes of quotes that share a stamp. Those that stay keep their order. */
typedef enum Ties {
  TIES_STAY,
  TIES_VOUCHED, /* a quote that is the same as the one before it is dropped */
  TIES_REFUSED  /* so it is, and any other is an error */
} Ties;

/* Sorts by stamp unless it `is_in_order`, settles ties, and numbers the quotes from 0 again. */
bool queue_sort(QuoteQueue *quotes, bool is_in_order, Ties ties, Task *task);

/* Fails, since two rows differ but have the same stamp. */
bool refuse_equal_times(const Quote *a, const Quote *b, bool with_tiebreak, Task *task);

static inline int64_t queue_first(const QuoteQueue *quotes) { return quotes->words.first; }
static inline int64_t queue_end(const QuoteQueue *quotes) { return quotes->words.end; }
static inline int64_t queue_count(const QuoteQueue *quotes) { return pages_count(&quotes->words); }

static inline int queue_reals(const QuoteQueue *quotes, int64_t index) {
  if (!(quotes->all_reals & REALS_VARY)) return quotes->all_reals;
  return *(uint8_t *)pages_at(&quotes->reals, index - (quotes->words.end - quotes->reals.end));
}

static inline uint64_t *queue_add_words(QuoteQueue *quotes, int reals, Task *task) {
  if (reals != quotes->all_reals && !queue_note_reals(quotes, reals, task)) return NULL;
  return pages_add(&quotes->words, task);
}

/* `repeats` says that the quote before was the same. */
static ALWAYS_INLINE bool queue_add(QuoteQueue *quotes, const Quote *quote, bool repeats,
                                    Task *task) {
  int fields = quotes->fields;
  int reals = quote->price.is_real * REAL_PRICE | quote->ask.is_real * REAL_ASK |
              quote->stamp.time.value.is_real * REAL_TIME | repeats * QUOTE_REPEATS;
  uint64_t *word = queue_add_words(quotes, reals, task);
  if (!word) return false;
  *word = quote->price.bits;
  if (fields & FIELD_TIME) *++word = quote->stamp.time.value.bits;
  if (fields <= FIELD_TIME) return true;
  if (fields & FIELD_NANOS) *++word = (uint64_t)quote->stamp.time.nanos;
  if (fields & FIELD_ASK) *++word = quote->ask.bits;
  if (fields & FIELD_TIEBREAK) *++word = (uint64_t)quote->stamp.tiebreak;
  if (fields & FIELD_ORIGIN) *++word = quote->origin;
  if (fields & FIELD_POSITION) *++word = (uint64_t)quote->position;
  return true;
}

static inline Number queue_price(const QuoteQueue *quotes, int64_t index) {
  const uint64_t *word = pages_at(&quotes->words, index);
  return number_from_bits(word[0], queue_reals(quotes, index) & REAL_PRICE);
}

/* Only with FIELD_TIME. */
static inline Number queue_time_value(const QuoteQueue *quotes, int64_t index) {
  const uint64_t *word = pages_at(&quotes->words, index);
  return number_from_bits(word[1], queue_reals(quotes, index) & REAL_TIME);
}

/* Only with FIELD_TIME, and not for numbers. */
static inline void queue_delay(QuoteQueue *quotes, int64_t index, int64_t seconds) {
  ((uint64_t *)pages_at(&quotes->words, index))[1] += (uint64_t)seconds;
}

static inline Quote queue_at(const QuoteQueue *quotes, int64_t index) {
  const uint64_t *word = pages_at(&quotes->words, index);
  int fields = quotes->fields;
  int reals = queue_reals(quotes, index);
  Quote quote;
  quote.price = number_from_bits(*word, reals & REAL_PRICE);
  quote.stamp.time.value = number_from_bits(fields & FIELD_TIME ? *++word : 0, reals & REAL_TIME);
  quote.stamp.time.nanos = fields & FIELD_NANOS ? (int32_t) * ++word : 0;
  quote.stamp.time.kind = quotes->kind;
  quote.ask = number_from_bits(fields & FIELD_ASK ? *++word : quote.price.bits, reals & REAL_ASK);
  quote.stamp.tiebreak = fields & FIELD_TIEBREAK ? (int64_t) * ++word : 0;
  quote.origin = fields & FIELD_ORIGIN ? *++word : 0;
  quote.position = fields & FIELD_POSITION ? (int64_t) * ++word : 0;
  return quote;
}

/* Only with FIELD_TERMS. Whoever adds a quote must fill these in. */
static inline Terms *queue_terms(const QuoteQueue *quotes, int64_t index) {
  return (Terms *)((char *)pages_at(&quotes->words, index) + quotes->words.item_size) - 1;
}

#endif

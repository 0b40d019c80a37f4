/* Reading a table's rows into quotes, in the order of the file. */
#ifndef MAX_PROFIT_CSV_ROWS_H
#define MAX_PROFIT_CSV_ROWS_H

#include "../series/quote_queue.h"
#include "format.h"

/* A quote's origin holds these flags, then where its record starts in the text, and then which of
 * the record's prices it is. Its tiebreak is its times_ordinal(). */
enum {
  ROW_HAS_CLOCK = 1,
  ROW_HAS_OFFSET = 2,
  ROW_HAS_ASK = 4,
  ROW_IS_ZERO_BAR = 8,
  ROW_GOES_NEGATIVE = 16, /* at its price or at its low */
  ROW_START_SHIFT = 8,
  ROW_INDEX_SHIFT = 40
};

static inline uint32_t row_start(Quote row) { return (uint32_t)(row.origin >> ROW_START_SHIFT); }
static inline uint32_t row_price_index(Quote row) {
  return (uint32_t)(row.origin >> ROW_INDEX_SHIFT);
}

typedef struct Rows {
  QuoteQueue quotes;
  int last_ordinal;    /* the highest in the column of hours */
  Notation notation;   /* as it was given, or as far as the rows settled it */
  Symbols symbols;     /* without a symbol column, one that is blank */
  uint32_t *symbol_of; /* for each quote; NULL if there is only one symbol */
} Rows;

/* The Rows must be zeroed first. Close them even after a failure. */
bool rows_read(const Format *format, Rows *rows, Task *task);

/* Moves the symbols into the rows, which have none until then. */
void rows_take_symbols(Rows *rows, Symbols *names, uint32_t **symbol_of);
void rows_close(Rows *rows);

static inline Quote rows_at(const Rows *rows, int64_t i) { return queue_at(&rows->quotes, i); }
static inline int64_t rows_count(const Rows *rows) { return queue_end(&rows->quotes); }

static inline uint32_t rows_symbol(const Rows *rows, int64_t number) {
  return rows->symbol_of ? rows->symbol_of[number] : 0;
}

#endif

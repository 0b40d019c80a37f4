/* Reading a table's rows into quotes, in the order of the file. */
#ifndef MAX_PROFIT_CSV_ROWS_H
#define MAX_PROFIT_CSV_ROWS_H

#include "../series/quote_queue.h"
#include "prices.h"

static inline int row_offset_code(Quote row) { return (uint16_t)row.origin >> ROW_OFFSET_SHIFT; }
static inline bool row_is_open(Quote row) { return row_offset_code(row) == ROW_OPEN; }
static inline bool row_has_offset(Quote row) { return row_offset_code(row) > ROW_OPEN; }
static inline int row_offset(Quote row) {
  return row_has_offset(row) ? (row_offset_code(row) - ROW_UTC) * 60 : 0;
}
static inline uint32_t row_start(Quote row) { return (row.origin >> ROW_START_SHIFT) & INT32_MAX; }
static inline uint32_t row_price_index(Quote row) {
  return (uint32_t)(row.origin >> ROW_INDEX_SHIFT);
}

/* In a repeated hour, a missing price is kept as NaN, since its row shows where the runs part. */
static inline bool row_is_blank(Quote row) { return !real_is_finite(number_to_real(row.price)); }

typedef struct Rows {
  QuoteQueue quotes;
  int last_ordinal; /* the highest in the column of hours */
  uint64_t flags;   /* the ROW_ flags that any quote has */
  Buffer ratios;    /* with an adjusted close, a double for each quote: the price by that, or 0 */
  Currencies *currencies; /* for each price in a row, over all rows */
  SliceSet symbols;       /* from symbol_column.h; without such a column, one that is blank */
  uint32_t *symbol_of;    /* for each quote; NULL if there is only one symbol */
  uint32_t *order;        /* from order.h: the numbers of the quotes */
  int64_t ordered;        /* the count of those that come out, once series.h has left some out */
  bool backwards;         /* the file is read from its end */
  bool may_tie;           /* rows of one symbol may share a time */
  bool passes_midnight;   /* times of day without dates do */
  Time goes_back_to;      /* in a repeated hour, if there is no zone; otherwise it is zero */
} Rows;

/* The Rows must be zeroed first. Close them even after a failure. */
bool rows_read(Format *format, Rows *rows, Task *task);
void rows_close(Rows *rows);

static inline Quote rows_at(const Rows *rows, int64_t i) { return queue_at(&rows->quotes, i); }
static inline int64_t rows_count(const Rows *rows) { return queue_end(&rows->quotes); }

static inline uint32_t rows_symbol(const Rows *rows, int64_t number) {
  return rows->symbol_of ? rows->symbol_of[number] : 0;
}

/* Whether the row at a place in the order has the symbol and the time of the one before it. */
static inline bool rows_tie_at(const Rows *rows, int64_t place) {
  uint32_t a = rows->order[place - 1], b = rows->order[place];
  Time first = rows_at(rows, a).stamp.time, second = rows_at(rows, b).stamp.time;
  return time_compare(&first, &second) == 0 && rows_symbol(rows, a) == rows_symbol(rows, b);
}

/* Splits a quote's record once more, unless that is the one at hand. */
static inline bool rows_reread(const Format *format, Quote row, Records *record, Task *task) {
  Slice rest = slice_after(format->layout.text, row_start(row));
  return record->place.rest.data == rest.data || records_read_row(record, (Place){rest, 1}, task);
}

#endif

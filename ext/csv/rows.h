/* Reading a table's rows into quotes, in the order of the file. */
#ifndef MAX_PROFIT_CSV_ROWS_H
#define MAX_PROFIT_CSV_ROWS_H

#include "../series/quote_queue.h"
#include "format.h"

/* A quote's label holds these flags, then where its record starts in the text, and then which of
 * the record's prices it is. Its tiebreak is its times_period(). */
enum {
  ROW_HAS_CLOCK = 1,
  ROW_HAS_OFFSET = 2,
  ROW_HAS_ASK = 4,
  ROW_IS_ZERO_BAR = 8,
  ROW_GOES_NEGATIVE = 16, /* at its price or at its low */
  ROW_START_SHIFT = 8,
  ROW_SERIES_SHIFT = 40
};

static inline uint32_t row_start(const Quote *row) {
  return (uint32_t)(row->label >> ROW_START_SHIFT);
}
static inline uint32_t row_series(const Quote *row) {
  return (uint32_t)(row->label >> ROW_SERIES_SHIFT);
}

typedef struct Rows {
  QuoteQueue quotes;
  bool has_zero_bars;
  int last_period; /* the highest number of an hour or a period */
  /* series.h fills these in: */
  Symbols symbols;     /* without a symbol column, one that is blank */
  uint32_t *symbol_of; /* for each quote; NULL if that is its row_series() */
} Rows;

/* Settles the sheet's notation too. The Rows must be zeroed first. Close them even after a failure.
 */
bool rows_read(Sheet *sheet, Rows *rows, Task *task);
void rows_close(Rows *rows);

static inline int64_t rows_count(const Rows *rows) { return queue_end(&rows->quotes); }

static inline uint32_t rows_symbol(const Rows *rows, int64_t number, const Quote *row) {
  return rows->symbol_of ? rows->symbol_of[number] : row_series(row);
}

/* Splits the record that starts there once more. */
static inline bool rows_reread(const Sheet *sheet, uint32_t start, Records *record, Task *task) {
  return records_read_row(record, (Place){slice_after(sheet->layout.text, start), 1}, task);
}

#endif

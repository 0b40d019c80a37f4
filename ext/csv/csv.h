/* From the bytes of a price file to its rows in order. docs/files.md says what it reads.
 *
 * The reader works in steps, which are listed at the end in the order that they run. Each has a
 * file of its own, and adds what it finds to the one Csv. */
#ifndef MAX_PROFIT_CSV_H
#define MAX_PROFIT_CSV_H

#include "../series/quote_queue.h"
#include "faults.h"
#include "profile.h"

typedef enum Role {
  ROLE_PRICE,
  ROLE_TIME,
  ROLE_SYMBOL,
  ROLE_ASK,
  ROLE_CLOCK,    /* the time of day, where the time is only a date */
  ROLE_HALF_DAY, /* its AM or PM */
  ROLE_HOUR,     /* ordinals that put the rows of one date in order: hours, or other parts */
  ROLE_INTERVAL, /* and the rows of one hour */
  ROLE_OPEN,     /* from here on, a column may have any other role too */
  ROLE_HIGH,
  ROLE_LOW,
  ROLE_CLOSE,
  ROLE_ADJUSTED, /* the adjusted close, if the reader chose the plain one */
  ROLE_CURRENCY,
  ROLE_COUNT
} Role;

#define CHOSEN_ROLES (ROLE_ASK + 1) /* those that the caller can choose */

/* The caller's word for a column: a name, or if that has no data, a number from 1. */
typedef struct ColumnChoice {
  bool is_given;
  Slice name;
  Number number;
} ColumnChoice;

/* A row has one price, or each column of numbers is a symbol, or each ticker has its columns. */
typedef enum Form { PRICE_PER_ROW, COLUMN_PER_SYMBOL, FIELDS_PER_TICKER } Form;

/* What all the times of day have in common: they are midnight, so the times are dates; or they are
 * whole hours, in a column that names each by its end; or neither. */
typedef enum Clocks { CLOCKS_MIDNIGHT, CLOCKS_ENDING, CLOCKS_PLAIN } Clocks;

/* The most exact sign, code or name so far. Empty, it agrees with anything. */
typedef char Currency[33];

/* The currencies of some rows. The column may name what is priced, as BTC does beside $40000, so it
 * speaks for the prices only where they have no sign. */
typedef struct Currencies {
  Currency of_prices, of_column;
  Currency earlier, other; /* the two that first disagree */
} Currencies;

/* One of the prices that each row has. */
typedef struct RowPrice {
  int column[ROLE_COUNT];
  Currencies currencies; /* over all rows */
  Profile *cells;        /* with tickers, the first of its own columns */
} RowPrice;

/* What is known of the decimal mark. */
typedef struct MarkSurvey {
  char mark;      /* 0 until it is settled */
  bool reads_all; /* cells, and not only prices */
  bool has_surveyed;
  bool points_elsewhere, commas_elsewhere;
  bool has_hundreds; /* a number such as 987, beside which 1.023 may well be a thousand */
} MarkSurvey;

/* What the times that have been read so far show. */
typedef struct TimesSeen {
  Date date; /* the latest, as written */
  bool dates_vary;
  bool has_clocks; /* though all are midnight */
  /* What could show that two digits were wrongly taken for the year: */
  Date latest;
  bool early, late; /* years on both sides of the turn from 2068 to 1969 */
  bool is_certain;  /* some date cannot be read the other way */
  bool are_months;  /* such as Jan-24 */
  int64_t lead; /* the steps that change a date's least part, less those that change a greater */
} TimesSeen;

typedef struct Csv {
  /* The caller sets these, and zeroes the rest. The file settles an order or a mark that is 0. */
  ColumnChoice choices[CHOSEN_ROLES];
  DateOrder date_order;
  MarkSurvey marks;
  Zone *zone; /* or NULL */

  Task *task;      /* of the call at hand */
  char *converted; /* the text, if the bytes were UTF-16 */
  Layout layout;
  Buffer words; /* a message's list of columns */

  Profile *profiles;
  int column[ROLE_COUNT]; /* from 0, or NO_COLUMN; with several prices in a row, for one of them */
  Form form;
  RowPrice *prices;
  int price_count;
  SliceSet symbols; /* one for each price, or else a blank one and those of the symbol's column */

  QuoteQueue quotes; /* in the order of the file */
  Buffer ratios;     /* with an adjusted close, a double for each quote: the price by that, or 0 */
  uint64_t flags;    /* the ROW_ flags that any quote has */
  int numbered;      /* the column that `symbol_of` is from: at first, the likeliest symbol */
  int last_ordinal;  /* the highest in the column of hours */
  Clocks clocks;
  TimesSeen seen;
  bool has_sought_order, has_sought_ranges, has_ranges;

  Buffer symbol_of;     /* a uint32_t for each quote */
  uint32_t *order;      /* the numbers of the quotes */
  uint64_t *ends;       /* where each symbol's rows end in that */
  int64_t ordered;      /* the count of those that come out, once some are left out */
  bool backwards;       /* the file is read from its end */
  bool may_tie;         /* rows of one symbol may share a time */
  bool passes_midnight; /* times of day without dates do */
  Time goes_back_to;    /* in a repeated hour, if there is no zone; otherwise it is zero */

  /* Nothing is prepared for `cells` before the first is asked for. */
  MarkSurvey cell_marks;
  Profile *shared_cells; /* the first column that goes with every price */
  SliceSet keys;
  Buffer json;
  uint32_t *json_ends; /* with tickers, where each quote's object ends */
} Csv;

/* `bytes` must outlive the Csv. Close it even after a failure, but not before the fault is
 * reported. That closes the zone too. */
bool csv_read(Csv *csv, Slice bytes, Task *task);
void csv_close(Csv *csv);

/* A quote's cells as a JSON object, which lasts until the next call. */
bool csv_cells(Csv *csv, int64_t number, Slice *json, Task *task);

/* A row's price becomes a quote. Its origin holds, from its lowest bit: four flags; the offset of
 * its time, if known; where its record starts in the text; and which of the row's prices it is. */
enum { ROW_HAS_CLOCK = 1, ROW_HAS_ASK = 2, ROW_IS_ZERO_BAR = 4, ROW_GOES_NEGATIVE = 8 };
enum { ROW_OFFSET_SHIFT = 4, ROW_START_SHIFT = 16, ROW_INDEX_SHIFT = 47 };
#define ROW_UTC 2048 /* is added to the offset's minutes, so that 0 can stand for none */
#define ROW_OPEN 1   /* and this for a time that may be in either run of the zone's repeated hour */

/* Its tiebreak is its hour times this, plus its interval, with NO_ORDINAL for an unreadable one. */
#define ORDINAL_SCALE (NO_ORDINAL + 1)

#define LEAST_CLOCK_CHANGE 600 /* seconds; a smaller step back is a late tick */
#define LEAST_TRADING_DAY 12   /* rows, before a date is believed to run on past midnight */

static inline int row_offset_code(Quote row) { return (uint16_t)row.origin >> ROW_OFFSET_SHIFT; }
static inline bool row_is_open(Quote row) { return row_offset_code(row) == ROW_OPEN; }
static inline bool row_has_offset(Quote row) { return row_offset_code(row) > ROW_OPEN; }
static inline int row_offset(Quote row) {
  return row_has_offset(row) ? (row_offset_code(row) - ROW_UTC) * 60 : 0;
}
static inline uint32_t row_start(Quote row) { return (row.origin >> ROW_START_SHIFT) & INT32_MAX; }
static inline int row_price_index(Quote row) { return (int)(row.origin >> ROW_INDEX_SHIFT); }

/* In a repeated hour, a missing price is kept as NaN, since its row shows where the runs part. */
static inline bool row_is_blank(Quote row) { return !real_is_finite(number_to_real(row.price)); }

static inline bool csv_has(const Csv *csv, Role role) { return csv->column[role] != NO_COLUMN; }
static inline Quote rows_at(const Csv *csv, int64_t i) { return queue_at(&csv->quotes, i); }
static inline int64_t rows_count(const Csv *csv) { return queue_end(&csv->quotes); }
static inline uint32_t rows_symbol(const Csv *csv, int64_t number) {
  return csv->form || csv_has(csv, ROLE_SYMBOL) ? ((uint32_t *)csv->symbol_of.data)[number] : 0;
}
static inline bool rows_share_time(const Csv *csv, int64_t a, int64_t b) {
  Time first = rows_at(csv, a).stamp.time, second = rows_at(csv, b).stamp.time;
  return time_compare(&first, &second) == 0 && rows_symbol(csv, a) == rows_symbol(csv, b);
}

/* Of the row at hand. Empty for NO_COLUMN. */
static inline Slice csv_cell(const Csv *csv, int column) {
  return records_cell(&csv->layout.row, column);
}

/* columns.c chooses the column for each role, but for a symbol that only the ties can show. */
bool columns_choose(Csv *csv);
bool column_is_taken(const Csv *csv, int column);

/* Names all columns, or those that are listed, for a message. Check `words` afterwards. */
Detail columns_list(Csv *csv, bool all);

/* wide.c finds the symbols that a header names. The first sets FIELDS_PER_TICKER if another header
 * row gives each column with the price's name a ticker of its own. The second fills in `prices`. */
bool wide_find_tickers(Csv *csv);
bool wide_list_prices(Csv *csv);

/* rows.c reads the quotes. Later, it can make a quote's record the row at hand again. */
bool rows_read(Csv *csv);
bool rows_reread(Csv *csv, Quote row);

/* times.c serves it. The first only checks the form of the row's time. The second sets the quote's
 * stamp, and what its origin says of the time. The third judges the column after its last row. */
bool times_scan(const Csv *csv, WrittenTime *written);
bool times_read(Csv *csv, Quote *quote);
bool times_finish(Csv *csv, bool is_order_given);

/* So does prices.c. The second is false without a fault for a cell that is no number. */
bool prices_read(Csv *csv, Slice cell, Number *price);
bool prices_try(Csv *csv, MarkSurvey *marks, Slice cell, Number *number);

/* And currencies.c. The first is false if the text does not agree with what is known. */
bool currency_add(Currency known, Slice text);
void currencies_add_row(Currencies *seen, const Csv *csv, const RowPrice *price);

/* symbol_column.c gives each quote its symbol: while the rows are read, or failing that, after. */
bool symbol_column_add(Csv *csv, Slice cell);
bool symbol_column_read(Csv *csv);

/* order.c orders them by symbol and time. Clocks go back on a Sunday night in spring or autumn. */
bool order_rows(Csv *csv);
bool is_night_of_change(int64_t seconds);

/* ties.c refuses a mixture of series, or finds the symbol's column. Then the last two run again. */
bool ties_examine(Csv *csv);

/* series.c may reorder each symbol's rows, and leaves out those that have no price. */
bool series_finish(Csv *csv);

#endif

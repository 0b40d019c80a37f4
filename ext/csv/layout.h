/* Finding the table in a file: its separator, its header rows and its first row of data. */
#ifndef MAX_PROFIT_CSV_LAYOUT_H
#define MAX_PROFIT_CSV_LAYOUT_H

#include "../base/slice_set.h"
#include "records.h"

#define SAMPLED_RECORDS 500

/* How many of the sampled records one counts for. Fewer long ones show as much. */
static inline int sample_weight(const Records *records) {
  return records->count < 2000 ? 1 + records->count / 128 : 16;
}

typedef enum CellKind {
  CELL_BLANK,
  CELL_MISSING,
  CELL_WORDS,
  CELL_MONTH, /* or a quarter: Jan-24 and 2024Q1 may be times or names */
  CELL_NUMBER,
  CELL_CLOCK,
  CELL_DATE,
  CELL_KINDS
} CellKind;

CellKind cell_kind(Slice cell);

/* Reads a number with either decimal mark, for use before the mark is known. */
bool cell_number(Slice cell, Number *number);

/* Whether the record has no time and no number. */
bool record_is_wordy(const Records *records);

/* Such as "0.24 Dividend" and "4:1 Stock Split". */
bool cell_announces(Slice cell);

#define MAIN_ROW 0 /* the one that names the columns best; the rows of the file follow it */
#define NO_NAME 0

typedef struct Header {
  SliceSet names;     /* so that equal names have equal numbers */
  uint32_t *numbers;  /* the number of each column's name, row after row */
  int rows, capacity; /* without a header, one of blanks */
  int width;
  bool has_words; /* some name in the main row is no number */
} Header;

static inline uint32_t *header_row(const Header *header, int row) {
  return &header->numbers[(size_t)row * (size_t)header->width];
}

/* Blank for NO_COLUMN. */
static inline Slice header_name(const Header *header, int row, int column) {
  return slices_at(&header->names, column < 0 ? NO_NAME : header_row(header, row)[column]);
}

/* Gives the time's column its name from another row, where the main one has a heading in its place:
 * yfinance writes "Date" under "Price" and "Ticker". */
void header_name_time(Header *header, int column);

typedef struct Layout {
  Slice text;
  char separator;
  bool has_no_comments; /* since every row starts like one */
  bool has_row_names;   /* the header has no cell for the first column, as R writes it */
  Place header;         /* the row that names the columns best; its line is 0 if there is none */
  Place headers;        /* the first of all header rows; they run up to `data` */
  Place data;
  int width;         /* columns by the header, or else in a typical row */
  int filled;        /* the same, without empty ones at the end */
  int typical_count; /* the same two counts, in a typical row */
  int typical_filled;
} Layout;

/* The Header must be zeroed first. It is freed with its Format. */
bool layout_find(Slice text, Layout *layout, Header *header, Task *task);

/* Whether a record is the main row over again, as in files that were joined end to end. */
bool header_repeats(const Header *header, const Layout *layout, const Records *record);

/* Fails, with the line, unless a cell of the file is UTF-8. */
bool layout_check_text(const Layout *layout, Slice cell, Task *task);

/* Where every line ends in a separator, the blank after a short row's is no cell of its own. */
static inline int layout_count_cells(const Layout *layout, const Records *row) {
  return row->count - (row->count < layout->width && row->filled < row->count &&
                       layout->filled < layout->width && layout->typical_count == layout->width);
}

static inline Records layout_records(const Layout *layout, Place place) {
  return (Records){layout->separator, layout->has_no_comments, place, .cells = NULL};
}

/* The line on which a byte of the text stands. */
static inline int64_t layout_line(const Layout *layout, const char *byte) {
  return 1 + count_line_ends((Slice){layout->text.data, (size_t)(byte - layout->text.data)});
}

#endif

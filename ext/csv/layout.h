/* Finding the table in a file: its separator, its header rows and its first row of data. */
#ifndef MAX_PROFIT_CSV_LAYOUT_H
#define MAX_PROFIT_CSV_LAYOUT_H

#include "../base/slice_set.h"
#include "names.h"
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

typedef struct Layout {
  Slice text;
  Records row;        /* the one at hand, which also knows the separator */
  Records scout;      /* for looking ahead meanwhile */
  bool has_row_names; /* the header has no cell for the first column, as R writes it */
  bool has_words;     /* some name in the main row is no number */
  Place header;       /* the main row; its line is 0 if there is none */
  Place headers;      /* the first of all header rows; they run up to `data` */
  Place data;
  int width, filled; /* columns by the header or a typical row, and without empty ones at the end */
  int typical_count, typical_filled; /* the same two counts, in a typical row */
  SliceSet names;                    /* so that equal names have equal numbers */
  uint32_t *numbers;                 /* the number of each column's name, row after row */
  int header_rows, capacity;         /* without a header, one of blanks */
} Layout;

/* The Layout must be zeroed first. Close it even after a failure. */
bool layout_find(Layout *layout, Slice text, Task *task);
void layout_close(Layout *layout);

static inline uint32_t *header_row(const Layout *layout, int row) {
  return &layout->numbers[(size_t)row * (size_t)layout->width];
}

/* Blank for NO_COLUMN. */
static inline Slice header_name(const Layout *layout, int row, int column) {
  return slices_at(&layout->names, column < 0 ? NO_NAME : header_row(layout, row)[column]);
}

/* Gives the scout, ready to read from a place. */
Records *layout_scout(Layout *layout, Place place);

/* Fails, with the line, unless a cell of the file is UTF-8. */
bool layout_check_text(Layout *layout, Slice cell, Task *task);

/* Where every line ends in a separator, the blank after a short row's is no cell of its own. */
static inline int layout_count_cells(const Layout *layout, const Records *row) {
  return row->count - (row->count < layout->width && row->filled < row->count &&
                       layout->filled < layout->width && layout->typical_count == layout->width);
}

/* The line on which a byte of the text stands. */
static inline int64_t layout_line(const Layout *layout, const char *byte) {
  return 1 + count_line_ends((Slice){layout->text.data, (size_t)(byte - layout->text.data)});
}

#endif

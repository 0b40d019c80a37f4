/* The names in a table's header rows. */
#ifndef MAX_PROFIT_CSV_HEADER_H
#define MAX_PROFIT_CSV_HEADER_H

#include "../series/symbols.h"
#include "layout.h"

#define MAIN_ROW 0 /* the one that names the columns best; the rows of the file follow it */
#define NO_NAME 0

typedef struct Header {
  Symbols names;      /* so that equal names have equal numbers */
  uint32_t *numbers;  /* the number of each column's name, row after row */
  int rows, capacity; /* without a header, one of blanks */
  int width;
  bool has_words; /* some name in the main row is no number */
} Header;

/* The Header must be zeroed first. Close it even after a failure. */
bool header_read(const Layout *layout, Header *header, Task *task);
void header_close(Header *header);

static inline uint32_t *header_row(const Header *header, int row) {
  return &header->numbers[(size_t)row * (size_t)header->width];
}

/* Blank for NO_COLUMN. */
static inline Slice header_name(const Header *header, int row, int column) {
  return symbols_name(&header->names, column < 0 ? NO_NAME : header_row(header, row)[column]);
}

/* Gives the time's column its name from another row, where the main one has a heading in its place:
 * yfinance writes "Date" under "Price" and "Ticker". */
void header_name_time(Header *header, int column);

/* Whether a record is the main row over again, as in files that were joined end to end. */
bool header_repeats(const Header *header, const Layout *layout, const Records *record);

#endif

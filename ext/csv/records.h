/* Splitting UTF-8 text into records and cells: quotes, line ends, comments and blank rows. */
#ifndef MAX_PROFIT_CSV_RECORDS_H
#define MAX_PROFIT_CSV_RECORDS_H

#include "../text/time_text.h"

#define MOST_COLUMNS 100000
#define NO_COLUMN (-1)

/* Where a record starts. */
typedef struct Place {
  Slice rest;
  int64_t line;
} Place;

/* A zeroed Records needs only its separator and a place. Cells last until the next record. */
typedef struct Records {
  char separator;
  bool has_no_comments;
  Place next;
  Place place;
  Slice *cells; /* unquoted and trimmed */
  int count;
  int capacity;
  int filled; /* the count without empty cells at the end */
  int quoted;
  bool is_comment; /* its cells are split all the same, without the # */
  Buffer unquoted[2];
} Records;

/* Reads the next record that is not blank. False at the end, and on a fault. */
bool records_next(Records *records, Task *task);

/* The same, but passes over comments. */
bool records_next_row(Records *records, Task *task);

/* Reads the record at a place as a row, even if it starts like a comment. */
bool records_read_row(Records *records, Place place, Task *task);

int64_t count_line_ends(Slice text);
void records_close(Records *records);

/* Empty if the record has no such cell. */
static inline Slice records_cell(const Records *records, int column) {
  return column >= 0 && column < records->count ? records->cells[column] : (Slice){"", 0};
}

#endif

/* Finding the table in a file: its separator, its header rows and its first row of data. */
#ifndef MAX_PROFIT_CSV_LAYOUT_H
#define MAX_PROFIT_CSV_LAYOUT_H

#include "records.h"

#define SAMPLED_RECORDS 500

typedef enum CellKind {
  CELL_BLANK,
  CELL_MISSING,
  CELL_WORDS,
  CELL_NUMBER,
  CELL_CLOCK,
  CELL_DATE,
  CELL_KINDS
} CellKind;

CellKind cell_kind(Slice cell);

/* Whether the record has no time and no number. */
bool record_is_wordy(const Records *records);

typedef struct Layout {
  char separator;
  bool has_header;
  Place header;  /* the row that names the columns best */
  Place headers; /* the first of all header rows; they run up to `data` */
  Place data;
  int width;         /* cells in the header, or else in a typical row */
  int filled;        /* the same, without empty ones at the end */
  int typical_count; /* both again, always of a typical row */
  int typical_filled;
} Layout;

bool layout_find(Slice text, Layout *layout, Task *task);

static inline Records layout_records(const Layout *layout, Place place) {
  return (Records){.separator = layout->separator, .next = place};
}

#endif

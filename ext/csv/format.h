/* All that is known of a file apart from its rows. */
#ifndef MAX_PROFIT_CSV_SHEET_H
#define MAX_PROFIT_CSV_SHEET_H

#include "../text/time_text.h"
#include "columns.h"

/* Each is given, or else zero until it is needed and the file settles it. */
typedef struct Notation {
  DateOrder date_order;
  char decimal_mark;
} Notation;

typedef struct Sheet {
  Layout layout;
  Header header;
  Columns columns;
  Notation notation;
  Buffer words; /* a message's list of columns */
} Sheet;

static inline int sheet_column(const Sheet *sheet, Role role) {
  return sheet->columns.roles.column[role];
}

/* Empty if the table has no column in that role. */
static inline Slice sheet_cell(const Sheet *sheet, const Records *row, Role role) {
  return records_cell(row, sheet_column(sheet, role));
}

static inline Records sheet_rows(const Sheet *sheet) {
  return layout_records(&sheet->layout, sheet->layout.data);
}

#endif

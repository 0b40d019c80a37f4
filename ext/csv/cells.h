/* Reading a row's time and prices. What one cell leaves open, such as whether its day or its month
 * comes first, is settled by looking down the whole column, once. */
#ifndef MAX_PROFIT_CSV_CELLS_H
#define MAX_PROFIT_CSV_CELLS_H

#include "../text/time_text.h"
#include "columns.h"

/* Each is given, or else zero until it is needed and the file settles it. */
typedef struct Notation {
  DateOrder date_order;
  char decimal_mark;
} Notation;

/* What could show that two-digit years were misread. */
typedef struct ShortYears {
  int64_t count;
  bool early, late;   /* years on both sides of the turn from 2068 to 1969 */
  int64_t as_read;    /* the latest date, as it was read */
  int64_t year_first; /* and as if it were yy-mm-dd */
  int trend_as_read;
  int trend_year_first;
} ShortYears;

/* Set the first four fields, and zero the rest. */
typedef struct CellReader {
  const Layout *layout;
  const Columns *columns;
  Notation *notation;
  Task *task;
  bool order_sought;
  bool order_found; /* in the file, not given */
  bool ranges_sought;
  bool has_ranges; /* what looks like an offset is the end of a range */
  ShortYears years;
} CellReader;

bool cells_read_price(CellReader *reader, Slice cell, Number *price);

/* Checks only that the row's time has the form of one. */
bool cells_scan_time(CellReader *reader, const Records *row, WrittenTime *written);
bool cells_read_time(CellReader *reader, const Records *row, WrittenTime *written, Time *time);

/* After the last row, checks that two-digit years were not misread. */
bool cells_finish(const CellReader *reader);

#endif

/* Reading a row's time from its cells. What one row leaves open, such as whether its day or its
 * month comes first, is settled by looking down the whole column, once. */
#ifndef MAX_PROFIT_CSV_TIMES_H
#define MAX_PROFIT_CSV_TIMES_H

#include "../series/quote.h"
#include "format.h"

/* What could show that two digits were wrongly taken for the year. */
typedef struct ShortYears {
  bool early, late; /* years on both sides of the turn from 2068 to 1969 */
  bool is_certain;  /* some date cannot be read the other way */
  bool are_months;  /* such as Jan-24 */
  Date latest;
  int64_t lead; /* the steps that change a date's least part, less those that change a greater */
} ShortYears;

/* What shows whether 08:00-09:00 is a range, or a time with an offset. */
typedef struct DashSurvey {
  bool is_done;
  bool shows_ranges, shows_offsets; /* some cell can be nothing else */
  int longest, first_end;           /* of the others, read as ranges */
  bool ends_move;                   /* by over an hour */
} DashSurvey;

/* Set the first two fields, and zero the rest. */
typedef struct TimeReader {
  Format *format; /* if the clocks of its notation change, the rows so far must be read again */
  bool is_order_given;
  DashSurvey dashes;
  bool has_sought_order;
  ShortYears years;
  Date date; /* the latest, as written */
  bool dates_vary;
  bool has_clocks; /* though all are midnight */
} TimeReader;

/* Checks only that the row's time has the form of one. */
bool times_scan(const TimeReader *reader, const Records *row, WrittenTime *written, Task *task);

/* Sets the quote's stamp, and what its origin says of the time. Its tiebreak is the hour and period
 * numbers of the row as one number, with NO_ORDINAL for one that it lacks. */
#define ORDINAL_SCALE (NO_ORDINAL + 1)
bool times_read(TimeReader *reader, const Records *row, Quote *quote, Task *task);

/* After the last row, judges two-digit years, and the midnight of a single date. */
bool times_finish(TimeReader *reader, Task *task);

/* Clocks go back on a Sunday night in spring or autumn. */
bool is_night_of_change(int64_t seconds);

#endif

/* Reading a row's time from its cells. What one row leaves open, such as whether its day or its
 * month comes first, is settled by looking down the whole column, once. */
#ifndef MAX_PROFIT_CSV_TIMES_H
#define MAX_PROFIT_CSV_TIMES_H

#include "../series/quote.h"
#include "format.h"

/* What could show that two digits were wrongly taken for the year. */
typedef struct ShortYears {
  int64_t count;
  bool early, late;     /* years on both sides of the turn from 2068 to 1969 */
  bool is_certain;      /* some date cannot be read the other way */
  bool within_years;    /* some date is not the first or last day of its year */
  bool within_months;   /* read the other way, some date is not the first of its month */
  bool are_months;      /* such as Jan-24 */
  int64_t latest[2];    /* in days: as read, and read the other way */
  int64_t travelled[2]; /* from row to row */
} ShortYears;

/* What shows whether 08:00-09:00 is a range, or a time with an offset. */
typedef struct DashSurvey {
  int64_t count;
  int start, end; /* of the latest cell, read as a range */
  bool shows_ranges;
  bool shows_offsets;
  bool has_long; /* more than an hour */
  bool starts_vary, lengths_vary;
} DashSurvey;

typedef enum Question { ASK_ORDER, ASK_DASHES, ASK_CLOCKS, QUESTIONS } Question;

/* Set the first two fields, and zero the rest. */
typedef struct TimeReader {
  const Format *format;
  DateOrder order;
  DashSurvey dashes;
  bool has_clocks;
  bool has_asked[QUESTIONS];
  ShortYears years;
} TimeReader;

/* Checks only that the row's time has the form of one. */
bool times_scan(const TimeReader *reader, const Records *row, WrittenTime *written, Task *task);

/* Sets the quote's stamp, and what its origin says of the time. Its tiebreak is the hour and period
 * numbers of the row as one number, with NO_ORDINAL for one that it lacks. */
#define ORDINAL_SCALE (NO_ORDINAL + 1)
bool times_read(TimeReader *reader, const Records *row, Quote *quote, Task *task);

/* After the last row, checks that two-digit years were not misread. */
bool times_finish(const TimeReader *reader, Task *task);

#endif

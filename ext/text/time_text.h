/* Times in text. One scanner reads ISO 8601 strictly, or leniently the forms that people write. */
#ifndef MAX_PROFIT_TIME_TEXT_H
#define MAX_PROFIT_TIME_TEXT_H

#include "../series/calendar.h"
#include "number_text.h"

typedef enum DateOrder { ORDER_UNKNOWN, ORDER_DMY, ORDER_MDY } DateOrder;

/* "dmy" or "mdy". */
const char *date_order_name(DateOrder order);

/* A time as it was written, before its date is checked. */
typedef struct WrittenTime {
  TimeKind kind;
  Number number;
  Date date; /* under `needs_order`, as if the day came first */
  int second;
  int nanos;
  int offset; /* in seconds east of UTC */
  bool needs_order;
  bool has_short_year;
  bool has_clock;
  bool has_offset;
  bool may_be_range; /* as in 08:00-09:00, where the offset may be the end of the hour */
} WrittenTime;

/* A plain number, or ISO 8601. */
bool time_parse(Slice text, Time *out);

/* The rest take text that has been through trim_unicode(). */

bool time_scan(Slice text, WrittenTime *written);

/* The same, for a date and a time of day that stand apart. */
bool time_scan_pair(Slice date, Slice clock, WrittenTime *written);

/* The one order in which the date exists and differs from the other, if there is such. */
DateOrder time_evidence(const WrittenTime *written);

/* Fails with the reason, quoting `text`. With ORDER_UNKNOWN, the date must settle it. */
bool time_resolve(const WrittenTime *written, DateOrder order, Slice text, Time *out, Task *task);

#endif

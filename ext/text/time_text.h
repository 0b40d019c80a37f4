/* Times as people write them: ISO 8601, and leniently the many other forms. */
#ifndef MAX_PROFIT_TIME_TEXT_H
#define MAX_PROFIT_TIME_TEXT_H

#include "../time/iso.h"
#include "../time/zone.h"
#include "number_text.h"

typedef enum DateOrder { ORDER_UNKNOWN, ORDER_DMY, ORDER_MDY, ORDER_YMD } DateOrder;

/* Such as "dmy". */
const char *date_order_name(DateOrder order);

/* Where a year of two digits could stand: 1/31/24, 24/01/31 and 24/1/5. */
typedef enum ShortYear { YEAR_IN_FULL, YEAR_LAST, YEAR_AT_EITHER_END, YEAR_FIRST } ShortYear;

typedef enum HalfDay { HALF_NONE, HALF_AM, HALF_PM } HalfDay;

/* A time as it was written, before its date is checked. */
typedef struct WrittenTime {
  TimeKind kind;
  Date date; /* where the order is open, as if the day came first */
  int second;
  int nanos;
  int offset; /* in seconds east of UTC */
  bool has_clock, has_offset;
  Number number;
  int dashed;                 /* under `may_be_range`, the seconds after the dash */
  int end_second, end_offset; /* of a range; the offset is only under `end_has_zone` */
  Slice abbreviation;         /* of a zone, such as CEST; it points into the text */
  ShortYear short_year;
  bool needs_order;
  bool may_be_name; /* such as 2024Q1 or Jan-24, which may as well name a column or a contract */
  bool is_range;
  bool end_has_zone; /* only the end of the range has an offset, or the abbreviation */
  bool may_be_range; /* 08:00-09:00 is read as a range, until time_take_offset() */
} WrittenTime;

/* A plain number, or ISO 8601. */
bool time_parse(Slice text, Time *out);

/* The rest take text that has been through trim_unicode(). */

bool time_scan(Slice text, WrittenTime *written);

/* The same, for a date and a time of day that stand apart. */
bool time_scan_pair(Slice date, Slice clock, WrittenTime *written);

/* Reads what follows the dash of 09:30-05:00 as an offset. */
static inline void time_take_offset(WrittenTime *written) {
  written->offset = -written->dashed;
  written->has_offset = true;
  written->may_be_range = false;
}

/* For text that is only AM or PM. */
HalfDay time_half_day(Slice text);

/* The one of "dmy" and "mdy" in which the date exists, if there is such. */
DateOrder time_evidence(const WrittenTime *written);

/* Whether the time exists in that order. */
bool time_in_order(const WrittenTime *written, DateOrder order, Time *out);

/* Fails with the reason, quoting `text`. With ORDER_UNKNOWN, the date must settle it. */
bool time_resolve(const WrittenTime *written, DateOrder order, Slice text, Time *out, Task *task);

/* The next step, in local_time.c, turns that into UTC. An offset wins over the zone, an
 * abbreviation picks its offset or is an error if the zone is NULL, and a date alone means its
 * first moment. A time that happens twice becomes the earlier, and *repeat is the seconds to the
 * later, or else 0. */
bool time_in_zone(const WrittenTime *written, Zone *zone, Slice text, Time *time, int *repeat,
                  Task *task);

#endif

/* The periods of the calendar that `per` makes, in UTC or on a zone's clock. */
#ifndef MAX_PROFIT_PERIOD_H
#define MAX_PROFIT_PERIOD_H

#include "zone.h"

typedef int PeriodUnit; /* 0 for none */

/* The names that have a unit, for a message. */
#define PERIOD_UNIT_NAMES "'year', 'quarter', 'month', 'week', 'day' or 'hour'"

PeriodUnit period_unit(Slice name);

typedef struct Period {
  TimeText name; /* with a NUL: 2024, 2024Q1, 2024-01, a Monday's or a day's date, 2024-01-31 09 */
  Time end;      /* the next instant that has another name, which may be past LAST_SECOND */
} Period;

/* The period that an instant is in. The zone may be NULL. Where clocks go back over the start of a
 * period, the name before it comes again. Fails if the period starts outside the calendar. */
bool period_find(PeriodUnit unit, Zone *zone, Time time, Period *period, Task *task);

/* The local time at which the period of a name starts. False if no period could have the name. */
bool period_start(PeriodUnit unit, Slice name, Time *start);

#endif

/* A written time, read on a zone's clock. */
#ifndef MAX_PROFIT_LOCAL_TIME_H
#define MAX_PROFIT_LOCAL_TIME_H

#include "../time/zone.h"
#include "time_text.h"

/* Turns what time_resolve() gave into UTC. Every time must pass through here, with a NULL zone if
 * there is none, since an abbreviation is then an error. An offset wins over the zone, an
 * abbreviation picks its offset, and a date alone means its first moment.
 *
 * A time that happens twice becomes the earlier, and *repeat is the seconds from it to the later.
 * Otherwise that is 0. Errors quote `text`. */
bool time_in_zone(const WrittenTime *written, Zone *zone, Slice text, Time *time, int *repeat,
                  Task *task);

#endif

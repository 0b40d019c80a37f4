/* The full spelling of an instant is YYYY-MM-DD HH:MM:SS.NNNNNNNNN, so such texts sort as their
 * instants do. A store shows the start of it, and compares a bound with the whole of it. */
#ifndef MAX_PROFIT_SPELLING_H
#define MAX_PROFIT_SPELLING_H

#include "iso.h"

#define FULL_SPELLING 29

/* The first `length` characters of the full spelling. */
Slice time_spell(Time time, int length, TimeText *storage);

/* How many of them show a date that iso_parse() has read. That is the text's own length if it is
 * the start of the full spelling, and otherwise what time_format() takes. */
int spelling_length(Slice text, const IsoTime *written, Time time);

/* A date, or a date and time, compares as its full spelling does. Other text compares as it is. */
typedef struct TimeBound {
  Time time;       /* the least instant that is not below the text; past LAST_SECOND if all are */
  bool is_instant; /* it equals that instant; otherwise it equals none */
  bool has_offset;
  bool is_good; /* it compares as its writer expects, unlike 2024-1-5 or 01/03/2024 */
} TimeBound;

TimeBound time_bound(Slice text);

/* The order of any two texts by that rule. */
int spelling_compare(Slice a, Slice b);

#endif

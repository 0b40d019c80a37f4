/* How well a column suits each role, going by its profile. A rank is above 0 for a column that
 * could have the role, and higher for a better one. */
#ifndef MAX_PROFIT_CSV_RANKS_H
#define MAX_PROFIT_CSV_RANKS_H

#include "profile.h"

typedef int (*Rank)(const Profile *profile);

int rank_time(const Profile *profile);
int rank_bare_date(const Profile *profile);
int rank_clock(const Profile *profile);
int rank_half_day(const Profile *profile);
int rank_date_part(const Profile *profile); /* a year, a month or a day */
int rank_ordinals(const Profile *profile);  /* whole numbers that are small enough */
int rank_hour(const Profile *profile);
int rank_interval(const Profile *profile);

int rank_named_price(const Profile *profile);
int rank_ask(const Profile *profile);
int rank_adjusted(const Profile *profile);
int rank_open(const Profile *profile);
int rank_high(const Profile *profile);
int rank_low(const Profile *profile);
int rank_unnamed_open(const Profile *profile); /* the first of four that behave as a bar */

/* Failing a column of numbers, the one most like it will at least say which line is bad. */
enum { NUMBERS_UNREAD = 1, NUMBERS_FEW, NUMBERS_OF_HOURS, NUMBERS_PLAIN };
int rank_numeric(const Profile *profile);

int rank_symbol(const Profile *profile);

/* What a column may have to do with telling series apart, from the least to the most. */
typedef enum Clue {
  CLUE_NONE,
  CLUE_FIGURES, /* it can show that series are mixed, but is not taken for the symbol */
  CLUE_WORDS,   /* the symbol, if times repeat all through the file and hardly within its values */
  CLUE_NAMED    /* the symbol, if it has several values */
} Clue;

Clue clue_of(const Profile *profile, const Profile *time);

#endif

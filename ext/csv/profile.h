/* What each column is like, from one pass over the first rows. The pass goes on for as long as
 * some column has shown too little: one that starts blank may yet turn out to hold prices. */
#ifndef MAX_PROFIT_CSV_PROFILE_H
#define MAX_PROFIT_CSV_PROFILE_H

#include "layout.h"

#define NO_OWNER (-1)

typedef struct Profile {
  int column;
  int meanings;           /* of its name */
  int owner;              /* with tickers, the price that it goes with; or NO_OWNER */
  bool is_price;          /* or the ask, of any price in a row */
  bool is_listed;         /* the latest choice could be it, so a message names it */
  bool has_name;          /* in the header */
  bool has_header;        /* the table does */
  uint32_t field, ticker; /* its two names, if the header has tickers */
  uint32_t key;           /* in `cells`, */
  struct Profile *next;   /* and the column that follows it there */
  int64_t counts[CELL_KINDS];
  int64_t shown;   /* cells that are neither missing nor 0 */
  int64_t lacking; /* sampled rows that end before it, of `sampled` */
  int64_t sampled;
  uint64_t first; /* a checksum of the first cell that is not blank, or 0 */
  bool leads;     /* no blank comes before that, */
  bool varies;    /* and another differs from it; a column named for a series is read until then */
  CellKind kind;  /* the commonest, leaving out what is missing */
  /* Of its words: */
  bool digit_led; /* such as 1.5p */
  bool lettered;
  int first_word;     /* what it means, as a name would */
  int64_t halves;     /* AM and PM */
  int64_t time_zones; /* such as CET */
  int64_t ordinals;   /* those that ordinal_in() reads */
  /* Of its times: */
  bool has_clocks;   /* other than midnight */
  bool lacks_zone;   /* an abbreviation such as CET, without a time_zone */
  bool has_24_hours; /* an hour after 12, or an offset */
  /* Of its numbers: */
  bool has_values; /* other than 0 */
  bool has_fractions;
  bool has_points; /* or anything else but digits, as in 1.0 and $1 */
  double latest, least, most;
  bool rises, falls; /* among the plain ones */
  bool counts_daily; /* as columns.c finds; its name then means nothing */
  int fewest_digits, most_digits;
  /* Of it and the next three, as open, high, low and close: */
  bool breaks_bar;
  int64_t bar_votes; /* rows whose high is near their low, less the others */
} Profile;

#define NO_ORDINAL 9999 /* above any ordinal */

/* An ordinal numbers an hour or another part of a day, as in 7, H7, 02X and 07 - 08. */
int ordinal_in(Slice cell);

/* Fills in a profile for each column. */
bool profile_columns(Layout *layout, Profile *profiles, Task *task);

/* In ranks.c: how well a column suits each role, going by its profile. A rank is above 0 for a
 * column that could have the role, and higher for a better one. */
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

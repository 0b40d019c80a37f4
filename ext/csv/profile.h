/* What each column is like, and how well that suits each role. */
#ifndef MAX_PROFIT_CSV_PROFILE_H
#define MAX_PROFIT_CSV_PROFILE_H

#include "layout.h"

typedef struct Profile {
  int column;
  int meanings;  /* of its name */
  bool has_name; /* in the header */
  bool has_header;
  int64_t cells[CELL_KINDS];
  CellKind kind;   /* the commonest, leaving out what is missing */
  bool has_clocks; /* other than midnight */
  bool has_values; /* numbers other than 0 */
  bool digit_led;  /* words such as 1.5p */
  bool lettered;   /* words with a letter in them */
  /* Of its plain numbers: */
  double latest;
  bool rises, falls, has_fractions, has_small;
  int fewest_digits, most_digits;
} Profile;

/* Fills in a profile for each of the layout's columns, from so many rows at most. */
bool profile_columns(const Layout *layout, const Records *header, int64_t rows, Profile *profiles,
                     Task *task);

/* Each is above 0 for a column that could have the role, and higher for a better one. */
int rank_time(const Profile *profile);
int rank_bare_date(const Profile *profile);
int rank_clock(const Profile *profile);
int rank_named_price(const Profile *profile);
int rank_numeric(const Profile *profile);
int rank_ask(const Profile *profile);
int rank_symbol(const Profile *profile);

/* Whether it could be the symbol, though its name does not say so. */
bool may_be_symbol(const Profile *profile);

#endif

#include "profile.h"

#define LEAST_EPOCH 1e9 /* 2001, in seconds */

/* Among columns of one sort, prefer a start to an end, and then a name with no other word. */
static int rank_name(int meanings) {
  return (meanings & (NAME_END | NAME_CLOSE) ? 0 : 2) + !(meanings & NAME_UNKNOWN_WORD);
}

static bool is_steady(const Profile *profile) {
  return profile->rises != profile->falls || profile->counts[CELL_NUMBER] == 1;
}

static bool has_whole_numbers(const Profile *profile) {
  return profile->kind == CELL_NUMBER && !profile->has_points;
}

static bool has_digits(const Profile *profile, int fewest, int most) {
  return has_whole_numbers(profile) && profile->fewest_digits >= fewest &&
         profile->most_digits <= most;
}

/* Such as a row number. */
static bool is_counter(const Profile *profile) {
  return profile->column == 0 && has_whole_numbers(profile) && is_steady(profile);
}

/* Times */

typedef enum TimeSort {
  SORT_NONE,
  SORT_COUNTER,
  SORT_MONTHS,
  SORT_EPOCHS,
  SORT_DAY_NUMBERS,
  SORT_NAMED,
  SORT_CLOCKS,
  SORT_DATES,
  SORT_NAMED_NUMBERS,
  SORT_NAMED_DATES
} TimeSort;

static TimeSort sort_of_time(const Profile *profile) {
  int known = profile->meanings & NAME_KNOWN;
  bool named = known & NAME_WHEN;
  bool counts = profile->kind == CELL_NUMBER;
  if (profile->lacks_zone) return SORT_NAMED;
  if (profile->kind == CELL_DATE) return named ? SORT_NAMED_DATES : SORT_DATES;
  if (counts && named && (is_steady(profile) || !rank_hour(profile))) return SORT_NAMED_NUMBERS;
  if (profile->kind == CELL_CLOCK) return SORT_CLOCKS;
  if (named) return SORT_NAMED;
  if (known == NAME_TIME_UNIT && counts) return SORT_DAY_NUMBERS;
  if (known & ~NAME_TIME_UNIT) return SORT_NONE;
  if (counts && profile->least >= LEAST_EPOCH && (is_steady(profile) || profile->column == 0))
    return SORT_EPOCHS;
  if (profile->kind == CELL_MONTH) return SORT_MONTHS;
  return is_counter(profile) ? SORT_COUNTER : SORT_NONE;
}

int rank_time(const Profile *profile) {
  int sort = (int)sort_of_time(profile);
  if (sort == SORT_NONE) return 0;
  return sort * 16 + rank_name(profile->meanings) * 4 + profile->has_clocks * 2 +
         ((profile->meanings & NAME_DATE) != 0);
}

int rank_bare_date(const Profile *profile) {
  bool compact =
      has_digits(profile, 8, 8) && (profile->meanings & NAME_DATE || !profile->has_header);
  if (!compact && (profile->kind != CELL_DATE || profile->has_clocks)) return 0;
  return 1 + rank_name(profile->meanings);
}

int rank_clock(const Profile *profile) {
  bool named = (profile->meanings & NAME_KNOWN) == NAME_TIME;
  bool compact = has_digits(profile, 3, 4) || has_digits(profile, 5, 6);
  if (profile->kind == CELL_CLOCK || (named && compact)) return 2 + rank_name(profile->meanings);
  return named && profile->kind == CELL_WORDS && profile->digit_led;
}

int rank_half_day(const Profile *profile) {
  return profile->kind == CELL_WORDS && profile->halves * 2 > profile->counts[CELL_WORDS];
}

int rank_date_part(const Profile *profile) {
  return profile->kind == CELL_NUMBER &&
         (profile->meanings & (NAME_KNOWN | NAME_UNKNOWN_WORD)) == NAME_TIME_UNIT;
}

int rank_ordinals(const Profile *profile) {
  bool is_whole = profile->kind == CELL_NUMBER && !profile->has_fractions;
  return is_whole && profile->least >= 0 && profile->most < NO_ORDINAL;
}

static int rank_part_of_day(const Profile *profile, bool named) {
  bool other = profile->meanings & NAME_KNOWN & ~(NAME_TIME_UNIT | NAME_TIME | NAME_END | NAME_KEY);
  bool worded = profile->meanings & NAME_HOUR && profile->kind == CELL_WORDS &&
                profile->ordinals * 2 > profile->counts[CELL_WORDS];
  return named && !other && (rank_ordinals(profile) || worded)
             ? NO_ORDINAL + rank_name(profile->meanings)
             : 0;
}

/* Some languages have one word for the hour and the time. */
int rank_hour(const Profile *profile) {
  return rank_part_of_day(profile, profile->meanings & NAME_HOUR || profile->meanings == NAME_TIME);
}

/* Of counters without a name, the one that counts furthest comes first. */
int rank_interval(const Profile *profile) {
  if (profile->counts_daily) return (int)profile->most;
  return rank_part_of_day(profile, profile->meanings & NAME_INTERVAL);
}

/* Prices */

/* First a column that has values, then a name with no unknown word, then by what the name says. */
static int rank_price_name(const Profile *profile) {
  int meanings = profile->meanings;
  bool is_exact = !(meanings & NAME_UNKNOWN_WORD);
  if (meanings & (NAME_OTHER_FIGURE | NAME_WHEN | NAME_KEY)) return 0;
  if (profile->kind > CELL_NUMBER || profile->kind == CELL_MONTH ||
      (profile->kind == CELL_WORDS && !is_exact && !profile->digit_led))
    return 0;
  int sort = 1;
  if (meanings & NAME_PRICE && !(meanings & (NAME_BID | NAME_ASK))) sort = 2;
  if (meanings & NAME_LAST) sort = 3;
  if (meanings & NAME_CLOSE) sort = 4;
  return (profile->has_values || profile->kind == CELL_WORDS) * 64 + is_exact * 32 + sort * 4 +
         !(meanings & NAME_BID) * 2 + !(meanings & NAME_ADJUSTED);
}

int rank_named_price(const Profile *profile) {
  bool named = profile->meanings & (NAME_CLOSE | NAME_LAST | NAME_PRICE | NAME_BID);
  return named && !(profile->meanings & NAME_ASK) ? rank_price_name(profile) : 0;
}

int rank_ask(const Profile *profile) {
  return profile->meanings & NAME_ASK ? rank_price_name(profile) : 0;
}

/* "Adjusted" alone may be a flag, and "Adjusted dividend" is no price either. */
int rank_adjusted(const Profile *profile) {
  bool is_price = profile->meanings & (NAME_CLOSE | NAME_LAST | NAME_PRICE) ||
                  (profile->varies && !(profile->meanings & NAME_EVENT));
  return profile->meanings & NAME_ADJUSTED && is_price ? rank_price_name(profile) : 0;
}

/* "High" before "52 week high", and "Open" before "Open interest". */
static int rank_bar_part(const Profile *profile, int part) {
  if (!(profile->meanings & part) || profile->kind != CELL_NUMBER) return 0;
  return 1 + !(profile->meanings & (NAME_WHEN | NAME_TIME_UNIT)) * 4 + rank_name(profile->meanings);
}

int rank_open(const Profile *profile) { return rank_bar_part(profile, NAME_OPEN); }
int rank_high(const Profile *profile) { return rank_bar_part(profile, NAME_HIGH); }
int rank_low(const Profile *profile) { return rank_bar_part(profile, NAME_LOW); }

int rank_unnamed_open(const Profile *profile) {
  return !profile->breaks_bar && profile->bar_votes > 0;
}

int rank_numeric(const Profile *profile) {
  if (profile->has_header && !profile->has_name && is_counter(profile)) return 0;
  if (profile->kind == CELL_NUMBER)
    return rank_hour(profile) || rank_interval(profile) ? NUMBERS_OF_HOURS : NUMBERS_PLAIN;
  if (profile->counts[CELL_NUMBER] || profile->counts[CELL_MISSING]) return NUMBERS_FEW;
  return profile->digit_led && !(profile->meanings & NAME_KNOWN) ? NUMBERS_UNREAD : 0;
}

/* Series */

int rank_symbol(const Profile *profile) {
  int known = profile->meanings & NAME_KNOWN & ~NAME_KEY;
  if (known != NAME_SYMBOL && known != NAME_PRODUCT) return 0;
  return rank_name(profile->meanings) * 2 + (known == NAME_SYMBOL);
}

/* Trades that share a time may well be on both sides. Bids and asks, or a day's buying and selling
 * rates, are series. */
static bool is_side_of_trades(const Profile *profile, const Profile *time) {
  return (profile->meanings | profile->first_word) & NAME_SIDE &&
         !(profile->first_word & (NAME_BID | NAME_ASK)) && !rank_bare_date(time);
}

Clue clue_of(const Profile *profile, const Profile *time) {
  int meanings = profile->meanings;
  int known = meanings & NAME_KNOWN;
  bool has_words =
      (profile->kind == CELL_WORDS || profile->kind == CELL_MONTH) && profile->lettered;
  if (rank_symbol(profile)) return CLUE_NAMED;
  /* "Zone" may hold CET and CEST. */
  bool is_flag =
      meanings & NAME_FLAG || (meanings & NAME_SERIES && profile->time_zones == profile->shown);
  if (is_flag || is_side_of_trades(profile, time)) return CLUE_NONE;
  if (meanings & NAME_SERIES && !(known & NAME_WHEN) &&
      (profile->kind == CELL_WORDS ||
       (has_whole_numbers(profile) && (known == NAME_KEY || !(known | (meanings & NAME_SUBJECT))))))
    return CLUE_NAMED;
  if (known == NAME_KEY || (has_words && !(known & (NAME_WHEN | NAME_OTHER_FIGURE))))
    return CLUE_WORDS;
  bool has_figures = has_whole_numbers(profile) && !(known & ~NAME_END) &&
                     !(meanings & (NAME_HOUR | NAME_INTERVAL));
  bool has_dates = profile->kind == CELL_DATE || profile->kind == CELL_MONTH;
  return has_figures || has_dates || meanings & NAME_TERM ? CLUE_FIGURES : CLUE_NONE;
}

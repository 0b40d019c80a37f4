#include "profile.h"

#include "../text/time_text.h"
#include "names.h"

#define LEAST_EPOCH 1e9 /* 2001, in seconds */

static void profile_number(Profile *profile, Number number, int digits) {
  double value = number_to_real(number);
  bool is_first = profile->most_digits == 0;
  profile->rises |= !is_first && value > profile->latest;
  profile->falls |= !is_first && value < profile->latest;
  profile->latest = value;
  profile->has_values |= value != 0;
  profile->has_fractions |= number.is_real;
  profile->has_small |= value < LEAST_EPOCH;
  if (is_first || digits < profile->fewest_digits) profile->fewest_digits = digits;
  if (digits > profile->most_digits) profile->most_digits = digits;
}

static void profile_cell(Profile *profile, Slice cell) {
  CellKind kind = cell_kind(cell);
  int64_t lead = ++profile->cells[kind] - profile->cells[profile->kind];
  if (kind <= CELL_MISSING) return;
  if (!profile->kind || lead > 0 || (lead == 0 && kind > profile->kind)) profile->kind = kind;
  WrittenTime written;
  Number number;
  if (kind == CELL_WORDS) {
    profile->digit_led |= is_digit(cell.data[0]);
    for (size_t i = 0; i < cell.size && !profile->lettered; i++)
      profile->lettered = is_letter(cell.data[i]) || cell.data[i] & 0x80;
  } else if (!time_scan(cell, &written)) { /* a price in a form that no time has */
    profile->has_fractions = profile->has_small = true;
    profile->has_values |= !price_parse(cell, ',', &number) || number_to_real(number) != 0;
  } else if (written.kind == TIME_NUMBER) {
    profile_number(profile, written.number, (int)cell.size);
  } else {
    profile->has_clocks |= written.second != 0;
  }
}

bool profile_columns(const Layout *layout, const Records *header, int64_t rows, Profile *profiles,
                     Task *task) {
  for (int i = 0; i < layout->width; i++) {
    Slice name = records_cell(header, i);
    profiles[i] =
        (Profile){i, name_meanings(name), name.size > 0, .has_header = layout->has_header};
  }
  Records records = layout_records(layout, layout->data);
  for (; rows > 0 && records_next_row(&records, task); rows--)
    for (int i = 0; i < records.filled && i < layout->width && records.count > 1; i++)
      profile_cell(&profiles[i], records.cells[i]);
  records_close(&records);
  return !task->fault;
}

/* Among columns of one sort: not the end of a period, and then a name with no other word in it. */
static int rank_name(int meanings) {
  return (meanings & (NAME_END | NAME_CLOSE) ? 0 : 2) + !(meanings & NAME_UNKNOWN_WORD);
}

static bool is_steady(const Profile *profile) {
  return profile->rises != profile->falls || profile->cells[CELL_NUMBER] == 1;
}

/* Such as a row number. */
static bool is_counter(const Profile *profile) {
  return profile->column == 0 && profile->kind == CELL_NUMBER && is_steady(profile) &&
         !profile->has_fractions;
}

/* A column that cannot be read is still worth choosing, since its error will give the line. */
static int rank_time_sort(const Profile *profile) {
  int known = profile->meanings & NAME_KNOWN;
  bool named = known & (NAME_DATE | NAME_TIME);
  bool counts = profile->kind == CELL_NUMBER;
  if (profile->kind == CELL_DATE) return named ? 9 : 7;
  if (counts && named) return 8;
  if (profile->kind == CELL_CLOCK) return 6;
  if (named) return 5;
  if (known == NAME_PERIOD && counts) return 4;
  if (known & ~NAME_PERIOD) return 0;
  if (counts && !profile->has_small && (is_steady(profile) || profile->column == 0)) return 3;
  if (is_counter(profile)) return 2;
  return profile->column == 0 && profile->kind == CELL_WORDS && profile->digit_led;
}

int rank_time(const Profile *profile) {
  int sort = rank_time_sort(profile);
  if (sort == 0) return 0;
  return sort * 16 + rank_name(profile->meanings) * 4 + profile->has_clocks * 2 +
         ((profile->meanings & NAME_DATE) != 0);
}

static bool has_digits(const Profile *profile, int fewest, int most) {
  return profile->kind == CELL_NUMBER && profile->fewest_digits >= fewest &&
         profile->most_digits <= most;
}

int rank_bare_date(const Profile *profile) {
  bool compact = has_digits(profile, 8, 8) && !profile->has_fractions &&
                 (profile->meanings & NAME_DATE || !profile->has_header);
  if (!compact && (profile->kind != CELL_DATE || profile->has_clocks)) return 0;
  return 1 + rank_name(profile->meanings);
}

int rank_clock(const Profile *profile) {
  bool named = (profile->meanings & NAME_KNOWN) == NAME_TIME;
  bool compact =
      (has_digits(profile, 3, 4) || has_digits(profile, 5, 6)) && !profile->has_fractions;
  if (profile->kind == CELL_CLOCK || (named && compact)) return 2 + rank_name(profile->meanings);
  return named && profile->kind == CELL_WORDS && profile->digit_led;
}

/* First a column that has values, then a name with no unknown word, then by what the name says. */
static int rank_price_name(const Profile *profile) {
  int meanings = profile->meanings;
  bool is_exact = !(meanings & NAME_UNKNOWN_WORD);
  if (meanings & (NAME_OTHER_FIGURE | NAME_DATE | NAME_TIME | NAME_KEY)) return 0;
  if (profile->kind > CELL_NUMBER ||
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

/* Failing a column of numbers, the one most like it will at least say which line is bad. */
int rank_numeric(const Profile *profile) {
  if (profile->has_header && !profile->has_name && is_counter(profile)) return 0;
  if (profile->kind == CELL_NUMBER) return 3;
  if (profile->cells[CELL_NUMBER] || profile->cells[CELL_MISSING]) return 2;
  return profile->digit_led && !(profile->meanings & NAME_KNOWN);
}

int rank_symbol(const Profile *profile) {
  int known = profile->meanings & NAME_KNOWN & ~NAME_KEY;
  if (known != NAME_SYMBOL && known != NAME_PRODUCT) return 0;
  return rank_name(profile->meanings) * 2 + (known == NAME_SYMBOL);
}

bool may_be_symbol(const Profile *profile) {
  int known = profile->meanings & NAME_KNOWN;
  return known == NAME_KEY || (!known && profile->kind == CELL_WORDS && profile->lettered);
}

/* Each role takes the best of the columns that are left. A tie for the price or the time is an
 * error, since either choice would give a number. */
#include "columns.h"

#include "faults.h"
#include "names.h"
#include "wide.h"

static const char *const role_names[CHOSEN_ROLES] = {"price", "time", "symbol", "ask"};

typedef struct Chooser {
  const Header *header;
  Profile *profiles;
  Columns *columns;
  int *column; /* by role */
  Buffer *words;
  Task *task;
  int tie_count;
} Chooser;

/* Counts the columns that are tied, and gives the first, or NO_COLUMN. */
static int first_tied(Chooser *chooser) {
  int first = NO_COLUMN;
  chooser->tie_count = 0;
  for (int i = 0; i < chooser->header->width; i++)
    if (chooser->profiles[i].is_listed && chooser->tie_count++ == 0) first = i;
  return first;
}

static int choose_among(Chooser *chooser, Rank rank_of, bool with_taken) {
  int first = 0;
  for (int i = 0, best = 1; i < chooser->header->width; i++) {
    bool is_free = with_taken || !roles_have(&chooser->columns->roles, i);
    int rank = is_free ? rank_of(&chooser->profiles[i]) : 0;
    if (rank > best) first = i;
    if (rank > best) best = rank;
    chooser->profiles[i].is_listed = rank == best;
  }
  while (first > 0) chooser->profiles[--first].is_listed = false;
  return first_tied(chooser);
}

static int choose(Chooser *chooser, Rank rank_of) { return choose_among(chooser, rank_of, false); }

static bool refuse_choice(const Chooser *chooser, const char *cause, Role role, Detail more) {
  Detail list =
      profiles_list(chooser->header, chooser->profiles, cause != CAUSE_OPEN_COLUMN, chooser->words);
  return buffer_check(chooser->words, chooser->task) &&
         FAIL(chooser->task, cause, detail_words(role_names[role]), list, more,
              detail_count(chooser->header->width));
}

/* Fails unless the latest choice had one winner. */
static bool accept_choice(const Chooser *chooser, Role role) {
  if (chooser->tie_count == 1) return true;
  Detail more = detail_words(role == ROLE_PRICE ? ", or '*' for a symbol from each" : "");
  return refuse_choice(chooser, chooser->tie_count ? CAUSE_OPEN_COLUMN : CAUSE_NO_COLUMN, role,
                       more);
}

/* What the caller chose */

/* Looks in the main header row, and then in the others. */
static int find_name(Chooser *chooser, Slice name) {
  const Header *header = chooser->header;
  int first = NO_COLUMN;
  for (int row = 0; row < header->rows && first == NO_COLUMN && name.size; row++) {
    for (int i = 0; i < header->width; i++)
      chooser->profiles[i].is_listed = equal_ignoring_case(header_name(header, row, i), name);
    first = first_tied(chooser);
  }
  return first;
}

/* Columns of one name are no tie where they belong to different tickers. Only the price can show
 * that there are tickers, so the ask is let pass until then. */
static bool accept_field(Chooser *chooser, Role role) {
  const uint32_t *names = header_row(chooser->header, MAIN_ROW);
  bool is_field = (role == ROLE_PRICE || role == ROLE_ASK) && chooser->column[role] != NO_COLUMN;
  for (int i = 0; i < chooser->header->width && is_field; i++)
    is_field = !chooser->profiles[i].is_listed || names[i] == names[chooser->column[role]];
  if (is_field && role == ROLE_ASK) return true;
  if (is_field && !wide_find_tickers(chooser->header, chooser->columns, chooser->task))
    return false;
  return (is_field && chooser->columns->form == FIELDS_PER_TICKER) || accept_choice(chooser, role);
}

/* A name that no column has may be a number that came as text. */
static bool take_given(Chooser *chooser, Role role, ColumnChoice given) {
  if (!given.is_number) {
    Slice name = trim_unicode(given.name);
    int column = chooser->column[role] = find_name(chooser, name);
    if (column != NO_COLUMN)
      return equal_ignoring_case(header_name(chooser->header, MAIN_ROW, column), name)
                 ? accept_field(chooser, role)
                 : accept_choice(chooser, role);
    if (role == ROLE_PRICE && slice_equal(name, slice_of("*"))) {
      chooser->columns->form = COLUMN_PER_SYMBOL;
      return true;
    }
    given.is_number = number_parse(name, &given.number);
  }
  int64_t place = 0;
  if (given.is_number && number_to_integer(given.number, &place) && place >= (role < ROLE_SYMBOL) &&
      place <= chooser->header->width) {
    chooser->column[role] = (int)place - 1;
    return true;
  }
  return refuse_choice(chooser, CAUSE_UNKNOWN_COLUMN, role,
                       given.is_number ? detail_number(given.number) : detail_text(given.name));
}

/* Only the price and the ask may share a column. */
static bool take_all_given(Chooser *chooser, const ColumnChoice *choices) {
  const int *column = chooser->column;
  for (Role role = 0; role < CHOSEN_ROLES; role++) {
    chooser->columns->is_given[role] = choices[role].is_number || choices[role].name.data;
    if (chooser->columns->is_given[role] && !take_given(chooser, role, choices[role])) return false;
    for (Role other = role == ROLE_ASK; other < role && column[role] != NO_COLUMN; other++)
      if (column[other] == column[role])
        return FAIL(chooser->task, CAUSE_SHARED_COLUMN, detail_words(role_names[other]),
                    detail_words(role_names[role]), detail_count(column[role] + 1));
  }
  return true;
}

/* Counters: a column that counts from 0 or 1 again on every date puts its rows in order */

#define SAMPLED_DATES 8

/* A column's numbers on one date. */
typedef struct Counter {
  int64_t rows, sum, rises, falls;
  int least, most, latest;
} Counter;

/* Nodes and ids are numbered from 1 too, and stay symbols. A price stays a price, unless its name
 * is "Slot", which is also the Dutch for a close. */
static bool may_count(const Profile *profile, const Profile *date) {
  if (!rank_ordinals(profile) || rank_hour(profile) || rank_interval(profile)) return false;
  if (profile->least > 1 || !profile->has_values || clue_of(profile, date) >= CLUE_WORDS)
    return false;
  return profile->meanings & NAME_INTERVAL || !(rank_named_price(profile) || rank_ask(profile));
}

static void count_cell(Counter *counter, Slice cell) {
  int number = ordinal_in(cell);
  if (counter->rows++ == 0) counter->least = counter->most = counter->latest = number;
  if (number < counter->least) counter->least = number;
  if (number > counter->most) counter->most = number;
  counter->rises += number > counter->latest;
  counter->falls += number < counter->latest;
  counter->sum += number;
  counter->latest = number;
}

/* Either each number comes equally often, in any order, for which the sum stands in; or some are
 * missing, and three steps in four go the same way. Flags and volumes do neither. */
static bool counts_rows(const Counter *counter) {
  int64_t rows = counter->rows;
  int64_t span = counter->most - counter->least + 1;
  int64_t steps = counter->rises > counter->falls ? counter->rises : counter->falls;
  bool is_even = rows % span == 0 && counter->sum * 2 == rows * (counter->least + counter->most);
  bool is_steady = steps * 4 >= (rows - 1) * 3 && span <= rows * 2;
  return counter->least <= 1 && span > 1 && (is_even || is_steady);
}

/* A date with one row shows nothing, and one in four of the others may be incomplete. */
static void judge_column(Profile *profile, const Counter *by_date) {
  int dates = 0, counted = 0;
  for (int i = 0; i < SAMPLED_DATES; i++) {
    dates += by_date[i].rows > 1;
    counted += counts_rows(&by_date[i]);
  }
  int enough = profile->meanings & NAME_INTERVAL ? 1 : 2;
  profile->counts_daily = counted >= enough && counted * 4 >= dates * 3 - 2;
  if (profile->counts_daily) profile->meanings = NAME_UNKNOWN_WORD;
}

static int rank_day(const Profile *profile) {
  return rank_bare_date(profile) ? 1 + rank_time(profile) : 0;
}

/* Goes by all rows of the first dates. This comes before the time is chosen, since a counter's name
 * may be "Time code". */
static bool mark_counters(Chooser *chooser, const Format *format, Task *task) {
  Profile *all = chooser->profiles;
  int date = chooser->column[ROLE_TIME];
  if (date == NO_COLUMN) date = choose(chooser, rank_day);
  if (date == NO_COLUMN || !rank_day(&all[date])) return true;
  int width = format->header.width;
  while (width > 0 && !may_count(&all[width - 1], &all[date])) width--;
  if (width == 0) return true;
  Counter(*counters)[SAMPLED_DATES] = task_allocate_zeros(task, width, sizeof *counters);
  Records row = format_rows(format);
  SliceSet dates = {0};
  uint32_t day = 0;
  while (counters && records_next_row(&row, task) && task_work(task, width) &&
         slices_add(&dates, records_cell(&row, date), &day, task))
    for (int i = 0; i < width && day < SAMPLED_DATES; i++)
      count_cell(&counters[i][day], records_cell(&row, i));
  for (int i = 0; i < width && counters; i++)
    if (may_count(&all[i], &all[date])) judge_column(&all[i], counters[i]);
  slices_clear(&dates);
  records_close(&row);
  host_free(counters);
  return !task->fault;
}

/* The time */

static bool is_unread(const Profile *clock) {
  return clock->kind == CELL_WORDS || clock->lacks_zone;
}

/* Joins a date to its time of day, whichever of the two was chosen. */
static bool pair_date_and_clock(Chooser *chooser) {
  int *column = chooser->column;
  bool given = chooser->columns->is_given[ROLE_TIME];
  const Profile *chosen = &chooser->profiles[column[ROLE_TIME]];
  if (rank_bare_date(chosen)) {
    int clock = choose(chooser, rank_clock);
    /* Naming the date is the way past a time of day that cannot be read. */
    if (clock != NO_COLUMN && !(given && is_unread(&chooser->profiles[clock])))
      column[ROLE_CLOCK] = clock;
  } else if (rank_clock(chosen)) {
    int date = choose(chooser, rank_bare_date);
    if (date == NO_COLUMN)
      return given || choose(chooser, rank_date_part) == NO_COLUMN ||
             task_fail(chooser->task, CAUSE_SPLIT_DATE);
    column[ROLE_CLOCK] = column[ROLE_TIME];
    column[ROLE_TIME] = date;
  }
  return true;
}

static bool choose_time(Chooser *chooser) {
  if (!chooser->columns->is_given[ROLE_TIME]) {
    int best = chooser->column[ROLE_TIME] = choose(chooser, rank_time);
    /* Without names, two times are the start and the end of an interval. */
    if (!chooser->header->has_words && chooser->tie_count) chooser->tie_count = 1;
    if (chooser->tie_count > 1 && rank_date_part(&chooser->profiles[best]))
      return task_fail(chooser->task, CAUSE_SPLIT_DATE);
    if (!accept_choice(chooser, ROLE_TIME)) return false;
  }
  return pair_date_and_clock(chooser);
}

/* What places a row within its day. The price is chosen first, since its name may be "Hours". */
static void choose_parts_of_day(Chooser *chooser) {
  int *column = chooser->column;
  const Profile *clock =
      &chooser->profiles[column[column[ROLE_CLOCK] == NO_COLUMN ? ROLE_TIME : ROLE_CLOCK]];
  bool has_clock = column[ROLE_CLOCK] != NO_COLUMN || clock->has_clocks;
  bool has_12_hours = has_clock && !clock->has_24_hours;
  if (!has_clock && !clock->has_points) {
    int hour = choose(chooser, rank_hour);
    has_12_hours = hour != NO_COLUMN && chooser->profiles[hour].most <= 12;
    column[ROLE_HOUR] = hour != NO_COLUMN ? hour : choose(chooser, rank_interval);
    column[ROLE_INTERVAL] = choose(chooser, rank_interval);
  }
  if (has_12_hours) column[ROLE_HALF_DAY] = choose(chooser, rank_half_day);
}

/* The prices */

/* By their names; or without names, the first four columns in a row that behave as a bar. */
static void choose_bar(Chooser *chooser) {
  static const Rank parts[] = {rank_open, rank_high, rank_low, rank_named_price};
  int *bar = &chooser->column[ROLE_OPEN];
  int open = choose_among(chooser, rank_unnamed_open, true);
  for (int i = 0; i < COUNT_OF(parts) && open != NO_COLUMN; i++)
    if (open + i == chooser->column[ROLE_TIME] || open + i >= chooser->header->width)
      open = NO_COLUMN;
  for (int i = 0; i < COUNT_OF(parts); i++)
    bar[i] = open == NO_COLUMN ? choose_among(chooser, parts[i], true) : open + i;
}

static int rank_unread(const Profile *profile) { return rank_numeric(profile) == NUMBERS_UNREAD; }

static int choose_unnamed_price(Chooser *chooser) {
  if (!chooser->header->has_words && chooser->column[ROLE_CLOSE] != NO_COLUMN &&
      !roles_have(&chooser->columns->roles, chooser->column[ROLE_CLOSE])) {
    chooser->tie_count = 1;
    return chooser->column[ROLE_CLOSE];
  }
  int best = choose(chooser, rank_numeric);
  /* Where the prices cannot be read, the volume must not stand in for them. */
  bool is_volume = best != NO_COLUMN && chooser->profiles[best].meanings & NAME_OTHER_FIGURE;
  int unread = is_volume ? choose(chooser, rank_unread) : NO_COLUMN;
  return unread != NO_COLUMN ? unread : choose(chooser, rank_numeric);
}

/* The reader's own choice of a price is held against the adjusted close, which shows any split. */
static bool accept_price(Chooser *chooser) {
  if (!accept_field(chooser, ROLE_PRICE)) return false;
  if (!rank_adjusted(&chooser->profiles[chooser->column[ROLE_PRICE]]))
    chooser->column[ROLE_ADJUSTED] = choose(chooser, rank_adjusted);
  return true;
}

static bool choose_price(Chooser *chooser) {
  int best = choose(chooser, rank_named_price);
  chooser->column[ROLE_PRICE] = best != NO_COLUMN ? best : choose_unnamed_price(chooser);
  return accept_price(chooser);
}

/* With '*', tickers are still the symbols, since the names of their fields repeat. */
static bool choose_every_price(Chooser *chooser) {
  Columns *columns = chooser->columns;
  int price = chooser->column[ROLE_PRICE] = choose(chooser, rank_named_price);
  if (price != NO_COLUMN && !wide_find_tickers(chooser->header, columns, chooser->task))
    return false;
  if (columns->form != COLUMN_PER_SYMBOL) return accept_price(chooser);
  chooser->column[ROLE_PRICE] = NO_COLUMN;
  return true;
}

static void choose_ask(Chooser *chooser) {
  int *column = chooser->column;
  int ask = choose(chooser, rank_ask);
  if (chooser->tie_count == 1 || chooser->columns->form == FIELDS_PER_TICKER)
    column[ROLE_ASK] = ask;
  if (rank_ask(&chooser->profiles[column[ROLE_PRICE]])) column[ROLE_ASK] = column[ROLE_PRICE];
}

static bool choose_rest(Chooser *chooser, Slice ask_name) {
  Columns *columns = chooser->columns;
  const bool *is_given = columns->is_given;
  if (!choose_time(chooser)) return false;
  choose_bar(chooser);
  if (!is_given[ROLE_PRICE] && !choose_price(chooser)) return false;
  if (columns->form == COLUMN_PER_SYMBOL && !choose_every_price(chooser)) return false;
  if (columns->form != FIELDS_PER_TICKER && find_name(chooser, ask_name) != NO_COLUMN &&
      !accept_choice(chooser, ROLE_ASK))
    return false;
  choose_parts_of_day(chooser);
  if (!is_given[ROLE_ASK] && columns->form != COLUMN_PER_SYMBOL) choose_ask(chooser);
  if (!is_given[ROLE_SYMBOL] && !columns->form)
    chooser->column[ROLE_SYMBOL] = choose(chooser, rank_symbol);
  if (columns->form && chooser->column[ROLE_SYMBOL] != NO_COLUMN)
    return task_fail(chooser->task, CAUSE_SYMBOLS_TWICE);
  int currency = find_name(chooser, slice_of("currency"));
  if (currency != NO_COLUMN && chooser->profiles[currency].kind == CELL_WORDS)
    chooser->column[ROLE_CURRENCY] = currency;
  if (!wide_list_prices(chooser->header, columns, chooser->task)) return false;
  return columns->price_count > 0 ||
         refuse_choice(chooser, CAUSE_NO_COLUMN, ROLE_PRICE, detail_words(""));
}

bool columns_choose(Format *format, const ColumnChoice *choices, Task *task) {
  Header *header = &format->header;
  Columns *columns = &format->columns;
  int *column = columns->roles.column;
  for (Role role = 0; role < ROLE_COUNT; role++) column[role] = NO_COLUMN;
  columns->profiles = task_allocate(task, header->width, sizeof(Profile));
  Chooser chooser = {header, columns->profiles, columns, column, &format->words, .task = task};
  bool ok = !task->fault && profile_columns(&format->layout, header, columns->profiles, task);
  for (int i = 0; i < header->width && ok && format->zone; i++)
    columns->profiles[i].lacks_zone = false;
  ok = ok && take_all_given(&chooser, choices) && mark_counters(&chooser, format, task) &&
       choose_rest(&chooser, trim_unicode(choices[ROLE_ASK].name));
  if (ok) header_name_time(header, column[ROLE_TIME]);
  return ok;
}

void format_close(Format *format) {
  slices_clear(&format->header.names);
  host_free(format->header.numbers);
  host_free(format->columns.profiles);
  host_free(format->columns.prices);
  slices_clear(&format->columns.symbols);
  host_free(format->columns.fields);
  host_free(format->words.data);
}

/* Each role takes the best of the columns that are left. A tie for the price or the time is an
 * error, since either choice would give a number. */
#include "csv.h"

static const char *const role_names[CHOSEN_ROLES] = {"price", "time", "symbol", "ask"};

bool column_is_taken(const Csv *csv, int column) {
  for (Role role = 0; role < ROLE_OPEN; role++)
    if (csv->column[role] == column) return true;
  return false;
}

Detail columns_list(Csv *csv, bool all) {
  int last = csv->layout.width - 1;
  while (!all && last > 0 && !csv->profiles[last].is_listed) last--;
  for (int i = 0; i <= last; i++) {
    if (!all && !csv->profiles[i].is_listed) continue;
    if (csv->words.size) buffer_put_string(&csv->words, i == last ? " or " : ", ");
    Slice name = header_name(&csv->layout, MAIN_ROW, i);
    buffer_format(&csv->words, "column %d (%s", i + 1, name.size ? "" : "unnamed");
    if (name.size) text_quote(&csv->words, name);
    buffer_put_string(&csv->words, ")");
  }
  return (Detail){DETAIL_WORDS, .text = buffer_slice(&csv->words)};
}

static int count_listed(const Csv *csv) {
  int count = 0;
  for (int i = 0; i < csv->layout.width; i++) count += csv->profiles[i].is_listed;
  return count;
}

/* Lists the columns of the best rank, and gives the first, or NO_COLUMN. */
static int choose_among(Csv *csv, Rank rank_of, bool with_taken) {
  int first = NO_COLUMN;
  for (int i = 0, best = 0; i < csv->layout.width; i++) {
    int rank = with_taken || !column_is_taken(csv, i) ? rank_of(&csv->profiles[i]) : 0;
    if (rank > best) first = i;
    if (rank > best) best = rank;
    csv->profiles[i].is_listed = rank > 0 && rank == best;
  }
  for (int i = 0; i < first; i++) csv->profiles[i].is_listed = false;
  return first;
}

static int choose(Csv *csv, Rank rank_of) { return choose_among(csv, rank_of, false); }

static bool refuse_choice(Csv *csv, const char *cause, Role role, Detail more) {
  Detail list = columns_list(csv, cause != CAUSE_OPEN_COLUMN);
  return buffer_check(&csv->words, csv->task) &&
         FAIL(csv->task, cause, detail_words(role_names[role]), list, more,
              detail_count(csv->layout.width));
}

/* Fails unless the latest choice had one winner. */
static bool accept_choice(Csv *csv, Role role) {
  int count = count_listed(csv);
  Detail more = detail_words(role == ROLE_PRICE ? ", or '*' for a symbol from each" : "");
  return count == 1 || refuse_choice(csv, count ? CAUSE_OPEN_COLUMN : CAUSE_NO_COLUMN, role, more);
}

/* What the caller chose */

/* Looks in the main header row, and then in the others. */
static int find_name(Csv *csv, Slice name) {
  int first = NO_COLUMN;
  for (int row = 0; row < csv->layout.header_rows && first == NO_COLUMN && name.size; row++)
    for (int i = csv->layout.width - 1; i >= 0; i--) {
      csv->profiles[i].is_listed = equal_ignoring_case(header_name(&csv->layout, row, i), name);
      if (csv->profiles[i].is_listed) first = i;
    }
  return first;
}

/* Columns of one name are no tie where they belong to different tickers. Only the price can show
 * that there are tickers, so the ask is let pass until then. */
static bool accept_field(Csv *csv, Role role) {
  const uint32_t *names = header_row(&csv->layout, MAIN_ROW);
  bool is_field = (role == ROLE_PRICE || role == ROLE_ASK) && csv->column[role] != NO_COLUMN;
  for (int i = 0; i < csv->layout.width && is_field; i++)
    is_field = !csv->profiles[i].is_listed || names[i] == names[csv->column[role]];
  if (is_field && role == ROLE_ASK) return true;
  if (is_field && !wide_find_tickers(csv)) return false;
  return (is_field && csv->form == FIELDS_PER_TICKER) || accept_choice(csv, role);
}

/* A name that no column has may be a number that came as text. */
static bool take_given(Csv *csv, Role role) {
  ColumnChoice given = csv->choices[role];
  bool is_number = !given.name.data;
  if (!is_number) {
    Slice name = trim_unicode(given.name);
    int column = csv->column[role] = find_name(csv, name);
    if (column != NO_COLUMN)
      return equal_ignoring_case(header_name(&csv->layout, MAIN_ROW, column), name)
                 ? accept_field(csv, role)
                 : accept_choice(csv, role);
    if (role == ROLE_PRICE && slice_equal(name, slice_of("*"))) {
      csv->form = COLUMN_PER_SYMBOL;
      return true;
    }
    is_number = number_parse(name, &given.number);
  }
  int64_t place = 0;
  if (is_number && number_to_integer(given.number, &place) && place >= (role < ROLE_SYMBOL) &&
      place <= csv->layout.width) {
    csv->column[role] = (int)place - 1;
    return true;
  }
  return refuse_choice(csv, CAUSE_UNKNOWN_COLUMN, role,
                       is_number ? detail_number(given.number) : detail_text(given.name));
}

/* Only the price and the ask may share a column. */
static bool take_all_given(Csv *csv) {
  const int *column = csv->column;
  for (Role role = 0; role < CHOSEN_ROLES; role++) {
    if (csv->choices[role].is_given && !take_given(csv, role)) return false;
    for (Role other = role == ROLE_ASK; other < role && column[role] != NO_COLUMN; other++)
      if (column[other] == column[role])
        return FAIL(csv->task, CAUSE_SHARED_COLUMN, detail_words(role_names[other]),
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
static bool mark_counters(Csv *csv) {
  Task *task = csv->task;
  Profile *all = csv->profiles;
  int date = csv->column[ROLE_TIME];
  if (date == NO_COLUMN) date = choose(csv, rank_day);
  if (date == NO_COLUMN || !rank_day(&all[date])) return true;
  int width = csv->layout.width;
  while (width > 0 && !may_count(&all[width - 1], &all[date])) width--;
  if (width == 0) return true;
  Counter(*counters)[SAMPLED_DATES] = task_allocate_zeros(task, width, sizeof *counters);
  Records *row = layout_scout(&csv->layout, csv->layout.data);
  SliceSet dates = {0};
  uint32_t day = 0;
  while (counters && records_next_row(row, task) && task_work(task, width) &&
         slices_add(&dates, records_cell(row, date), &day, task))
    for (int i = 0; i < width && day < SAMPLED_DATES; i++)
      count_cell(&counters[i][day], records_cell(row, i));
  for (int i = 0; i < width && counters; i++)
    if (may_count(&all[i], &all[date])) judge_column(&all[i], counters[i]);
  slices_clear(&dates);
  host_free(counters);
  return !task->fault;
}

/* The time */

/* Joins a date to its time of day, whichever of the two was chosen. */
static bool pair_date_and_clock(Csv *csv) {
  int *column = csv->column;
  bool given = csv->choices[ROLE_TIME].is_given;
  const Profile *chosen = &csv->profiles[column[ROLE_TIME]];
  if (rank_bare_date(chosen)) {
    int clock = choose(csv, rank_clock);
    /* Naming the date is the way past a time of day that cannot be read. */
    const Profile *other = &csv->profiles[clock == NO_COLUMN ? 0 : clock];
    if (!given || (other->kind != CELL_WORDS && !other->lacks_zone)) column[ROLE_CLOCK] = clock;
  } else if (rank_clock(chosen)) {
    int date = choose(csv, rank_bare_date);
    if (date == NO_COLUMN)
      return given || choose(csv, rank_date_part) == NO_COLUMN ||
             task_fail(csv->task, CAUSE_SPLIT_DATE);
    column[ROLE_CLOCK] = column[ROLE_TIME];
    column[ROLE_TIME] = date;
  }
  return true;
}

static bool choose_time(Csv *csv) {
  if (!csv->choices[ROLE_TIME].is_given) {
    int best = csv->column[ROLE_TIME] = choose(csv, rank_time);
    /* Without names, two times are the start and the end of an interval. */
    if (!csv->layout.has_words && best != NO_COLUMN) return pair_date_and_clock(csv);
    if (count_listed(csv) > 1 && rank_date_part(&csv->profiles[best]))
      return task_fail(csv->task, CAUSE_SPLIT_DATE);
    if (!accept_choice(csv, ROLE_TIME)) return false;
  }
  return pair_date_and_clock(csv);
}

/* What places a row within its day. The price is chosen first, since its name may be "Hours". */
static void choose_parts_of_day(Csv *csv) {
  int *column = csv->column;
  const Profile *clock =
      &csv->profiles[column[column[ROLE_CLOCK] == NO_COLUMN ? ROLE_TIME : ROLE_CLOCK]];
  bool has_clock = column[ROLE_CLOCK] != NO_COLUMN || clock->has_clocks;
  bool has_12_hours = has_clock && !clock->has_24_hours;
  if (!has_clock && !clock->has_points) {
    int hour = choose(csv, rank_hour);
    has_12_hours = hour != NO_COLUMN && csv->profiles[hour].most <= 12;
    column[ROLE_HOUR] = hour != NO_COLUMN ? hour : choose(csv, rank_interval);
    column[ROLE_INTERVAL] = choose(csv, rank_interval);
  }
  if (has_12_hours) column[ROLE_HALF_DAY] = choose(csv, rank_half_day);
}

/* The prices */

/* By their names; or without names, the first four columns in a row that behave as a bar. */
static void choose_bar(Csv *csv) {
  static const Rank parts[] = {rank_open, rank_high, rank_low, rank_named_price};
  int *bar = &csv->column[ROLE_OPEN];
  int open = choose_among(csv, rank_unnamed_open, true);
  for (int i = 0; i < COUNT_OF(parts) && open != NO_COLUMN; i++)
    if (open + i == csv->column[ROLE_TIME] || open + i >= csv->layout.width) open = NO_COLUMN;
  for (int i = 0; i < COUNT_OF(parts); i++)
    bar[i] = open == NO_COLUMN ? choose_among(csv, parts[i], true) : open + i;
}

static int rank_unread(const Profile *profile) { return rank_numeric(profile) == NUMBERS_UNREAD; }

static int choose_unnamed_price(Csv *csv) {
  int best = choose(csv, rank_numeric);
  /* Where the prices cannot be read, the volume must not stand in for them. */
  bool is_volume = best != NO_COLUMN && csv->profiles[best].meanings & NAME_OTHER_FIGURE;
  int unread = is_volume ? choose(csv, rank_unread) : NO_COLUMN;
  return unread != NO_COLUMN ? unread : choose(csv, rank_numeric);
}

/* The reader's own choice of a price is held against the adjusted close, which shows any split. */
static bool accept_price(Csv *csv) {
  if (!accept_field(csv, ROLE_PRICE)) return false;
  if (!rank_adjusted(&csv->profiles[csv->column[ROLE_PRICE]]))
    csv->column[ROLE_ADJUSTED] = choose(csv, rank_adjusted);
  return true;
}

static bool choose_price(Csv *csv) {
  int best = choose(csv, rank_named_price);
  int close = csv->column[ROLE_CLOSE];
  if (!csv->layout.has_words && close != NO_COLUMN && !column_is_taken(csv, close)) {
    csv->column[ROLE_PRICE] = close;
    return true;
  }
  csv->column[ROLE_PRICE] = best != NO_COLUMN ? best : choose_unnamed_price(csv);
  return accept_price(csv);
}

/* With '*', tickers are still the symbols, since the names of their fields repeat. */
static bool choose_every_price(Csv *csv) {
  int price = csv->column[ROLE_PRICE] = choose(csv, rank_named_price);
  if (price != NO_COLUMN && !wide_find_tickers(csv)) return false;
  if (csv->form != COLUMN_PER_SYMBOL) return accept_price(csv);
  csv->column[ROLE_PRICE] = NO_COLUMN;
  return true;
}

static void choose_ask(Csv *csv) {
  int *column = csv->column;
  int ask = choose(csv, rank_ask);
  if (count_listed(csv) == 1 || csv->form == FIELDS_PER_TICKER) column[ROLE_ASK] = ask;
  if (rank_ask(&csv->profiles[column[ROLE_PRICE]])) column[ROLE_ASK] = column[ROLE_PRICE];
}

/* Gives the time's column its name from another row, where the main one has a heading in its place:
 * yfinance writes "Date" under "Price" and "Ticker". */
static void name_time(Layout *layout, int column) {
  for (int row = 1; row < layout->header_rows; row++)
    if (!(name_meanings(header_name(layout, MAIN_ROW, column)) & NAME_WHEN) &&
        name_is_only(header_name(layout, row, column), NAME_WHEN))
      header_row(layout, MAIN_ROW)[column] = header_row(layout, row)[column];
}

bool columns_choose(Csv *csv) {
  const ColumnChoice *choices = csv->choices;
  for (Role role = 0; role < ROLE_COUNT; role++) csv->column[role] = NO_COLUMN;
  csv->profiles = task_allocate(csv->task, csv->layout.width, sizeof(Profile));
  if (!csv->profiles || !profile_columns(&csv->layout, csv->profiles, csv->task)) return false;
  for (int i = 0; i < csv->layout.width && csv->zone; i++) csv->profiles[i].lacks_zone = false;
  if (!take_all_given(csv) || !mark_counters(csv) || !choose_time(csv)) return false;
  choose_bar(csv);
  if (!choices[ROLE_PRICE].is_given && !choose_price(csv)) return false;
  if (csv->form == COLUMN_PER_SYMBOL && !choose_every_price(csv)) return false;
  if (csv->form != FIELDS_PER_TICKER &&
      find_name(csv, trim_unicode(choices[ROLE_ASK].name)) != NO_COLUMN &&
      !accept_choice(csv, ROLE_ASK))
    return false;
  choose_parts_of_day(csv);
  if (!choices[ROLE_ASK].is_given && csv->form != COLUMN_PER_SYMBOL) choose_ask(csv);
  if (!choices[ROLE_SYMBOL].is_given && !csv->form)
    csv->column[ROLE_SYMBOL] = choose(csv, rank_symbol);
  if (csv->form && csv_has(csv, ROLE_SYMBOL)) return task_fail(csv->task, CAUSE_SYMBOLS_TWICE);
  int currency = find_name(csv, slice_of("currency"));
  if (currency != NO_COLUMN && csv->profiles[currency].kind == CELL_WORDS)
    csv->column[ROLE_CURRENCY] = currency;
  if (!wide_list_prices(csv)) return false;
  if (!csv->price_count) return refuse_choice(csv, CAUSE_NO_COLUMN, ROLE_PRICE, detail_words(""));
  name_time(&csv->layout, csv->column[ROLE_TIME]);
  return true;
}

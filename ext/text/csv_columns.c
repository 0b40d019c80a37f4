/* Each role ranks the columns, and takes the best. A tie for the price or the time is an error,
 * since either choice would give a number. */
#include "csv_columns.h"

#include "csv_names.h"
#include "times.h"

#define LEAST_EPOCH 1e9 /* 2001, in seconds */

typedef struct Profile {
  int meanings;
  int64_t cells[CELL_KINDS];
  CellKind kind; /* the commonest, leaving out what is missing */
  bool has_clocks;
  /* Of its plain numbers: */
  double latest;
  bool rises, falls, has_fractions, has_small;
  int digits; /* their common length, or -1 */
} Profile;

typedef struct Chooser {
  const Layout *layout;
  Records header;
  Profile *profiles;
  Columns *columns;
  Task *task;
} Chooser;

/* Above 0 for a column that could have the role. */
typedef int (*Ranking)(const Chooser *chooser, int column);

typedef struct Choice {
  int best;
  int rival; /* of the same rank */
} Choice;

static void profile_cell(Profile *profile, Slice cell) {
  CellKind kind = cell_kind(cell);
  profile->cells[kind]++;
  int64_t lead = profile->cells[kind] - profile->cells[profile->kind];
  if (kind > CELL_MISSING && (!profile->kind || lead > 0 || (lead == 0 && kind > profile->kind)))
    profile->kind = kind;
  WrittenTime written;
  if (kind < CELL_NUMBER) return;
  if (!time_scan(cell, &written)) {
    profile->has_fractions = profile->has_small = true;
    return;
  }
  profile->has_clocks |= written.has_clock;
  if (written.kind != TIME_NUMBER) return;
  double value = number_to_real(written.number);
  profile->rises |= profile->digits && value > profile->latest;
  profile->falls |= profile->digits && value < profile->latest;
  profile->has_fractions |= written.number.is_real;
  profile->has_small |= value < LEAST_EPOCH;
  profile->digits = !profile->digits || profile->digits == (int)cell.size ? (int)cell.size : -1;
  profile->latest = value;
}

static bool profile_columns(Chooser *chooser, int64_t rows) {
  const Layout *layout = chooser->layout;
  for (int i = 0; i < layout->width; i++)
    chooser->profiles[i] = (Profile){.meanings = name_meanings(records_cell(&chooser->header, i))};
  Records records = layout_records(layout, layout->data);
  for (; rows > 0 && records_next_row(&records, chooser->task); rows--)
    for (int i = 0; i < records.filled && i < layout->width && records.count > 1; i++)
      profile_cell(&chooser->profiles[i], records.cells[i]);
  records_close(&records);
  return !chooser->task->cause;
}

static Choice choose(const Chooser *chooser, Ranking rank_of) {
  const Columns *taken = chooser->columns;
  Choice choice = {NO_COLUMN, NO_COLUMN};
  int best = 0;
  for (int i = 0; i < chooser->layout->width; i++) {
    int rank = i == taken->time || i == taken->clock || i == taken->price ? 0 : rank_of(chooser, i);
    if (rank > best) choice = (Choice){i, NO_COLUMN};
    if (rank == best && best > 0 && choice.rival == NO_COLUMN) choice.rival = i;
    if (rank > best) best = rank;
  }
  return choice;
}

/* Among columns of one sort: not the end of a period, and then a name with no other word in it. */
static int rank_name(int meanings) {
  return (meanings & (NAME_END | NAME_CLOSE) ? 0 : 2) + !(meanings & NAME_UNKNOWN_WORD);
}

static int rank_time_sort(const Profile *profile, int column) {
  bool named = profile->meanings & (NAME_DATE | NAME_TIME);
  bool counts = profile->kind == CELL_NUMBER;
  bool steady = profile->rises != profile->falls || profile->cells[CELL_NUMBER] == 1;
  if (profile->kind == CELL_DATE) return named ? 8 : 6;
  if (counts && named) return 7;
  if (profile->kind == CELL_CLOCK) return 5;
  if (named) return 4; /* it cannot be read, and the error should say where */
  if (counts && (profile->meanings & NAME_KNOWN) == NAME_PERIOD) return 3;
  if (!counts || profile->meanings & NAME_KNOWN) return 0;
  if (!profile->has_small && (steady || column == 0)) return 2;
  return column == 0 && steady && !profile->has_fractions;
}

static int rank_time(const Chooser *chooser, int column) {
  const Profile *profile = &chooser->profiles[column];
  int sort = rank_time_sort(profile, column);
  if (sort == 0) return 0;
  return sort * 16 + rank_name(profile->meanings) * 4 + profile->has_clocks * 2 +
         ((profile->meanings & NAME_DATE) != 0);
}

static int rank_bare_date(const Chooser *chooser, int column) {
  const Profile *profile = &chooser->profiles[column];
  bool compact = profile->kind == CELL_NUMBER && profile->digits == 8 && !profile->has_fractions &&
                 (profile->meanings & NAME_DATE || !chooser->layout->has_header);
  if (!compact && (profile->kind != CELL_DATE || profile->has_clocks)) return 0;
  return 1 + rank_name(profile->meanings);
}

static int rank_clock(const Chooser *chooser, int column) {
  const Profile *profile = &chooser->profiles[column];
  bool compact = profile->kind == CELL_NUMBER && profile->meanings == NAME_TIME &&
                 (profile->digits == 4 || profile->digits == 6);
  return compact || profile->kind == CELL_CLOCK ? 1 + rank_name(profile->meanings) : 0;
}

static int rank_price_name(int meanings) {
  if (meanings & (NAME_OTHER_FIGURE | NAME_DATE | NAME_TIME)) return 0;
  int sort = 1;
  if (meanings & NAME_PRICE && !(meanings & (NAME_BID | NAME_ASK))) sort = 2;
  if (meanings & NAME_LAST) sort = 3;
  if (meanings & NAME_CLOSE) sort = 4;
  return sort * 8 + !(meanings & NAME_BID) * 4 + !(meanings & NAME_ADJUSTED) * 2 +
         !(meanings & NAME_UNKNOWN_WORD);
}

static int rank_named_price(const Chooser *chooser, int column) {
  const Profile *profile = &chooser->profiles[column];
  if (profile->meanings & NAME_ASK || profile->kind > CELL_NUMBER) return 0;
  if (!(profile->meanings & (NAME_CLOSE | NAME_LAST | NAME_PRICE | NAME_BID))) return 0;
  return rank_price_name(profile->meanings);
}

/* Failing a column of numbers, one that has a few will at least say which line is bad. */
static int rank_numeric(const Chooser *chooser, int column) {
  const Profile *profile = &chooser->profiles[column];
  if (profile->kind == CELL_NUMBER) return 3;
  if (profile->cells[CELL_NUMBER] || profile->cells[CELL_MISSING]) return 2;
  return chooser->layout->filled == 2 && column < 2;
}

static int rank_ask(const Chooser *chooser, int column) {
  const Profile *profile = &chooser->profiles[column];
  return profile->meanings & NAME_ASK ? rank_price_name(profile->meanings) : 0;
}

static int rank_symbol(const Chooser *chooser, int column) {
  int meanings = chooser->profiles[column].meanings;
  return (meanings & NAME_KNOWN) == NAME_SYMBOL ? rank_name(meanings) : 0;
}

static Detail detail_column(const Chooser *chooser, int column) {
  Slice name = records_cell(&chooser->header, column);
  return name.size ? detail_text(name) : detail_words("unnamed");
}

static bool accept_choice(const Chooser *chooser, Choice choice, const char *role, int *column) {
  *column = choice.best;
  if (choice.best == NO_COLUMN) return FAIL(chooser->task, CAUSE_NO_COLUMN, detail_words(role));
  if (choice.rival == NO_COLUMN) return true;
  return FAIL(chooser->task, CAUSE_OPEN_COLUMN, detail_words(role), detail_count(choice.best + 1),
              detail_column(chooser, choice.best), detail_count(choice.rival + 1),
              detail_column(chooser, choice.rival));
}

static Choice find_name(const Records *row, Slice name, int width) {
  Choice choice = {NO_COLUMN, NO_COLUMN};
  for (int i = 0; i < row->filled && i < width && choice.rival == NO_COLUMN; i++) {
    if (!equal_ignoring_case(row->cells[i], name)) continue;
    choice = choice.best == NO_COLUMN ? (Choice){i, NO_COLUMN} : (Choice){choice.best, i};
  }
  return choice;
}

/* Looks in the main header row, and then in the others. */
static Choice find_in_headers(const Chooser *chooser, Slice name) {
  const Layout *layout = chooser->layout;
  Choice choice = find_name(&chooser->header, name, layout->width);
  Records rows = layout_records(layout, layout->headers);
  while (choice.best == NO_COLUMN && records_next_row(&rows, chooser->task) &&
         rows.place.line < layout->data.line)
    choice = find_name(&rows, name, layout->width);
  records_close(&rows);
  return choice;
}

static bool is_given(ColumnChoice choice) { return choice.is_number || choice.name.data; }

/* A name that no column has may be a number that came as text. */
static bool find_given(const Chooser *chooser, ColumnChoice given, const char *role, int *column) {
  int width = chooser->layout->width;
  if (!given.is_number) {
    Choice choice = find_in_headers(chooser, trim_unicode(given.name));
    if (chooser->task->cause) return false;
    if (choice.best != NO_COLUMN) return accept_choice(chooser, choice, role, column);
    given.is_number = number_parse(given.name, &given.number);
  }
  int64_t place = 0;
  if (given.is_number && number_to_integer(given.number, &place) && place >= 1 && place <= width) {
    *column = (int)place - 1;
    return true;
  }
  return FAIL(chooser->task, CAUSE_UNKNOWN_COLUMN, detail_words(role),
              given.is_number ? detail_number(given.number) : detail_text(given.name),
              detail_count(width));
}

static bool choose_time(Chooser *chooser, ColumnChoice given) {
  Columns *columns = chooser->columns;
  if (is_given(given)) {
    if (!find_given(chooser, given, "time", &columns->time)) return false;
  } else {
    Choice choice = choose(chooser, rank_time);
    /* Without names, two times are the start and the end of a period. */
    if (!chooser->layout->has_header) choice.rival = NO_COLUMN;
    if (!accept_choice(chooser, choice, "time", &columns->time)) return false;
  }
  if (rank_bare_date(chooser, columns->time)) {
    columns->clock = choose(chooser, rank_clock).best;
  } else if (rank_clock(chooser, columns->time)) {
    int date = choose(chooser, rank_bare_date).best;
    if (date != NO_COLUMN) columns->clock = columns->time;
    if (date != NO_COLUMN) columns->time = date;
  }
  return true;
}

static bool choose_price(Chooser *chooser) {
  Choice choice = choose(chooser, rank_named_price);
  if (choice.best == NO_COLUMN) {
    if (chooser->layout->width > 2 && !profile_columns(chooser, INT64_MAX)) return false;
    choice = choose(chooser, rank_numeric);
  }
  return accept_choice(chooser, choice, "price", &chooser->columns->price);
}

static void choose_extras(Chooser *chooser) {
  Columns *columns = chooser->columns;
  Choice ask = choose(chooser, rank_ask);
  columns->ask = ask.rival == NO_COLUMN ? ask.best : NO_COLUMN;
  if (rank_ask(chooser, columns->price)) columns->ask = columns->price;
  columns->symbol = choose(chooser, rank_symbol).best;
  for (int i = 0; i < chooser->layout->width && columns->symbol == NO_COLUMN; i++)
    if (chooser->profiles[i].kind == CELL_WORDS && columns->text_count < MOST_TEXT_COLUMNS)
      columns->texts[columns->text_count++] = i;
}

/* Keeps the column's name, if that names it alone. With several header rows, the time's name may
 * stand in another than the main one. */
static bool keep_name(const Chooser *chooser, int column, int meanings, Buffer *name) {
  const Layout *layout = chooser->layout;
  Slice cell = records_cell(&chooser->header, column);
  bool unique = find_name(&chooser->header, cell, layout->width).rival == NO_COLUMN;
  Records rows = layout_records(layout, layout->headers);
  if (unique) buffer_put(name, cell.data, cell.size);
  while (meanings && !(name_meanings(buffer_slice(name)) & meanings) &&
         records_next_row(&rows, chooser->task) && rows.place.line < layout->data.line) {
    cell = records_cell(&rows, column);
    if (name_meanings(cell) & ~meanings || !name_meanings(cell)) continue;
    name->size = 0;
    buffer_put(name, cell.data, cell.size);
  }
  records_close(&rows);
  return !chooser->task->cause && buffer_check(name, chooser->task);
}

static bool choose_all(Chooser *chooser, ColumnChoice price, ColumnChoice time) {
  Columns *columns = chooser->columns;
  if (chooser->layout->has_header && !records_next(&chooser->header, chooser->task)) return false;
  if (!profile_columns(chooser, SAMPLED_RECORDS)) return false;
  if (is_given(price) && !find_given(chooser, price, "price", &columns->price)) return false;
  if (!choose_time(chooser, time) || (!is_given(price) && !choose_price(chooser))) return false;
  if (columns->price == columns->time)
    return FAIL(chooser->task, CAUSE_SHARED_COLUMN, detail_count(columns->price + 1));
  choose_extras(chooser);
  return keep_name(chooser, columns->price, 0, &columns->price_name) &&
         keep_name(chooser, columns->time, NAME_DATE | NAME_TIME, &columns->time_name);
}

bool columns_choose(const Layout *layout, ColumnChoice price, ColumnChoice time, Columns *columns,
                    Task *task) {
  *columns = (Columns){.price = NO_COLUMN, .time = NO_COLUMN, .clock = NO_COLUMN};
  Chooser chooser = {layout, layout_records(layout, layout->header),
                     task_allocate(task, layout->width, sizeof(Profile)), columns, task};
  bool ok = chooser.profiles && choose_all(&chooser, price, time);
  records_close(&chooser.header);
  host_free(chooser.profiles);
  return ok;
}

void columns_close(Columns *columns) {
  host_free(columns->price_name.data);
  host_free(columns->time_name.data);
}

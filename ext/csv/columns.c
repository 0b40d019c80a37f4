/* Each role ranks the columns, and takes the best. A tie for the price or the time is an error,
 * since either choice would give a number. */
#include "columns.h"

#include "../text/number_text.h"
#include "faults.h"
#include "names.h"
#include "profile.h"

typedef struct Chooser {
  const Layout *layout;
  Records header;
  Profile *profiles;
  Columns *columns;
  Task *task;
} Chooser;

typedef struct Choice {
  int best;
  int rival; /* of the same rank */
} Choice;

static bool profile_rows(Chooser *chooser, int64_t rows) {
  return profile_columns(chooser->layout, &chooser->header, rows, chooser->profiles, chooser->task);
}

static Choice choose(const Chooser *chooser, int (*rank_of)(const Profile *)) {
  const Columns *taken = chooser->columns;
  Choice choice = {NO_COLUMN, NO_COLUMN};
  int best = 0;
  for (int i = 0; i < chooser->layout->width; i++) {
    int rank = i == taken->time || i == taken->clock || i == taken->price
                   ? 0
                   : rank_of(&chooser->profiles[i]);
    if (rank > best) {
      best = rank;
      choice = (Choice){i, NO_COLUMN};
    } else if (rank == best && best > 0 && choice.rival == NO_COLUMN) {
      choice.rival = i;
    }
  }
  return choice;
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

static bool next_header_row(const Chooser *chooser, Records *rows) {
  return records_next_row(rows, chooser->task) && rows->place.line < chooser->layout->data.line;
}

/* Looks in the main header row, and then in the others. */
static Choice find_in_headers(const Chooser *chooser, Slice name) {
  const Layout *layout = chooser->layout;
  Choice choice = find_name(&chooser->header, name, layout->width);
  Records rows = layout_records(layout, layout->headers);
  while (choice.best == NO_COLUMN && next_header_row(chooser, &rows))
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
    if (chooser->task->fault) return false;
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

static int rank_period(const Profile *profile) {
  return profile->kind == CELL_NUMBER && profile->meanings == NAME_PERIOD;
}

/* Joins a date to its time of day, whichever of the two was chosen. */
static bool pair_date_and_clock(Chooser *chooser, bool given) {
  Columns *columns = chooser->columns;
  const Profile *chosen = &chooser->profiles[columns->time];
  if (rank_bare_date(chosen)) {
    int clock = choose(chooser, rank_clock).best;
    /* Naming the date is the way past a time of day that cannot be read. */
    if (clock != NO_COLUMN && !(given && chooser->profiles[clock].kind == CELL_WORDS))
      columns->clock = clock;
  } else if (rank_clock(chosen)) {
    int date = choose(chooser, rank_bare_date).best;
    if (date == NO_COLUMN)
      return given || choose(chooser, rank_period).best == NO_COLUMN ||
             task_fail(chooser->task, CAUSE_SPLIT_DATE);
    columns->clock = columns->time;
    columns->time = date;
  }
  return true;
}

static bool choose_time(Chooser *chooser, ColumnChoice given) {
  Columns *columns = chooser->columns;
  if (is_given(given)) {
    if (!find_given(chooser, given, "time", &columns->time)) return false;
  } else {
    Choice choice = choose(chooser, rank_time);
    /* Without names, two times are the start and the end of a period. */
    if (!chooser->layout->has_header) choice.rival = NO_COLUMN;
    if (choice.rival != NO_COLUMN && rank_period(&chooser->profiles[choice.best]))
      return task_fail(chooser->task, CAUSE_SPLIT_DATE);
    if (!accept_choice(chooser, choice, "time", &columns->time)) return false;
  }
  if (!pair_date_and_clock(chooser, is_given(given))) return false;
  columns->time_is_date = chooser->profiles[columns->time].meanings & NAME_DATE;
  return true;
}

static int rank_empty_price(const Profile *profile) {
  return !profile->has_values && rank_named_price(profile);
}

static int rank_unread(const Profile *profile) { return rank_numeric(profile) == 1; }
static int rank_any(const Profile *profile) { return profile->has_name || profile->kind; }

static Choice choose_unnamed_price(const Chooser *chooser) {
  Choice choice = choose(chooser, rank_numeric);
  /* Where the prices cannot be read, the volume must not stand in for them. */
  if (choice.best != NO_COLUMN && chooser->profiles[choice.best].meanings & NAME_OTHER_FIGURE) {
    Choice unread = choose(chooser, rank_unread);
    if (unread.best != NO_COLUMN) return unread;
  }
  Choice other = choose(chooser, rank_any);
  return choice.best == NO_COLUMN && other.rival == NO_COLUMN ? other : choice;
}

/* The first rows will do, unless the choice turns on which columns are empty. */
static bool choose_price(Chooser *chooser) {
  bool is_plain =
      chooser->layout->width == 2 || (choose(chooser, rank_named_price).best != NO_COLUMN &&
                                      choose(chooser, rank_empty_price).best == NO_COLUMN);
  if (!is_plain && !profile_rows(chooser, INT64_MAX)) return false;
  Choice choice = choose(chooser, rank_named_price);
  if (choice.best == NO_COLUMN) choice = choose_unnamed_price(chooser);
  return accept_choice(chooser, choice, "price", &chooser->columns->price);
}

static void choose_extras(Chooser *chooser) {
  Columns *columns = chooser->columns;
  Choice ask = choose(chooser, rank_ask);
  columns->ask = ask.rival == NO_COLUMN ? ask.best : NO_COLUMN;
  if (rank_ask(&chooser->profiles[columns->price])) columns->ask = columns->price;
  columns->symbol = choose(chooser, rank_symbol).best;
  for (int i = 0; i < chooser->layout->width && columns->symbol == NO_COLUMN; i++)
    if (may_be_symbol(&chooser->profiles[i]) && columns->suspect_count < MOST_SUSPECTS)
      columns->suspects[columns->suspect_count++] = i;
}

/* Keeps the column's name, if that names it alone. */
static bool keep_name(const Chooser *chooser, int column, Buffer *name) {
  Slice cell = records_cell(&chooser->header, column);
  if (find_name(&chooser->header, cell, chooser->layout->width).rival == NO_COLUMN)
    buffer_put(name, cell.data, cell.size);
  return buffer_check(name, chooser->task);
}

/* With several header rows, the time's name may stand in another than the main one. */
static bool keep_time_name(const Chooser *chooser) {
  int column = chooser->columns->time;
  Buffer *name = &chooser->columns->time_name;
  if (!keep_name(chooser, column, name)) return false;
  bool found = name_meanings(buffer_slice(name)) & (NAME_DATE | NAME_TIME);
  Records rows = layout_records(chooser->layout, chooser->layout->headers);
  while (!found && next_header_row(chooser, &rows)) {
    Slice cell = records_cell(&rows, column);
    found = name_is_only_time(cell);
    if (!found) continue;
    name->size = 0;
    buffer_put(name, cell.data, cell.size);
  }
  records_close(&rows);
  return !chooser->task->fault && buffer_check(name, chooser->task);
}

static bool choose_all(Chooser *chooser, ColumnChoice price, ColumnChoice time) {
  Columns *columns = chooser->columns;
  if (chooser->layout->has_header && !records_next(&chooser->header, chooser->task)) return false;
  if (!profile_rows(chooser, SAMPLED_RECORDS)) return false;
  if (is_given(price) && !find_given(chooser, price, "price", &columns->price)) return false;
  if (!choose_time(chooser, time) || (!is_given(price) && !choose_price(chooser))) return false;
  if (columns->price == columns->time)
    return FAIL(chooser->task, CAUSE_SHARED_COLUMN, detail_count(columns->price + 1));
  choose_extras(chooser);
  return keep_name(chooser, columns->price, &columns->price_name) && keep_time_name(chooser);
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

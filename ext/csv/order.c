#include "order.h"

#include "../series/quote_sort.h"
#include "faults.h"
#include "series.h"

#define ROWS_PER_STRAY 100 /* with more strays than this, a file's order says nothing */

/* One symbol's progress through the file. */
typedef struct Track {
  int64_t rows;
  Time latest;
  int64_t hour_opened; /* the first time in the latest hour */
  bool repeating;      /* that hour is on its second run */
  Time peak;           /* where its first run ended */
  uint64_t flags;      /* that any of its rows has */
  int64_t end;         /* of its places in the order */
} Track;

typedef struct Orderer {
  Rows *rows;
  Track *tracks; /* one for each symbol */
  bool backwards;
  bool heeds_clock_changes; /* guesses them; with a zone, series.h knows */
  int64_t trend;            /* steps forward, less steps back */
  int64_t strays;           /* steps back that are no clock change */
  bool passes_midnight;
  Task *task;
} Orderer;

static int64_t hour_of(Time time) { return (time.value.integer - FIRST_SECOND) / SECONDS_PER_HOUR; }

/* Clocks go back on a Sunday night in spring or autumn. On other dates it takes the same times
 * over again to show it. */
static bool is_clock_change(const Track *track, const Quote *row) {
  int64_t seconds = row->stamp.time.value.integer;
  if (row_has_offset(*row) || track->latest.value.integer - seconds < LEAST_CLOCK_CHANGE)
    return false;
  int hour = second_of_day(seconds) / SECONDS_PER_HOUR;
  if (hour >= 1 && hour <= 3 && seconds == track->hour_opened) return true;
  int64_t days = days_in_seconds(seconds + SECONDS_PER_HOUR);
  int month = date_from_days(days).month;
  bool is_season = month == 3 || month == 4 || (month >= 9 && month <= 11);
  return (hour <= 3 || hour == 23) && weekday_of(days) == 0 && is_season;
}

/* Moves a track on to the row, and gives the time by which the row sorts. */
static Time follow_track(Orderer *orderer, Track *track, const Quote *row) {
  Time time = row->stamp.time;
  int step = track->rows ? time_compare(&time, &track->latest) : 0;
  bool same_hour = track->rows && time.kind == TIME_DATE && hour_of(time) == hour_of(track->latest);
  if (!same_hour) {
    track->hour_opened = time.value.integer;
    track->repeating = false;
  }
  if (step < 0) {
    track->repeating = orderer->heeds_clock_changes && same_hour && !track->repeating &&
                       is_clock_change(track, row);
    track->peak = track->latest;
    orderer->passes_midnight |=
        time.kind == TIME_OF_DAY &&
        track->latest.value.integer - time.value.integer > SECONDS_PER_DAY / 2;
    orderer->strays += !track->repeating;
    if (track->repeating) orderer->rows->goes_back_to = time;
  }
  orderer->trend += (step > 0) - (step < 0);
  track->flags |= row->origin;
  track->rows++;
  track->latest = time;
  return track->repeating && time_compare(&time, &track->peak) < 0 ? track->peak : time;
}

static int64_t row_in_turn(const Orderer *orderer, int64_t turn) {
  return orderer->backwards ? rows_count(orderer->rows) - 1 - turn : turn;
}

/* Goes through the file once. With `keys`, adds for each row its sorting time and its number. */
static bool walk_rows(Orderer *orderer, QuoteQueue *keys) {
  memset(orderer->tracks, 0, orderer->rows->symbols.count * sizeof(Track));
  orderer->trend = orderer->strays = 0;
  orderer->passes_midnight = false;
  orderer->rows->goes_back_to = (Time){0};
  for (int64_t turn = 0; turn < rows_count(orderer->rows); turn++) {
    int64_t number = row_in_turn(orderer, turn);
    Quote row = rows_at(orderer->rows, number);
    Track *track = &orderer->tracks[rows_symbol(orderer->rows, number)];
    Quote key = {.stamp = {follow_track(orderer, track, &row), 0}, .price = number_integer(number)};
    if ((keys && !queue_add(keys, &key, orderer->task)) || !task_work(orderer->task, 1))
      return false;
  }
  return true;
}

/* Leaves `keys` empty if each symbol is in order as it stands. */
static bool sort_by_time(Orderer *orderer, QuoteQueue *keys) {
  if (!walk_rows(orderer, NULL)) return false;
  orderer->backwards = orderer->trend < 0;
  if (orderer->backwards && !walk_rows(orderer, NULL)) return false;
  if (orderer->passes_midnight) return task_fail(orderer->task, CAUSE_NO_DATE);
  if (orderer->strays == 0) return true;
  orderer->heeds_clock_changes &= orderer->strays * ROWS_PER_STRAY <= rows_count(orderer->rows);
  return walk_rows(orderer, keys) && queue_sort(keys, &(bool){false}, orderer->task);
}

static bool group_by_symbol(Orderer *orderer, const QuoteQueue *keys, const uint64_t *symbols) {
  const Rows *rows = orderer->rows;
  for (int64_t i = 0, start = 0; i < rows->symbols.count; i++) {
    orderer->tracks[symbols[i]].end = start;
    start += orderer->tracks[symbols[i]].rows;
  }
  uint32_t *numbers = task_allocate(orderer->task, rows_count(rows), sizeof *numbers);
  for (int64_t turn = 0; numbers && turn < rows_count(rows) && task_work(orderer->task, 1);
       turn++) {
    int64_t number = queue_end(keys) ? queue_price(keys, turn).integer : row_in_turn(orderer, turn);
    numbers[orderer->tracks[rows_symbol(rows, number)].end++] = (uint32_t)number;
  }
  orderer->rows->order = numbers;
  return numbers && !orderer->task->fault;
}

/* Moves a symbol's rows up to those before it, and leaves out the blank ones. Bars of zeros stand
 * for days without trade, and are left out too, unless prices can be negative. */
static bool close_gaps(const Track *track, Stretch *series) {
  uint64_t gap = track->flags & ROW_GOES_NEGATIVE ? 0 : track->flags & ROW_IS_ZERO_BAR;
  const uint32_t *numbers = series->order;
  series->order = series->rows->order + series->rows->ordered;
  series->count = 0;
  for (int64_t i = 0; i < track->rows; i++) {
    Quote row = gap || series->format->zone ? rows_at(series->rows, numbers[i]) : (Quote){0};
    if (!row_is_blank(row) && !(row.origin & gap)) series->order[series->count++] = numbers[i];
  }
  series->rows->ordered += series->count;
  return task_work(series->task, track->rows);
}

bool order_rows(const Format *format, Rows *rows, Task *task) {
  Track *tracks = task_allocate(task, rows->symbols.count, sizeof *tracks);
  uint64_t *symbols = tracks ? symbols_sorted(&rows->symbols, task) : NULL;
  Orderer orderer = {rows, tracks, .heeds_clock_changes = !format->zone, .task = task};
  QuoteQueue keys = queue_new(FIELD_TIME, rows->quotes.kind);
  bool ok = symbols && sort_by_time(&orderer, &keys) && group_by_symbol(&orderer, &keys, symbols);
  for (uint32_t i = 0; ok && i < rows->symbols.count; i++) {
    const Track *track = &tracks[symbols[i]];
    uint32_t *numbers = rows->order + track->end - track->rows;
    Stretch series = {format, rows, numbers, track->rows, orderer.backwards, task};
    ok = series_split_runs(&series) && close_gaps(track, &series) && series_finish(&series);
  }
  queue_clear(&keys);
  host_free(symbols);
  host_free(tracks);
  return ok;
}

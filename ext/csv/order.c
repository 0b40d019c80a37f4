/* The order in which a file's rows come out: by symbol, then oldest first. Equal times, and an hour
 * that a clock change repeats, keep the order of the file, read in its own direction. */
#include "csv.h"

#define ROWS_PER_STRAY 100 /* with more strays than this, a file's order says nothing */

/* One symbol's progress through the file. */
typedef struct Track {
  int64_t rows;
  Time latest;
  int64_t hour_opened; /* the first time in the latest hour */
  bool repeating;      /* that hour is on its second run */
  Time peak;           /* where its first run ended */
  int64_t end;         /* of its places in the order */
  int64_t clock;       /* the latest time as written, */
  int64_t date_rows;   /* and the rows of its date so far */
  bool is_unruly;      /* some date does not rise, or goes on after its midnight */
} Track;

typedef struct Orderer {
  Csv *csv;
  Track *tracks;            /* one for each symbol */
  bool heeds_clock_changes; /* guesses them; with a zone, series.h knows */
  int64_t trend;            /* steps forward, less steps back */
  int64_t strays;           /* steps back that are no clock change */
} Orderer;

static int64_t hour_of(Time time) { return (time.value.integer - FIRST_SECOND) / SECONDS_PER_HOUR; }

bool is_night_of_change(int64_t seconds) {
  int64_t days = days_in_seconds(seconds + SECONDS_PER_HOUR);
  int month = date_from_days(days).month;
  bool is_season = month == 3 || month == 4 || (month >= 9 && month <= 11);
  return second_of_day(seconds + SECONDS_PER_HOUR) < 5 * SECONDS_PER_HOUR &&
         weekday_of(days) == 0 && is_season;
}

/* On an unusual night, it takes the same times over again to show it. */
static bool is_clock_change(const Track *track, const Quote *row) {
  int64_t seconds = row->stamp.time.value.integer;
  if (row_has_offset(*row) || track->latest.value.integer - seconds < LEAST_CLOCK_CHANGE)
    return false;
  int hour = second_of_day(seconds) / SECONDS_PER_HOUR;
  return (hour >= 1 && hour <= 3 && seconds == track->hour_opened) || is_night_of_change(seconds);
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
    orderer->csv->passes_midnight |=
        time.kind == TIME_OF_DAY &&
        track->latest.value.integer - time.value.integer > SECONDS_PER_DAY / 2;
    orderer->strays += !track->repeating;
    if (track->repeating) orderer->csv->goes_back_to = time;
  }
  orderer->csv->may_tie |= step <= 0 && track->rows;
  orderer->trend += (step > 0) - (step < 0);
  track->rows++;
  track->latest = time;
  return track->repeating && time_compare(&time, &track->peak) < 0 ? track->peak : time;
}

static int64_t row_in_turn(const Csv *csv, int64_t turn) {
  return csv->backwards ? rows_count(csv) - 1 - turn : turn;
}

/* Goes through the file once. With `keys`, adds for each row its sorting time and its number. */
static bool walk_rows(Orderer *orderer, QuoteQueue *keys) {
  Csv *csv = orderer->csv;
  memset(orderer->tracks, 0, csv->symbols.count * sizeof(Track));
  orderer->trend = orderer->strays = 0;
  csv->passes_midnight = csv->may_tie = false;
  csv->goes_back_to = (Time){0};
  for (int64_t turn = 0; turn < rows_count(csv); turn++) {
    int64_t number = row_in_turn(csv, turn);
    Quote row = rows_at(csv, number);
    Track *track = &orderer->tracks[rows_symbol(csv, number)];
    Quote key = {.stamp = {follow_track(orderer, track, &row), 0}, .price = number_integer(number)};
    if ((keys && !queue_add(keys, &key, false, csv->task)) || !task_work(csv->task, 1))
      return false;
  }
  return true;
}

/* Days that end at 00:00 */

/* The time as the file wrote it, where a fraction counts as a second. */
static int64_t written_clock(const Csv *csv, Quote row) {
  int64_t seconds = row.stamp.time.value.integer;
  seconds +=
      csv->zone && !row_has_offset(row) ? zone_at(csv->zone, seconds)->offset : row_offset(row);
  return seconds + (row.stamp.time.nanos > 0) +
         (csv->clocks == CLOCKS_ENDING ? SECONDS_PER_HOUR : 0);
}

static bool shows_late_midnights(Orderer *orderer) {
  Csv *csv = orderer->csv;
  bool is_shown = false;
  for (int64_t turn = 0; turn < rows_count(csv) && task_work(csv->task, 1); turn++) {
    int64_t number = row_in_turn(csv, turn);
    Track *track = &orderer->tracks[rows_symbol(csv, number)];
    int64_t clock = written_clock(csv, rows_at(csv, number));
    if (days_in_seconds(clock) != days_in_seconds(track->clock)) track->date_rows = 0;
    if (track->date_rows && second_of_day(clock))
      track->is_unruly |= !second_of_day(track->clock) || track->clock - clock > SECONDS_PER_HOUR;
    is_shown |= !second_of_day(clock) && clock < track->clock &&
                track->date_rows >= LEAST_TRADING_DAY && !track->is_unruly;
    track->date_rows++;
    track->clock = clock;
  }
  return is_shown;
}

/* Moves each midnight on by a day of its own clock, which need not be 24 hours. */
static bool move_midnights(Orderer *orderer) {
  Csv *csv = orderer->csv;
  for (int64_t i = 0; i < rows_count(csv) && task_work(csv->task, 1); i++) {
    Quote row = rows_at(csv, i);
    int64_t from = row.stamp.time.value.integer, to = from + SECONDS_PER_DAY;
    if (orderer->tracks[rows_symbol(csv, i)].is_unruly || second_of_day(written_clock(csv, row)))
      continue;
    if (csv->zone && !row_has_offset(row))
      to = zone_occurrences(csv->zone, time_of_seconds(to + zone_at(csv->zone, from)->offset, 0))
               .earlier.value.integer;
    if (is_in_calendar(to)) queue_delay(&csv->quotes, i, to - from);
  }
  return !csv->task->fault && walk_rows(orderer, NULL);
}

/* The whole order */

/* Leaves `keys` empty if each symbol is in order as it stands. */
static bool sort_by_time(Orderer *orderer, QuoteQueue *keys) {
  Csv *csv = orderer->csv;
  if (!walk_rows(orderer, NULL)) return false;
  csv->backwards = orderer->trend < 0;
  if (csv->backwards && !walk_rows(orderer, NULL)) return false;
  bool may_end_late =
      orderer->strays && csv->quotes.kind == TIME_DATE && csv->clocks != CLOCKS_MIDNIGHT;
  if ((may_end_late && shows_late_midnights(orderer) && !move_midnights(orderer)) ||
      csv->task->fault)
    return false;
  if (orderer->strays == 0) return true;
  orderer->heeds_clock_changes &= orderer->strays * ROWS_PER_STRAY <= rows_count(csv);
  return walk_rows(orderer, keys) && queue_sort(keys, false, TIES_STAY, csv->task);
}

/* `ends` comes with the numbers of the symbols in order. */
static bool group_by_symbol(Csv *csv, Track *tracks, const QuoteQueue *keys) {
  for (uint64_t i = 0, end = 0; i < csv->symbols.count; i++) {
    Track *track = &tracks[csv->ends[i]];
    track->end = (int64_t)end;
    csv->ends[i] = end += (uint64_t)track->rows;
  }
  for (int64_t turn = 0; turn < rows_count(csv) && task_work(csv->task, 1); turn++) {
    int64_t number = queue_end(keys) ? queue_price(keys, turn).integer : row_in_turn(csv, turn);
    csv->order[tracks[rows_symbol(csv, number)].end++] = (uint32_t)number;
  }
  return !csv->task->fault;
}

bool order_rows(Csv *csv) {
  csv->backwards = false;
  if (!csv->order) csv->order = task_allocate(csv->task, rows_count(csv), sizeof *csv->order);
  host_free(csv->ends);
  csv->ends = slices_sorted(&csv->symbols, csv->task);
  Track *tracks = task_allocate(csv->task, csv->symbols.count, sizeof *tracks);
  Orderer orderer = {csv, tracks, .heeds_clock_changes = !csv->zone};
  QuoteQueue keys = queue_new(FIELD_TIME, csv->quotes.kind);
  bool ok =
      !csv->task->fault && sort_by_time(&orderer, &keys) && group_by_symbol(csv, tracks, &keys);
  queue_clear(&keys);
  host_free(tracks);
  return ok;
}

#include "spacing.h"

#include "faults.h"
#include "plant.h"

#define AN_HOUR 60 /* minutes, which is also what a clock change adds */
#define LONGEST_DATE (25 * AN_HOUR)

/* Times may be 1% closer than they should. */
static bool fits_in(double minutes, double spacing) { return minutes * 99 <= spacing * 100; }

static Time start_of(const QuoteQueue *quotes, int64_t row) {
  return queue_at(quotes, row).stamp.time;
}

/* The minutes since the row before. They are endless before the first row and after the last. */
static double spacing_before(const QuoteQueue *quotes, int64_t row) {
  if (row == 0 || row >= queue_end(quotes)) return HUGE_VAL;
  Time from = start_of(quotes, row - 1);
  Time to = start_of(quotes, row);
  double fraction = (double)(to.nanos - from.nanos) / NANOS_PER_SECOND;
  return ((double)(to.value.integer - from.value.integer) + fraction) / 60;
}

/* A date without a time of day is its midnight. */
static bool is_bare_date(Time time) {
  return time.kind == TIME_DATE && time.value.integer % SECONDS_PER_DAY == 0 && time.nanos == 0;
}

/* Rows that share a time follow one another. At a clock change they may run over by an hour. */
static bool check_overlaps(const QuoteQueue *quotes, Task *task) {
  bool ran_over = false; /* at the time before */
  for (int64_t row = 0; row < queue_end(quotes);) {
    int64_t count = 0;
    double minutes = 0;
    double spacing = 0;
    for (; spacing == 0; count++) {
      minutes += queue_terms(quotes, row)->minutes;
      spacing = spacing_before(quotes, ++row);
      if (!task_work(task, 1)) return false;
    }
    Time start = start_of(quotes, row - 1);
    if (count > 1 && is_bare_date(start) && !fits_in(minutes, LONGEST_DATE))
      return FAIL(task, CAUSE_DATE_OVERFULL, detail_time(start), detail_count(count),
                  detail_real(minutes));
    bool may_run_over = count > 1 && !ran_over && fits_in(AN_HOUR, spacing);
    if (!fits_in(minutes, may_run_over ? spacing + AN_HOUR : spacing))
      return FAIL(task, count > 1 ? CAUSE_SHARED_TIME_OVERLAPS : CAUSE_ROWS_OVERLAP,
                  detail_time(start), detail_time(start_of(quotes, row)), detail_real(spacing),
                  detail_real(minutes), detail_count(count));
    ran_over = !fits_in(minutes, spacing);
  }
  return true;
}

/* The shorter of a row's distances to its neighbours, so that a hole does not stretch it. */
static double length_of(const QuoteQueue *quotes, int64_t row) {
  return real_between(spacing_before(quotes, row), 0, spacing_before(quotes, row + 1));
}

/* Markets move to shorter rows, but a row that seems longer than the last may lie between holes. */
static const char *doubt_about(double before, double length, double after) {
  if (length == HUGE_VAL) return "it is the only row";
  if (!fits_in(length, AN_HOUR)) return "no other starts within an hour of it";
  if (!fits_in(length, before)) return "it seems longer than the row before";
  bool has_twin = fits_in(before, length) || (fits_in(length, after) && fits_in(after, length));
  return has_twin ? NULL : "neither neighbour seems as long";
}

static bool infer_minutes(QuoteQueue *quotes, Task *task) {
  double before = HUGE_VAL;
  double length = length_of(quotes, 0);
  for (int64_t row = 0; row < queue_end(quotes); row++) {
    double after = length_of(quotes, row + 1);
    if (length == 0 || after == 0)
      return FAIL(task, CAUSE_SHARED_TIME, detail_time(start_of(quotes, row + (length > 0))));
    const char *doubt = doubt_about(before, length, after);
    if (doubt)
      return FAIL(task, CAUSE_UNKNOWN_LENGTH, detail_time(start_of(quotes, row)),
                  detail_words(doubt));
    queue_terms(quotes, row)->minutes = before = length;
    length = after;
    if (!task_work(task, 1)) return false;
  }
  return true;
}

bool spacing_settle(QuoteQueue *quotes, bool has_minutes, Task *task) {
  if (has_minutes) return quotes->kind == TIME_NUMBER || check_overlaps(quotes, task);
  if (quotes->kind == TIME_DATE || queue_end(quotes) == 0) return infer_minutes(quotes, task);
  return FAIL(task, CAUSE_UNKNOWN_LENGTH, detail_time(start_of(quotes, 0)),
              detail_words("its time has no date"));
}

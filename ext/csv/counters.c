#include "counters.h"

#include "names.h"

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

bool counters_find(Format *format, int date, Task *task) {
  Profile *all = format->columns.profiles;
  int width = format->header.width;
  while (width > 0 && !may_count(&all[width - 1], &all[date])) width--;
  if (width == 0) return true;
  Counter(*counters)[SAMPLED_DATES] = task_allocate_zeros(task, width, sizeof *counters);
  Records row = format_rows(format);
  Symbols dates = {0};
  uint32_t day = 0;
  while (counters && records_next_row(&row, task) && task_work(task, width) &&
         symbols_add(&dates, records_cell(&row, date), &day, task))
    for (int i = 0; i < width && day < SAMPLED_DATES; i++)
      count_cell(&counters[i][day], records_cell(&row, i));
  for (int i = 0; i < width && counters; i++)
    if (may_count(&all[i], &all[date])) judge_column(&all[i], counters[i]);
  symbols_clear(&dates);
  records_close(&row);
  host_free(counters);
  return !task->fault;
}

#include "counters.h"

#include "names.h"

#define LEAST_DATES 4

typedef struct Counter {
  int64_t rows, sum, least, most; /* on the latest date */
  int64_t full_dates;
} Counter;

static void count_cell(Counter *counter, Slice cell) {
  int number = ordinal_in(cell);
  if (counter->rows == 0 || number < counter->least) counter->least = number;
  if (counter->rows++ == 0 || number > counter->most) counter->most = number;
  counter->sum += number;
}

/* A date is full if it has each number equally often, in any order. The sum stands in for that. */
static void finish_date(Counter *counter) {
  int64_t span = counter->most - counter->least + 1;
  counter->full_dates += counter->least <= 1 && span > 1 && counter->rows % span == 0 &&
                         counter->sum * 2 == counter->rows * (counter->least + counter->most);
  counter->rows = counter->sum = 0;
}

/* One date in four may have gaps. Nodes and ids are numbered from 1 too, and stay symbols. A price
 * stays a price, unless its name is "Slot", which is also the Dutch for a close. */
static bool is_daily_counter(const Profile *profile, const Profile *date, int64_t full,
                             int64_t dates) {
  bool is_slot = profile->meanings & NAME_INTERVAL;
  if (!rank_ordinals(profile) || full < (is_slot ? 1 : 2) || full * 4 < dates * 3 - 2) return false;
  if (rank_hour(profile) || rank_interval(profile) || clue_of(profile, date) >= CLUE_WORDS)
    return false;
  return is_slot || !(rank_named_price(profile) || rank_ask(profile));
}

bool counters_find(Format *format, int date, Task *task) {
  int width = format->header.width;
  Counter *counters = task_allocate_zeros(task, width, sizeof *counters);
  Records row = format_rows(format);
  int64_t dates = 0;
  uint64_t latest = 0;
  for (int64_t seen = 0; counters && records_next_row(&row, task); seen += sample_weight(&row)) {
    uint64_t digest = slice_checksum(records_cell(&row, date));
    if (digest != latest) {
      if (dates >= LEAST_DATES && seen >= SAMPLED_RECORDS) break;
      if (record_is_wordy(&row)) continue;
      for (int i = 0; i < width; i++) finish_date(&counters[i]);
      latest = digest;
      dates++;
    }
    for (int i = 0; i < width; i++) count_cell(&counters[i], records_cell(&row, i));
    if (!task_work(task, width)) break;
  }
  for (int i = 0; i < width && counters; i++) {
    Profile *all = format->columns.profiles;
    finish_date(&counters[i]);
    all[i].counts_daily = is_daily_counter(&all[i], &all[date], counters[i].full_dates, dates);
    if (all[i].counts_daily) all[i].meanings = NAME_UNKNOWN_WORD;
  }
  records_close(&row);
  host_free(counters);
  return !task->fault;
}

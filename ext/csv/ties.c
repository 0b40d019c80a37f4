/* Ties are rows that have the symbol and the time of an earlier one. They show whether a file mixes
 * series. A column names those if times repeat all through the file, and hardly at all within each
 * of its values. If it takes several columns to tell the ties apart, that is an error. Ticks that
 * merely share a time are not. */
#include "csv.h"

#define FEW 16     /* one in so many is "hardly any" */
#define SPARSEST 4 /* series share their times: each has a row at one in so many, or more */
#define FIRST_SAMPLED 50000 /* rows that share their time, and as many that do not */
#define LEAST_TIMES 8       /* so that names recur in the sample, however many there are */
#define THEN_ONE_IN 64

typedef struct SampledRow {
  int64_t place; /* in the order, of the first row with its symbol and time */
  int64_t ordinal;
  uint64_t joined; /* a checksum of its cells in the columns that have been joined */
  bool may_repeat; /* the clocks may have gone back, so a series may have two rows then */
  bool is_tie;
} SampledRow;

/* The sample, divided into parts by the cells of some columns. */
typedef struct Division {
  int64_t parts, runs, written;
  int64_t ties, stray_ties;       /* all, and those that no clock change explains */
  int64_t tied_times, tied_parts; /* that have a tie, and one of the undivided sample */
} Division;

typedef struct Candidate {
  Profile *profile;
  Clue clue;
  Buffer cells; /* a checksum for each sampled row, with 0 for a blank */
  Division division;
} Candidate;

typedef struct Sample {
  Csv *csv;
  Candidate *candidates, *end;
  Buffer rows;
  int64_t count;
  int64_t scaled_count; /* as if the rows without a tie were as well sampled as the others */
  bool times_vary, ignores_ordinals;
  Division whole;
} Sample;

static bool add_to_sample(Sample *sample, Quote row, int64_t place) {
  if (row_is_blank(row)) return true;
  Time time = row.stamp.time;
  SampledRow sampled = {place, row.stamp.tiebreak, .may_repeat = row_is_open(row)};
  if (time.kind == TIME_DATE && !row_has_offset(row) &&
      (row.origin & ROW_HAS_CLOCK || row.stamp.tiebreak))
    sampled.may_repeat |= is_night_of_change(time.value.integer);
  if (!rows_reread(sample->csv, row)) return false;
  for (Candidate *next = sample->candidates; next < sample->end; next++) {
    Slice cell = csv_cell(sample->csv, next->profile->column);
    buffer_put(&next->cells, &(uint64_t){cell.size ? slice_checksum(cell) : 0}, sizeof(uint64_t));
    if (!buffer_check(&next->cells, sample->csv->task)) return false;
  }
  buffer_put(&sample->rows, &sampled, sizeof sampled);
  sample->count++;
  return buffer_check(&sample->rows, sample->csv->task);
}

/* Takes all the rows of a symbol and time, or none. Rare ties are all taken. */
static bool take_sample(Sample *sample, const Csv *csv) {
  int64_t seen[2] = {0}, taken[2] = {0};
  for (int64_t start = 0, end = 0, times = 0; start < rows_count(csv); start = end) {
    while (++end < rows_count(csv) && rows_share_time(csv, csv->order[start], csv->order[end]))
      continue;
    if (!task_work(csv->task, end - start)) return false;
    sample->times_vary |= queue_time_value(&csv->quotes, csv->order[start]).bits !=
                          queue_time_value(&csv->quotes, 0).bits;
    bool is_shared = end - start > 1;
    seen[is_shared] += end - start;
    int64_t most = FIRST_SAMPLED + seen[is_shared] / THEN_ONE_IN;
    if (times++ >= LEAST_TIMES && taken[is_shared] * csv->price_count > most) continue;
    taken[is_shared] += end - start;
    for (int64_t i = start; i < end; i++)
      if (!add_to_sample(sample, rows_at(csv, csv->order[i]), start)) return false;
  }
  sample->scaled_count = taken[1] * rows_count(csv) / (seen[1] ? seen[1] : 1);
  return true;
}

/* Adds the first words of a key to a set, and tells whether they were new to it. */
static bool is_new_key(SliceSet *set, const uint64_t *key, size_t words, Task *task) {
  uint32_t count = set->count, number = 0;
  return slices_add(set, (Slice){(const char *)key, words * sizeof *key}, &number, task) &&
         number == count;
}

static uint64_t part_of(const Sample *sample, const Candidate *candidate, int64_t i) {
  uint64_t cell = candidate ? ((const uint64_t *)candidate->cells.data)[i] : 0;
  return ((const SampledRow *)sample->rows.data)[i].joined * 3 + cell;
}

/* By the candidate, if any, together with those that have been joined. */
static Division divide(const Sample *sample, const Candidate *candidate) {
  Division found = {0};
  SliceSet seen = {0};
  Task *task = sample->csv->task;
  for (int64_t i = 0; i < sample->count && !task->fault && task_work(task, 4); i++) {
    SampledRow *row = (SampledRow *)sample->rows.data + i;
    uint64_t part = part_of(sample, candidate, i);
    /* Each length of the key counts one thing: parts, those with ties, rows, and second rows. */
    uint64_t key[] = {part, 0, (uint64_t)row->place, 0, 0};
    if (!sample->ignores_ordinals) key[3] = (uint64_t)row->ordinal;
    bool is_tie = !is_new_key(&seen, key, 4, task);
    bool is_second = is_tie && is_new_key(&seen, key, 5, task);
    if (!candidate) row->is_tie = is_tie;
    found.parts += is_new_key(&seen, key, 1, task);
    found.runs += i == 0 || part != part_of(sample, candidate, i - 1);
    found.written += part != 0;
    found.ties += is_tie;
    found.stray_ties += is_tie && !(is_second && row->may_repeat);
    found.tied_times += is_second;
    found.tied_parts += row->is_tie && is_new_key(&seen, key, 2, task);
  }
  slices_clear(&seen);
  return found;
}

static void join(const Sample *sample, const Candidate *candidate) {
  for (int64_t i = 0; i < sample->count; i++)
    ((SampledRow *)sample->rows.data)[i].joined = part_of(sample, candidate, i);
}

static bool ties_abound(const Sample *sample) {
  const Division *whole = &sample->whole;
  return whole->ties >= 2 && whole->ties >= sample->scaled_count / FEW &&
         (whole->stray_ties || whole->ties * 2 >= sample->count);
}

/* Values that seldom recur name no series. Nor do numbers that count up, as unnamed hours do, or
 * names that follow one another, as when a company changes its own. */
static bool may_name_series(const Sample *sample, const Candidate *candidate) {
  const Profile *profile = candidate->profile;
  int64_t parts = candidate->division.parts;
  bool is_figure = profile->kind == CELL_NUMBER && !(profile->meanings & NAME_KEY);
  bool follow = profile->meanings & NAME_SUBJECT && candidate->division.runs == parts;
  bool is_named = candidate->clue == CLUE_NAMED;
  bool tells_ties = candidate->division.ties < sample->whole.ties;
  if (!tells_ties && (follow || !is_named || !profile->varies)) return false;
  bool counts_up = !is_named && is_figure && !(profile->meanings & NAME_TERM) &&
                   profile->most - profile->least < (double)parts;
  return (is_named && !is_figure) || (!counts_up && parts <= sample->count / 2);
}

static bool could_be_symbol(const Sample *sample, const Candidate *candidate) {
  if (csv_has(sample->csv, ROLE_SYMBOL) || !candidate->profile->is_listed) return false;
  return candidate->clue == CLUE_NAMED ||
         (candidate->clue == CLUE_WORDS && ties_abound(sample) &&
          candidate->division.stray_ties <= sample->whole.ties / FEW);
}

static bool refuse_mixture(Csv *csv) {
  Detail list = columns_list(csv, false);
  return buffer_check(&csv->words, csv->task) && !csv->task->fault &&
         FAIL(csv->task, csv->form ? CAUSE_MIXED_WIDE : CAUSE_MIXED_SERIES, list);
}

/* No other column may be as good a symbol, and cut across this one. */
static bool take_symbol(const Sample *sample, const Candidate *best) {
  join(sample, best);
  for (const Candidate *other = sample->candidates; other < sample->end; other++) {
    if (other == best || !could_be_symbol(sample, other) || other->clue < best->clue ||
        other->division.ties != best->division.ties)
      continue;
    int64_t parts = divide(sample, other).parts;
    if (parts > best->division.parts && parts > other->division.parts)
      return refuse_mixture(sample->csv);
  }
  if (sample->csv->form != PRICE_PER_ROW) return refuse_mixture(sample->csv);
  sample->csv->column[ROLE_SYMBOL] = best->profile->column;
  return !sample->csv->task->fault;
}

/* Takes the candidate that leaves the fewest ties. Of those, it takes the first; or where ties are
 * too few to go by, the one with the most values. */
static const Candidate *best_symbol(const Sample *sample) {
  const Candidate *best = NULL;
  for (const Candidate *next = sample->candidates; next < sample->end; next++) {
    if (!could_be_symbol(sample, next)) continue;
    int64_t fewer = best ? best->division.ties - next->division.ties : 1;
    if (fewer > 0 ||
        (fewer == 0 && !ties_abound(sample) && next->division.parts > best->division.parts))
      best = next;
  }
  return best;
}

/* A date has one row, unless there are hours. So there, any tie is a sign of a second series. Names
 * that each stand once among blanks may head their series, as in a pivot table. */
static bool shows_mixture(const Sample *sample, const Candidate *candidate) {
  const Csv *csv = sample->csv;
  const Division *division = &candidate->division;
  Profile *profile = candidate->profile;
  if (candidate->clue == CLUE_FIGURES || division->ties == sample->whole.ties) return false;
  bool is_pivot = division->parts > division->written && profile->leads && ties_abound(sample);
  bool parts_dates = rank_bare_date(&csv->profiles[csv->column[ROLE_TIME]]) &&
                     !csv_has(csv, ROLE_CLOCK) && !csv_has(csv, ROLE_HOUR) && !division->ties &&
                     division->written == sample->count;
  profile->is_listed |= is_pivot;
  return profile->is_listed && (candidate->clue == CLUE_NAMED || is_pivot || parts_dates);
}

/* The file is a mixture if columns together divide its ties into a few full series. Ticks that
 * share times do not divide so evenly. */
static bool check_together(const Sample *sample) {
  const Division *whole = &sample->whole;
  int64_t left = whole->stray_ties;
  for (const Candidate *next = sample->candidates; next < sample->end && left >= 2; next++) {
    if (!next->profile->is_listed) continue;
    Division both = divide(sample, next);
    if (both.stray_ties == left || (both.tied_parts * 2 > whole->ties + 1 && sample->times_vary) ||
        both.tied_parts * whole->tied_times > (whole->ties + whole->tied_times) * SPARSEST)
      continue;
    left = both.stray_ties;
    if (left <= whole->stray_ties / FEW) return refuse_mixture(sample->csv);
    join(sample, next);
  }
  return !sample->csv->task->fault;
}

static bool judge_sample(Sample *sample) {
  const Csv *csv = sample->csv;
  int hour = csv->column[ROLE_HOUR];
  sample->whole = divide(sample, NULL);
  /* A counter that alone tells the rows of a date apart may be a rank among series, and must not
   * hide the column that names them. */
  sample->ignores_ordinals = hour != NO_COLUMN && csv->profiles[hour].counts_daily &&
                             !csv_has(csv, ROLE_SYMBOL) && !ties_abound(sample);
  if (sample->ignores_ordinals) sample->whole = divide(sample, NULL);
  for (Candidate *next = sample->candidates; next < sample->end; next++) {
    next->division = divide(sample, next);
    next->profile->is_listed = may_name_series(sample, next);
  }
  const Candidate *best = best_symbol(sample);
  if (best) return take_symbol(sample, best);
  for (const Candidate *next = sample->candidates; next < sample->end; next++)
    if (shows_mixture(sample, next)) return refuse_mixture(sample->csv);
  return check_together(sample);
}

bool ties_examine(Csv *csv) {
  int symbol = csv->column[ROLE_SYMBOL];
  if (csv->choices[ROLE_SYMBOL].is_given) return true;
  Candidate *all = task_allocate(csv->task, csv->layout.width, sizeof *all);
  Sample sample = {csv, all, .end = all};
  bool is_needed = false;
  for (int i = 0; i < csv->layout.width && all; i++) {
    Profile *profile = &csv->profiles[i];
    Clue clue = clue_of(profile, &csv->profiles[csv->column[ROLE_TIME]]);
    profile->is_listed = i == symbol;
    if (!clue || column_is_taken(csv, i) || profile->is_price || profile->owner != NO_OWNER)
      continue;
    *sample.end++ = (Candidate){profile, clue, .division = {0}};
    is_needed |= csv->may_tie || (clue == CLUE_NAMED && profile->varies && symbol == NO_COLUMN);
  }
  if (is_needed && take_sample(&sample, csv)) judge_sample(&sample);
  while (sample.end != all) host_free((--sample.end)->cells.data);
  host_free(all);
  host_free(sample.rows.data);
  return !csv->task->fault;
}

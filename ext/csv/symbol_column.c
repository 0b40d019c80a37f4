#include "symbol_column.h"

#include "candidates.h"
#include "faults.h"
#include "names.h"

#define FEW 16           /* one in so many is "hardly any" */
#define SPARSEST 4       /* series share their times: each has a row at one in so many, or more */
#define MOST_IF_WIDE 8   /* candidates, since each takes memory for every price in a row */
#define SPARE_NAMES 1000 /* that a candidate may have on rows without a price */

typedef struct Finder {
  Format *format;
  const Rows *rows;
  Task *task;
  Candidate named;   /* the column that was given or is named as the symbol; or else the header */
  Candidate *symbol; /* that one, until a candidate is chosen */
  Candidate *candidates;
  int count;
  Timeline timeline;
  Partition spare[2];
} Finder;

static bool has_named_symbol(const Finder *finder) { return finder->named.column != NO_COLUMN; }

static bool list_candidates(Finder *finder) {
  const Format *format = finder->format;
  const Columns *columns = &format->columns;
  const Profile *time = &columns->profiles[format_column(format, ROLE_TIME)];
  finder->candidates = task_allocate(finder->task, format->header.width, sizeof(Candidate));
  for (int i = 0; i < format->header.width && finder->candidates; i++) {
    Clue clue = clue_of(&columns->profiles[i], time);
    if (!clue || roles_have(&columns->roles, i) || columns->profiles[i].is_price ||
        columns->profiles[i].owner != NO_OWNER)
      continue;
    if (columns->form != FORM_LONG && finder->count == MOST_IF_WIDE) break;
    int64_t most = clue == CLUE_NAMED ? INT64_MAX : rows_count(finder->rows) / 2 + SPARE_NAMES;
    finder->candidates[finder->count++] = (Candidate){i, clue, .most_names = most};
  }
  return finder->candidates != NULL;
}

/* Divides the rows by the symbols that the header or a named column gives, if there are any. */
static bool read_named(Finder *finder) {
  const Rows *rows = finder->rows;
  if (has_named_symbol(finder))
    return candidates_read(finder->format, rows, &finder->named, 1, finder->task);
  Partition *symbols = &finder->named.partition;
  symbols->limit = (uint32_t)finder->format->columns.price_count;
  if (symbols->limit == 1) return true;
  symbols->part_of = task_allocate(finder->task, rows_count(rows), sizeof(uint32_t));
  for (int64_t i = 0; i < rows_count(rows) && symbols->part_of && task_work(finder->task, 1); i++)
    symbols->part_of[i] = row_price_index(rows_at(rows, i));
  return !finder->task->fault;
}

static bool ties_abound(const Finder *finder) {
  int64_t ties = finder->named.partition.ties;
  return ties >= 2 && ties >= finder->timeline.count / FEW;
}

/* Values that seldom recur name no series. Nor do numbers that count up, as unnamed hours do, or
 * names that follow one another, as when a company changes its own. */
static bool may_name_series(const Finder *finder, const Candidate *candidate) {
  const Profile *profile = &finder->format->columns.profiles[candidate->column];
  const Partition *partition = &candidate->partition;
  bool is_figure = profile->kind == CELL_NUMBER && !(profile->meanings & NAME_KEY);
  if (profile->meanings & NAME_SUBJECT && partition->runs == partition->parts &&
      partition->ties == finder->timeline.ties)
    return false;
  if (candidate->clue == CLUE_NAMED && !is_figure) return true;
  bool counts_up = candidate->clue == CLUE_FIGURES && is_figure &&
                   !(profile->meanings & NAME_TERM) &&
                   profile->most - profile->least < (double)partition->parts;
  return !counts_up && partition->parts <= finder->timeline.count / 2;
}

static bool could_be_symbol(const Finder *finder, const Candidate *candidate) {
  int64_t ties = candidate->partition.ties;
  if (has_named_symbol(finder)) return false;
  /* One of its names is the blank. */
  if (candidate->clue == CLUE_NAMED)
    return candidate->names.count > 2 || ties < finder->timeline.ties;
  return candidate->clue == CLUE_WORDS && ties_abound(finder) &&
         ties <= finder->named.partition.ties / FEW;
}

/* Reads the candidates, and keeps those that could be the symbol or that tell tied rows apart. */
static bool examine_candidates(Finder *finder) {
  Task *task = finder->task;
  if (!candidates_read(finder->format, finder->rows, finder->candidates, finder->count, task))
    return false;
  int kept = 0;
  for (int i = 0; i < finder->count; i++) {
    Candidate next = finder->candidates[i];
    if (next.partition.part_of && partition_count(&finder->timeline, &next.partition, task) &&
        may_name_series(finder, &next) &&
        (could_be_symbol(finder, &next) || next.partition.ties < finder->timeline.ties))
      finder->candidates[kept++] = next;
    else
      candidate_close(&next);
  }
  finder->count = kept;
  for (int i = 0; i < COUNT_OF(finder->spare) && kept; i++)
    finder->spare[i].part_of = task_allocate(task, rows_count(finder->rows), sizeof(uint32_t));
  return !task->fault;
}

static bool refuse_mixture(const Finder *finder) {
  Format *format = finder->format;
  Profile *all = format->columns.profiles;
  for (int i = 0; i < format->header.width; i++) all[i].is_listed = i == finder->named.column;
  for (int i = 0; i < finder->count; i++) all[finder->candidates[i].column].is_listed = true;
  Detail list = profiles_list(&format->header, all, false, &format->words);
  return buffer_check(&format->words, finder->task) &&
         FAIL(finder->task, format->columns.form ? CAUSE_MIXED_WIDE : CAUSE_MIXED_SERIES, list);
}

/* Takes the candidate that leaves the fewest ties. Of those, it takes the first; or where ties are
 * too few to go by, the one with the most values. */
static void choose_symbol(Finder *finder) {
  for (int i = 0; i < finder->count; i++) {
    if (!could_be_symbol(finder, &finder->candidates[i])) continue;
    const Partition *next = &finder->candidates[i].partition;
    const Partition *best = &finder->symbol->partition;
    if (finder->symbol == &finder->named || next->ties < best->ties ||
        (next->ties == best->ties && !ties_abound(finder) && next->parts > best->parts))
      finder->symbol = &finder->candidates[i];
  }
}

/* A date has one row, unless there are hours. So any tie is a sign of a second series. */
static bool has_plain_dates(const Format *format) {
  return rank_bare_date(&format->columns.profiles[format_column(format, ROLE_TIME)]) &&
         format_column(format, ROLE_CLOCK) == NO_COLUMN &&
         format_column(format, ROLE_HOUR) == NO_COLUMN;
}

/* Whether another column shows that a symbol is a mixture. `both` is the partition by the two. */
static bool shows_mixture(const Finder *finder, const Candidate *other, const Partition *both) {
  const Partition *symbols = &finder->symbol->partition;
  bool is_as_good = could_be_symbol(finder, other) && other->clue >= finder->symbol->clue &&
                    other->partition.ties == symbols->ties;
  bool cuts_across = both->parts > symbols->parts && both->parts > other->partition.parts;
  if (is_as_good && cuts_across) return true;
  if (both->ties == symbols->ties) return false;
  return other->clue == CLUE_NAMED || (other->clue == CLUE_WORDS && both->ties == 0 &&
                                       other->blank == 0 && has_plain_dates(finder->format));
}

static bool check_each_candidate(Finder *finder) {
  Partition *both = &finder->spare[0];
  for (int i = 0; i < finder->count; i++) {
    const Candidate *other = &finder->candidates[i];
    if (other == finder->symbol || other->clue == CLUE_FIGURES) continue;
    if (!partition_join(&finder->timeline, &finder->symbol->partition, &other->partition, both,
                        finder->task))
      return false;
    if (shows_mixture(finder, other, both)) return refuse_mixture(finder);
  }
  return true;
}

/* Where a symbol's times still repeat throughout, it is a mixture if other columns together divide
 * it into a few full series. Ticks that share times do not divide so evenly. */
static bool check_candidates_together(Finder *finder) {
  Timeline *tied = &finder->timeline;
  Partition *symbols = &finder->symbol->partition;
  if (symbols->ties < 2 || finder->count == 0) return true;
  bool is_snapshot = tied->instants == 1;
  if (!timeline_keep_tied(tied, symbols, finder->task)) return false;
  Partition divided = *symbols;
  Partition *next = &finder->spare[0];
  for (int i = 0; i < finder->count && divided.ties >= 2; i++) {
    if (!partition_join(tied, &divided, &finder->candidates[i].partition, next, finder->task))
      return false;
    if (next->ties == divided.ties || (next->parts > tied->count / 2 && !is_snapshot) ||
        next->parts * tied->instants > tied->count * SPARSEST)
      continue;
    if (next->ties <= symbols->ties / FEW) return refuse_mixture(finder);
    divided = *next;
    next = &finder->spare[next == finder->spare];
  }
  return true;
}

static bool needs_examining(const Finder *finder) {
  int64_t ties = finder->named.partition.ties;
  for (int i = 0; i < finder->count; i++)
    if (finder->candidates[i].clue == CLUE_NAMED) return ties > 0 || !has_named_symbol(finder);
  return ties >= (has_plain_dates(finder->format) ? 1 : 2);
}

/* A counter that alone tells the rows of a date apart may be a rank among series, and must not hide
 * the column that names them. */
static bool count_ties(Finder *finder) {
  int hour = format_column(finder->format, ROLE_HOUR);
  Timeline *timeline = &finder->timeline;
  if (!timeline_make(finder->rows, hour != NO_COLUMN, timeline, finder->task)) return false;
  bool may_be_rank = hour != NO_COLUMN && finder->format->columns.profiles[hour].counts_daily &&
                     timeline->ties <= timeline->count / FEW;
  return (!may_be_rank || timeline_make(finder->rows, false, timeline, finder->task)) &&
         partition_count(timeline, &finder->named.partition, finder->task);
}

static bool find_symbol(Finder *finder) {
  if (!list_candidates(finder)) return false;
  if (finder->count == 0 || rows_count(finder->rows) == 0) return true;
  if (!count_ties(finder)) return false;
  if (!needs_examining(finder)) return true;
  if (!examine_candidates(finder)) return false;
  choose_symbol(finder);
  if (finder->symbol != &finder->named && finder->format->columns.form != FORM_LONG)
    return refuse_mixture(finder);
  return check_each_candidate(finder) && check_candidates_together(finder);
}

bool symbol_column_find(Format *format, Rows *rows, Task *task) {
  Columns *columns = &format->columns;
  Finder finder = {format, rows, task, .symbol = &finder.named};
  finder.named = (Candidate){format_column(format, ROLE_SYMBOL), .most_names = INT64_MAX};
  bool ok = read_named(&finder);
  if (ok && !columns->is_given[ROLE_SYMBOL])
    ok = find_symbol(&finder) && candidate_check_blanks(finder.symbol, task);
  Candidate *symbol = finder.symbol;
  Symbols *names = symbol->column == NO_COLUMN ? &columns->symbols : &symbol->names;
  columns->roles.column[ROLE_SYMBOL] = symbol->column;
  rows->symbols = *names;
  rows->symbol_of = symbol->partition.part_of;
  *names = (Symbols){0}; /* the rows own these two now */
  symbol->partition.part_of = NULL;
  candidate_close(&finder.named);
  for (int i = 0; i < finder.count; i++) candidate_close(&finder.candidates[i]);
  host_free(finder.candidates);
  host_free(finder.timeline.entries);
  host_free(finder.spare[0].part_of);
  host_free(finder.spare[1].part_of);
  return ok;
}

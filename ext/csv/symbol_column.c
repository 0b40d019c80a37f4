#include "symbol_column.h"

#include "faults.h"
#include "candidates.h"
#include "names.h"
#include "ties.h"

#define FEW 16           /* one in so many is "hardly any" */
#define SPARSEST 4       /* series share their times: each has a row at one in so many, or more */
#define MOST_IN_SPREAD 8 /* suspects, since each takes memory for every price in a row */
#define SPARE_NAMES 1000 /* for rows without a price, beyond the names that a suspect can have */

/* A column that might tell series apart. */
typedef struct Suspect {
  Clue clue;
  Labels *labels;
  Division division;
  bool could_be_symbol;
} Suspect;

typedef struct Finder {
  Sheet *sheet;
  Rows *rows;
  Labels named; /* the column that was given or is named as the symbol, if any */
  Labels *labels;
  Suspect *suspects;
  int count;
  Timeline timeline;
  int64_t all_ties; /* with the rows undivided */
  Division symbols; /* as they stand; its `part_of` is borrowed */
  Division spare[2];
  Task *task;
} Finder;

static bool has_named_symbol(const Finder *finder) { return finder->named.column != NO_COLUMN; }

static bool has_several_names(const Labels *labels) { return labels->names.count > 2; }

static bool list_suspects(Finder *finder) {
  const Sheet *sheet = finder->sheet;
  const Columns *columns = &sheet->columns;
  int width = sheet->header.width;
  finder->labels = task_allocate_zeros(finder->task, width, sizeof(Labels));
  finder->suspects = task_allocate(finder->task, width, sizeof(Suspect));
  for (int i = 0; i < width && !finder->task->fault; i++) {
    Clue clue = clue_of(&columns->profiles[i], &columns->profiles[sheet_column(sheet, ROLE_TIME)]);
    if (!clue || roles_have(&columns->roles, i) || columns->is_price[i] ||
        columns_owner(columns, i) != NO_OWNER)
      continue;
    if (columns->spread && finder->count == MOST_IN_SPREAD) break;
    Labels *labels = &finder->labels[finder->count];
    labels->column = i;
    labels->most_names =
        clue == CLUE_NAMED ? INT64_MAX : rows_count(finder->rows) / 2 + SPARE_NAMES;
    finder->suspects[finder->count++] = (Suspect){clue, .labels = labels};
  }
  return !finder->task->fault;
}

/* Counts the ties within the symbols that the rows have so far. */
static bool count_ties(Finder *finder) {
  int64_t count = rows_count(finder->rows);
  if (!timeline_make(finder->rows, &finder->timeline, finder->task)) return false;
  finder->all_ties = count - finder->timeline.instants;
  if (has_named_symbol(finder)) {
    finder->symbols = (Division){finder->named.of, .limit = finder->named.names.count};
  } else {
    uint32_t *series = finder->named.of = task_allocate(finder->task, count, sizeof *series);
    if (!series) return false;
    for (int64_t i = 0; i < count; i++) {
      if (!task_work(finder->task, 1)) return false;
      Quote quote = queue_at(&finder->rows->quotes, i);
      series[i] = row_series(&quote);
    }
    finder->symbols = (Division){series, .limit = (uint32_t)finder->sheet->columns.series_count};
  }
  return division_count(&finder->timeline, &finder->symbols, finder->task);
}

static bool ties_abound(const Finder *finder) {
  return finder->symbols.ties >= 2 && finder->symbols.ties >= finder->timeline.count / FEW;
}

/* Values that seldom recur name no series. Nor do numbers that count up, as unnamed hours do, or
 * names that follow one another, as when a company changes its own. */
static Clue review_clue(const Finder *finder, const Suspect *suspect) {
  const Profile *profile = &finder->sheet->columns.profiles[suspect->labels->column];
  int64_t parts = suspect->division.parts;
  bool is_figure = profile->kind == CELL_NUMBER && !(profile->meanings & NAME_KEY);
  if (profile->meanings & NAME_SUBJECT && suspect->division.runs == parts &&
      suspect->division.ties == finder->all_ties)
    return CLUE_NONE;
  if (suspect->clue == CLUE_NAMED && !is_figure) return CLUE_NAMED;
  bool counts_up = suspect->clue == CLUE_FIGURES && is_figure && !(profile->meanings & NAME_TERM) &&
                   profile->most - profile->least < (double)parts;
  return counts_up || parts > finder->timeline.count / 2 ? CLUE_NONE : suspect->clue;
}

static bool could_be_symbol(const Finder *finder, const Suspect *suspect) {
  int64_t ties = suspect->division.ties;
  if (has_named_symbol(finder)) return false;
  if (suspect->clue == CLUE_NAMED)
    return has_several_names(suspect->labels) || ties < finder->all_ties;
  return suspect->clue == CLUE_WORDS && ties_abound(finder) && ties <= finder->symbols.ties / FEW;
}

/* Reads the suspects, and keeps those that may still have something to say. */
static bool examine_suspects(Finder *finder) {
  if (!labels_read(finder->sheet, finder->rows, finder->labels, finder->count, finder->task))
    return false;
  int kept = 0;
  for (int i = 0; i < finder->count; i++) {
    Suspect suspect = finder->suspects[i];
    if (!suspect.labels->of) continue;
    suspect.division = (Division){suspect.labels->of, .limit = suspect.labels->names.count};
    if (!division_count(&finder->timeline, &suspect.division, finder->task)) return false;
    suspect.clue = review_clue(finder, &suspect);
    suspect.could_be_symbol = could_be_symbol(finder, &suspect);
    if (suspect.could_be_symbol || (suspect.clue && suspect.division.ties < finder->all_ties))
      finder->suspects[kept++] = suspect;
  }
  finder->count = kept;
  for (int i = 0; i < COUNT_OF(finder->spare) && kept && !finder->task->fault; i++)
    finder->spare[i].part_of =
        task_allocate(finder->task, finder->timeline.count, sizeof(uint32_t));
  return !finder->task->fault;
}

static bool refuse_mixture(const Finder *finder) {
  Sheet *sheet = finder->sheet;
  bool *listed = task_allocate_zeros(finder->task, sheet->header.width, sizeof *listed);
  if (!listed) return false;
  for (int i = 0; i < finder->count; i++) listed[finder->suspects[i].labels->column] = true;
  if (has_named_symbol(finder)) listed[finder->named.column] = true;
  Detail list = header_list(&sheet->header, listed, &sheet->words);
  host_free(listed);
  return buffer_check(&sheet->words, finder->task) &&
         FAIL(finder->task, sheet->columns.spread ? CAUSE_MIXED_SPREAD : CAUSE_MIXED_SERIES, list);
}

/* The one that leaves the fewest ties. Of those, the first; or where ties are too few to go by, the
 * one with the most values. */
static const Suspect *choose_suspect(const Finder *finder) {
  const Suspect *best = NULL;
  for (const Suspect *next = finder->suspects; next < finder->suspects + finder->count; next++) {
    if (!next->could_be_symbol) continue;
    if (!best || next->division.ties < best->division.ties ||
        (next->division.ties == best->division.ties && !ties_abound(finder) &&
         next->division.parts > best->division.parts))
      best = next;
  }
  return best;
}

/* A date has one row, unless there are hours. So any tie is a sign of a second series. */
static bool has_plain_dates(const Finder *finder) {
  const Sheet *sheet = finder->sheet;
  return rank_bare_date(&sheet->columns.profiles[sheet_column(sheet, ROLE_TIME)]) &&
         sheet_column(sheet, ROLE_CLOCK) == NO_COLUMN &&
         sheet_column(sheet, ROLE_PERIOD) == NO_COLUMN;
}

/* Whether another column shows that a symbol is a mixture. `both` is the division by the two. */
static bool shows_mixture(const Finder *finder, const Suspect *chosen, const Suspect *other,
                          const Division *both) {
  const Division *symbols = &finder->symbols;
  bool is_as_good = chosen && other->could_be_symbol && other->clue >= chosen->clue &&
                    other->division.ties == symbols->ties;
  bool cuts_across = both->parts > symbols->parts && both->parts > other->division.parts;
  if (is_as_good && cuts_across) return true;
  if (both->ties == symbols->ties) return false;
  return other->clue == CLUE_NAMED || (other->clue == CLUE_WORDS && both->ties == 0 &&
                                       other->labels->blank == 0 && has_plain_dates(finder));
}

static bool check_others(Finder *finder, const Suspect *chosen) {
  Division *both = &finder->spare[0];
  for (const Suspect *other = finder->suspects; other < finder->suspects + finder->count; other++) {
    if (other == chosen || other->clue == CLUE_FIGURES) continue;
    if (!division_join(&finder->timeline, &finder->symbols, &other->division, both, finder->task))
      return false;
    if (shows_mixture(finder, chosen, other, both)) return refuse_mixture(finder);
  }
  return true;
}

/* Where a symbol's times still repeat throughout, it is a mixture if other columns together divide
 * it into a few full series. Ticks are not so tidy. */
static bool check_crowds(Finder *finder) {
  Timeline *crowd = &finder->timeline;
  if (finder->symbols.ties < 2 || finder->count == 0) return true;
  bool is_snapshot = crowd->instants == 1;
  if (!timeline_keep_crowded(crowd, &finder->symbols, finder->task)) return false;
  Division divided = finder->symbols;
  Division *next = &finder->spare[0];
  for (int i = 0; i < finder->count && divided.ties >= 2; i++) {
    if (!division_join(crowd, &divided, &finder->suspects[i].division, next, finder->task))
      return false;
    if (next->ties == divided.ties || (next->parts > crowd->count / 2 && !is_snapshot) ||
        next->parts * crowd->instants > crowd->count * SPARSEST)
      continue;
    if (next->ties <= finder->symbols.ties / FEW) return refuse_mixture(finder);
    divided = *next;
    next = &finder->spare[next == finder->spare];
  }
  return true;
}

static bool needs_examining(const Finder *finder) {
  for (int i = 0; i < finder->count; i++)
    if (finder->suspects[i].clue == CLUE_NAMED)
      return finder->symbols.ties > 0 || !has_named_symbol(finder);
  return finder->symbols.ties >= (has_plain_dates(finder) ? 1 : 2);
}

/* Sets *symbols to the suspect that turns out to be the symbol, if there is one. */
static bool find_symbols(Finder *finder, Labels **symbols) {
  if (!list_suspects(finder)) return false;
  if (finder->count == 0 || rows_count(finder->rows) == 0) return true;
  if (!count_ties(finder)) return false;
  if (!needs_examining(finder)) return true;
  if (!examine_suspects(finder)) return false;
  const Suspect *chosen = choose_suspect(finder);
  if (chosen && finder->sheet->columns.spread) return refuse_mixture(finder);
  if (chosen) {
    *symbols = chosen->labels;
    finder->symbols = chosen->division;
  }
  return check_others(finder, chosen) && check_crowds(finder);
}

/* Hands the labels over to the rows. */
static bool keep_symbols(Finder *finder, Labels *labels) {
  Columns *columns = &finder->sheet->columns;
  Rows *rows = finder->rows;
  Symbols *names = labels->column == NO_COLUMN ? &columns->symbols : &labels->names;
  rows->symbols = *names;
  *names = (Symbols){0};
  uint32_t blank = NO_NAME;
  if (labels->column == NO_COLUMN)
    return columns->spread || symbols_add(&rows->symbols, slice_of(""), &blank, finder->task);
  columns->roles.column[ROLE_SYMBOL] = labels->column;
  rows->symbol_of = labels->of;
  labels->of = NULL;
  return true;
}

bool series_find(Sheet *sheet, Rows *rows, Task *task) {
  Finder finder = {
      sheet, rows, {sheet_column(sheet, ROLE_SYMBOL), .most_names = INT64_MAX}, .task = task};
  Labels *symbols = &finder.named;
  bool is_given = sheet->columns.is_given[ROLE_SYMBOL];
  bool ok = (!has_named_symbol(&finder) || labels_read(sheet, rows, symbols, 1, task)) &&
            (is_given || find_symbols(&finder, &symbols));
  if (ok && !is_given && labels_are_unclear(symbols)) {
    task->line = symbols->blank_line;
    ok = FAIL(task, CAUSE_BLANK_SYMBOL, detail_count(symbols->column + 1));
  }
  ok = ok && keep_symbols(&finder, symbols);
  labels_close(&finder.named);
  for (int i = 0; finder.labels && i < sheet->header.width; i++) labels_close(&finder.labels[i]);
  host_free(finder.labels);
  host_free(finder.suspects);
  host_free(finder.timeline.entries);
  host_free(finder.spare[0].part_of);
  host_free(finder.spare[1].part_of);
  return ok;
}

#include "profile.h"

#define ENOUGH_CELLS 20
#define LAST_ORDINAL 2400
#define WIDEST_BAR 10 /* times its low, for a typical high; a volume is no high */

int ordinal_in(Slice cell) {
  while (cell.size && (is_letter(cell.data[0]) || cell.data[0] == ' ')) cell = slice_after(cell, 1);
  int number = cell.size && is_digit(cell.data[0]) ? 0 : NO_ORDINAL;
  for (; cell.size && is_digit(cell.data[0]) && number <= LAST_ORDINAL; cell = slice_after(cell, 1))
    number = number * 10 + (cell.data[0] - '0');
  return number <= LAST_ORDINAL ? number : NO_ORDINAL;
}

static void profile_words(Profile *profile, Slice cell) {
  if (profile->shown == 0) profile->first_word = name_meanings(cell);
  if (profile->time_zones == profile->shown)
    profile->time_zones += (name_meanings(cell) & NAME_FLAG) != 0;
  profile->digit_led |= is_digit(cell.data[0]);
  for (size_t i = 0; i < cell.size && !profile->lettered; i++)
    profile->lettered = is_letter(cell.data[i]) || cell.data[i] & 0x80;
  profile->halves += time_half_day(cell) != HALF_NONE;
  profile->ordinals += ordinal_in(cell) != NO_ORDINAL;
}

static void profile_time(Profile *profile, Slice cell) {
  WrittenTime written;
  time_scan(cell, &written);
  profile->has_clocks |= written.second != 0;
  profile->lacks_zone |= written.abbreviation.size > 0;
  profile->has_24_hours |= written.second / SECONDS_PER_HOUR > 12 || written.has_offset;
}

/* False for 0. */
static bool profile_number(Profile *profile, Slice cell) {
  Number number;
  bool is_plain = number_parse(cell, &number); /* as a time would be; a price need not */
  double value = is_plain || cell_number(cell, &number) ? number_to_real(number) : 0;
  profile->has_points |= !is_plain || number.is_real;
  profile->has_fractions |= !number_to_integer(number, &(int64_t){0});
  if (value > profile->most) profile->most = value;
  if (value < profile->least || !is_plain) profile->least = is_plain ? value : 0;
  if (!is_plain) return value != 0;
  int digits = (int)cell.size;
  bool is_first = profile->most_digits == 0;
  profile->rises |= !is_first && value > profile->latest;
  profile->falls |= !is_first && value < profile->latest;
  profile->latest = value;
  if (is_first || digits < profile->fewest_digits) profile->fewest_digits = digits;
  if (digits > profile->most_digits) profile->most_digits = digits;
  return value != 0;
}

static void profile_cell(Profile *profile, Slice cell, CellKind kind) {
  int64_t lead = ++profile->counts[kind] - profile->counts[profile->kind];
  if (kind <= CELL_MISSING) return;
  if (!profile->kind || lead > 0 || (lead == 0 && kind > profile->kind)) profile->kind = kind;
  if (kind < CELL_NUMBER) profile_words(profile, cell);
  if (kind > CELL_NUMBER) profile_time(profile, cell);
  if (kind == CELL_NUMBER && !profile_number(profile, cell)) return;
  profile->has_values |= kind == CELL_NUMBER;
  profile->shown++;
}

static void profile_bar(Profile *profile, const Slice *cells) {
  double bar[4];
  Number number;
  for (int i = 0; i < COUNT_OF(bar); i++) {
    if (!cell_number(cells[i], &number)) return;
    bar[i] = number_to_real(number);
  }
  double high = bar[1];
  double low = bar[2];
  profile->breaks_bar = low > bar[0] || low > bar[3] || high < bar[0] || high < bar[3];
  if (high != 0 || low != 0) profile->bar_votes += fabs(high) <= fabs(low) * WIDEST_BAR ? 1 : -1;
}

/* A price whose sign is not UTF-8 counts as one, so that it is refused and not passed over. */
static void profile_text(Profile *profile, Slice cell) {
  uint64_t checksum = cell.size ? slice_checksum(cell) : profile->first;
  if (!profile->first) profile->first = checksum;
  profile->leads |= checksum && !profile->counts[CELL_BLANK];
  profile->varies |= checksum != profile->first;
  char storage[64];
  Buffer legible = buffer_fixed(storage, sizeof storage);
  CellKind kind = cell_kind(cell);
  for (Slice rest = cell; kind == CELL_WORDS && rest.size;) utf8_put(&legible, utf8_take(&rest));
  Slice number = trim_unicode(buffer_slice(&legible));
  bool is_price = !legible.failed && cell_number(number, &(Number){0});
  profile_cell(profile, is_price ? number : cell, is_price ? CELL_NUMBER : kind);
}

/* Footnotes, announcements and repeated headers say nothing about the columns. */
static bool is_among_rows(const Records *row) {
  return row->count > 1 && (cell_kind(row->cells[0]) == CELL_MONTH || !record_is_wordy(row));
}

/* Gives the count of columns that have yet to show enough. */
static int profile_row(Profile *profiles, const Layout *layout, const Records *row, bool sampled) {
  if (sampled && !is_among_rows(row)) return 1;
  int open = 0;
  int count = layout_count_cells(layout, row);
  for (int i = 0; i < layout->width; i++) {
    Profile *profile = &profiles[i];
    profile->sampled += sampled;
    profile->lacking += sampled && i >= count;
    bool has_enough = !sampled && profile->shown >= ENOUGH_CELLS;
    if (has_enough && (profile->varies || !(profile->meanings & NAME_SERIES))) continue;
    open++;
    if (i >= count || cell_announces(row->cells[i]) ||
        (has_enough && slice_checksum(row->cells[i]) == profile->first))
      continue;
    if (!sampled && row->cells[i].size && !is_among_rows(row)) return 1;
    profile_text(profile, row->cells[i]);
    if (sampled && !layout->has_words && !profile->breaks_bar && i + 4 <= row->filled)
      profile_bar(profile, &row->cells[i]);
  }
  return open;
}

bool profile_columns(Layout *layout, Profile *profiles, Task *task) {
  for (int i = 0; i < layout->width && task_work(task, NAME_STEPS); i++) {
    Slice name = header_name(layout, MAIN_ROW, i);
    profiles[i] = (Profile){i, name_meanings(name), NO_OWNER, .least = DBL_MAX, .most = -DBL_MAX};
    profiles[i].has_name = name.size > 0;
    profiles[i].has_header = layout->header.line > 0;
  }
  Records *row = layout_scout(layout, layout->data);
  for (int64_t seen = 0; !task->fault && records_next_row(row, task); seen += sample_weight(row))
    if (!profile_row(profiles, layout, row, seen < SAMPLED_RECORDS) ||
        !task_work(task, layout->width))
      break;
  return !task->fault;
}

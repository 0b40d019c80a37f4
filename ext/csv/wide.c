/* Wide tables, whose rows hold a price for each of several symbols. The header names them. */
#include "csv.h"

/* Tickers */

static bool names_recur(const Layout *layout, int row, int *seen) {
  memset(seen, 0, layout->names.count * sizeof *seen);
  const uint32_t *names = header_row(layout, row);
  for (int i = 0; i < layout->width; i++)
    if (names[i] != NO_NAME && seen[names[i]]++) return true;
  return false;
}

/* Takes a row for the tickers. A spreadsheet writes a name that spans columns only above the first.
 * The first column's own name is a heading, such as "Ticker". */
static void span_names(Csv *csv, int row, bool fields_span) {
  for (int i = 0; i < csv->layout.width; i++) {
    Profile *profile = &csv->profiles[i];
    profile->ticker = header_row(&csv->layout, row)[i];
    profile->field = header_row(&csv->layout, MAIN_ROW)[i];
    if (i > 1 && profile->ticker == NO_NAME) profile->ticker = profile[-1].ticker;
    if (i > 1 && profile->field == NO_NAME && fields_span) profile->field = profile[-1].field;
  }
}

/* Numbers from 1 the tickers of the columns that have the price's name, and gives their count; or 0
 * unless each has one of its own. */
static int number_tickers(const Csv *csv, uint32_t field, int *numbers) {
  memset(numbers, 0, csv->layout.names.count * sizeof *numbers);
  int count = 0;
  for (const Profile *next = csv->profiles; next < csv->profiles + csv->layout.width; next++) {
    if (next->field != field || next->kind > CELL_NUMBER || (!next->kind && !next->has_name))
      continue;
    if (next->ticker == NO_NAME || numbers[next->ticker]) return 0;
    numbers[next->ticker] = ++count;
  }
  return field == NO_NAME ? 0 : count;
}

/* A column whose ticker has no prices, and a column of times, go with every price. */
static void keep_tickers(Csv *csv, uint32_t field, const int *numbers) {
  csv->form = FIELDS_PER_TICKER;
  for (int i = 0; i < csv->layout.width && !csv->task->fault; i++) {
    Profile *profile = &csv->profiles[i];
    profile->owner = profile->kind > CELL_NUMBER ? NO_OWNER : numbers[profile->ticker] - 1;
    Slice ticker = slices_at(&csv->layout.names, profile->ticker);
    if (profile->field == field && profile->owner == (int)csv->symbols.count)
      slices_add(&csv->symbols, ticker, &(uint32_t){0}, csv->task);
  }
}

/* A row that has one name throughout may hold a ticker or a unit. Without a heading to tell, it
 * goes by its looks: EUR, $/t and Points are units. */
static bool has_one_ticker(const Csv *csv, int row, const Profile *price) {
  for (int i = 1; i < csv->layout.width; i++)
    if (csv->profiles[i].ticker != NO_NAME && csv->profiles[i].ticker != price->ticker)
      return false;
  if (price->ticker == header_row(&csv->layout, MAIN_ROW)[price->column]) return false;
  int heading = name_meanings(header_name(&csv->layout, row, 0));
  Slice name = slices_at(&csv->layout.names, price->ticker);
  bool is_unit = heading & NAME_UNKNOWN_WORD || slice_equal(name, price_currency(name));
  for (size_t i = 0; i < name.size; i++)
    is_unit |= !is_capital(name.data[i]) && !is_digit(name.data[i]) &&
               !strchr(i ? ".-=&_" : "^", name.data[i]);
  return heading & NAME_SYMBOL || !is_unit;
}

bool wide_find_tickers(Csv *csv) {
  if (csv->layout.header_rows <= 2) return true;
  const Profile *price = &csv->profiles[csv->column[ROLE_PRICE]];
  int *numbers = task_allocate(csv->task, csv->layout.names.count, sizeof *numbers);
  for (int row = 1; row < csv->layout.header_rows && numbers && csv->form != FIELDS_PER_TICKER;
       row++) {
    span_names(csv, row, names_recur(&csv->layout, row, numbers));
    int count = number_tickers(csv, price->field, numbers);
    if (count > 1 || (count && has_one_ticker(csv, row, price)))
      keep_tickers(csv, price->field, numbers);
  }
  host_free(numbers);
  return !csv->task->fault;
}

/* A ticker's column in a role has the name of the one that was chosen. */
static void share_out_role(Csv *csv, Role role) {
  if (!csv_has(csv, role) || csv->profiles[csv->column[role]].owner == NO_OWNER) return;
  uint32_t field = csv->profiles[csv->column[role]].field;
  for (int i = 0; i < csv->price_count; i++) csv->prices[i].column[role] = NO_COLUMN;
  for (int i = csv->layout.width - 1; i >= 0; i--)
    if (csv->profiles[i].owner != NO_OWNER && csv->profiles[i].field == field)
      csv->prices[csv->profiles[i].owner].column[role] = i;
}

/* Columns of numbers */

/* Gives the first column that the row leaves without a name of its own, or NO_COLUMN. In the main
 * row, which is the last resort, a column without a name goes by its number. */
static int name_prices(Csv *csv, int row) {
  slices_clear(&csv->symbols);
  for (int i = 0; i < csv->price_count; i++) {
    int column = csv->prices[i].column[ROLE_PRICE];
    char digits[16];
    Buffer number = buffer_fixed(digits, sizeof digits);
    Slice name = header_name(&csv->layout, row, column);
    if (name.size == 0 && row == MAIN_ROW) buffer_format(&number, "%d", column + 1);
    if (number.size) name = buffer_slice(&number);
    uint32_t symbol = 0;
    if (name.size == 0 || !slices_add(&csv->symbols, name, &symbol, csv->task) || (int)symbol != i)
      return column;
  }
  return NO_COLUMN;
}

/* Numbers such as a node's id are no prices. Numbers among many words still are: such a column is
 * better refused with its line than left out. */
static bool holds_prices(const Profile *profile) {
  bool is_id = profile->meanings & NAME_KEY && profile->meanings & NAME_SERIES;
  if (is_id || rank_symbol(profile) || !rank_numeric(profile)) return false;
  bool has_numbers = profile->counts[CELL_NUMBER] * 4 > profile->counts[profile->kind];
  return profile->kind == CELL_NUMBER || (profile->kind == CELL_WORDS && has_numbers);
}

static bool list_numbers(Csv *csv) {
  for (int i = 0; i < csv->layout.width; i++)
    if (!column_is_taken(csv, i) && holds_prices(&csv->profiles[i]))
      csv->prices[csv->price_count++].column[ROLE_PRICE] = i;
  int lacking = 0;
  for (int row = 1; row <= csv->layout.header_rows && lacking != NO_COLUMN && !csv->task->fault;
       row++)
    lacking = name_prices(csv, row < csv->layout.header_rows ? row : MAIN_ROW);
  if (csv->task->fault || lacking == NO_COLUMN) return !csv->task->fault;
  return FAIL(csv->task, CAUSE_SHARED_NAME, detail_count(lacking + 1),
              detail_text(header_name(&csv->layout, MAIN_ROW, lacking)));
}

bool wide_list_prices(Csv *csv) {
  if (!csv->form && !slices_add(&csv->symbols, slice_of(""), &(uint32_t){0}, csv->task))
    return false;
  csv->price_count = (int)csv->symbols.count;
  int most = csv->form == COLUMN_PER_SYMBOL ? csv->layout.width : csv->price_count;
  csv->prices = task_allocate_zeros(csv->task, most, sizeof *csv->prices);
  if (!csv->prices) return false;
  for (int i = 0; i < most; i++) memcpy(csv->prices[i].column, csv->column, sizeof csv->column);
  if (csv->form == COLUMN_PER_SYMBOL && !list_numbers(csv)) return false;
  for (Role role = 0; role < ROLE_COUNT; role++)
    if (role == ROLE_PRICE || role == ROLE_ASK || role >= ROLE_OPEN) share_out_role(csv, role);
  for (int i = 0; i < csv->price_count; i++) {
    const int *column = csv->prices[i].column;
    csv->profiles[column[ROLE_PRICE]].is_price = true;
    if (column[ROLE_ASK] != NO_COLUMN) csv->profiles[column[ROLE_ASK]].is_price = true;
  }
  return true;
}

#include "wide.h"

#include "faults.h"
#include "names.h"

/* Tickers */

/* A spreadsheet writes a name that spans columns only above the first. The first column's own name
 * is a heading, such as "Ticker". */
static void span_names(const Header *header, int row, uint32_t *names) {
  memcpy(names, header_row(header, row), (size_t)header->width * sizeof *names);
  for (int i = 2; i < header->width; i++)
    if (names[i] == NO_NAME) names[i] = names[i - 1];
}

static bool names_recur(const Header *header, int row, int *seen) {
  memset(seen, 0, header->names.count * sizeof *seen);
  const uint32_t *names = header_row(header, row);
  for (int i = 0; i < header->width; i++)
    if (names[i] != NO_NAME && seen[names[i]]++) return true;
  return false;
}

/* Numbers from 1 the tickers of the columns that have the price's name, and gives their count; or 0
 * unless each has one of its own. */
static int number_tickers(const Header *header, const Columns *columns, const uint32_t *tickers,
                          int *numbers) {
  memset(numbers, 0, header->names.count * sizeof *numbers);
  uint32_t field = columns->fields[columns->roles.column[ROLE_PRICE]];
  int count = 0;
  for (int i = 0; i < header->width; i++) {
    if (columns->fields[i] != field || columns->profiles[i].kind > CELL_NUMBER) continue;
    if (!columns->profiles[i].kind && !columns->profiles[i].has_name) continue;
    if (tickers[i] == NO_NAME || numbers[tickers[i]]) return 0;
    numbers[tickers[i]] = ++count;
  }
  return field == NO_NAME ? 0 : count;
}

/* A column whose ticker has no prices, and a column of times, go with every price. */
static void keep_tickers(const Header *header, Columns *columns, const uint32_t *tickers,
                         const int *numbers, Task *task) {
  columns->form = FIELDS_PER_TICKER;
  uint32_t field = columns->fields[columns->roles.column[ROLE_PRICE]];
  for (int i = 0; i < header->width && !task->fault; i++) {
    int owner = columns->profiles[i].kind > CELL_NUMBER ? NO_OWNER : numbers[tickers[i]] - 1;
    columns->profiles[i].owner = owner;
    Slice ticker = slices_at(&header->names, tickers[i]);
    if (columns->fields[i] == field && owner == (int)columns->symbols.count)
      slices_add(&columns->symbols, ticker, &(uint32_t){0}, task);
  }
}

/* A row that has one name throughout may hold a ticker or a unit. Without a heading to tell, it
 * goes by its looks: EUR, $/t and Points are units. */
static bool has_one_ticker(const Header *header, int row, const uint32_t *tickers, int price) {
  for (int i = 1; i < header->width; i++)
    if (tickers[i] != NO_NAME && tickers[i] != tickers[price]) return false;
  if (tickers[price] == header_row(header, MAIN_ROW)[price]) return false;
  int heading = name_meanings(header_name(header, row, 0));
  Slice name = slices_at(&header->names, tickers[price]);
  bool is_unit = heading & NAME_UNKNOWN_WORD || slice_equal(name, price_currency(name));
  for (size_t i = 0; i < name.size; i++)
    is_unit |= !is_capital(name.data[i]) && !is_digit(name.data[i]) &&
               !strchr(i ? ".-=&_" : "^", name.data[i]);
  return heading & NAME_SYMBOL || !is_unit;
}

bool wide_find_tickers(const Header *header, Columns *columns, Task *task) {
  if (header->rows <= 2 || columns->fields) return true;
  columns->fields = task_allocate(task, header->width, sizeof *columns->fields);
  uint32_t *tickers = task_allocate(task, header->width, sizeof *tickers);
  int *numbers = task_allocate(task, header->names.count, sizeof *numbers);
  for (int row = 1; row < header->rows && !task->fault && columns->form != FIELDS_PER_TICKER;
       row++) {
    span_names(header, row, tickers);
    if (names_recur(header, row, numbers))
      span_names(header, MAIN_ROW, columns->fields);
    else
      memcpy(columns->fields, header->numbers, (size_t)header->width * sizeof *columns->fields);
    int count = number_tickers(header, columns, tickers, numbers);
    if (count > 1 ||
        (count && has_one_ticker(header, row, tickers, columns->roles.column[ROLE_PRICE])))
      keep_tickers(header, columns, tickers, numbers, task);
  }
  host_free(tickers);
  host_free(numbers);
  return !task->fault;
}

/* A ticker's column in each role has the name of the one that was chosen. */
static void list_tickers(const Header *header, Columns *columns) {
  static const Role own[] = {ROLE_PRICE, ROLE_ASK,   ROLE_OPEN,     ROLE_HIGH,
                             ROLE_LOW,   ROLE_CLOSE, ROLE_ADJUSTED, ROLE_CURRENCY};
  columns->price_count = (int)columns->symbols.count;
  for (int i = 0; i < columns->price_count; i++) columns->prices[i] = columns->roles;
  for (int r = 0; r < COUNT_OF(own); r++) {
    int chosen = columns->roles.column[own[r]];
    if (chosen == NO_COLUMN || columns->profiles[chosen].owner == NO_OWNER) continue;
    for (int i = 0; i < columns->price_count; i++) columns->prices[i].column[own[r]] = NO_COLUMN;
    for (int i = header->width - 1; i >= 0; i--)
      if (columns->profiles[i].owner != NO_OWNER && columns->fields[i] == columns->fields[chosen])
        columns->prices[columns->profiles[i].owner].column[own[r]] = i;
  }
}

/* Columns of numbers */

/* Gives the first column that the row leaves without a name of its own, or NO_COLUMN. In the main
 * row, which is the last resort, a column without a name goes by its number. */
static int name_prices(const Header *header, Columns *columns, int row, Task *task) {
  slices_clear(&columns->symbols);
  for (int i = 0; i < columns->price_count; i++) {
    int column = columns->prices[i].column[ROLE_PRICE];
    char digits[16];
    Buffer number = buffer_fixed(digits, sizeof digits);
    Slice name = header_name(header, row, column);
    if (name.size == 0 && row == MAIN_ROW) buffer_format(&number, "%d", column + 1);
    if (number.size) name = buffer_slice(&number);
    uint32_t symbol = 0;
    if (name.size == 0 || !slices_add(&columns->symbols, name, &symbol, task) || (int)symbol != i)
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

static bool list_numbers(const Header *header, Columns *columns, Task *task) {
  for (int i = 0; i < header->width; i++) {
    if (roles_have(&columns->roles, i) || !holds_prices(&columns->profiles[i])) continue;
    Roles *roles = &columns->prices[columns->price_count++];
    *roles = columns->roles;
    roles->column[ROLE_PRICE] = i;
  }
  for (int row = 1; row < header->rows && !task->fault; row++)
    if (name_prices(header, columns, row, task) == NO_COLUMN) return true;
  if (task->fault) return false;
  int lacking = name_prices(header, columns, MAIN_ROW, task);
  if (task->fault || lacking == NO_COLUMN) return !task->fault;
  return FAIL(task, CAUSE_SHARED_NAME, detail_count(lacking + 1),
              detail_text(header_name(header, MAIN_ROW, lacking)));
}

bool wide_list_prices(const Header *header, Columns *columns, Task *task) {
  columns->prices = task_allocate(task, columns->form ? header->width : 1, sizeof(Roles));
  if (!columns->prices) return false;
  if (columns->form == PRICE_PER_ROW) {
    columns->prices[columns->price_count++] = columns->roles;
    slices_add(&columns->symbols, slice_of(""), &(uint32_t){0}, task);
  }
  if (columns->form == COLUMN_PER_SYMBOL) list_numbers(header, columns, task);
  if (columns->form == FIELDS_PER_TICKER) list_tickers(header, columns);
  for (int i = 0; i < columns->price_count; i++) {
    const int *column = columns->prices[i].column;
    columns->profiles[column[ROLE_PRICE]].is_price = true;
    if (column[ROLE_ASK] != NO_COLUMN) columns->profiles[column[ROLE_ASK]].is_price = true;
  }
  return !task->fault;
}

/* max_profit_csv */
#include "../../csv/csv.h"

#include "../../csv/faults.h"
#include "../faults.h"
#include "tables.h"

enum {
  CSV_SYMBOL,
  CSV_TIME,
  CSV_PRICE,
  CSV_ASK,
  CSV_SEQ,
  CSV_DATA, /* hidden from here on */
  CSV_PRICE_COLUMN,
  CSV_TIME_COLUMN,
  CSV_DATE_ORDER,
  CSV_DECIMAL_MARK,
  CSV_SYMBOL_COLUMN,
  CSV_ASK_COLUMN,
  CSV_TIME_ZONE,
  CSV_TIEBREAK, /* no arguments from here on */
  CSV_CELLS,
  CSV_LOCAL_TIME
};

#define LOOK_AHEAD 16

typedef struct CsvRows {
  Csv csv;
  int64_t next;   /* a place in the order */
  int64_t number; /* of the current quote */
  Quote row;
  uint32_t symbol;
  int64_t tiebreak;
  Slice names[CHOSEN_ROLES]; /* of the chosen columns, where passing that makes the same choice */
} CsvRows;

static bool read_column_choice(sqlite3_value *value, ColumnChoice *choice, Task *task) {
  if (value_is_null(value)) return true;
  int type = sqlite3_value_type(value);
  choice->is_number = type == SQLITE_INTEGER || type == SQLITE_FLOAT;
  /* Reading a number as text would change the value, which the hidden column gives back. */
  if (choice->is_number) value_number(value, &choice->number, task);
  return choice->is_number || value_bytes(value, &choice->name, task);
}

static Slice name_if_unique(const Format *format, int column) {
  const Header *header = &format->header;
  Slice name = header_name(header, MAIN_ROW, column);
  if (!is_utf8(name)) return slice_of("");
  if (column == NO_COLUMN || format->columns.profiles[column].owner != NO_OWNER) return name;
  for (int i = 0; i < header->width; i++)
    if (i != column && equal_ignoring_case(name, header_name(header, MAIN_ROW, i)))
      return slice_of("");
  return name;
}

static bool read_file(CsvRows *rows, Slice bytes, const ColumnChoice *choices, Task *task) {
  const Format *format = &rows->csv.format;
  if (!csv_read(bytes, choices, &rows->csv, task)) return false;
  for (Role role = 0; role < CHOSEN_ROLES; role++)
    rows->names[role] = name_if_unique(format, format_column(format, role));
  return true;
}

static bool csv_table_open(void *state, sqlite3_value **arguments, Task *task) {
  if (value_is_null(arguments[0])) return task_fail(task, CAUSE_NO_FILE);
  CsvRows *rows = state;
  Format *format = &rows->csv.format;
  ColumnChoice choices[CHOSEN_ROLES] = {0};
  Slice bytes;
  return value_bytes(arguments[0], &bytes, task) &&
         read_column_choice(arguments[1], &choices[ROLE_PRICE], task) &&
         read_column_choice(arguments[2], &choices[ROLE_TIME], task) &&
         value_date_order(arguments[3], &format->notation.date_order, task) &&
         value_decimal_mark(arguments[4], &format->notation.decimal_mark, task) &&
         read_column_choice(arguments[5], &choices[ROLE_SYMBOL], task) &&
         read_column_choice(arguments[6], &choices[ROLE_ASK], task) &&
         value_zone(arguments[7], &format->zone, task) && read_file(rows, bytes, choices, task);
}

static bool csv_table_next(void *state, Task *task) {
  (void)task;
  CsvRows *rows = state;
  if (rows->next == rows->csv.rows.ordered) return false;
#ifdef __GNUC__
  /* A symbol's rows lie far apart where the file has many. */
  const Rows *all = &rows->csv.rows;
  if (all->symbol_of && rows->next + LOOK_AHEAD < all->ordered) {
    uint32_t ahead = all->order[rows->next + LOOK_AHEAD];
    __builtin_prefetch(pages_at(&all->quotes.words, ahead));
    __builtin_prefetch((char *)pages_at(&all->quotes.words, ahead) + all->quotes.words.item_size -
                       1);
    __builtin_prefetch(&all->symbol_of[ahead]);
  }
#endif
  rows->number = rows->csv.rows.order[rows->next];
  Time before = rows->row.stamp.time;
  uint32_t symbol = rows_symbol(&rows->csv.rows, rows->number);
  rows->row = rows_at(&rows->csv.rows, rows->number);
  bool is_tie =
      rows->next++ && symbol == rows->symbol && time_compare(&before, &rows->row.stamp.time) == 0;
  rows->tiebreak = is_tie ? rows->tiebreak + 1 : 0;
  rows->symbol = symbol;
  return true;
}

/* What to pass for the same choice: a name if that will do, or else a number, with 0 for none. */
static void result_choice(sqlite3_context *context, const CsvRows *rows, Role role) {
  if (rows->names[role].size)
    result_text(context, rows->names[role]);
  else
    sqlite3_result_int(context, format_column(&rows->csv.format, role) + 1);
}

static void result_tiebreak(sqlite3_context *context, const CsvRows *rows, Task *task) {
  Time time = rows->csv.rows.goes_back_to;
  if (time.kind == TIME_DATE)
    (void)FAIL(task, CAUSE_REPEATED_HOUR, detail_time(time));
  else
    sqlite3_result_int64(context, rows->tiebreak);
}

static void result_unless_empty(sqlite3_context *context, Slice text) {
  if (text.size) result_text(context, text);
}

static void result_local_time(sqlite3_context *context, Zone *zone, Quote row, Task *task) {
  Time time = row.stamp.time;
  bool has_clock = row.origin & ROW_HAS_CLOCK;
  if (!zone) time.value.integer += row_offset(row);
  if (time.kind == TIME_OF_DAY) time.value.integer = second_of_day(time.value.integer);
  if (time.kind == TIME_NUMBER)
    task_fail(task, CAUSE_LOCAL_NUMBER);
  else if (!zone || !has_clock || time.kind == TIME_OF_DAY ||
           zone_local_time(zone, time, &time, task))
    result_time(context, time, has_clock);
}

static void csv_table_column(void *state, int column, sqlite3_context *context, Task *task) {
  CsvRows *rows = state;
  Csv *csv = &rows->csv;
  const Quote *row = &rows->row;
  const Format *format = &csv->format;
  Slice json;
  switch (column) {
  case CSV_SYMBOL: result_unless_empty(context, slices_at(&csv->rows.symbols, rows->symbol)); break;
  case CSV_TIME: result_time(context, row->stamp.time, row->origin & ROW_HAS_CLOCK); break;
  case CSV_PRICE: result_number(context, row->price); break;
  case CSV_ASK:
    if (row->origin & ROW_HAS_ASK) result_number(context, row->ask);
    break;
  case CSV_SEQ: sqlite3_result_int64(context, rows->next); break;
  case CSV_PRICE_COLUMN: result_choice(context, rows, ROLE_PRICE); break;
  case CSV_TIME_COLUMN: result_choice(context, rows, ROLE_TIME); break;
  case CSV_DATE_ORDER:
    result_unless_empty(context, slice_of(date_order_name(format->notation.date_order)));
    break;
  case CSV_DECIMAL_MARK:
    result_text(context, slice_of(format->notation.decimal_mark == ',' ? "," : "."));
    break;
  case CSV_SYMBOL_COLUMN: result_choice(context, rows, ROLE_SYMBOL); break;
  case CSV_ASK_COLUMN: result_choice(context, rows, ROLE_ASK); break;
  case CSV_TIME_ZONE: break;
  case CSV_LOCAL_TIME: result_local_time(context, format->zone, *row, task); break;
  case CSV_TIEBREAK: result_tiebreak(context, rows, task); break;
  default:
    if (cells_write(&csv->cells, format, &csv->rows, rows->number, &json, task))
      result_text(context, json);
  }
}

static void csv_table_close(void *state) {
  CsvRows *rows = state;
  csv_close(&rows->csv);
  zone_close(rows->csv.format.zone);
}

const TableKind *csv_table(void) {
  static const TableKind kind = {
      .name = "max_profit_csv",
      .schema = "CREATE TABLE x(symbol TEXT, time, price, ask, seq INTEGER, csv_data HIDDEN, "
                "price_column HIDDEN, time_column HIDDEN, date_order HIDDEN, decimal_mark HIDDEN, "
                "symbol_column HIDDEN, ask_column HIDDEN, time_zone HIDDEN, tiebreak INTEGER "
                "HIDDEN, cells TEXT HIDDEN, local_time TEXT HIDDEN)",
      .column_count = CSV_DATA,
      .argument_count = CSV_TIEBREAK - CSV_DATA,
      .state_size = sizeof(CsvRows),
      .open = csv_table_open,
      .next = csv_table_next,
      .column = csv_table_column,
      .close = csv_table_close};
  return &kind;
}

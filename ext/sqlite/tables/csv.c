/* max_profit_csv */
#include "../../csv/csv.h"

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
  int64_t next; /* a place in the order */
  Quote row;
  uint32_t symbol;
  int64_t tiebreak;
  Slice names[CHOSEN_ROLES]; /* of the chosen columns, where passing that makes the same choice */
} CsvRows;

static bool read_column_choice(sqlite3_value *value, ColumnChoice *choice, Task *task) {
  choice->is_given = !value_is_null(value);
  if (!choice->is_given) return true;
  int type = sqlite3_value_type(value);
  if (type != SQLITE_INTEGER && type != SQLITE_FLOAT)
    return value_bytes(value, &choice->name, task);
  /* Reading a number as text would change the value, which the hidden column gives back. */
  value_number(value, &choice->number, task);
  return true;
}

static Slice name_if_unique(const Csv *csv, int column) {
  Slice name = header_name(&csv->layout, MAIN_ROW, column);
  if (!is_utf8(name)) return slice_of("");
  if (column == NO_COLUMN || csv->profiles[column].owner != NO_OWNER) return name;
  for (int i = 0; i < csv->layout.width; i++)
    if (i != column && equal_ignoring_case(name, header_name(&csv->layout, MAIN_ROW, i)))
      return slice_of("");
  return name;
}

static bool csv_table_open(void *state, sqlite3_value **arguments, Task *task) {
  if (value_is_null(arguments[0])) return task_fail(task, CAUSE_NO_FILE);
  CsvRows *rows = state;
  Csv *csv = &rows->csv;
  Slice bytes;
  bool ok = value_bytes(arguments[0], &bytes, task) &&
            read_column_choice(arguments[1], &csv->choices[ROLE_PRICE], task) &&
            read_column_choice(arguments[2], &csv->choices[ROLE_TIME], task) &&
            value_date_order(arguments[3], &csv->date_order, task) &&
            value_decimal_mark(arguments[4], &csv->marks.mark, task) &&
            read_column_choice(arguments[5], &csv->choices[ROLE_SYMBOL], task) &&
            read_column_choice(arguments[6], &csv->choices[ROLE_ASK], task) &&
            value_zone(arguments[7], &csv->zone, task) && csv_read(csv, bytes, task);
  for (Role role = 0; role < CHOSEN_ROLES && ok; role++)
    rows->names[role] = name_if_unique(csv, csv->column[role]);
  return ok;
}

static bool csv_table_next(void *state, Task *task) {
  (void)task;
  CsvRows *rows = state;
  const Csv *csv = &rows->csv;
  if (rows->next == csv->ordered) return false;
#ifdef __GNUC__
  /* A symbol's rows lie far apart where the file has many. */
  if (rows->symbol && rows->next + LOOK_AHEAD < csv->ordered) {
    uint32_t ahead = csv->order[rows->next + LOOK_AHEAD];
    const char *words = pages_at(&csv->quotes.words, ahead);
    __builtin_prefetch(words);
    __builtin_prefetch(words + csv->quotes.words.item_size - 1);
    __builtin_prefetch(csv->symbol_of.data + ahead * sizeof(uint32_t));
  }
#endif
  int64_t number = csv->order[rows->next];
  Time before = rows->row.stamp.time;
  uint32_t symbol = rows_symbol(csv, number);
  rows->row = rows_at(csv, number);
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
    sqlite3_result_int(context, rows->csv.column[role] + 1);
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
  Slice json;
  switch (column) {
  case CSV_SYMBOL: result_unless_empty(context, slices_at(&csv->symbols, rows->symbol)); break;
  case CSV_TIME: result_time(context, row->stamp.time, row->origin & ROW_HAS_CLOCK); break;
  case CSV_PRICE: result_number(context, row->price); break;
  case CSV_ASK:
    if (row->origin & ROW_HAS_ASK) result_number(context, row->ask);
    break;
  case CSV_SEQ: sqlite3_result_int64(context, rows->next); break;
  case CSV_PRICE_COLUMN: result_choice(context, rows, ROLE_PRICE); break;
  case CSV_TIME_COLUMN: result_choice(context, rows, ROLE_TIME); break;
  case CSV_DATE_ORDER:
    result_unless_empty(context, slice_of(date_order_name(csv->date_order)));
    break;
  case CSV_DECIMAL_MARK: result_text(context, slice_of(csv->marks.mark == ',' ? "," : ".")); break;
  case CSV_SYMBOL_COLUMN: result_choice(context, rows, ROLE_SYMBOL); break;
  case CSV_ASK_COLUMN: result_choice(context, rows, ROLE_ASK); break;
  case CSV_TIME_ZONE: break;
  case CSV_LOCAL_TIME: result_local_time(context, csv->zone, *row, task); break;
  case CSV_TIEBREAK:
    sqlite3_result_int64(context, rows->tiebreak);
    if (csv->goes_back_to.kind == TIME_DATE)
      (void)FAIL(task, CAUSE_REPEATED_HOUR, detail_time(csv->goes_back_to));
    break;
  default:
    if (csv_cells(csv, csv->order[rows->next - 1], &json, task)) result_text(context, json);
  }
}

static void csv_table_close(void *state) { csv_close(&((CsvRows *)state)->csv); }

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

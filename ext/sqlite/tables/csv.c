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
  CSV_TIEBREAK, /* no arguments from here on */
  CSV_CELLS
};

#define LOOK_AHEAD 8

typedef struct CsvRows {
  Csv csv;
  int64_t next;   /* a place in the order */
  int64_t number; /* of the current quote */
  Quote row;
} CsvRows;

static bool read_column_choice(sqlite3_value *value, ColumnChoice *choice, Task *task) {
  if (value_is_null(value)) return true;
  int type = sqlite3_value_type(value);
  choice->is_number = type == SQLITE_INTEGER || type == SQLITE_FLOAT;
  /* Reading a number as text would change the value, which the hidden column gives back. */
  if (choice->is_number) value_number(value, &choice->number, task);
  return choice->is_number || value_bytes(value, &choice->name, task);
}

static bool csv_table_open(void *state, sqlite3_value **arguments, Task *task) {
  if (value_is_null(arguments[0])) return task_fail(task, CAUSE_NO_FILE);
  CsvOptions options = {0};
  Slice bytes;
  return value_bytes(arguments[0], &bytes, task) &&
         read_column_choice(arguments[1], &options.columns[ROLE_PRICE], task) &&
         read_column_choice(arguments[2], &options.columns[ROLE_TIME], task) &&
         value_date_order(arguments[3], &options.notation.date_order, task) &&
         value_decimal_mark(arguments[4], &options.notation.decimal_mark, task) &&
         read_column_choice(arguments[5], &options.columns[ROLE_SYMBOL], task) &&
         read_column_choice(arguments[6], &options.columns[ROLE_ASK], task) &&
         csv_read(bytes, &options, &((CsvRows *)state)->csv, task);
}

static bool csv_table_next(void *state, Task *task) {
  (void)task;
  CsvRows *rows = state;
  if (rows->next == rows->csv.order.count) return false;
#ifdef __GNUC__
  /* A symbol's rows lie far apart where the file has many. */
  if (rows->next + LOOK_AHEAD < rows->csv.order.count)
    __builtin_prefetch(
        pages_at(&rows->csv.rows.quotes.words, rows->csv.order.numbers[rows->next + LOOK_AHEAD]));
#endif
  rows->number = rows->csv.order.numbers[rows->next++];
  rows->row = queue_at(&rows->csv.rows.quotes, rows->number);
  return true;
}

/* What to pass for the same choice: a name if that will do, or else a number, with 0 for none. */
static void result_choice(sqlite3_context *context, const Csv *csv, Role role) {
  const Format *format = &csv->format;
  if (csv->goes_by_name[role])
    result_text(context, header_name(&format->header, MAIN_ROW, format_column(format, role)));
  else
    sqlite3_result_int(context, format_column(format, role) + 1);
}

static void result_unless_empty(sqlite3_context *context, Slice text) {
  if (text.size) result_text(context, text);
}

static void csv_table_column(void *state, int column, int64_t row_number, sqlite3_context *context,
                             Task *task) {
  Csv *csv = &((CsvRows *)state)->csv;
  const Quote *row = &((CsvRows *)state)->row;
  int64_t number = ((CsvRows *)state)->number;
  const Format *format = &csv->format;
  Slice json;
  switch (column) {
  case CSV_SYMBOL:
    result_unless_empty(context, symbols_name(&csv->rows.symbols, rows_symbol(&csv->rows, number)));
    break;
  case CSV_TIME: result_time(context, row->stamp.time, row->origin & ROW_HAS_CLOCK); break;
  case CSV_PRICE: result_number(context, row->price); break;
  case CSV_ASK:
    if (row->origin & ROW_HAS_ASK) result_number(context, row->ask);
    break;
  case CSV_SEQ: sqlite3_result_int64(context, row_number); break;
  case CSV_PRICE_COLUMN: result_choice(context, csv, ROLE_PRICE); break;
  case CSV_TIME_COLUMN: result_choice(context, csv, ROLE_TIME); break;
  case CSV_DATE_ORDER:
    result_unless_empty(context, slice_of(date_order_name(csv->rows.notation.date_order)));
    break;
  case CSV_DECIMAL_MARK:
    result_text(context, slice_of(csv->rows.notation.decimal_mark == ',' ? "," : "."));
    break;
  case CSV_SYMBOL_COLUMN: result_choice(context, csv, ROLE_SYMBOL); break;
  case CSV_ASK_COLUMN: result_choice(context, csv, ROLE_ASK); break;
  case CSV_TIEBREAK:
    if (!csv->order.tiebreaks) order_number_ties(&csv->rows, &csv->order, task);
    if (csv->order.tiebreaks && !task->fault)
      sqlite3_result_int64(context, csv->order.tiebreaks[row_number - 1]);
    break;
  default:
    if (cells_write(&csv->cells, format, &csv->rows, number, &json, task))
      result_text(context, json);
  }
}

static void csv_table_close(void *state) { csv_close(&((CsvRows *)state)->csv); }

const TableKind *csv_table(void) {
  static const TableKind kind = {
      .name = "max_profit_csv",
      .schema =
          "CREATE TABLE x(symbol TEXT, time, price, ask, seq INTEGER, csv_data HIDDEN, "
          "price_column HIDDEN, time_column HIDDEN, date_order HIDDEN, decimal_mark HIDDEN, "
          "symbol_column HIDDEN, ask_column HIDDEN, tiebreak INTEGER HIDDEN, cells TEXT HIDDEN)",
      .column_count = CSV_DATA,
      .argument_count = CSV_TIEBREAK - CSV_DATA,
      .state_size = sizeof(CsvRows),
      .open = csv_table_open,
      .next = csv_table_next,
      .column = csv_table_column,
      .close = csv_table_close};
  return &kind;
}

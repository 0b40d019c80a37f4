/* max_profit_csv */
#include "../csv/csv.h"

#include "faults.h"
#include "functions.h"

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
  CSV_COLUMNS
};

typedef struct CsvRows {
  Csv csv;
  int64_t next;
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
         read_column_choice(arguments[1], &options.price_column, task) &&
         read_column_choice(arguments[2], &options.time_column, task) &&
         value_date_order(arguments[3], &options.notation.date_order, task) &&
         value_decimal_mark(arguments[4], &options.notation.decimal_mark, task) &&
         csv_read(bytes, &options, &((CsvRows *)state)->csv, task);
}

static bool csv_table_next(void *state, Task *task) {
  (void)task;
  CsvRows *rows = state;
  if (rows->next == csv_count(&rows->csv)) return false;
  rows->row = csv_row(&rows->csv, rows->next++);
  return true;
}

static void result_column_choice(sqlite3_context *context, const Buffer *name, int column) {
  if (name->size)
    result_text(context, buffer_slice(name));
  else
    sqlite3_result_int(context, column + 1);
}

static void result_unless_empty(sqlite3_context *context, Slice text) {
  if (text.size) result_text(context, text);
}

static void csv_table_column(void *state, int column, int64_t row_number, sqlite3_context *context,
                             Task *task) {
  (void)task;
  const Quote *row = &((const CsvRows *)state)->row;
  const Rows *rows = &((const CsvRows *)state)->csv.rows;
  const Columns *columns = &((const CsvRows *)state)->csv.columns;
  switch (column) {
  case CSV_SYMBOL:
    result_unless_empty(context, symbols_name(&rows->symbols, row_symbol(row)));
    break;
  case CSV_TIME: result_time(context, row->stamp.time, row->label & ROW_HAS_CLOCK); break;
  case CSV_PRICE: result_number(context, row->price); break;
  case CSV_ASK:
    if (row->label & ROW_HAS_ASK) result_number(context, row->ask);
    break;
  case CSV_SEQ: sqlite3_result_int64(context, row_number); break;
  case CSV_PRICE_COLUMN: result_column_choice(context, &columns->price_name, columns->price); break;
  case CSV_TIME_COLUMN: result_column_choice(context, &columns->time_name, columns->time); break;
  case CSV_DATE_ORDER:
    if (rows->notation.date_order)
      result_text(context, slice_of(date_order_name(rows->notation.date_order)));
    break;
  default: result_text(context, slice_of(rows->notation.decimal_mark == ',' ? "," : "."));
  }
}

static void csv_table_close(void *state) { csv_close(&((CsvRows *)state)->csv); }

const TableKind *csv_table(void) {
  static const TableKind kind = {
      .name = "max_profit_csv",
      .schema = "CREATE TABLE x(symbol TEXT, time, price, ask, seq INTEGER, csv_data HIDDEN, "
                "price_column HIDDEN, time_column HIDDEN, date_order HIDDEN, decimal_mark HIDDEN)",
      .column_count = CSV_DATA,
      .argument_count = CSV_COLUMNS - CSV_DATA,
      .state_size = sizeof(CsvRows),
      .open = csv_table_open,
      .next = csv_table_next,
      .column = csv_table_column,
      .close = csv_table_close};
  return &kind;
}

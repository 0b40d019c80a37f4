/* Choosing a table's columns, by the caller's word or else by their names and contents. */
#ifndef MAX_PROFIT_CSV_COLUMNS_H
#define MAX_PROFIT_CSV_COLUMNS_H

#include "layout.h"

#define NO_COLUMN (-1)
#define MOST_SUSPECTS 4

/* The caller's word: a number from 1, a name, or neither if it is zeroed. */
typedef struct ColumnChoice {
  bool is_number;
  Number number;
  Slice name;
} ColumnChoice;

/* Numbered from 0. */
typedef struct Columns {
  int price;
  int time;
  int clock; /* the time of day, where `time` has only the date */
  int ask;
  int symbol;
  int suspects[MOST_SUSPECTS]; /* without a symbol column: those that could be one */
  int suspect_count;
  bool time_is_date; /* by its name */
  Buffer price_name; /* empty if it has no name of its own */
  Buffer time_name;
} Columns;

/* Close the columns even after a failure. */
bool columns_choose(const Layout *layout, ColumnChoice price, ColumnChoice time, Columns *columns,
                    Task *task);
void columns_close(Columns *columns);

#endif

/* Choosing a table's columns, by the caller's word or else by their ranks. */
#ifndef MAX_PROFIT_CSV_COLUMNS_H
#define MAX_PROFIT_CSV_COLUMNS_H

#include "format.h"

/* The caller's word: a number from 1, a name, or neither if it is zeroed. */
typedef struct ColumnChoice {
  bool is_number;
  Number number;
  Slice name;
} ColumnChoice;

/* Fills in the format's columns. A symbol that only the rows can show is left to ties.h. */
bool columns_choose(Format *format, const ColumnChoice *choices, Task *task);
void format_close(Format *format);

#endif

/* What the table-valued functions share: arguments as hidden columns, a cursor, and errors. */
#ifndef MAX_PROFIT_TABLE_H
#define MAX_PROFIT_TABLE_H

#include "conditions.h"

#define MOST_TABLE_ARGUMENTS 8

typedef struct TableKind {
  const char *name;
  const char *schema;
  int column_count; /* the visible ones; a hidden one for each argument follows, then any others */
  int argument_count;
  bool reads_database; /* then it is not innocuous */
  size_t state_size;
  /* The state is zeroed, and an argument that was left out is NULL. Arguments outlive the state. */
  bool (*open)(void *state, sqlite3_value **arguments, Task *task);
  /* Moves to the first or the next row. False at the end, and on a fault. */
  bool (*next)(void *state, Task *task);
  /* Also asked for a hidden column whose argument is NULL or left out. It may record a fault. */
  void (*column)(void *state, int column, sqlite3_context *context, Task *task);
  void (*close)(void *state); /* may be NULL */
  /* These are for a table that can skip rows. The first takes conditions on its visible columns,
   * and the second applies them after open(). The third tells a row from the call's others. */
  void (*best_index)(sqlite3 *db, sqlite3_index_info *info, const Condition *conditions);
  bool (*select)(void *state, const Condition *conditions, sqlite3_value **values, Task *task);
  uint64_t (*identify)(void *state);
} TableKind;

/* A module for each of so many kinds, or none if they are not `wanted`. */
int tables_register(sqlite3 *db, const TableKind *kinds, int count, bool wanted);

#endif

/* What the files of the virtual table max_profit_store share, also with max_profit_blocks. */
#ifndef MAX_PROFIT_STORE_H
#define MAX_PROFIT_STORE_H

#include "../../store/scan.h"
#include "../values.h"
#include "faults.h"
#include "shadow.h"

#define STORE_MODULE "max_profit_store"
#define STORE_KEY "max_profit_key"

/* The number columns follow, and then the tiebreak and the key, which are hidden. */
enum { STORE_SYMBOL, STORE_DAY, STORE_VALUES };

typedef struct StoreColumns {
  int width; /* the count of number columns */
  char *names[STORE_VALUES + MOST_VALUES];
} StoreColumns;

typedef struct StoreTable {
  sqlite3_vtab base;
  Shadow *shadow;
  StoreColumns columns;
  bool must_join_transaction; /* it was created in this transaction, and has not been written to */
  Task task;                  /* of its writes */
} StoreTable;

static inline int store_tiebreak_column(const StoreTable *table) {
  return STORE_VALUES + table->columns.width;
}
static inline int store_key_column(const StoreTable *table) {
  return store_tiebreak_column(table) + 1;
}

/* store.c */
int store_register(sqlite3 *db);

/* store_columns.c. Free the columns even after a failure. */
bool store_columns_read(StoreColumns *columns, int count, const char *const *words, Task *task);
int store_columns_declare(const StoreColumns *columns, sqlite3 *db);
void store_columns_free(StoreColumns *columns);

/* store_values.c. The edit points into the values, which are in the order of the columns. */
bool store_read_edit(const StoreTable *table, sqlite3_value **values, Edit *edit, Task *task);

/* Adds a symbol that a query names, unless none could equal it. */
bool store_select_symbol(Scan *scan, sqlite3_value *value, Task *task);

/* The stored times that equal a value which is not NULL. Fails if it is of another kind than the
 * times.
 */
bool store_read_bound(const Scan *scan, sqlite3_value *value, Span *span, Task *task);

/* store_plan.c */
int store_best_index(sqlite3_vtab *base, sqlite3_index_info *info);
bool store_select(Scan *scan, int order, const char *uses, sqlite3_value **values, Task *task);

/* `WHERE max_profit_key MATCH ?`, given a pointer of this type to a StoreTable *, sets that. */
#define STORE_POINTER "max_profit_store"
#define STORE_HANDS_OVER (-1) /* the idxNum of that query */

/* store_cursor.c */
int store_open(sqlite3_vtab *table, sqlite3_vtab_cursor **out);
int store_close(sqlite3_vtab_cursor *base);
int store_filter(sqlite3_vtab_cursor *base, int order, const char *uses, int count,
                 sqlite3_value **values);
int store_next(sqlite3_vtab_cursor *base);
int store_at_end(sqlite3_vtab_cursor *base);
int store_column(sqlite3_vtab_cursor *base, sqlite3_context *context, int column);

#endif

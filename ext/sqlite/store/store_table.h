/* A store's virtual table. columns.c has the columns that CREATE VIRTUAL TABLE names. For a query,
 * best_index.c takes the conditions that it can use, search.c narrows a scan to them, and cursor.c
 * gives the scan's rows. */
#ifndef MAX_PROFIT_STORE_TABLE_H
#define MAX_PROFIT_STORE_TABLE_H

#include "../../store/scan.h"
#include "../table.h"
#include "shadow.h"

#define STORE_MODULE "max_profit_store"

/* The number columns follow, and then the tiebreak and the key, which are hidden. */
enum { STORE_SYMBOL, STORE_DAY, STORE_VALUES };

/* The symbols that may read as numbers, kept until there may be new ones. */
typedef struct Numerals {
  SliceSet symbols;
  Buffer values; /* a double for each */
  uint64_t version;
} Numerals;

typedef struct StoreTable {
  sqlite3_vtab base;
  Shadow *shadow;
  int width; /* the count of number columns */
  char *names[STORE_VALUES + MOST_VALUES];
  bool must_join_transaction; /* it was created in this transaction, and has not been written to */
  Task task;                  /* of its writes */
  Numerals numerals;
} StoreTable;

static inline int store_tiebreak_column(const StoreTable *table) {
  return STORE_VALUES + table->width;
}
static inline int store_key_column(const StoreTable *table) {
  return store_tiebreak_column(table) + 1;
}

static inline bool store_has_table(sqlite3 *db, const char *schema, const char *name) {
  return sqlite3_table_column_metadata(db, schema, name, NULL, NULL, NULL, NULL, NULL, NULL) ==
         SQLITE_OK;
}

/* What ext/max_profit.c registers from this folder. */
int store_register(sqlite3 *db, Marks *marks);
const TableKind *blocks_table(void);

/* The code for a method to return. */
static inline int store_outcome(sqlite3_vtab *table, const Task *task) {
  return error_of_table(table, STORE_MODULE, task);
}

/* Free the names even after a failure. */
bool store_columns_read(StoreTable *table, int count, const char *const *words, Task *task);
int store_columns_declare(const StoreTable *table, sqlite3 *db);

/* `WHERE max_profit_key = ?`, given a pointer of this type to a StoreTable *, sets that. */
#define STORE_POINTER "max_profit_store"

#define ORDER_OF_ONE_SYMBOL 8 /* in idxNum, beside the order of a scan */

int store_best_index(sqlite3_vtab *base, sqlite3_index_info *info);
int store_open(sqlite3_vtab *table, sqlite3_vtab_cursor **out);
int store_close(sqlite3_vtab_cursor *base);
int store_filter(sqlite3_vtab_cursor *base, int order, const char *plan, int count,
                 sqlite3_value **values);
int store_next(sqlite3_vtab_cursor *base);
int store_at_end(sqlite3_vtab_cursor *base);
int store_column(sqlite3_vtab_cursor *base, sqlite3_context *context, int column);

/* Whether a condition on the symbol can spare the reading of other symbols. */
bool store_limits_symbol(sqlite3 *db, const Condition *condition);

/* Steps through a taken condition's one value, or its list. `*value` starts as NULL. */
bool store_next_value(const Scan *scan, const Condition *condition, sqlite3_value **values,
                      sqlite3_value **value, Task *task);

/* These narrow a scan that is prepared. The second leaves at least the symbols that meet its
 * condition, and may be given only one =. */
bool store_select(StoreTable *table, Scan *scan, const Condition *conditions,
                  sqlite3_value **values, Task *task);
bool store_select_symbols(StoreTable *table, Scan *scan, const Condition *condition,
                          sqlite3_value **values, Task *task);

/* False for a NULL. Fails if the value is of another kind than the store's times, or would mislead
 * in that comparison. */
bool store_read_bound(const Scan *scan, Comparison comparison, sqlite3_value *value,
                      TimeBound *bound, Task *task);

#endif

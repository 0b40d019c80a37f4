/* A store's virtual table, and its columns, which CREATE VIRTUAL TABLE names. */
#ifndef MAX_PROFIT_STORE_COLUMNS_H
#define MAX_PROFIT_STORE_COLUMNS_H

#include "../../store/scan.h"
#include "../conditions.h"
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

/* The code for a method to return. */
static inline int store_outcome(sqlite3_vtab *table, const Task *task) {
  return task->fault ? error_report_table(table, STORE_MODULE, task) : SQLITE_OK;
}

/* Free the columns even after a failure. */
bool store_columns_read(StoreTable *table, int count, const char *const *words, Task *task);
int store_columns_declare(const StoreTable *table, sqlite3 *db);
void store_columns_free(StoreTable *table);

#endif

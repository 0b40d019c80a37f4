#include "store_table.h"

/* Takes SQL's quotes off. False unless the word is one name. */
static bool unquote_name(const char *word, char *name) {
  char close = (char)(*word == '[' ? ']' : strchr("\"'`", *word) ? *word : 0);
  const char *at = word + (close != 0);
  size_t size = 0;
  for (; *at && (*at != close || (close != ']' && at[1] == close)); at += 1 + (*at == close)) {
    bool may_be_bare =
        is_letter(*at) || *at == '_' || *at & 0x80 || (size && (is_digit(*at) || *at == '$'));
    if (!close && !may_be_bare) return false;
    name[size++] = *at;
  }
  name[size] = 0;
  return size && (!close || (*at && !at[1]));
}

static bool is_name_taken(const StoreTable *table, int count, const char *name) {
  for (int i = 0; i < count; i++)
    if (sqlite3_stricmp(table->names[i], name) == 0) return true;
  return sqlite3_stricmp(name, "tiebreak") == 0 || sqlite3_stricmp(name, STORE_KEY) == 0;
}

bool store_columns_read(StoreTable *table, int count, const char *const *words, Task *task) {
  static const char *const usual[] = {"symbol", "day", "price"};
  if (count == 0) return store_columns_read(table, COUNT_OF(usual), usual, task);
  for (int i = 0; i < count && i < COUNT_OF(table->names); i++) {
    char *name = table->names[i] = task_allocate(task, 1, strlen(words[i]) + 1);
    if (!name) return false;
    if (!unquote_name(words[i], name))
      return FAIL(task, CAUSE_STORE_COLUMN, detail_text(slice_of(words[i])));
    if (is_name_taken(table, i, name))
      return FAIL(task, CAUSE_STORE_NAME_TAKEN, detail_text(slice_of(name)));
  }
  table->width = count - STORE_VALUES;
  return (table->width >= 1 && table->width <= MOST_VALUES) ||
         FAIL(task, CAUSE_STORE_COLUMNS, detail_count(count));
}

/* The time has no type, so that SQLite leaves a bound such as '2020' as it is. By its collation,
 * SQLite too compares instants. Only for a column that is NOT NULL does it find min() by the order.
 */
int store_columns_declare(const StoreTable *table, sqlite3 *db) {
  sqlite3_str *text = sqlite3_str_new(NULL);
  sqlite3_str_appendf(text, "CREATE TABLE x(\"%w\" TEXT NOT NULL, \"%w\" NOT NULL COLLATE %s",
                      table->names[STORE_SYMBOL], table->names[STORE_DAY], TIME_COLLATION);
  for (int i = 0; i < table->width; i++)
    sqlite3_str_appendf(text, ", \"%w\" NUMERIC", table->names[STORE_VALUES + i]);
  sqlite3_str_appendall(text, ", tiebreak INTEGER HIDDEN, " STORE_KEY
                              " HIDDEN PRIMARY KEY) WITHOUT ROWID");
  char *sql = sqlite3_str_finish(text);
  int code = sql ? sqlite3_declare_vtab(db, sql) : SQLITE_NOMEM;
  sqlite3_free(sql);
  return code;
}

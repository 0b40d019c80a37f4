#include "columns.h"

static bool is_bare_name(const char *word) {
  for (const char *at = word; *at; at++)
    if (!is_letter(*at) && *at != '_' && !(*at & 0x80) &&
        !(at > word && (is_digit(*at) || *at == '$')))
      return false;
  return true;
}

/* Takes SQL's quotes off. Gives the length, or 0 unless the word is one name. */
static size_t unquote_name(const char *word, char *name) {
  if (is_bare_name(word)) return strlen(memcpy(name, word, strlen(word) + 1));
  if (!strchr("\"'`[", word[0])) return 0;
  char close = (char)(word[0] == '[' ? ']' : word[0]);
  size_t size = 0;
  for (const char *at = word + 1; *at; at++) {
    if (*at == close && (close == ']' || *++at != close)) {
      name[size] = 0;
      return at[close == ']'] ? 0 : size;
    }
    name[size++] = *at;
  }
  return 0;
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

void store_columns_free(StoreTable *table) {
  for (int i = 0; i < COUNT_OF(table->names); i++) host_free(table->names[i]);
  slices_clear(&table->numerals.symbols);
  host_free(table->numerals.values.data);
}

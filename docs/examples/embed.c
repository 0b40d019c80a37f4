/* max_profit linked into a program. docs/install.md has the line that builds it. */
#include "max_profit.h"

#include <stdio.h>

static int print_row(void *unused, int count, char **values, char **names) {
  (void)unused;
  (void)count;
  (void)names;
  return puts(values[0]) < 0;
}

int main(void) {
  const char *query = "SELECT max_profit(value, key) FROM json_each('[7, 1, 5, 3, 6, 4]')";
  sqlite3 *db = NULL;
  char *error = NULL;
  int code = sqlite3_open(":memory:", &db);
  if (code == SQLITE_OK) code = sqlite3_maxprofit_init(db, &error, NULL);
  if (code == SQLITE_OK) code = sqlite3_exec(db, query, print_row, NULL, &error);
  if (code != SQLITE_OK) fprintf(stderr, "%s\n", error ? error : sqlite3_errstr(code));
  sqlite3_free(error);
  sqlite3_close(db);
  return code != SQLITE_OK;
}

/* An extension that puts its host into the environment's locale, which the sqlite3 shell does not
 * do by itself. It refuses a locale without a decimal comma, so the tests cannot pass by default.
 */
#include <locale.h>
#include <sqlite3ext.h>

int sqlite3_comma_init(sqlite3 *db, char **error, const sqlite3_api_routines *api) {
  (void)db;
  if (*localeconv()->decimal_point == ',') return SQLITE_OK;
  if (setlocale(LC_ALL, "") && *localeconv()->decimal_point == ',') return SQLITE_OK;
  *error = api->mprintf("the locale has no decimal comma");
  return SQLITE_ERROR;
}

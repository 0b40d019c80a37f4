/* The entry point, and everything that it registers. docs/functions.md is the reference. */
#include "max_profit.h"

#include "sqlite/aggregates/aggregates.h"
#include "sqlite/store/store_table.h"
#include "sqlite/tables/tables.h"
#include "trading/amount.h"

#define ANY_COUNT (-1)

#if !defined SQLITE_CORE && !defined MAX_PROFIT_AMALGAMATION
const sqlite3_api_routines *sqlite3_api;
#endif

typedef void (*RowCall)(sqlite3_context *, int, sqlite3_value **);
typedef void (*ResultCall)(sqlite3_context *);

typedef struct Function {
  const char *name;
  int argument_count;
  RowCall step; /* for a scalar, the function itself */
  ResultCall final;
  ResultCall value;
  RowCall inverse;
} Function;

static void sql_version(sqlite3_context *context, int count, sqlite3_value **values) {
  (void)count;
  (void)values;
  sqlite3_result_text(context, MAX_PROFIT_VERSION, -1, SQLITE_STATIC);
}

static const Function functions[] = {
    {"max_profit", 1, sql_price_step, sql_price_final, sql_price_value, sql_price_inverse},
    {"max_profit", ANY_COUNT, sql_profit_step, sql_profit_final, sql_profit_value,
     sql_profit_inverse},
    {"max_profit_plan", ANY_COUNT, sql_plan_step, sql_plan_final, NULL, NULL},
    {"max_profit_summary", ANY_COUNT, sql_summary_step, sql_summary_final, NULL, NULL},
    {"max_profit_merge", 1, sql_merge_step, sql_merge_final, sql_merge_value, sql_merge_inverse},
    {"max_profit_value", 1, .step = sql_value},
    {"max_profit_svg", 1, .step = sql_svg},
    {"max_profit_svg", 2, .step = sql_svg},
    {"max_profit_parse_price", 1, .step = sql_parse_price},
    {"max_profit_parse_price", 2, .step = sql_parse_price},
    {"max_profit_parse_time", 1, .step = sql_parse_time},
    {"max_profit_parse_time", 2, .step = sql_parse_time},
    {"max_profit_parse_time", 3, .step = sql_parse_time},
    {"max_profit_local_time", 2, .step = sql_local_time},
    {"max_profit_version", 0, .step = sql_version},
};

static int collate_times(void *unused, int a_size, const void *a, int b_size, const void *b) {
  (void)unused;
  return spelling_compare((Slice){a, (size_t)a_size}, (Slice){b, (size_t)b_size});
}

/* A function's user data is its row above. Only max_profit(price) needs more. */
static int register_function(sqlite3 *db, const Function *f, Marks *marks) {
  int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS;
  if (!f->final)
    return sqlite3_create_function(db, f->name, f->argument_count, flags, (void *)f, f->step, NULL,
                                   NULL);
  bool is_bare = f->step == sql_price_step;
  return sqlite3_create_window_function(db, f->name, f->argument_count, flags,
                                        is_bare ? marks_hold(marks) : (void *)f, f->step, f->final,
                                        f->value, f->inverse, is_bare ? marks_release : NULL);
}

static int register_tables(sqlite3 *db, bool wanted) {
  int code = tables_register(db, plan_tables(), PLAN_TABLES, wanted);
  if (code == SQLITE_OK) code = tables_register(db, csv_table(), 1, wanted);
  return code == SQLITE_OK ? tables_register(db, blocks_table(), 1, wanted) : code;
}

static int register_all(sqlite3 *db) {
  Marks *marks = host_resize(NULL, sizeof *marks);
  if (!marks) return SQLITE_NOMEM;
  *marks = (Marks){.function = "max_profit", .holders = 1};
  int code = sqlite3_create_collation(db, TIME_COLLATION, SQLITE_UTF8, NULL, collate_times);
  for (int i = 0; code == SQLITE_OK && i < COUNT_OF(functions); i++)
    code = register_function(db, &functions[i], marks);
  if (code == SQLITE_OK) code = register_tables(db, true);
  if (code == SQLITE_OK) code = store_register(db, marks);
  marks_release(marks);
  return code;
}

/* SQLite unloads a library that fails to start, so nothing may point into it. */
static void unregister_all(sqlite3 *db) {
  sqlite3_create_collation(db, TIME_COLLATION, SQLITE_UTF8, NULL, NULL);
  for (int i = 0; i < COUNT_OF(functions); i++)
    sqlite3_create_function(db, functions[i].name, functions[i].argument_count, SQLITE_UTF8, NULL,
                            NULL, NULL, NULL);
  register_tables(db, false);
}

/* True also if SQLite will not list its functions. */
static bool may_be_loaded(sqlite3 *db) {
  sqlite3_stmt *list = NULL;
  sqlite3_prepare_v2(db, "PRAGMA function_list", -1, &list, NULL);
  int others = 0;
  int code = SQLITE_ERROR;
  while (list && (code = sqlite3_step(list)) == SQLITE_ROW &&
         sqlite3_stricmp((const char *)sqlite3_column_text(list, 0), "max_profit_version") != 0)
    others++;
  sqlite3_finalize(list);
  return code != SQLITE_DONE || others == 0;
}

/* From SQLite 3.48, any SELECT reads the schema. That would wait for a lock, and would take a
 * store's shadow table for a plain one, since its module is not there yet. So the list is asked
 * first. */
static bool is_loaded(sqlite3 *db) {
  bool loaded = may_be_loaded(db) &&
                host_is_true(db, "SELECT max_profit_version() = '" MAX_PROFIT_VERSION "'");
  sqlite3_exec(db, "", NULL, NULL, NULL); /* clears the error, which would fail sqlite3_open() */
  return loaded;
}

static int refuse_load(char **error, int code, const char *format, const char *detail) {
  if (error) *error = sqlite3_mprintf(format, detail);
  return code;
}

static int start_library(sqlite3 *db, char **error, const sqlite3_api_routines *api) {
  (void)api;
#ifndef SQLITE_CORE
  /* Only the first load writes, so a later one cannot race with queries on other threads. */
  if (!sqlite3_api) sqlite3_api = api;
  if (sqlite3_api != api && error)
    *error = api->mprintf("max_profit: another copy of SQLite in this process has loaded this "
                          "file; make a copy of the file, and load that here");
  if (sqlite3_api != api) return SQLITE_ERROR;
#endif
  if (sqlite3_libversion_number() < OLDEST_SQLITE)
    return refuse_load(error, SQLITE_ERROR, "max_profit: SQLite %s is too old; use 3.31.0 or later",
                       sqlite3_libversion());
  if (!arithmetic_is_exact())
    return refuse_load(error, SQLITE_ERROR, "max_profit: %s", INEXACT_BUILD);
  /* Registering again would fail during a statement, and would cut open stores off from their rows.
   */
  if (is_loaded(db)) return SQLITE_OK;
  int code = register_all(db);
  if (code == SQLITE_OK) return code;
  refuse_load(error, code, "max_profit: %s",
              code == SQLITE_NOMEM ? sqlite3_errstr(code) : sqlite3_errmsg(db));
  unregister_all(db);
  return code;
}

int sqlite3_maxprofit_init(sqlite3 *db, char **error, const sqlite3_api_routines *api) {
  return start_library(db, error, api);
}

#ifndef SQLITE_CORE
/* The name that SQLite tries first, whatever the library's file is called. It must not call the
 * other name, which an earlier release in the same process could supply. */
MAX_PROFIT_API int sqlite3_extension_init(sqlite3 *db, char **error,
                                          const sqlite3_api_routines *api) {
  return start_library(db, error, api);
}
#endif

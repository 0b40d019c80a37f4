/* max_profit_store: its life, its writes and its transactions. */
#include "store.h"

#include "best_index.h"
#include "cursor.h"
#include "row_values.h"

#define FIRST_MODULE_ARGUMENT 3 /* after the module, the schema and the table */

static Shadow *shadow_of(sqlite3_vtab *table) { return ((StoreTable *)table)->shadow; }
static Task task_of(sqlite3_vtab *table) { return (Task){.connection = shadow_of(table)->db}; }

static int store_disconnect(sqlite3_vtab *base) {
  StoreTable *table = (StoreTable *)base;
  shadow_release(table->shadow);
  store_columns_free(table);
  host_free(base->zErrMsg);
  host_free(table);
  return SQLITE_OK;
}

/* It reads nothing, so that even a damaged store can be dropped. */
static int store_connect(sqlite3 *db, void *shadows, int count, const char *const *words,
                         sqlite3_vtab **out, char **error) {
  Task task = {.connection = db};
  StoreTable *table = task_allocate_zeros(&task, 1, sizeof *table);
  if (!table) return SQLITE_NOMEM;
  table->task = task;
  if (store_columns_read(table, count - FIRST_MODULE_ARGUMENT, words + FIRST_MODULE_ARGUMENT,
                         &task))
    table->shadow = shadow_hold(shadows, db, words[1], words[2], table->width, &task);
  int code =
      task.fault ? error_describe(&task, STORE_MODULE, error) : store_columns_declare(table, db);
  if (code == SQLITE_OK) code = sqlite3_vtab_config(db, SQLITE_VTAB_CONSTRAINT_SUPPORT, 1);
  if (code == SQLITE_OK) code = sqlite3_vtab_config(db, SQLITE_VTAB_INNOCUOUS);
  if (code == SQLITE_OK)
    *out = &table->base;
  else
    store_disconnect(&table->base);
  return code;
}

static int store_create(sqlite3 *db, void *shadows, int count, const char *const *words,
                        sqlite3_vtab **out, char **error) {
  int code = store_connect(db, shadows, count, words, out, error);
  if (code != SQLITE_OK) return code;
  Task task = task_of(*out);
  ((StoreTable *)*out)->must_join_transaction = true;
  if (shadow_create(shadow_of(*out), &task)) return SQLITE_OK;
  code = error_describe(&task, STORE_MODULE, error);
  store_disconnect(*out);
  *out = NULL;
  return code;
}

static int store_destroy(sqlite3_vtab *table) {
  Task task = task_of(table);
  return shadow_drop(shadow_of(table), &task) ? store_disconnect(table)
                                              : store_outcome(table, &task);
}

static int store_rename(sqlite3_vtab *table, const char *name) {
  Task task = task_of(table);
  shadow_rename(shadow_of(table), name, &task);
  return store_outcome(table, &task);
}

static int store_is_shadow(const char *suffix) {
  return sqlite3_stricmp(suffix, SHADOW_SUFFIX) == 0;
}

static int store_search(sqlite3_vtab_cursor *cursor, int order, const char *uses, int count,
                        sqlite3_value **values) {
  int code = store_filter(cursor, order, uses, count, values);
  if (code == SQLITE_OK) editor_note_search(&shadow_of(cursor->pVtab)->editor);
  return code;
}

/* A store has no rowid, but the first SQLite with UPDATE ... FROM asks for one. */
static int store_rowid(sqlite3_vtab_cursor *cursor, sqlite3_int64 *rowid) {
  Task task = task_of(cursor->pVtab);
  *rowid = 0;
  task_fail(&task, CAUSE_UPDATE_FROM);
  return store_outcome(cursor->pVtab, &task);
}

static bool check_key_unwritten(sqlite3_value *key, Slice old_key, Task *task) {
  Slice given = slice_of("");
  return (value_is_null(key) || value_bytes(key, &given, task)) &&
         (slice_equal(given, old_key) || task_fail(task, CAUSE_KEY_WRITTEN));
}

/* The values are the old key or NULL and, except in a deletion, the new key and the columns. */
static Edited write_row(StoreTable *table, int count, sqlite3_value **values, int on_conflict,
                        Task *task) {
  if (table->must_join_transaction && !shadow_join_transaction(table->shadow, task))
    return EDIT_FAILED;
  table->must_join_transaction = false;
  Edit edit;
  edit.old_key = slice_of("");
  edit.replaces = on_conflict == SQLITE_REPLACE;
  if (!value_is_null(values[0]) && !value_bytes(values[0], &edit.old_key, task)) return EDIT_FAILED;
  if (count == 1)
    return shadow_delete(table->shadow, edit.old_key, task) ? EDITED_ROW : EDIT_FAILED;
  sqlite3_value **columns = values + 2;
  if (!check_key_unwritten(columns[store_key_column(table)], edit.old_key, task) ||
      !store_read_edit(table, columns, &edit, task))
    return EDIT_FAILED;
  return shadow_write(table->shadow, &edit, task);
}

static int store_update(sqlite3_vtab *base, int count, sqlite3_value **values,
                        sqlite3_int64 *rowid) {
  StoreTable *table = (StoreTable *)base;
  sqlite3 *db = table->shadow->db;
  int on_conflict = sqlite3_vtab_on_conflict(db);
  Task *task = &table->task;
  task->fault = FAULT_NONE;
  Edited edited = write_row(table, count, values, on_conflict, task);
  *rowid = sqlite3_last_insert_rowid(db); /* so that last_insert_rowid() stays as it is */
  /* This code makes SQLite pass over the row, and leave it out of changes(). */
  if (on_conflict == SQLITE_IGNORE && (edited == EDITED_NOTHING || task->fault == FAULT_CONFLICT))
    return SQLITE_CONSTRAINT;
  bool keeps_changes = on_conflict == SQLITE_FAIL && task->fault == FAULT_CONFLICT;
  if (edited == EDIT_FAILED && count > 1 && !value_is_null(values[0]) && !keeps_changes)
    shadow_undo_update(table->shadow);
  return store_outcome(base, task);
}

static int store_begin(sqlite3_vtab *table) {
  ((StoreTable *)table)->must_join_transaction = false;
  Task task = task_of(table);
  shadow_begin_transaction(shadow_of(table), &task);
  return store_outcome(table, &task);
}

static int store_sync(sqlite3_vtab *table) {
  Task task = task_of(table);
  Shadow *shadow = shadow_of(table);
  if (shadow_flush(shadow, &task)) storage_check_stand_ins(&shadow->storage, &task);
  return store_outcome(table, &task);
}

static int store_end_transaction(sqlite3_vtab *table) {
  shadow_end_transaction(shadow_of(table));
  return SQLITE_OK;
}

/* A failure may roll everything back and disconnect the table. SQLite takes no message here. */
static int store_savepoint(sqlite3_vtab *table, int number) {
  Shadow *shadow = shadow_of(table);
  Task task = task_of(table);
  char *message = NULL;
  shadow_hold_again(shadow);
  int code = shadow_savepoint(shadow, number, &task)
                 ? SQLITE_OK
                 : error_describe(&task, STORE_MODULE, &message);
  host_free(message);
  shadow_release(shadow);
  return code;
}

static int store_release(sqlite3_vtab *table, int number) {
  shadow_release_savepoint(shadow_of(table), number);
  return SQLITE_OK;
}

/* On an error, SQLite rolls back the whole transaction. */
static int store_rollback_to(sqlite3_vtab *table, int number) {
  return shadow_rollback_to(shadow_of(table), number) ? SQLITE_OK : SQLITE_ABORT;
}

static int store_integrity(sqlite3_vtab *table, const char *schema, const char *name, int flags,
                           char **finding) {
  (void)schema;
  (void)name;
  (void)flags;
  Task task = task_of(table);
  Shadow *shadow = shadow_of(table);
  if (shadow_flush(shadow, &task) && storage_verify(&shadow->storage, &task)) return SQLITE_OK;
  if (task.fault != FAULT_CORRUPT) return store_outcome(table, &task);
  return error_describe(&task, STORE_MODULE, finding) == SQLITE_NOMEM ? SQLITE_NOMEM : SQLITE_OK;
}

/* xIntegrity came with SQLite 3.44, and a library built with older headers should have it too. */
typedef struct StoreModule {
  sqlite3_module base;
#if SQLITE_VERSION_NUMBER < 3044000
  int (*integrity)(sqlite3_vtab *, const char *, const char *, int, char **);
#endif
} StoreModule;

static const StoreModule store_module = {.base = {.iVersion = 4,
                                                  .xCreate = store_create,
                                                  .xConnect = store_connect,
                                                  .xBestIndex = store_best_index,
                                                  .xDisconnect = store_disconnect,
                                                  .xDestroy = store_destroy,
                                                  .xOpen = store_open,
                                                  .xClose = store_close,
                                                  .xFilter = store_search,
                                                  .xNext = store_next,
                                                  .xEof = store_at_end,
                                                  .xColumn = store_column,
                                                  .xRowid = store_rowid,
                                                  .xUpdate = store_update,
                                                  .xBegin = store_begin,
                                                  .xSync = store_sync,
                                                  .xCommit = store_end_transaction,
                                                  .xRollback = store_end_transaction,
                                                  .xRename = store_rename,
                                                  .xSavepoint = store_savepoint,
                                                  .xRelease = store_release,
                                                  .xRollbackTo = store_rollback_to,
                                                  .xShadowName = store_is_shadow},
#if SQLITE_VERSION_NUMBER < 3044000
                                         .integrity = store_integrity
#else
                                         .base.xIntegrity = store_integrity
#endif
};

int store_register(sqlite3 *db, Marks *marks) {
  Shadows *shadows = shadows_new(marks);
  if (!shadows) return SQLITE_NOMEM;
  return sqlite3_create_module_v2(db, STORE_MODULE, &store_module.base, shadows, shadows_release);
}

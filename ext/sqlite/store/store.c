/* max_profit_store: its life, its writes and its transactions. */
#include "../values.h"
#include "store_table.h"

#define FIRST_MODULE_ARGUMENT 3 /* after the module, the schema and the table */
#define CREATE_SHADOW                                                                              \
  "CREATE TABLE " SHADOW_TABLE "(key BLOB NOT NULL PRIMARY KEY, block BLOB NOT NULL)"
#define RENAME_SHADOW "ALTER TABLE " SHADOW_TABLE " RENAME TO \"%w_" SHADOW_SUFFIX "\""

/* It changes no row, but makes SQLite open and close a savepoint. Only then does SQLite tell a
 * store that the transaction has created about rollbacks to earlier ones. */
#define JOIN_TRANSACTION                                                                           \
  "UPDATE OR ABORT " SHADOW_TABLE " SET block = NULL WHERE rowid > 0 AND rowid < 0"

static Shadow *shadow_of(sqlite3_vtab *table) { return ((StoreTable *)table)->shadow; }
static Task task_of(sqlite3_vtab *table) { return (Task){.connection = shadow_of(table)->db}; }

static int store_disconnect(sqlite3_vtab *base) {
  StoreTable *table = (StoreTable *)base;
  shadow_release(table->shadow);
  for (int i = 0; i < COUNT_OF(table->names); i++) host_free(table->names[i]);
  slices_clear(&table->numerals.symbols);
  host_free(table->numerals.values.data);
  host_free(base->zErrMsg);
  host_free(table);
  return SQLITE_OK;
}

/* It reads nothing, so that even a damaged store can be dropped. */
static int store_connect(sqlite3 *db, void *marks, int count, const char *const *words,
                         sqlite3_vtab **out, char **error) {
  Task task = {.connection = db};
  StoreTable *table = task_allocate_zeros(&task, 1, sizeof *table);
  if (!table) return SQLITE_NOMEM;
  table->task = task;
  if (store_columns_read(table, count - FIRST_MODULE_ARGUMENT, words + FIRST_MODULE_ARGUMENT,
                         &task))
    table->shadow = shadow_hold(marks, db, words[1], words[2], table->width, &task);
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

/* The shadow table of a store named max_profit would hide the function max_profit_blocks. */
static bool check_store_name(const char *name, Task *task) {
  return sqlite3_stricmp(name, "max_profit") != 0 || task_fail(task, CAUSE_STORE_NAME);
}

static int store_create(sqlite3 *db, void *marks, int count, const char *const *words,
                        sqlite3_vtab **out, char **error) {
  int code = store_connect(db, marks, count, words, out, error);
  if (code != SQLITE_OK) return code;
  Task task = task_of(*out);
  Shadow *shadow = shadow_of(*out);
  ((StoreTable *)*out)->must_join_transaction = true;
  shadow->storage.generation++;
  if (check_store_name(shadow->name, &task) && shadow_run(shadow, CREATE_SHADOW, NULL, &task) &&
      storage_start(&shadow->storage, &task))
    return SQLITE_OK;
  code = error_describe(&task, STORE_MODULE, error);
  store_disconnect(*out);
  *out = NULL;
  return code;
}

static int store_destroy(sqlite3_vtab *table) {
  Task task = task_of(table);
  bool ok = shadow_prepare_to_go(shadow_of(table), &task) &&
            shadow_run(shadow_of(table), "DROP TABLE IF EXISTS " SHADOW_TABLE, NULL, &task);
  return ok ? store_disconnect(table) : store_outcome(table, &task);
}

static int store_rename(sqlite3_vtab *table, const char *name) {
  Task task = task_of(table);
  if (check_store_name(name, &task) && shadow_prepare_to_go(shadow_of(table), &task))
    shadow_run(shadow_of(table), RENAME_SHADOW, name, &task);
  return store_outcome(table, &task);
}

static int store_is_shadow(const char *suffix) {
  return sqlite3_stricmp(suffix, SHADOW_SUFFIX) == 0;
}

/* A store has no rowid, but the first SQLite with UPDATE ... FROM asks for one. */
static int store_rowid(sqlite3_vtab_cursor *cursor, sqlite3_int64 *rowid) {
  Task task = task_of(cursor->pVtab);
  *rowid = 0;
  task_fail(&task, CAUSE_UPDATE_FROM);
  return store_outcome(cursor->pVtab, &task);
}

static bool read_day(sqlite3_value *value, StoredTime *when, Task *task) {
  Slice text;
  IsoTime written;
  if (sqlite3_value_type(value) == SQLITE_TEXT) {
    if (!value_bytes(value, &text, task)) return false;
    if (iso_parse(text, &written, &when->stamp.time) && written.has_day) {
      when->spelling = spelling_length(text, &written, when->stamp.time);
      return true;
    }
  }
  Number number;
  Reading reading = value_number(value, &number, task);
  if (reading != READ_NUMBER)
    return reading != READ_FAILED && FAIL(task, CAUSE_BAD_DAY, value_detail(value));
  *when = stored_time_of_number(number);
  return true;
}

static bool read_row_tiebreak(sqlite3_value *value, int64_t *tiebreak, Task *task) {
  Number number = number_integer(0);
  Reading reading = value_number(value, &number, task);
  if (reading == READ_FAILED) return false;
  return (reading != READ_BAD && number_to_integer(number, tiebreak)) ||
         FAIL(task, CAUSE_BAD_TIEBREAK, value_detail(value));
}

/* The edit points into the values, which are in the order of the columns. */
static bool read_edit(const StoreTable *table, sqlite3_value **values, Edit *edit, Task *task) {
  sqlite3_value *symbol = values[STORE_SYMBOL];
  sqlite3_value *key = values[store_key_column(table)];
  Slice given_key = slice_of("");
  edit->symbol = slice_of("");
  edit->names = table->names + STORE_VALUES;
  if (!value_is_null(key) && !value_bytes(key, &given_key, task)) return false;
  if (!slice_equal(given_key, edit->old_key)) return task_fail(task, CAUSE_KEY_WRITTEN);
  if (sqlite3_value_type(symbol) == SQLITE_BLOB)
    return FAIL(task, CAUSE_BAD_SYMBOL, value_detail(symbol));
  StoredTime when;
  if ((!value_is_null(symbol) && !value_bytes(symbol, &edit->symbol, task)) ||
      !read_day(values[STORE_DAY], &when, task) ||
      !read_row_tiebreak(values[store_tiebreak_column(table)], &when.stamp.tiebreak, task))
    return false;
  StoredRow *row = &edit->row;
  row_begin(row, &when);
  for (int i = 0; i < table->width; i++) {
    Number number = number_integer(0);
    Reading reading = value_number(values[STORE_VALUES + i], &number, task);
    if (reading == READ_FAILED) return false;
    if (reading == READ_BAD)
      return FAIL(task, CAUSE_BAD_NUMBER, detail_words(edit->names[i]),
                  value_detail(values[STORE_VALUES + i]));
    row_set(row, i, reading == READ_NOTHING ? VALUE_NULL : (ValueType)number.is_real, number.bits);
  }
  return true;
}

/* The values are the old key or NULL and, except in a deletion, the new key and the columns. */
static bool write_row(StoreTable *table, int count, sqlite3_value **values, int on_conflict,
                      Task *task) {
  if (table->must_join_transaction && !shadow_run(table->shadow, JOIN_TRANSACTION, NULL, task))
    return false;
  table->must_join_transaction = false;
  Edit edit;
  edit.old_key = slice_of("");
  edit.replaces = on_conflict == SQLITE_REPLACE;
  edit.row.is_deleted = count == 1;
  return (value_is_null(values[0]) || value_bytes(values[0], &edit.old_key, task)) &&
         (count == 1 || read_edit(table, values + 2, &edit, task)) &&
         shadow_write(table->shadow, &edit, task);
}

/* SQLite opens no savepoint for an UPDATE ... FROM on a virtual table, so it cannot undo one that
 * fails. The update's search wrote all earlier changes, so those that wait are its own. If some of
 * its own are written too, only a rollback is allowed. */
static void undo_update(Shadow *shadow) {
  if (shadow->editor.has_written)
    shadow->storage.is_half_written = true;
  else
    shadow_forget(shadow);
}

static int store_update(sqlite3_vtab *base, int count, sqlite3_value **values,
                        sqlite3_int64 *rowid) {
  StoreTable *table = (StoreTable *)base;
  sqlite3 *db = table->shadow->db;
  int on_conflict = sqlite3_vtab_on_conflict(db);
  Task *task = &table->task;
  task->fault = FAULT_NONE;
  bool edited = write_row(table, count, values, on_conflict, task);
  *rowid = sqlite3_last_insert_rowid(db); /* so that last_insert_rowid() stays as it is */
  /* This code makes SQLite pass over the row, and leave it out of changes(). */
  if (on_conflict == SQLITE_IGNORE && (task->fault ? task->fault == FAULT_CONFLICT : !edited))
    return SQLITE_CONSTRAINT;
  bool keeps_changes = on_conflict == SQLITE_FAIL && task->fault == FAULT_CONFLICT;
  if (task->fault && count > 1 && !value_is_null(values[0]) && !keeps_changes)
    undo_update(table->shadow);
  return store_outcome(base, task);
}

/* Takes the lock that writing will need. Under shared cache, a reader could otherwise get in first,
 * and make the commit fail. */
static int store_begin(sqlite3_vtab *table) {
  ((StoreTable *)table)->must_join_transaction = false;
  Task task = task_of(table);
  Storage *storage = &shadow_of(table)->storage;
  bool ok = storage_change(storage, STORAGE_LOCK, (Slice){0}, (Slice){0}, &task);
  storage_show_stand_ins(storage, ok && sqlite3_get_autocommit(task.connection));
  return store_outcome(table, &task);
}

static int store_sync(sqlite3_vtab *table) {
  Task task = task_of(table);
  Shadow *shadow = shadow_of(table);
  if (shadow_flush(shadow, &task)) storage_check_stand_ins(&shadow->storage, &task);
  return store_outcome(table, &task);
}

static int store_end_transaction(sqlite3_vtab *table) {
  Shadow *shadow = shadow_of(table);
  shadow->savepoints = 0;
  storage_show_stand_ins(&shadow->storage, false);
  shadow_forget(shadow);
  return SQLITE_OK;
}

/* A failure may roll everything back and disconnect the table. SQLite takes no message here. */
static int store_savepoint(sqlite3_vtab *table, int number) {
  Shadow *shadow = shadow_of(table);
  if (shadow->state != SHADOW_IDLE)
    return SQLITE_OK; /* a callback's statement, which cannot touch the store */
  Task task = task_of(table);
  char *message = NULL;
  shadow->holders++;
  if (shadow_flush(shadow, &task)) shadow->savepoints = number + 1;
  int code = task.fault ? error_describe(&task, STORE_MODULE, &message) : SQLITE_OK;
  host_free(message);
  shadow_release(shadow);
  return code;
}

static int store_release(sqlite3_vtab *table, int number) {
  if (shadow_of(table)->savepoints > number) shadow_of(table)->savepoints = number;
  return SQLITE_OK;
}

/* SQLite also rolls back to a savepoint that it failed to open. What waits is older than that. On
 * an error, it rolls back the whole transaction, which mends a storage that is half written. */
static int store_rollback_to(sqlite3_vtab *table, int number) {
  Shadow *shadow = shadow_of(table);
  if (number >= shadow->savepoints)
    return shadow->storage.is_half_written ? SQLITE_ABORT : SQLITE_OK;
  shadow->savepoints = number + 1;
  shadow_forget(shadow);
  return SQLITE_OK;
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
                                                  .xFilter = store_filter,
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
  return sqlite3_create_module_v2(db, STORE_MODULE, &store_module.base, marks_hold(marks),
                                  marks_release);
}

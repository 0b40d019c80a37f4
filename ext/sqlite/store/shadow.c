#include "shadow.h"

#include "../../store/faults.h"

#define SHADOW_TABLE "\"%w\".\"%w_" SHADOW_SUFFIX "\""

static const char *const shadow_queries[QUERY_COUNT] = {
    "SELECT key, block FROM " SHADOW_TABLE " WHERE key <= ?1 ORDER BY key DESC LIMIT 1",
    "SELECT key, block FROM " SHADOW_TABLE " WHERE key < ?1 ORDER BY key DESC LIMIT 1",
    "SELECT key, block FROM " SHADOW_TABLE " WHERE key > ?1 ORDER BY key LIMIT 1",
    "INSERT OR FAIL INTO " SHADOW_TABLE "(key, block) VALUES (?1, ?2)",
    "UPDATE OR FAIL " SHADOW_TABLE " SET block = ?2 WHERE key = ?1",
    "DELETE FROM " SHADOW_TABLE " WHERE key = ?1",
    "UPDATE OR FAIL " SHADOW_TABLE " SET block = block WHERE 0",
    "SELECT count(*) FROM " SHADOW_TABLE};

static Detail detail_store(const Shadow *shadow) { return detail_text(slice_of(shadow->name)); }

bool shadow_check_code(const Shadow *shadow, int code, Task *task) {
  if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE) return true;
  if ((code & 0xff) == SQLITE_CONSTRAINT)
    return storage_refuse(&shadow->storage, task); /* a stray block */
  return error_from_host(code, detail_store(shadow), task);
}

/* Gives SQLite's code for the first step. The caller resets the statement. */
static int step_query(Shadow *shadow, int query, Slice key, Slice bytes) {
  sqlite3_stmt **statement = &shadow->queries[query];
  int code = SQLITE_OK;
  if (!*statement) {
    char *sql = sqlite3_mprintf(shadow_queries[query], shadow->schema, shadow->name);
    unsigned flags = SQLITE_PREPARE_PERSISTENT | SQLITE_PREPARE_NO_VTAB;
    code = sql ? sqlite3_prepare_v3(shadow->db, sql, -1, flags, statement, NULL) : SQLITE_NOMEM;
    sqlite3_free(sql);
  }
  if (code == SQLITE_OK && key.data)
    code = sqlite3_bind_blob64(*statement, 1, key.data, key.size, SQLITE_STATIC);
  if (code == SQLITE_OK && bytes.size)
    code = sqlite3_bind_blob64(*statement, 2, bytes.data, bytes.size, SQLITE_STATIC);
  return code == SQLITE_OK ? sqlite3_step(*statement) : code;
}

/* The statements are sound, so SQLITE_ERROR means that the table is missing or has been changed. */
static bool check_query(const Shadow *shadow, int code, Task *task) {
  return code == SQLITE_ERROR ? storage_refuse(&shadow->storage, task)
                              : shadow_check_code(shadow, code, task);
}

static bool copy_column(sqlite3_stmt *query, int column, Buffer *out, Task *task) {
  if (sqlite3_column_type(query, column) != SQLITE_BLOB) return true;
  Slice bytes = {sqlite3_column_blob(query, column), (size_t)sqlite3_column_bytes(query, column)};
  return bytes.data || !bytes.size ? buffer_set(out, bytes, task) : task_out_of_memory(task);
}

bool storage_fetch(Storage *storage, Slice sought, SeekOp op, Buffer *key, Buffer *bytes,
                   Task *task) {
  Shadow *shadow = (Shadow *)storage;
  buffer_empty(key);
  buffer_empty(bytes);
  int code = step_query(shadow, (int)op, sought, slice_of(""));
  sqlite3_stmt *query = shadow->queries[op];
  bool ok = check_query(shadow, code, task) &&
            (code != SQLITE_ROW ||
             (copy_column(query, 0, key, task) && copy_column(query, 1, bytes, task)));
  sqlite3_reset(query);
  return ok;
}

bool storage_count(Storage *storage, int64_t *entries, Task *task) {
  Shadow *shadow = (Shadow *)storage;
  bool ok = check_query(shadow, step_query(shadow, QUERY_ENTRIES, (Slice){0}, (Slice){0}), task);
  if (ok) *entries = sqlite3_column_int64(shadow->queries[QUERY_ENTRIES], 0);
  sqlite3_reset(shadow->queries[QUERY_ENTRIES]);
  return ok;
}

bool storage_change(Storage *storage, StorageChange change, Slice key, Slice bytes, Task *task) {
  Shadow *shadow = (Shadow *)storage;
  sqlite3_int64 rowid = sqlite3_last_insert_rowid(shadow->db);
  bool ok = shadow_check_code(shadow, step_query(shadow, (int)change, key, bytes), task);
  sqlite3_reset(shadow->queries[change]);
  sqlite3_set_last_insert_rowid(shadow->db, rowid);
  storage->additions += change == STORAGE_ADD;
  return ok;
}

static bool is_shadow_of(const Shadow *shadow, const char *schema, const char *name, int width) {
  return sqlite3_stricmp(shadow->schema, schema) == 0 && sqlite3_stricmp(shadow->name, name) == 0 &&
         shadow->storage.width == width;
}

Shadows *shadows_new(Marks *marks) {
  Shadows *list = host_resize(NULL, sizeof *list);
  if (list) *list = (Shadows){.marks = marks_hold(marks), .holders = 1};
  return list;
}

void shadows_release(void *held) {
  Shadows *list = held;
  if (--list->holders > 0) return;
  marks_release(list->marks);
  host_free(list);
}

Shadow *shadow_hold(Shadows *list, sqlite3 *db, const char *schema, const char *name, int width,
                    Task *task) {
  Shadow *shadow = list->first;
  while (shadow && !is_shadow_of(shadow, schema, name, width)) shadow = shadow->next;
  if (!shadow) {
    size_t sizes[] = {strlen(schema) + 1, strlen(name) + 1};
    shadow = task_allocate(task, 1, sizeof *shadow + sizes[0] + sizes[1]);
    if (!shadow) return NULL;
    *shadow = (Shadow){.db = db, .list = list, .next = list->first};
    shadow->schema = memcpy(shadow + 1, schema, sizes[0]);
    shadow->name = memcpy(shadow->schema + sizes[0], name, sizes[1]);
    shadow->storage = (Storage){shadow->name, width, .generation = 1};
    shadow->editor.writes.storage = &shadow->storage;
    list->first = shadow;
    list->holders++;
  }
  shadow->holders++;
  return shadow;
}

void shadow_release(Shadow *shadow) {
  if (!shadow || --shadow->holders > 0) return;
  Shadow **link = &shadow->list->first;
  while (*link != shadow) link = &(*link)->next;
  *link = shadow->next;
  shadows_release(shadow->list);
  for (int i = 0; i < QUERY_COUNT; i++) sqlite3_finalize(shadow->queries[i]);
  editor_discard(&shadow->editor);
  host_free(shadow);
}

/* `format` takes the schema, the name, and then `more` if it likes. */
static bool run_on_shadow(Shadow *shadow, const char *format, const char *more, Task *task) {
  char *sql = sqlite3_mprintf(format, shadow->schema, shadow->name, more);
  int code = sql ? sqlite3_exec(shadow->db, sql, NULL, NULL, NULL) : SQLITE_NOMEM;
  sqlite3_free(sql);
  return shadow_check_code(shadow, code, task);
}

/* The shadow table of a store named max_profit would hide the function max_profit_blocks. */
static bool check_store_name(const char *name, Task *task) {
  return sqlite3_stricmp(name, "max_profit") != 0 || task_fail(task, CAUSE_STORE_NAME);
}

bool shadow_create(Shadow *shadow, Task *task) {
  shadow->storage.generation++;
  return check_store_name(shadow->name, task) &&
         run_on_shadow(shadow,
                       "CREATE TABLE " SHADOW_TABLE
                       "(key BLOB NOT NULL PRIMARY KEY, block BLOB NOT NULL)",
                       NULL, task) &&
         storage_start(&shadow->storage, task);
}

static bool refuse_busy(const Shadow *shadow, Task *task) {
  return FAIL_AS(task, FAULT_HOST, CAUSE_STORE_BUSY, detail_count(SQLITE_LOCKED),
                 detail_store(shadow));
}

/* Before a DROP or a RENAME. It flushes, since that statement may yet fail or be rolled back. */
static bool prepare_to_go(Shadow *shadow, Task *task) {
  return shadow->storage.scans ? refuse_busy(shadow, task) : shadow_flush(shadow, task);
}

bool shadow_drop(Shadow *shadow, Task *task) {
  return prepare_to_go(shadow, task) &&
         run_on_shadow(shadow, "DROP TABLE IF EXISTS " SHADOW_TABLE, NULL, task);
}

bool shadow_rename(Shadow *shadow, const char *name, Task *task) {
  return check_store_name(name, task) && prepare_to_go(shadow, task) &&
         run_on_shadow(shadow, "ALTER TABLE " SHADOW_TABLE " RENAME TO \"%w_" SHADOW_SUFFIX "\"",
                       name, task);
}

bool shadow_begin_transaction(Shadow *shadow, Task *task) {
  bool ok = check_query(shadow, step_query(shadow, QUERY_LOCK, (Slice){0}, (Slice){0}), task);
  sqlite3_reset(shadow->queries[QUERY_LOCK]);
  storage_show_stand_ins(&shadow->storage, ok && sqlite3_get_autocommit(shadow->db));
  return ok;
}

bool shadow_join_transaction(Shadow *shadow, Task *task) {
  return run_on_shadow(
      shadow, "UPDATE OR ABORT " SHADOW_TABLE " SET block = NULL WHERE rowid > 0 AND rowid < 0",
      NULL, task);
}

static bool begin_write(Shadow *shadow, Task *task) {
  if (shadow->state != SHADOW_IDLE) return refuse_busy(shadow, task);
  if (shadow->storage.is_half_written)
    return FAIL_AS(task, FAULT_HOST, CAUSE_BROKEN_STORE, detail_count(SQLITE_ABORT),
                   detail_store(shadow));
  shadow->state = SHADOW_WRITING;
  return true;
}

void shadow_forget(Shadow *shadow) {
  shadow->storage.generation++;
  shadow->storage.additions++;
  if (shadow->state == SHADOW_IDLE)
    editor_discard(&shadow->editor);
  else
    shadow->state = SHADOW_ROLLED_BACK;
}

static bool end_write(Shadow *shadow, bool ok) {
  bool was_rolled_back = shadow->state == SHADOW_ROLLED_BACK;
  shadow->state = SHADOW_IDLE;
  if (was_rolled_back) shadow_forget(shadow);
  return ok;
}

void shadow_watch(Shadow *shadow, Watcher *watcher) {
  watcher->next = shadow->watchers;
  shadow->watchers = watcher;
}

void shadow_stop_watching(Shadow *shadow, const Watcher *watcher) {
  Watcher **link = &shadow->watchers;
  while (*link && *link != watcher) link = &(*link)->next;
  if (*link) *link = watcher->next;
}

bool shadow_write(Shadow *shadow, Edit *edit, Task *task) {
  for (; shadow->watchers; shadow->watchers = shadow->watchers->next)
    if (!shadow->watchers->before_change(shadow->watchers, task)) return false;
  return begin_write(shadow, task) && end_write(shadow, editor_write(&shadow->editor, edit, task));
}

bool shadow_flush(Shadow *shadow, Task *task) {
  return begin_write(shadow, task) &&
         end_write(shadow, write_buffer_flush(&shadow->editor.writes, task));
}

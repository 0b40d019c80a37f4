#include "shadow.h"

#include "../../store/faults.h"

static const char *const shadow_queries[STORAGE_LOCK + 1] = {
    "SELECT key, block FROM " SHADOW_TABLE " WHERE key <= ?1 ORDER BY key DESC LIMIT 1",
    "SELECT key, block FROM " SHADOW_TABLE " WHERE key < ?1 ORDER BY key DESC LIMIT 1",
    "SELECT key, block FROM " SHADOW_TABLE " WHERE key > ?1 ORDER BY key LIMIT 1",
    "INSERT OR FAIL INTO " SHADOW_TABLE "(key, block) VALUES (?1, ?2)",
    "UPDATE OR FAIL " SHADOW_TABLE " SET block = ?2 WHERE key = ?1",
    "DELETE FROM " SHADOW_TABLE " WHERE key = ?1",
    "UPDATE OR FAIL " SHADOW_TABLE " SET block = block WHERE 0"};

static Detail detail_store(const Shadow *shadow) { return detail_text(slice_of(shadow->name)); }

bool shadow_check_code(const Shadow *shadow, int code, Task *task) {
  if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE) return true;
  if ((code & 0xff) == SQLITE_CONSTRAINT)
    return storage_refuse(&shadow->storage, task); /* a stray block */
  return error_from_host(code, detail_store(shadow), task);
}

/* Gives SQLite's code for the first step. The caller resets the statement. */
static int step_query(Shadow *shadow, unsigned op, Slice key, Slice bytes) {
  sqlite3_stmt **statement = &shadow->queries[op];
  int code = SQLITE_OK;
  if (!*statement) {
    char *sql = sqlite3_mprintf(shadow_queries[op], shadow->schema, shadow->name);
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

static bool copy_column(sqlite3_stmt *query, int column, Buffer *out, Task *task) {
  if (sqlite3_column_type(query, column) != SQLITE_BLOB) return true;
  Slice bytes = {sqlite3_column_blob(query, column), (size_t)sqlite3_column_bytes(query, column)};
  return bytes.data || !bytes.size ? buffer_set(out, bytes, task) : task_out_of_memory(task);
}

/* The statements are sound, so SQLITE_ERROR means that the table is missing or has been changed. */
static bool run_query(Shadow *shadow, unsigned op, Slice key, Slice bytes, HeldBlock *found,
                      Task *task) {
  int code = step_query(shadow, op, key, bytes);
  sqlite3_stmt *query = shadow->queries[op];
  bool has_row = found && code == SQLITE_ROW;
  bool is_damaged =
      code == SQLITE_ERROR || (has_row && sqlite3_column_type(query, 0) != SQLITE_BLOB);
  bool ok = (is_damaged ? storage_refuse(&shadow->storage, task)
                        : shadow_check_code(shadow, code, task)) &&
            (!has_row || (copy_column(query, 0, &found->key, task) &&
                          copy_column(query, 1, &found->bytes, task)));
  sqlite3_reset(query);
  return ok;
}

bool storage_fetch(Storage *storage, Slice sought, SeekOp op, HeldBlock *held, Task *task) {
  buffer_empty(&held->key);
  buffer_empty(&held->bytes);
  return run_query((Shadow *)storage, op, sought, slice_of(""), held, task);
}

bool storage_change(Storage *storage, StorageChange change, Slice key, Slice bytes, Task *task) {
  Shadow *shadow = (Shadow *)storage;
  sqlite3_int64 rowid = sqlite3_last_insert_rowid(shadow->db);
  bool ok = run_query(shadow, change, key, bytes, NULL, task);
  sqlite3_set_last_insert_rowid(shadow->db, rowid);
  storage->additions += change == STORAGE_ADD;
  return ok;
}

bool shadow_run(Shadow *shadow, const char *format, const char *more, Task *task) {
  char *sql = sqlite3_mprintf(format, shadow->schema, shadow->name, more);
  int code = sql ? sqlite3_exec(shadow->db, sql, NULL, NULL, NULL) : SQLITE_NOMEM;
  sqlite3_free(sql);
  return shadow_check_code(shadow, code, task);
}

static bool is_shadow_of(const Shadow *shadow, const char *schema, const char *name, int width) {
  return sqlite3_stricmp(shadow->schema, schema) == 0 && sqlite3_stricmp(shadow->name, name) == 0 &&
         shadow->storage.width == width;
}

Shadow *shadow_hold(Marks *marks, sqlite3 *db, const char *schema, const char *name, int width,
                    Task *task) {
  Shadow *shadow = marks->shadows;
  while (shadow && !is_shadow_of(shadow, schema, name, width)) shadow = shadow->next;
  if (!shadow) {
    size_t sizes[] = {strlen(schema) + 1, strlen(name) + 1};
    shadow = task_allocate(task, 1, sizeof *shadow + sizes[0] + sizes[1]);
    if (!shadow) return NULL;
    *shadow = (Shadow){.db = db, .marks = marks_hold(marks), .next = marks->shadows};
    shadow->schema = memcpy(shadow + 1, schema, sizes[0]);
    shadow->name = memcpy(shadow->schema + sizes[0], name, sizes[1]);
    shadow->storage = (Storage){shadow->name, width, .generation = 1};
    shadow->editor.storage = &shadow->storage;
    marks->shadows = shadow;
  }
  shadow->holders++;
  return shadow;
}

void shadow_release(Shadow *shadow) {
  if (!shadow || --shadow->holders > 0) return;
  Shadow **link = &shadow->marks->shadows;
  while (*link != shadow) link = &(*link)->next;
  *link = shadow->next;
  marks_release(shadow->marks);
  for (int i = 0; i < COUNT_OF(shadow->queries); i++) sqlite3_finalize(shadow->queries[i]);
  editor_discard(&shadow->editor);
  host_free(shadow);
}

void shadow_forget(Shadow *shadow) {
  shadow->storage.generation++;
  shadow->storage.additions++;
  if (shadow->state == SHADOW_IDLE)
    editor_discard(&shadow->editor);
  else
    shadow->state = SHADOW_ROLLED_BACK;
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

static bool refuse_write(const Shadow *shadow, const char *cause, int code, Task *task) {
  return FAIL_AS(task, FAULT_HOST, cause, detail_count(code), detail_store(shadow));
}

/* Without an edit, it flushes. */
static ALWAYS_INLINE bool run_editor(Shadow *shadow, Edit *edit, Task *task) {
  if (shadow->state != SHADOW_IDLE)
    return refuse_write(shadow, CAUSE_STORE_BUSY, SQLITE_LOCKED, task);
  if (shadow->storage.is_half_written)
    return refuse_write(shadow, CAUSE_BROKEN_STORE, SQLITE_ABORT, task);
  shadow->state = SHADOW_WRITING;
  bool ok = edit ? editor_write(&shadow->editor, edit, task) : editor_flush(&shadow->editor, task);
  bool was_rolled_back = shadow->state == SHADOW_ROLLED_BACK;
  shadow->state = SHADOW_IDLE;
  if (was_rolled_back) shadow_forget(shadow);
  return ok;
}

bool shadow_write(Shadow *shadow, Edit *edit, Task *task) {
  for (; shadow->watchers; shadow->watchers = shadow->watchers->next)
    if (!shadow->watchers->before_change(shadow->watchers, task)) return false;
  return run_editor(shadow, edit, task);
}

bool shadow_flush(Shadow *shadow, Task *task) { return run_editor(shadow, NULL, task); }

bool shadow_prepare_to_go(Shadow *shadow, Task *task) {
  return shadow->storage.scans ? refuse_write(shadow, CAUSE_STORE_BUSY, SQLITE_LOCKED, task)
                               : shadow_flush(shadow, task);
}

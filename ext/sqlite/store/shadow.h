/* A store's shadow table, and the changes to it that a transaction has not written yet. Every
 * statement on that table runs here, and store.c follows SQLite's transactions with it.
 *
 * SQLite may connect to a store again in the middle of a transaction, so all of a connection's
 * instances of one store share a Shadow.
 *
 * What keeps a store as safe as a table:
 * - Changes are written before a read, a savepoint and a commit. So all that wait are younger than
 *   every savepoint that the shadow has seen, and a rollback to one of those just forgets them.
 * - No statement here opens a savepoint of its own. SQLite would open the caller's with it, too
 *   early, and a rollback to that would undo changes that were made before it.
 * - A write that fails keeps its changes. One that fails midway allows nothing but a rollback. */
#ifndef MAX_PROFIT_SHADOW_H
#define MAX_PROFIT_SHADOW_H

#include "../../store/editor.h"
#include "../errors.h"
#include "../marks.h"
#include "faults.h"

#define SHADOW_SUFFIX "blocks"
#define SHADOW_TABLE "\"%w\".\"%w_" SHADOW_SUFFIX "\""

typedef enum ShadowState {
  SHADOW_IDLE,
  SHADOW_WRITING,
  SHADOW_ROLLED_BACK /* by SQLite, in the middle of a write that failed */
} ShadowState;

/* A reader that must be told, once, before the store next changes. */
typedef struct Watcher {
  bool (*before_change)(struct Watcher *watcher, Task *task);
  struct Watcher *next;
} Watcher;

typedef struct Shadow {
  Storage storage; /* first, so that a Storage is also its Shadow */
  sqlite3 *db;
  char *schema, *name;
  sqlite3_stmt *queries[STORAGE_LOCK + 1]; /* by SeekOp and StorageChange; prepared on first use */
  Editor editor;
  ShadowState state;
  int savepoints; /* it has seen those numbered below this */
  Watcher *watchers;
  int holders;
  Marks *marks;
  struct Shadow *next;
} Shadow;

/* Finds or makes the shadow, without reading the database. Each hold needs a release. */
Shadow *shadow_hold(Marks *marks, sqlite3 *db, const char *schema, const char *name, int width,
                    Task *task);
void shadow_release(Shadow *shadow);

/* Makes a fault of a code from SQLite, unless it tells of success. */
bool shadow_check_code(const Shadow *shadow, int code, Task *task);

/* Runs a statement whose format has SHADOW_TABLE, and then a place for `more` if it likes. */
bool shadow_run(Shadow *shadow, const char *format, const char *more, Task *task);

/* Before a DROP or a RENAME. It flushes, since that statement may yet fail or be rolled back. */
bool shadow_prepare_to_go(Shadow *shadow, Task *task);

void shadow_watch(Shadow *shadow, Watcher *watcher);
void shadow_stop_watching(Shadow *shadow, const Watcher *watcher);

/* As editor_write(). */
bool shadow_write(Shadow *shadow, Edit *edit, Task *task);

/* Call it before any read of the storage. */
bool shadow_flush(Shadow *shadow, Task *task);

/* Drops the changes that wait. */
void shadow_forget(Shadow *shadow);

#endif

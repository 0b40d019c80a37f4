/* A store's shadow table, and the changes to it that a transaction has not written yet. This module
 * owns every statement on that table, and store.c follows SQLite's transactions with it.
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

typedef enum ShadowState {
  SHADOW_IDLE,
  SHADOW_WRITING,
  SHADOW_ROLLED_BACK /* by SQLite, in the middle of a write that failed */
} ShadowState;

/* The queries are numbered by SeekOp, by StorageChange, and then by these. */
enum { QUERY_LOCK = STORAGE_REMOVE + 1, QUERY_ENTRIES, QUERY_COUNT };

typedef struct Shadow Shadow;

/* A connection's shadows. SQLite may let go of the module before its tables, so each holds this. */
typedef struct Shadows {
  Shadow *first;
  Marks *marks;
  int holders;
} Shadows;

/* A reader that must be told, once, before the store next changes. */
typedef struct Watcher Watcher;

struct Watcher {
  bool (*before_change)(Watcher *watcher, Task *task);
  Watcher *next;
};

struct Shadow {
  Storage storage; /* first, so that a Storage is also its Shadow */
  sqlite3 *db;
  char *schema;
  char *name;
  sqlite3_stmt *queries[QUERY_COUNT]; /* prepared on first use */
  Editor editor;
  ShadowState state;
  int savepoints; /* it has seen those numbered below this */
  Watcher *watchers;
  int holders;
  Shadows *list;
  Shadow *next;
};

Shadows *shadows_new(Marks *marks);
void shadows_release(void *held);

/* Finds or makes the shadow, without reading the database. Each hold needs a release. */
Shadow *shadow_hold(Shadows *list, sqlite3 *db, const char *schema, const char *name, int width,
                    Task *task);
void shadow_release(Shadow *shadow);

/* Makes a fault of a code from SQLite, unless it tells of success. */
bool shadow_check_code(const Shadow *shadow, int code, Task *task);

bool shadow_create(Shadow *shadow, Task *task);
bool shadow_drop(Shadow *shadow, Task *task);
bool shadow_rename(Shadow *shadow, const char *name, Task *task);

/* Takes the lock that writing will need. Under shared cache, a reader could otherwise get in first,
 * and make the commit fail. */
bool shadow_begin_transaction(Shadow *shadow, Task *task);

/* Makes SQLite open and close a savepoint. Only then does it tell a store that the transaction has
 * created about rollbacks to earlier ones. */
bool shadow_join_transaction(Shadow *shadow, Task *task);

void shadow_watch(Shadow *shadow, Watcher *watcher);
void shadow_stop_watching(Shadow *shadow, const Watcher *watcher);

/* As editor_write(). */
bool shadow_write(Shadow *shadow, Edit *edit, Task *task);

/* Call it before any read of the storage. */
bool shadow_flush(Shadow *shadow, Task *task);

/* Drops the changes that wait. */
void shadow_forget(Shadow *shadow);

#endif

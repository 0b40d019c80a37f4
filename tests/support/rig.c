#include "rig.h"

#include <stddef.h>

Rig rig;

static bool may_allocate(void) {
  if (rig.fault == FAULT_NONE || --rig.countdown > 0) return true;
  if (rig.fault == FAULT_INTERRUPT && rig.countdown == 0) sqlite3_interrupt(rig.db);
  return rig.fault == FAULT_INTERRUPT || (rig.fault == FAULT_ONCE && rig.countdown < 0);
}

static void *rigged_malloc(int size) { return may_allocate() ? rig.system.xMalloc(size) : NULL; }

static void *rigged_realloc(void *block, int size) {
  return may_allocate() ? rig.system.xRealloc(block, size) : NULL;
}

void rig_allocator(void) {
  sqlite3_config(SQLITE_CONFIG_GETMALLOC, &rig.system);
  sqlite3_mem_methods methods = rig.system;
  methods.xMalloc = rigged_malloc;
  methods.xRealloc = rigged_realloc;
  CHECK(sqlite3_config(SQLITE_CONFIG_MALLOC, &methods) == SQLITE_OK, "cannot set the allocator");
  sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 1);
  sqlite3_config(SQLITE_CONFIG_LOOKASIDE, 0, 0);
}

void check_no_leak(const char *sql) {
  close_database(rig.db);
  CHECK(sqlite3_memory_used() == 0, "%s\nleaked %lld bytes", sql, sqlite3_memory_used());
}

/* An allocator for SQLite that fails, or interrupts a connection, at a chosen allocation. */
#ifndef TESTS_RIG_H
#define TESTS_RIG_H

#include "check.h"

typedef enum Fault { FAULT_NONE, FAULT_ONCE, FAULT_FROM_THEN_ON, FAULT_INTERRUPT } Fault;

typedef struct Rig {
  sqlite3_mem_methods system;
  sqlite3 *db;
  Fault fault;
  int countdown; /* the fault strikes at 0 */
  long runs[FAULT_INTERRUPT + 1];
} Rig;

extern Rig rig;

/* Call it before anything else in SQLite. */
void rig_allocator(void);

/* Closes rig.db, and fails if any memory is left. */
void check_no_leak(const char *sql);

#endif

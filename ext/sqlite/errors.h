/* The one way out for faults. Each message starts with the function's name, quotes what was wrong,
 * and says what to do. */
#ifndef MAX_PROFIT_ERRORS_H
#define MAX_PROFIT_ERRORS_H

#include "../base/task.h"
#include "api.h"

/* Gives SQLite's code for the task's fault, and a message for sqlite3_free(), or NULL where the
 * code says it all. */
int error_describe(const Task *task, const char *function, char **message);

/* Makes the fault a function's result. The function's user data starts with its name. */
void error_report(sqlite3_context *context, const Task *task);

/* Fails with the code of a statement that was run on a store. SQLite decides by the code what to
 * roll back, so it must get the same one again. */
bool error_from_host(int code, Detail store, Task *task);

/* The code for a virtual table's method to return. A fault becomes the table's error. */
int error_of_table(sqlite3_vtab *table, const char *name, const Task *task);

#endif

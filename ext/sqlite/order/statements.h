/* The connection's running statements, and the small ones that are run to learn about them. */
#ifndef MAX_PROFIT_ORDER_STATEMENTS_H
#define MAX_PROFIT_ORDER_STATEMENTS_H

#include "../api.h"
#include "tokens.h"

/* Any doubt is the order error. This gives it in general words, and the survey puts in the user's.
 */
bool order_doubt(Task *task);
bool order_is_doubted(const Task *task);

/* Takes a format for sqlite3_mprintf(). Finalize what it gives, even if the task has a fault.
 */
sqlite3_stmt *statement_prepare(Task *task, const char *format, ...);

/* Whether there is another row. If not, see whether the task has a fault. */
bool statement_step(sqlite3_stmt *statement, Task *task);

/* Whether SQLite accepts the text, which is not run. If not, sqlite3_errmsg() says why. */
bool statement_is_valid(Task *task, const char *format, ...);

/* Adds a statement's text, with its parameters' values in brackets. */
bool statement_put_values(Buffer *out, sqlite3_stmt *statement, Task *task);

/* Text from a view must not gain rights by being run outside it. So this doubts a text that calls
 * any function which is not innocuous. */
bool statement_check_harmless(Slice text, Task *task);

#endif

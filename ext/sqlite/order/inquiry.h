/* An inquiry into a running statement: the small statements that are run to learn about it, and the
 * texts that are made on the way. After its first fault, each of these functions does nothing. */
#ifndef MAX_PROFIT_ORDER_INQUIRY_H
#define MAX_PROFIT_ORDER_INQUIRY_H

#include "../api.h"
#include "tokens.h"

typedef struct Inquiry {
  Task task;
  Slice price, time;  /* the arguments that the order error advises, if they are known */
  bool has_looked_up; /* a name in the schema */
  Buffer texts;       /* pointers to them */
} Inquiry;

void inquiry_close(Inquiry *inquiry);

/* Gives the task the order error, unless it has a fault already. Always false. */
bool inquiry_doubt(const Inquiry *inquiry, Task *task);

/* Gives one task's fault to another. False if that then has one. */
static inline bool inquiry_pass_on(const Task *from, Task *to) {
  if (from->fault) task_record(to, from->fault, from->cause, from->details);
  return !to->fault;
}

/* These texts end in a NUL, and last as long as the inquiry. The formats are sqlite3_mprintf()'s.
 */
Slice inquiry_keep(Inquiry *inquiry, sqlite3_str *text);
Slice inquiry_format(Inquiry *inquiry, const char *format, ...);
const char *inquiry_unquote(Inquiry *inquiry, Slice name);

/* A statement's text, with its parameters' values in brackets. */
Slice inquiry_expand(Inquiry *inquiry, sqlite3_stmt *statement);

/* Whether SQLite accepts the text, which is not run. If not, sqlite3_errmsg() says why. */
bool inquiry_accepts(Inquiry *inquiry, Slice sql);

/* A query that SQLite refuses, or that fails, is a doubt. The caller finalizes it. */
sqlite3_stmt *inquiry_prepare(Inquiry *inquiry, Slice sql);
bool inquiry_step(Inquiry *inquiry, sqlite3_stmt *query);
Slice inquiry_column(Inquiry *inquiry, sqlite3_stmt *query, int column);

#endif

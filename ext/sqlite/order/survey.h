/* What one run of a statement says of the order of its bare calls.
 *
 * SQLite does not tell an aggregate which call in the text it is. So the survey takes in all of
 * them, and a group is judged by what holds for all. */
#ifndef MAX_PROFIT_ORDER_SURVEY_H
#define MAX_PROFIT_ORDER_SURVEY_H

#include "../api.h"
#include "proofs.h"

typedef struct Survey {
  int holders;
  Task task;
  int calls;
  bool needs_rereading;   /* unless the prices turn out to be one run of a store */
  bool checks_aggregates; /* their groups must then match a proof */
  bool checks_windows;
  bool may_have_windows;
  bool is_reread;
  Proofs proofs;
  Buffer advice; /* the arguments to write, with a NUL */
} Survey;

/* Gives the statement's survey, and makes it if this is the first call. Only a step may ask. Its
 * task may have a fault already. NULL if there is no memory. Each hold needs a release. */
Survey *survey_hold(sqlite3_context *context);
void survey_release(void *held);

/* Reads the rows a second time, if that is needed and has not been done. */
bool survey_reread(Survey *survey);

/* Fails with the order error. The survey must last until it is reported. */
bool survey_refuse(const Survey *survey, Task *task);

#endif

/* A query's conditions on a virtual table, as one list of column and operator. xBestIndex writes it
 * and says which values it wants, and xFilter is given it in the place of idxStr. */
#ifndef MAX_PROFIT_CONDITIONS_H
#define MAX_PROFIT_CONDITIONS_H

#include "../store/spans.h"
#include "values.h"

#define TIME_COLLATION "max_profit_time" /* that of a store's time */

typedef struct Condition {
  char end_of_text; /* SQLite shows idxStr as a string */
  int column;
  int op;                /* SQLite's own, or 0 after the last */
  Comparison comparison; /* IS counts as =, and IS NOT as != */
  int place;             /* of its value among xFilter's, from 1; or 0 if it was not taken */
  bool is_usable;
  bool is_pattern; /* LIKE, GLOB, REGEXP or MATCH */
  bool is_strict;  /* it never holds for a NULL, unlike IS and its kin, and LIMIT */
  bool is_exact;   /* SQLite does not test the rows again */
  bool is_list;    /* an IN whose values come all at once */
  bool is_literal; /* its value is known to be a text in quotes */
  bool by_bytes;   /* its collation is BINARY */
  bool by_default; /* it is that, or the time's */
} Condition;

#define FOR_EACH_CONDITION(each, conditions)                                                       \
  for (const Condition *(each) = (conditions); (each)->op; (each)++)

/* Lists the constraints, and makes that the plan's idxStr. Only the first `list_columns` may have
 * lists. NULL for want of memory. */
const Condition *conditions_list(sqlite3_index_info *info, int list_columns);

/* Asks for a condition's value or its whole list, if it is usable. */
void condition_take(sqlite3_index_info *info, const Condition *condition, bool is_exact);

static inline sqlite3_value *condition_value(const Condition *condition, sqlite3_value **values) {
  return condition->place ? values[condition->place - 1] : NULL;
}

#endif

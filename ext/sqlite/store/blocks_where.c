#include "blocks_where.h"

/* The letters of idxStr, each for a condition that is left to SQLite and could silently match
 * nothing. One on an argument has that argument's digit. */
enum {
  PERIOD_VALUE = 'v', /* these two come with what the period is compared with */
  PERIOD_LIST = 'l',
  PERIOD_UNSEEN = 'u'
};

/* Gives 0 for a constraint that needs no check. */
static char letter_of_condition(sqlite3_index_info *info, int i) {
  int op = info->aConstraint[i].op;
  int column = info->aConstraint[i].iColumn;
  bool is_equality = op == SQLITE_INDEX_CONSTRAINT_EQ;
  if (op == SQLITE_INDEX_CONSTRAINT_ISNULL || op == SQLITE_INDEX_CONSTRAINT_ISNOTNULL ||
      op > SQLITE_INDEX_CONSTRAINT_IS)
    return 0;
  if (column >= BLOCKS_COLUMNS && !is_equality && op != SQLITE_INDEX_CONSTRAINT_ISNOT)
    return (char)('0' + column - BLOCKS_COLUMNS);
  if (column != BLOCKS_PERIOD) return 0;
  if (!info->aConstraint[i].usable) /* IS and IS NOT may be meant for a NULL */
    return op > SQLITE_INDEX_CONSTRAINT_NE ? 0 : PERIOD_UNSEEN;
  bool is_pattern = op >= SQLITE_INDEX_CONSTRAINT_MATCH && op <= SQLITE_INDEX_CONSTRAINT_REGEXP;
  /* An old SQLite would call again for each value of an IN, which it passes off as an =. */
  if (is_pattern || (is_equality && sqlite3_libversion_number() < SQLITE_WITH_LISTS))
    return PERIOD_UNSEEN;
  return host_takes_list(info, i, 1) ? PERIOD_LIST : PERIOD_VALUE;
}

static bool names_one_symbol(sqlite3_index_info *info, int i) {
  const struct sqlite3_index_constraint *constraint = &info->aConstraint[i];
  return constraint->iColumn == BLOCKS_SYMBOL && constraint->usable &&
         constraint->op == SQLITE_INDEX_CONSTRAINT_EQ &&
         sqlite3_stricmp(sqlite3_vtab_collation(info, i), "BINARY") == 0;
}

int blocks_best_index(sqlite3 *db, sqlite3_index_info *info, int given) {
  const struct sqlite3_index_orderby *order = info->aOrderBy;
  info->orderByConsumed = info->nOrderBy == 1 && order->iColumn == BLOCKS_SYMBOL && !order->desc &&
                          host_sorts_as_utf8(db);
  int i = 0;
  while (i < info->nConstraint && !names_one_symbol(info, i)) i++;
  if (i < info->nConstraint) {
    info->aConstraintUsage[i].argvIndex = ++given;
    info->aConstraintUsage[i].omit = 1;
    info->idxNum |= 1 << BLOCKS_ONE_SYMBOL;
    info->estimatedCost *= 0.6; /* above half, so that no OR is split into two calls */
  }
  char *letter = info->idxStr = task_allocate_zeros(&(Task){0}, info->nConstraint + 1, 1);
  if (!letter) return SQLITE_NOMEM;
  info->needToFreeIdxStr = 1;
  for (i = 0; i < info->nConstraint; i++) {
    *letter = letter_of_condition(info, i);
    if (*letter == PERIOD_VALUE || *letter == PERIOD_LIST)
      info->aConstraintUsage[i].argvIndex = ++given;
    letter += *letter != 0;
  }
  return SQLITE_OK;
}

/* A value of the other kind would silently match every period or none. */
static bool check_period_bound(PeriodLength per, sqlite3_value *value, Task *task) {
  if (value_is_null(value)) return true;
  if (!per.unit && !per.span.bits) return task_fail(task, CAUSE_PERIOD_WITHOUT_PER);
  int type = sqlite3_value_type(value);
  if (per.unit ? type == SQLITE_TEXT : type < SQLITE_TEXT) return true;
  return FAIL(task, CAUSE_PERIOD_BOUND, detail_words(per.unit ? "texts" : "numbers"),
              value_detail(value), detail_words(per.unit ? "text, such as '2020'" : "a number"));
}

static bool check_period_list(Shadow *shadow, PeriodLength per, sqlite3_value *list, Task *task) {
  sqlite3_value *item = NULL;
  int code = host_read_list(list, true, &item);
  while (code == SQLITE_OK && check_period_bound(per, item, task))
    code = host_read_list(list, false, &item);
  return !task->fault && shadow_check_code(shadow, code, task);
}

bool blocks_check_conditions(Shadow *shadow, PeriodLength per, sqlite3_value **arguments,
                             const char *letter, sqlite3_value **values, Task *task) {
  static const char *const names[] = {"store",        "since",      "until",  "per",
                                      "price_column", "ask_column", "schema", "time_zone"};
  for (; *letter && !task->fault; letter++) {
    if (*letter == PERIOD_VALUE)
      check_period_bound(per, *values++, task);
    else if (*letter == PERIOD_LIST)
      check_period_list(shadow, per, *values++, task);
    else if (*letter == PERIOD_UNSEEN && value_is_null(arguments[BLOCKS_PER]))
      return task_fail(task, CAUSE_PERIOD_WITHOUT_PER);
    else if (is_digit(*letter) && value_is_null(arguments[*letter - '0']))
      return FAIL(task, CAUSE_ARGUMENT_COMPARED, detail_words(names[*letter - '0']));
  }
  return !task->fault;
}

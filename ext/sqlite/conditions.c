#include "conditions.h"

static const uint8_t comparison_of_op[UINT8_MAX + 1] = {
    [SQLITE_INDEX_CONSTRAINT_EQ] = COMPARE_EQ, [SQLITE_INDEX_CONSTRAINT_IS] = COMPARE_EQ,
    [SQLITE_INDEX_CONSTRAINT_NE] = COMPARE_NE, [SQLITE_INDEX_CONSTRAINT_ISNOT] = COMPARE_NE,
    [SQLITE_INDEX_CONSTRAINT_LT] = COMPARE_LT, [SQLITE_INDEX_CONSTRAINT_LE] = COMPARE_LE,
    [SQLITE_INDEX_CONSTRAINT_GT] = COMPARE_GT, [SQLITE_INDEX_CONSTRAINT_GE] = COMPARE_GE};

const Condition *conditions_list(sqlite3_index_info *info, int list_columns) {
  Condition *conditions = task_allocate_zeros(&(Task){0}, info->nConstraint + 1, sizeof(Condition));
  ListRoutines lists = host_list_routines();
  for (int i = 0; conditions && i < info->nConstraint; i++) {
    const char *collation = sqlite3_vtab_collation(info, i);
    sqlite3_value *literal = NULL;
    if (lists.right_side) lists.right_side(info, i, &literal);
    Condition *each = &conditions[i];
    each->column = info->aConstraint[i].iColumn;
    each->op = info->aConstraint[i].op;
    each->comparison = comparison_of_op[each->op];
    each->is_usable = info->aConstraint[i].usable;
    each->is_pattern =
        each->op >= SQLITE_INDEX_CONSTRAINT_MATCH && each->op <= SQLITE_INDEX_CONSTRAINT_REGEXP;
    each->is_strict = each->op <= SQLITE_INDEX_CONSTRAINT_NE;
    each->is_list = each->column < list_columns && lists.takes && lists.takes(info, i, -1);
    each->is_literal = literal && sqlite3_value_type(literal) == SQLITE_TEXT;
    each->by_bytes = sqlite3_stricmp(collation, "BINARY") == 0;
    each->by_default = each->by_bytes || sqlite3_stricmp(collation, TIME_COLLATION) == 0;
  }
  info->idxStr = (char *)conditions;
  info->needToFreeIdxStr = 1;
  return conditions;
}

void condition_take(sqlite3_index_info *info, const Condition *condition, bool is_exact) {
  if (!condition->is_usable) return;
  Condition *conditions = (Condition *)(void *)info->idxStr;
  int i = (int)(condition - conditions);
  int taken = 0;
  FOR_EACH_CONDITION(each, conditions) taken += each->place > 0;
  info->aConstraintUsage[i].argvIndex = conditions[i].place = taken + 1;
  info->aConstraintUsage[i].omit = conditions[i].is_exact = is_exact;
  if (condition->is_list) host_list_routines().takes(info, i, 1);
}

#include "conditions.h"

static Comparison comparison_of(int op) {
  switch (op) {
  case SQLITE_INDEX_CONSTRAINT_EQ:
  case SQLITE_INDEX_CONSTRAINT_IS: return COMPARE_EQ;
  case SQLITE_INDEX_CONSTRAINT_NE:
  case SQLITE_INDEX_CONSTRAINT_ISNOT: return COMPARE_NE;
  case SQLITE_INDEX_CONSTRAINT_LT: return COMPARE_LT;
  case SQLITE_INDEX_CONSTRAINT_LE: return COMPARE_LE;
  case SQLITE_INDEX_CONSTRAINT_GT: return COMPARE_GT;
  case SQLITE_INDEX_CONSTRAINT_GE: return COMPARE_GE;
  default: return COMPARE_NONE;
  }
}

const Conditions *conditions_list(sqlite3_index_info *info, int list_columns) {
  size_t size = sizeof(Conditions) + (size_t)(info->nConstraint + 1) * sizeof(Condition);
  Conditions *conditions = task_allocate_zeros(&(Task){0}, 1, size);
  for (int i = 0; conditions && i < info->nConstraint; i++) {
    const struct sqlite3_index_constraint *constraint = &info->aConstraint[i];
    const char *collation = sqlite3_vtab_collation(info, i);
    bool by_bytes = sqlite3_stricmp(collation, "BINARY") == 0;
    sqlite3_value *literal = NULL;
#if SQLITE_VERSION_NUMBER >= SQLITE_WITH_LISTS
    if (sqlite3_libversion_number() >= SQLITE_WITH_LISTS) sqlite3_vtab_rhs_value(info, i, &literal);
#endif
    conditions->items[i] =
        (Condition){.column = constraint->iColumn,
                    .op = constraint->op,
                    .comparison = comparison_of(constraint->op),
                    .is_usable = constraint->usable,
                    .is_list = constraint->iColumn < list_columns && host_takes_list(info, i, -1),
                    .is_literal = literal && sqlite3_value_type(literal) == SQLITE_TEXT,
                    .by_bytes = by_bytes,
                    .by_default = by_bytes || sqlite3_stricmp(collation, TIME_COLLATION) == 0};
  }
  info->idxStr = (char *)conditions;
  info->needToFreeIdxStr = 1;
  return conditions;
}

void condition_take(sqlite3_index_info *info, const Condition *condition, bool is_exact) {
  Conditions *conditions = (Conditions *)info->idxStr;
  int i = (int)(condition - conditions->items);
  info->aConstraintUsage[i].argvIndex = conditions->items[i].place = ++conditions->taken;
  info->aConstraintUsage[i].omit = conditions->items[i].is_exact = is_exact;
  if (condition->is_list) host_takes_list(info, i, 1);
}

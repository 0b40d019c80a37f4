#include "store_table.h"

/* How conditions limit a column: on which sides, and whether to one value. */
typedef struct Limits {
  unsigned symbol, day;
} Limits;

bool store_limits_symbol(sqlite3 *db, const Condition *condition) {
  Comparison comparison = condition->comparison;
  return condition->column == STORE_SYMBOL && condition->by_default &&
         (comparison == COMPARE_EQ || (comparison_limits(comparison) && host_sorts_as_utf8(db)));
}

/* Where SQLite sorts, it keeps equal rows in their order. So only a prefix of the key is taken. */
static void choose_order(const StoreTable *table, sqlite3_index_info *info, bool has_one_symbol) {
  const int key[] = {STORE_SYMBOL, STORE_DAY, store_tiebreak_column(table)};
  int order = 0;
  if (info->nOrderBy == 1 && info->aOrderBy->iColumn == store_key_column(table))
    info->orderByConsumed = !info->aOrderBy->desc;
  int part = 0;
  for (int i = 0; i < info->nOrderBy; i++, part++) {
    int column = info->aOrderBy[i].iColumn;
    if (part == 0 && has_one_symbol && column != STORE_SYMBOL) part++;
    if (part == COUNT_OF(key) || column != key[part]) return;
    order |= !!info->aOrderBy[i].desc << part;
  }
  if (order & BACKWARD_TIEBREAKS && !(order & BACKWARD_TIMES)) return;
  if (part > 0 && !has_one_symbol && !host_sorts_as_utf8(table->shadow->db)) return;
  info->idxNum = order | (part > info->nOrderBy ? ORDER_OF_ONE_SYMBOL : 0);
  info->orderByConsumed = 1;
}

static int narrowness(unsigned limits) {
  return limits & COMPARE_EQ ? 3 : !!(limits & COMPARE_LT) + !!(limits & COMPARE_GT);
}

/* Honest costs would make the planner split an OR into two scans, one after the other and so out of
 * order. So the costs only steer it:
 * - Those of one table's plans are within a factor of 2, and two scans never win.
 * - They are far above the count of rows, so a join that is not on the key reads the store once.
 * - A plan that misses a join's limit on the time costs more than any count of lookups. The store
 *   is then the inner loop, where it also compares the times itself.
 * - The same holds for the symbol, unless the other table is known to be too large for a list of
 *   symbols: it would have many rows for each, and each of those would scan the symbol.
 * - An older SQLite plans each side of an OR without the join's symbol. So a limit on the time
 *   alone costs as much as missing the symbol. */
static void estimate_cost(const StoreTable *table, sqlite3_index_info *info, Limits used,
                          Limits missed) {
  int narrow = narrowness(used.symbol) + narrowness(used.day);
  info->estimatedRows = 1000000 >> narrow;
  info->estimatedCost = 1e7 * (18 - narrow);
  if (missed.day) info->estimatedCost *= 1e9 * (1 << 3 * narrowness(missed.day));
  if (narrowness(used.symbol | missed.symbol) > narrowness(used.symbol))
    info->estimatedCost *=
        store_has_table(table->shadow->db, table->shadow->schema, "sqlite_stat1") ? 300 : 1e8;
  else if (!used.symbol && (used.day || missed.day))
    info->estimatedCost *= 1e8;
}

int store_best_index(sqlite3_vtab *base, sqlite3_index_info *info) {
  const StoreTable *table = (StoreTable *)base;
  const Condition *conditions = conditions_list(info, store_key_column(table));
  if (!conditions) return SQLITE_NOMEM;
  Limits used = {0};
  Limits missed = {0};
  bool has_one_symbol = false;
  FOR_EACH_CONDITION(each, conditions) {
    Limits *limits = each->is_usable ? &used : &missed;
    unsigned limit =
        each->comparison == COMPARE_EQ ? COMPARE_EQ : comparison_limits(each->comparison);
    bool is_one = each->is_usable && limit == COMPARE_EQ && !each->is_list;
    if (!(used.symbol & COMPARE_EQ) && store_limits_symbol(table->shadow->db, each)) {
      limits->symbol |= limit;
      has_one_symbol |= is_one;
      condition_take(info, each, is_one && each->is_literal);
    } else if (each->column == STORE_DAY && each->by_default &&
               (each->comparison || each->is_pattern)) {
      limits->day |= limit;
      condition_take(info, each, limit);
    } else if (each->column == store_key_column(table) && limit) {
      condition_take(info, each, false);
    }
  }
  FOR_EACH_CONDITION(each, conditions) {
    if (used.day & COMPARE_EQ && each->column == store_tiebreak_column(table) &&
        each->comparison == COMPARE_EQ && !each->is_list)
      condition_take(info, each, false);
  }
  choose_order(table, info, has_one_symbol);
  estimate_cost(table, info, used, missed);
  return SQLITE_OK;
}

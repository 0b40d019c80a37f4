#include "blocks_where.h"

/* The cost stays above half, so that an OR of symbols or periods is not split into two calls. */
void blocks_best_index(sqlite3 *db, sqlite3_index_info *info, const Conditions *conditions) {
  const struct sqlite3_index_orderby *order = info->aOrderBy;
  info->orderByConsumed = info->nOrderBy == 1 && order->iColumn == BLOCKS_SYMBOL && !order->desc &&
                          host_sorts_as_utf8(db);
  bool is_named[BLOCKS_COLUMNS] = {false};
  FOR_EACH_CONDITION(each, conditions) {
    bool is_of_use = each->column == BLOCKS_PERIOD
                         ? each->comparison != COMPARE_NONE
                         : !is_named[BLOCKS_SYMBOL] && store_limits_symbol(db, each);
    if (!is_of_use || !each->is_usable) continue;
    condition_take(info, each, false);
    if (each->comparison == COMPARE_EQ && !is_named[each->column]) info->estimatedCost *= 0.75;
    is_named[each->column] |= each->comparison == COMPARE_EQ;
  }
}

/* Adds at least the times of the period that has this value. */
static bool add_period(const BlockSplitter *splitter, sqlite3_value *value, Spans *spans,
                       Task *task) {
  PeriodLength per = splitter->per;
  Time start = {0};
  Period period = {0};
  Slice name;
  if (per.unit) {
    if (!value_bytes(value, &name, task) || !period_start(per.unit, name, &start) ||
        !period_find(per.unit, NULL, start, &period, &(Task){0}))
      return !task->fault;
    if (splitter->zone) start = zone_occurrences(splitter->zone, start).earlier;
    if (splitter->zone) period.end = zone_occurrences(splitter->zone, period.end).later;
  } else {
    if (value_number(value, &start.value, task) != READ_NUMBER) return true;
    double first = number_to_real(start.value);
    double length = number_to_real(per.span);
    period.end.value =
        number_real(first + length + (fabs(first) + length) * 1e-15); /* rounded up */
    start = stored_time_of_number(start.value).stamp.time;
  }
  return spans_add(spans, (Span){{start, INT64_MIN}, stamp_past_time(period.end, -1)}, task);
}

/* Without periods, or with a value of the other kind, it would silently match all or none. */
bool blocks_select_periods(const BlockSplitter *splitter, const Scan *scan, Spans *spans,
                           const Condition *condition, sqlite3_value **values, Task *task) {
  bool has_dates = splitter->per.unit;
  bool has_periods = has_dates || splitter->per.span.bits;
  if (!condition->place)
    return has_periods || !condition_needs_values(condition) ||
           task_fail(task, CAUSE_PERIOD_WITHOUT_PER);
  bool names = has_periods && condition->comparison == COMPARE_EQ && condition->by_bytes;
  Spans named = {0};
  for (sqlite3_value *value = NULL; store_next_value(scan, condition, values, &value, task);) {
    int type = sqlite3_value_type(value);
    if (type == SQLITE_NULL) continue;
    if (!has_periods)
      task_fail(task, CAUSE_PERIOD_WITHOUT_PER);
    else if (has_dates ? type != SQLITE_TEXT : type >= SQLITE_TEXT)
      (void)FAIL(task, CAUSE_PERIOD_BOUND, detail_words(has_dates ? "texts" : "numbers"),
                 value_detail(value),
                 detail_words(has_dates ? "text, such as '2020'" : "a number"));
    else if (names)
      add_period(splitter, value, &named, task);
  }
  bool ok = !task->fault && (!names || spans_keep(spans, &named, task));
  host_free(named.items);
  return ok;
}

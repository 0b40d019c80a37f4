/* max_profit_plan */
#include "../../results/plan_search.h"
#include "aggregates.h"
#include "group.h"

void sql_plan_step(sqlite3_context *context, int count, sqlite3_value **values) {
  group_step(context, count, values, FOR_PLAN);
}

static bool write_plan(Group *group, Buffer *out) {
  return plan_search_write(&group->history, &group->texts, blob_limit(&group->task), out,
                           &group->task);
}

void sql_plan_final(sqlite3_context *context) { group_give_blob(context, write_plan); }

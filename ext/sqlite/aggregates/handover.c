#include "handover.h"

#include "../../results/faults.h"
#include "faults.h"
#include "group.h"

static bool start_group(Handover *handover, sqlite3_context *context, CallForm form, Task *task) {
  task->connection = sqlite3_context_db_handle(context);
  Group *group = handover->group = task_allocate_zeros(task, 1, sizeof *group);
  bool ok = group && group_open(group, form, 1, NULL, FOR_PROFIT, task) &&
            group_add_quotes(group, &handover->early, handover->skipped_rows, task);
  queue_clear(&handover->early);
  return ok;
}

bool handover_add_row(Handover *handover, sqlite3_context *context, sqlite3_value **values,
                      Task *task) {
  if (task->fault) return false;
  bool is_block = value_is_block(values[0], task);
  if (is_block && handover->prices > 0) return task_fail(task, CAUSE_BLOCKS_AND_PRICES);
  if (is_block && !handover->group && !start_group(handover, context, FORM_BLOCK, task))
    return false;
  if (is_block && handover->group->arguments.form != FORM_BLOCK)
    return task_fail(task, CAUSE_BLOCK_WINDOW);
  if (handover->group) return group_add_row(handover->group, values, task);
  Number price;
  handover->skipped_rows++;
  return value_price(values[0], "price", &price, task) != READ_FAILED && !task->fault;
}

bool handover_start_window(Handover *handover, sqlite3_context *context, Task *task) {
  if (handover->prices > EARLY_PRICES) return true;
  return (handover->group || start_group(handover, context, FORM_PRICE, task)) &&
         group_start_window(handover->group, task);
}

bool handover_drop_row(Handover *handover, sqlite3_context *context, sqlite3_value **values,
                       Task *task) {
  if (!handover_start_window(handover, context, task)) return false;
  if (handover->group) return group_drop_row(handover->group, values, task);
  Number price;
  if (value_number(values[0], &price, task) != READ_NUMBER) return !task->fault;
  return FAIL(task, CAUSE_FRAME_TOO_FAR, detail_count(EARLY_PRICES));
}

bool handover_profit(Handover *handover, Number *profit, Task *task) {
  return group_profit(handover->group, profit, task);
}

void handover_close(Handover *handover) {
  queue_clear(&handover->early);
  if (handover->group) group_close(handover->group);
  host_free(handover->group);
}

#include "recount.h"

#include "faults.h"
#include "statements.h"

#define NO_TIME ((TimeKind)(TIME_OF_DAY + 1))

/* A value that is no time does no harm while it stays the same, so its fault waits in the term. */
static inline bool read_term(Term *term, sqlite3_value *value, Number price, Time *time,
                             Task *task) {
  Quote quote = {.price = price};
  bool is_time = value_time(value, &quote, &term->complaint);
  *time = quote.stamp.time;
  if (is_time) return true;
  Slice bytes = slice_of("");
  if (term->complaint.fault == FAULT_NO_MEMORY) return task_out_of_memory(task);
  if (!value_is_null(value) && !value_bytes(value, &bytes, task)) return false;
  *time =
      (Time){number_from_bits(slice_checksum(bytes), false), sqlite3_value_type(value), NO_TIME};
  return true;
}

static bool keeps_symbol(Recount *recount, sqlite3_value *value) {
  Slice symbol;
  if (sqlite3_value_type(value) == SQLITE_NULL) return true;
  if (!value_bytes(value, &symbol, recount->task)) return false;
  uint64_t checksum = slice_checksum(symbol);
  if (recount->group.count == 0) recount->group.symbol = checksum;
  return checksum == recount->group.symbol || task_fail(recount->task, CAUSE_TWO_SYMBOLS);
}

/* Compares the row with the one before it, by the first term in which they differ. */
static inline bool follow_terms(Recount *recount, sqlite3_value **values, Number price) {
  int order = 0;
  for (int i = 0; i < recount->term_count; i++) {
    Term *term = &recount->terms[i];
    Time time;
    if (!read_term(term, values[i], price, &time, recount->task)) return false;
    int step = time.kind == term->time.kind ? time_compare(&time, &term->time) : -1;
    term->time = time;
    term->varies = recount->group.count > 0 && (term->varies || step);
    if (!order) order = step;
  }
  if (recount->group.count == 0 || order > 0) return true;
  recount->group.steps_back |= order < 0;
  recount->group.has_ties |= number_compare(price, recount->group.sum.previous) != 0;
  return true;
}

static bool add_to_history(Recount *recount, sqlite3_value *time, Number price) {
  Quote quote = {.price = price, .ask = price};
  return value_time(time, &quote, recount->task) &&
         history_add(recount->history, &quote, recount->task);
}

/* Gives how many terms state a time in this group, or -1 after a fault. */
static int count_stated(Recount *recount) {
  int count = 0;
  for (int i = recount->term_count - 1; i >= 0; i--) {
    const Term *term = &recount->terms[i];
    if (!term->varies) continue;
    if (term->complaint.fault)
      task_record(recount->task, FAULT_INPUT, term->complaint.cause, term->complaint.details);
    recount->stated = i;
    count++;
  }
  return recount->task->fault ? -1 : count;
}

static bool prove_group(Recount *recount) {
  const RecountGroup *group = &recount->group;
  Task *task = recount->task;
  Proof proof = {group->digest, .is_stated = true, .suits_any_order = !recount->is_grouped,
                 .uses = 1};
  if (recount->history)
    return history_profit(recount->history, &proof.profit, task) &&
           proofs_add(recount->proofs, proof, task);
  int stated = count_stated(recount);
  if (stated < 0) return false;
  if (group->steps_back)
    return (recount->needs_sorting = stated == 1 && recount->may_sort) || order_doubt(task);
  recount->lacks_time |= stated == 0 && group->count > 1;
  proof.is_stated = stated > 0;
  proof.suits_any_order = stated == 0 || (!recount->is_grouped && !group->has_ties);
  return amount_to_number(running_sum_total(&group->sum), group->sum.is_real, &proof.profit,
                          task) &&
         proofs_add(recount->proofs, proof, task);
}

/* A window gives results before its rows end, so every start of them needs a proof. */
bool recount_add(Recount *recount, sqlite3_value **values) {
  Number price;
  if (value_number(values[0], &price, recount->task) != READ_NUMBER) return !recount->task->fault;
  bool ok = recount->history
                ? add_to_history(recount, values[2 + recount->stated], price)
                : keeps_symbol(recount, values[1]) && follow_terms(recount, values + 2, price);
  recount->group.count++;
  digest_add(&recount->group.digest, price);
  running_sum_add(&recount->group.sum, price);
  return ok && (!recount->is_window || prove_group(recount));
}

bool recount_end_group(Recount *recount) {
  bool ok = !recount->task->fault && (recount->group.count == 0 || prove_group(recount));
  recount->group = (RecountGroup){0};
  for (int i = 0; i < recount->term_count; i++) recount->terms[i].complaint.fault = FAULT_NONE;
  return ok;
}

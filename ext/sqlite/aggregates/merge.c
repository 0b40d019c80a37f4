/* max_profit_merge puts summaries in time order, refuses any overlap, and multiplies their
 * matrices. Summaries join in any order, and leave a window oldest arrival first. */
#include "../../results/faults.h"
#include "../../results/slider.h"
#include "../../results/summary.h"
#include "../../series/faults.h"
#include "../values.h"
#include "aggregates.h"

/* SQLite zeroes this for each group. Its final call also comes after a fault, to clean up. */
typedef struct Merge {
  Pages parts;     /* the summaries that are not empty */
  Summary whole;   /* the first of them, which becomes each result in turn */
  Amount *product; /* the latest that was multiplied */
  Slider slider;
  Task task;
} Merge;

typedef struct Part {
  Stamp first;
  Stamp last;
  Amount *entries;
} Part;

static const Part *part_at(const Merge *merge, int64_t index) {
  return pages_at(&merge->parts, index);
}

/* Sets `product` to the max-plus product of a stretch and one that is `later`, or else earlier. */
static bool multiply(const Merge *merge, const Amount *one, const Amount *other, bool later,
                     Task *task) {
  const Amount *left = later ? one : other, *right = later ? other : one;
  int size = merge->whole.size;
  bool compounds = merge->slider.machine.costs.compounds;
  for (int from = 0; from < size; from++) {
    Amount *row = &merge->product[(ptrdiff_t)from * size];
    for (int to = 0; to < size; to++) row[to] = AMOUNT_UNREACHABLE;
    for (int via = 0; via < size; via++) {
      Amount first = left[from * size + via];
      if (first.high == -HUGE_VAL) continue;
      for (int to = 0; to < size; to++)
        row[to] = amount_max(row[to], amount_chain(compounds, first, right[via * size + to]));
    }
    if (!task_work(task, (int64_t)size * size)) return false;
  }
  return true;
}

static int compare_parts(const void *merge, uint64_t a, uint64_t b) {
  return stamp_compare(&part_at(merge, (int64_t)a)->first, &part_at(merge, (int64_t)b)->first);
}

static Detail detail_range_end(Stamp stamp) {
  return detail_stamp(stamp, stamp.tiebreak != INT64_MIN && stamp.tiebreak != INT64_MAX);
}

static bool check_apart(const Part *earlier, const Part *later, Task *task) {
  return stamp_compare(&earlier->last, &later->first) < 0 ||
         FAIL(task, CAUSE_OVERLAP, detail_range_end(earlier->first),
              detail_range_end(earlier->last), detail_range_end(later->first),
              detail_range_end(later->last));
}

static bool extend_product(const Slider *slider, Amount *fold, int64_t item, int64_t neighbour,
                           bool later, Task *task) {
  const Merge *merge = slider->owner;
  if (neighbour != NO_NEIGHBOUR && !check_apart(part_at(merge, later ? neighbour : item),
                                                part_at(merge, later ? item : neighbour), task))
    return false;
  return multiply(merge, fold, part_at(merge, item)->entries, later, task) &&
         memcpy(fold, merge->product, slider->kept.item_size);
}

static bool start_merge(Merge *merge, const Summary *summary, Task *task) {
  merge->whole = *summary;
  merge->parts = pages_new(sizeof(Part));
  merge->product = task_allocate(task, (int64_t)summary->size * summary->size, sizeof(Amount));
  merge->slider = (Slider){merge, compare_parts, extend_product, .keeps_matrices = true};
  return merge->product && slider_open(&merge->slider, &summary->rules, task);
}

static bool check_alike(const Summary *a, const Summary *b, Task *task) {
  for (Rule rule = 0; rule < RULE_COUNT; rule++)
    if (number_compare(a->rules.values[rule], b->rules.values[rule]) != 0)
      return FAIL(task, CAUSE_DIFFERENT_RULES, detail_words(rule_name(rule)),
                  rules_detail(&a->rules, rule), rules_detail(&b->rules, rule));
  return a->first.time.kind == b->first.time.kind ||
         FAIL(task, CAUSE_MIXED_TIMES, detail_time(a->first.time), detail_time(b->first.time));
}

/* Takes the summary's entries for its own. */
static bool add_part(Merge *merge, Summary *summary, Task *task) {
  bool ok = merge->whole.size ? check_alike(&merge->whole, summary, task)
                              : start_merge(merge, summary, task);
  Part *part = ok ? pages_add(&merge->parts, task) : NULL;
  if (!part) return false;
  *part = (Part){summary->first, summary->last, summary->entries};
  summary->entries = NULL;
  /* A fee such as 1.0 makes it real, too. */
  if (summary->real_prices || rules_are_real(&summary->rules))
    merge->slider.integers_from = merge->parts.end;
  return true;
}

static void drop_part(Merge *merge) {
  host_free(part_at(merge, merge->parts.first)->entries);
  pages_drop(&merge->parts, merge->parts.first + 1);
}

static bool merge_write(Merge *merge, Buffer *out, Task *task) {
  if (pages_count(&merge->parts) == 0) return summary_write(&(Summary){.size = 0}, out, task);
  Slider *slider = &merge->slider;
  const Amount *front;
  if (!slider_move(slider, merge->parts.first, merge->parts.end, task) ||
      !slider_fold(slider, &front, task) ||
      (front && !multiply(merge, slider->back.fold, front, slider->descending, task)))
    return false;
  Summary *whole = &merge->whole;
  whole->first = part_at(merge, slider_item(slider, 0))->first;
  whole->last = part_at(merge, slider_item(slider, pages_count(&merge->parts) - 1))->last;
  whole->real_prices = slider->integers_from > merge->parts.first;
  whole->entries = front ? merge->product : slider->back.fold;
  return summary_write(whole, out, task);
}

static void change_merge(sqlite3_context *context, sqlite3_value *value, bool joins) {
  Merge *merge = value_is_null(value) ? NULL : state_for(context, sizeof *merge);
  if (!merge) return;
  Task *task = &merge->task;
  task->connection = sqlite3_context_db_handle(context);
  Slice blob;
  Summary summary = {0};
  if (value_blob(value, &SUMMARY_FORMAT, &blob, task) && summary_read(blob, &summary, task)) {
    if (summary.size > 0 && joins) add_part(merge, &summary, task);
    if (summary.size > 0 && !joins && pages_count(&merge->parts) > 0) drop_part(merge);
  }
  host_free(summary.entries);
  if (task->fault) error_report(context, task);
}

void sql_merge_step(sqlite3_context *context, int count, sqlite3_value **values) {
  (void)count;
  change_merge(context, values[0], true);
}

void sql_merge_inverse(sqlite3_context *context, int count, sqlite3_value **values) {
  (void)count;
  change_merge(context, values[0], false);
}

void sql_merge_value(sqlite3_context *context) {
  Merge *merge = state_for(context, sizeof *merge);
  if (!merge) return;
  Buffer out = {0};
  if (!merge->task.fault) merge_write(merge, &out, &merge->task);
  result_buffer(context, &out, SQLITE_BLOB, &merge->task);
}

void sql_merge_final(sqlite3_context *context) {
  sql_merge_value(context);
  Merge *merge = sqlite3_aggregate_context(context, 0);
  if (!merge) return;
  while (pages_count(&merge->parts) > 0) drop_part(merge);
  pages_clear(&merge->parts);
  slider_close(&merge->slider);
  host_free(merge->product);
}

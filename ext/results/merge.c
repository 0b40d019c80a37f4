#include "merge.h"

#include "../series/faults.h"
#include "faults.h"

typedef struct Part {
  Stamp first;
  Stamp last;
  Amount *entries;
} Part;

static const Part *part_at(const Merge *merge, int64_t index) {
  return pages_at(&merge->parts, index);
}

static size_t matrix_entries(const Merge *merge) {
  return (size_t)merge->model.size * (size_t)merge->model.size;
}

/* The max-plus product of two stretches in time order. `out` may be one of them. */
static bool multiply(Merge *merge, const Amount *earlier, const Amount *later, Amount *out,
                     Task *task) {
  int size = merge->model.size;
  Amount *spare = merge->product + matrix_entries(merge);
  for (int from = 0; from < size; from++) {
    Amount *row = &spare[(ptrdiff_t)from * size];
    for (int to = 0; to < size; to++) row[to] = AMOUNT_UNREACHABLE;
    for (int via = 0; via < size; via++) {
      Amount first = earlier[from * size + via];
      if (first.high == -HUGE_VAL) continue;
      for (int to = 0; to < size; to++)
        row[to] =
            amount_max(row[to], amount_chain(merge->compounds, first, later[via * size + to]));
    }
    if (!task_work(task, (int64_t)size * size)) return false;
  }
  memcpy(out, spare, matrix_entries(merge) * sizeof *out);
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

static void clear_product(void *owner, Amount *fold, bool later) {
  (void)later;
  const Merge *merge = owner;
  matrix_identity(fold, merge->model.size, merge->model.size, merge->compounds);
}

static bool extend_product(void *owner, Amount *fold, int64_t item, int64_t neighbour, bool later,
                           Task *task) {
  if (neighbour != NO_NEIGHBOUR && !check_apart(part_at(owner, later ? neighbour : item),
                                                part_at(owner, later ? item : neighbour), task))
    return false;
  const Amount *entries = part_at(owner, item)->entries;
  return multiply(owner, later ? fold : entries, later ? entries : fold, fold, task);
}

static void keep_product(void *owner, const Amount *fold, bool later, Amount *kept) {
  (void)later;
  memcpy(kept, fold, matrix_entries(owner) * sizeof *kept);
}

static const SliderMethods product_methods = {compare_parts, clear_product, extend_product,
                                              keep_product};

static bool start_merge(Merge *merge, const Summary *summary, Task *task) {
  merge->model = *summary;
  merge->model.entries = NULL;
  merge->compounds = rules_has(&summary->rules, RULE_CAPITAL);
  merge->parts = pages_new(sizeof(Part));
  int entries = summary->size * summary->size;
  merge->product = task_allocate(task, entries, 2 * sizeof(Amount));
  return merge->product &&
         slider_open(&merge->slider, &product_methods, merge, entries, entries, task);
}

static bool check_alike(const Summary *a, const Summary *b, Task *task) {
  for (Rule rule = 0; rule < RULE_COUNT; rule++)
    if (number_compare(a->rules.values[rule], b->rules.values[rule]) != 0)
      return FAIL(task, CAUSE_DIFFERENT_RULES, detail_words(rule_name(rule)),
                  rules_detail(&a->rules, rule), rules_detail(&b->rules, rule));
  return a->first.time.kind == b->first.time.kind ||
         FAIL(task, CAUSE_MIXED_TIMES, detail_time(a->first.time), detail_time(b->first.time));
}

bool merge_add(Merge *merge, Slice blob, Task *task) {
  Summary summary;
  if (!summary_read(blob, &summary, task)) return false;
  if (summary.size == 0) return true;
  bool ok = merge->model.size ? check_alike(&merge->model, &summary, task)
                              : start_merge(merge, &summary, task);
  Part *part = ok ? pages_add(&merge->parts, task) : NULL;
  if (!part) {
    host_free(summary.entries);
    return false;
  }
  *part = (Part){summary.first, summary.last, summary.entries};
  /* A fee such as 1.0 makes it real, too. */
  if (summary.real_prices || rules_are_real(&summary.rules))
    merge->integers_from = merge->parts.end;
  return true;
}

static void drop_part(Merge *merge) {
  host_free(part_at(merge, merge->parts.first)->entries);
  pages_drop(&merge->parts, merge->parts.first + 1);
}

bool merge_drop(Merge *merge, Slice blob, Task *task) {
  Summary summary;
  if (!summary_read(blob, &summary, task)) return false;
  host_free(summary.entries);
  if (summary.size > 0 && pages_count(&merge->parts) > 0) drop_part(merge);
  return true;
}

bool merge_write(Merge *merge, Buffer *out, Task *task) {
  if (pages_count(&merge->parts) == 0) return summary_write(&(Summary){.size = 0}, out, task);
  const Amount *front;
  if (!slider_move(&merge->slider, merge->parts.first, merge->parts.end, task) ||
      !slider_fold(&merge->slider, &front, task))
    return false;
  const FrameOrder *order = &merge->slider.order;
  const Part *start = part_at(merge, frame_order_item(order, merge->parts.first));
  const Part *end = part_at(merge, frame_order_item(order, merge->parts.end - 1));
  Summary whole = merge->model;
  whole.first = (order->descending ? end : start)->first;
  whole.last = (order->descending ? start : end)->last;
  whole.real_prices = merge->integers_from > merge->parts.first;
  Amount *back = merge->slider.back.fold;
  whole.entries = front ? merge->product : back;
  return (!front || multiply(merge, order->descending ? back : front,
                             order->descending ? front : back, whole.entries, task)) &&
         summary_write(&whole, out, task);
}

void merge_close(Merge *merge) {
  while (pages_count(&merge->parts) > 0) drop_part(merge);
  pages_clear(&merge->parts);
  slider_close(&merge->slider);
  host_free(merge->product);
  *merge = (Merge){0};
}

#include "merge.h"

#include "../base/sort.h"
#include "../series/faults.h"
#include "faults.h"

typedef struct Part {
  Stamp first;
  Stamp last;
  bool is_real; /* by its prices, or by a fee such as 1.0 */
  Amount *cells;
} Part;

static const Part *part_at(const Merge *merge, int64_t index) {
  return pages_at(&merge->parts, index);
}

static size_t matrix_cells(const Merge *merge) {
  return (size_t)merge->model.size * (size_t)merge->model.size;
}

/* The max-plus product of two stretches in time order. `out` may be one of them. */
static bool multiply(Merge *merge, const Amount *earlier, const Amount *later, Amount *out,
                     Task *task) {
  int size = merge->model.size;
  Amount *spare = merge->product + matrix_cells(merge);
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
  memcpy(out, spare, matrix_cells(merge) * sizeof *out);
  return true;
}

static bool precedes(const Part *a, const Part *b) {
  return stamp_compare(&a->last, &b->first) < 0;
}

static int describe_part(void *owner, int64_t item, int64_t neighbour) {
  const Part *part = part_at(owner, item);
  int flags = part->is_real ? ITEM_IS_REAL : 0;
  if (neighbour == NO_NEIGHBOUR) return flags;
  if (precedes(part_at(owner, neighbour), part)) return flags | ITEM_ASCENDS;
  return precedes(part, part_at(owner, neighbour)) ? flags | ITEM_DESCENDS : flags;
}

static void clear_product(void *owner, Amount *fold) {
  const Merge *merge = owner;
  matrix_identity(fold, merge->model.size, merge->model.size, merge->compounds);
}

static bool extend_product(void *owner, Amount *fold, int64_t item, int64_t neighbour, bool later,
                           Task *task) {
  (void)neighbour;
  const Amount *cells = part_at(owner, item)->cells;
  return multiply(owner, later ? fold : cells, later ? cells : fold, fold, task);
}

static void keep_product(void *owner, const Amount *fold, bool later, Amount *kept) {
  (void)later;
  memcpy(kept, fold, matrix_cells(owner) * sizeof *kept);
}

static const SliderMethods product_methods = {describe_part, clear_product, extend_product,
                                              keep_product};

static bool start_merge(Merge *merge, const Summary *summary, Task *task) {
  merge->model = *summary;
  merge->model.cells = NULL;
  merge->compounds = rules_has(&summary->rules, RULE_CAPITAL);
  merge->parts = pages_new(sizeof(Part));
  int cells = summary->size * summary->size;
  merge->product = task_allocate(task, cells, 2 * sizeof(Amount));
  return merge->product && slider_open(&merge->slider, &product_methods, merge, cells, cells, task);
}

static bool check_alike(const Summary *a, const Summary *b, Task *task) {
  for (Rule rule = 0; rule < STORED_RULES; rule++)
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
    host_free(summary.cells);
    return false;
  }
  *part = (Part){summary.first, summary.last, summary.real_prices || rules_are_real(&summary.rules),
                 summary.cells};
  return true;
}

static void drop_part(Merge *merge) {
  host_free(part_at(merge, merge->parts.first)->cells);
  pages_drop(&merge->parts, merge->parts.first + 1);
}

bool merge_drop(Merge *merge, Slice blob, Task *task) {
  Summary summary;
  if (!summary_read(blob, &summary, task)) return false;
  host_free(summary.cells);
  if (summary.size > 0 && pages_count(&merge->parts) > 0) drop_part(merge);
  return true;
}

static int compare_parts(const void *merge, uint64_t a, uint64_t b) {
  return stamp_compare(&part_at(merge, (int64_t)a)->first, &part_at(merge, (int64_t)b)->first);
}

static Detail detail_range_end(Stamp stamp) {
  return detail_stamp(stamp, stamp.tiebreak != INT64_MIN && stamp.tiebreak != INT64_MAX);
}

static bool refuse_overlap(const Part *a, const Part *b, Task *task) {
  return FAIL(task, CAUSE_OVERLAP, detail_range_end(a->first), detail_range_end(a->last),
              detail_range_end(b->first), detail_range_end(b->last));
}

static bool multiply_sorted(Merge *merge, Summary *whole, Task *task) {
  int64_t count = pages_count(&merge->parts);
  uint64_t *order = sort_indexes(merge->parts.first, count, compare_parts, merge, task);
  if (!order) return false;
  const Part *previous = part_at(merge, (int64_t)order[0]);
  whole->first = previous->first;
  keep_product(merge, previous->cells, true, whole->cells);
  bool ok = true;
  for (int64_t i = 1; ok && i < count; i++) {
    const Part *part = part_at(merge, (int64_t)order[i]);
    ok = precedes(previous, part) ? multiply(merge, whole->cells, part->cells, whole->cells, task)
                                  : refuse_overlap(previous, part, task);
    previous = part;
  }
  whole->last = previous->last;
  host_free(order);
  return ok;
}

static bool multiply_frame(Merge *merge, const Frame *frame, Summary *whole, Task *task) {
  const Part *oldest = part_at(merge, merge->parts.first);
  const Part *newest = part_at(merge, merge->parts.end - 1);
  whole->first = (frame->descending ? newest : oldest)->first;
  whole->last = (frame->descending ? oldest : newest)->last;
  return frame->descending ? multiply(merge, frame->back, frame->front, whole->cells, task)
                           : multiply(merge, frame->front, frame->back, whole->cells, task);
}

bool merge_write(Merge *merge, Buffer *out, Task *task) {
  if (pages_count(&merge->parts) == 0) return summary_write(&(Summary){.size = 0}, out, task);
  Frame frame;
  if (!slider_move(&merge->slider, merge->parts.first, merge->parts.end, &frame, task))
    return false;
  Summary whole = merge->model;
  whole.cells = merge->product;
  whole.real_prices = frame.is_real;
  return (frame.in_order ? multiply_frame(merge, &frame, &whole, task)
                         : multiply_sorted(merge, &whole, task)) &&
         summary_write(&whole, out, task);
}

void merge_close(Merge *merge) {
  while (pages_count(&merge->parts) > 0) drop_part(merge);
  pages_clear(&merge->parts);
  slider_close(&merge->slider);
  host_free(merge->product);
  *merge = (Merge){0};
}

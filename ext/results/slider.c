#include "slider.h"

#define LEAST_STRIDE 8

bool slider_open(Slider *slider, const Rules *rules, Task *task) {
  if (!machine_open(&slider->machine, rules, MATRIX_STATE_LIMIT, task)) return false;
  size_t size = (size_t)slider->machine.size, row = size * sizeof(Amount);
  Amount *folds = task_allocate(task, 2, size * row);
  if (!folds) return false;
  slider->rows = slider->keeps_matrices ? (int)size : 1;
  slider->places = pages_new(sizeof(int64_t));
  slider->front = (FoldStack){.fold = folds, .saved = pages_new(size * row)};
  slider->back =
      (FoldStack){.fold = folds + size * size, .saved = pages_new((size_t)slider->rows * row)};
  slider->kept = pages_new((size_t)slider->rows * row);
  /* What both stacks save takes no more memory than what the front keeps. */
  slider->stride = LEAST_STRIDE;
  while (slider->stride * slider->rows < 2 * (int64_t)size) slider->stride *= 2;
  return true;
}

void slider_close(Slider *slider) {
  pages_clear(&slider->places);
  pages_clear(&slider->front.saved);
  pages_clear(&slider->back.saved);
  pages_clear(&slider->kept);
  host_free(slider->front.fold);
  machine_close(&slider->machine);
}

static int64_t *item_at(const Slider *slider, int64_t place) {
  return pages_at(&slider->places, place);
}

int64_t slider_item(const Slider *slider, int64_t rank) {
  const Pages *places = &slider->places;
  return *item_at(slider, slider->descending ? places->end - 1 - rank : places->first + rank);
}

static int compare_in_direction(const void *sorted, uint64_t a, uint64_t b) {
  const Slider *slider = sorted;
  return slider->descending ? slider->compare(slider->owner, b, a)
                            : slider->compare(slider->owner, a, b);
}

static bool belongs_before(const Slider *slider, int64_t item, int64_t place) {
  return compare_in_direction(slider, (uint64_t)item, (uint64_t)*item_at(slider, place)) < 0;
}

/* Reverses the places up to `end`. This is done when an item comes or goes in the wrong half, which
 * costs as much anyway. So a wrong guess at the direction is cheap, and the next item undoes it. */
static void turn_places(Slider *slider, int64_t end) {
  for (int64_t low = slider->places.first, high = end - 1; low < high; low++, high--) {
    int64_t item = *item_at(slider, low);
    *item_at(slider, low) = *item_at(slider, high);
    *item_at(slider, high) = item;
  }
  slider->descending = !slider->descending;
  slider->steady_first = slider->steady_end = slider->places.first;
}

static bool let_items_go(Slider *slider, int64_t first, Task *task) {
  Pages *places = &slider->places;
  while (places->end < first) { /* these came and went between two moves */
    if (!pages_add(places, task)) return false;
    pages_drop(places, places->end);
  }
  int64_t reach = places->first;
  for (int64_t leaving = first - places->first; leaving > 0; reach++)
    leaving -= *item_at(slider, reach) < first;
  for (int64_t from = reach - 1, to = from; to >= first; from--)
    if (*item_at(slider, from) >= first) *item_at(slider, to--) = *item_at(slider, from);
  pages_drop(places, first);
  slider->steady_first = reach;
  slider->steady_end = places->end;
  if (reach - first > places->end - reach) turn_places(slider, places->end);
  return task_work(task, reach - first);
}

static bool sort_places(Slider *slider, int64_t first, Task *task) {
  int64_t count = slider->places.end - first;
  uint64_t *items = task_allocate(task, 2 * count, sizeof *items);
  if (!items) return false;
  for (int64_t i = 0; i < count; i++) items[i] = (uint64_t)*item_at(slider, first + i);
  bool ok = sort_items(items, items + count, count, compare_in_direction, slider, task);
  for (int64_t i = 0; ok && i < count; i++) *item_at(slider, first + i) = (int64_t)items[i];
  host_free(items);
  return ok;
}

/* Sorts the items from `newcomers` on, and those of the others that any of them must pass. */
static bool settle_newcomers(Slider *slider, int64_t newcomers, Task *task) {
  int64_t first = slider->places.first;
  int64_t end = slider->places.end;
  if (belongs_before(slider, end - 1, first + (end - 1 - first) / 2))
    turn_places(slider, newcomers);
  int64_t reach = newcomers;
  for (int64_t item = newcomers; item < end && reach > first;) {
    if (belongs_before(slider, item, reach - 1))
      reach--;
    else
      item++;
    if (!task_work(task, 1)) return false;
  }
  if (reach < slider->steady_end) slider->steady_end = reach;
  return sort_places(slider, reach, task);
}

static bool move_places(Slider *slider, int64_t first, int64_t end, Task *task) {
  if (!let_items_go(slider, first, task)) return false;
  int64_t newcomers = slider->places.end;
  bool in_order = true;
  for (int64_t item = newcomers; item < end; item++) {
    int64_t *place = pages_add(&slider->places, task);
    if (!place || !task_work(task, 1)) return false;
    *place = item;
    in_order = in_order && (item == first || !belongs_before(slider, item, item - 1));
  }
  if (!in_order && !settle_newcomers(slider, newcomers, task)) return false;
  slider->displaced = (slider->steady_first - first) + (newcomers - slider->steady_end);
  return true;
}

static bool grows_later(const Slider *slider, const FoldStack *stack) {
  return (stack == &slider->back) != slider->descending;
}

/* The entry to write, which is there from an earlier fold or else is the next. */
static Amount *entry_to_write(Pages *entries, int64_t index, Task *task) {
  return index < entries->end ? pages_at(entries, index) : pages_add(entries, task);
}

/* Goes back to the last fold that was saved at or below `height`. */
static void unwind_stack(Slider *slider, FoldStack *stack, int64_t height) {
  if (height > stack->height) return;
  int64_t saves = height / slider->stride;
  stack->height = saves * slider->stride;
  const Machine *machine = &slider->machine;
  if (saves > 0)
    memcpy(stack->fold, pages_at(&stack->saved, saves - 1), stack->saved.item_size);
  else if (slider->rows == 1 && !grows_later(slider, stack))
    for (int s = 0; s < machine->size; s++) stack->fold[s] = machine_at_end(machine, s);
  else
    matrix_identity(stack->fold, slider->rows, machine->size, machine->costs.compounds);
}

/* Folds in the item at `place`. `beside` is the place next to it, or NO_NEIGHBOUR. */
static inline bool push_item(Slider *slider, FoldStack *stack, int64_t place, int64_t beside,
                             Task *task) {
  int64_t neighbour = beside == NO_NEIGHBOUR ? beside : *item_at(slider, beside);
  if (!slider->extend(slider, stack->fold, *item_at(slider, place), neighbour,
                      grows_later(slider, stack), task))
    return false;
  if (++stack->height & (slider->stride - 1)) return true;
  Amount *saved = entry_to_write(&stack->saved, stack->height / slider->stride - 1, task);
  if (saved) memcpy(saved, stack->fold, stack->saved.item_size);
  return saved != NULL;
}

static void reduce_rows(const Slider *slider, const FoldStack *stack, Amount *kept) {
  const Amount *row = stack->fold;
  for (int s = 0; s < slider->rows; s++, row += slider->machine.size)
    kept[s] = grows_later(slider, stack) ? machine_best_end(&slider->machine, row) : row[0];
}

static bool fold_front(Slider *slider, int64_t first, Task *task) {
  FoldStack *front = &slider->front;
  for (int64_t place = slider->seam - 1 - front->height; place >= first; place--) {
    Amount *kept = entry_to_write(&slider->kept, front->height, task);
    if (!kept || !push_item(slider, front, place, front->height ? place + 1 : NO_NEIGHBOUR, task))
      return false;
    if (slider->keeps_matrices)
      memcpy(kept, front->fold, slider->kept.item_size);
    else
      reduce_rows(slider, front, kept);
  }
  return true;
}

bool slider_move(Slider *slider, int64_t first, int64_t end, Task *task) {
  if (!move_places(slider, first, end, task)) return false;
  if (first > 0 && slider->rows < slider->machine.size) { /* it starts to slide */
    slider->rows = slider->machine.size;
    pages_clear(&slider->back.saved);
    slider->back.saved = slider->front.saved;
  }
  /* Take off the stacks whatever the move has made untrue. */
  bool reached_back = slider->steady_end < slider->seam + slider->back.height;
  bool seam_holds = slider->steady_first < slider->seam && slider->seam <= slider->steady_end;
  if (first > 0 && !seam_holds) {
    /* More items may be as late as these, and should not cross the seam again. */
    slider->seam = reached_back ? end - (end - first) / 2 : end;
    unwind_stack(slider, &slider->front, 0);
    unwind_stack(slider, &slider->back, 0);
    return true;
  }
  if (slider->steady_first > first)
    unwind_stack(slider, &slider->front, slider->seam - slider->steady_first);
  if (reached_back || slider->steady_end == 0)
    unwind_stack(slider, &slider->back, slider->steady_end - slider->seam);
  return true;
}

bool slider_fold(Slider *slider, const Amount **front, Task *task) {
  const Pages *places = &slider->places;
  if (!fold_front(slider, places->first, task)) return false;
  *front = places->first > 0 ? pages_at(&slider->kept, slider->seam - 1 - places->first) : NULL;
  for (int64_t place = slider->seam + slider->back.height; place < places->end; place++)
    if (!push_item(slider, &slider->back, place, place ? place - 1 : NO_NEIGHBOUR, task))
      return false;
  return true;
}

bool slider_best(Slider *slider, Amount *best, Task *task) {
  const Amount *front;
  if (!slider_fold(slider, &front, task)) return false;
  Amount back[MATRIX_STATE_LIMIT];
  reduce_rows(slider, &slider->back, front ? back : best);
  if (front) *best = AMOUNT_UNREACHABLE;
  for (int s = 0; front && s < slider->rows; s++)
    *best = amount_max(*best, amount_chain(slider->machine.costs.compounds, front[s], back[s]));
  return true;
}

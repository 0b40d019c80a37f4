#include "slider.h"

#define LEAST_STRIDE 8

bool slider_open(Slider *slider, const SliderMethods *methods, void *owner, int fold_size,
                 int kept_size, Task *task) {
  Amount *folds = task_allocate(task, fold_size, 2 * sizeof *folds);
  if (!folds) return false;
  Pages saved = pages_new((size_t)fold_size * sizeof *folds);
  *slider = (Slider){.methods = methods,
                     .owner = owner,
                     .order = {.places = pages_new(sizeof(int64_t)), methods->compare, owner},
                     .front = {.fold = folds, .saved = saved},
                     .back = {.fold = folds + fold_size, .saved = saved},
                     .kept = pages_new((size_t)kept_size * sizeof *folds),
                     .stride = LEAST_STRIDE};
  /* What both stacks save takes no more memory than what the front keeps. */
  while (slider->stride * kept_size < (int64_t)2 * fold_size) slider->stride *= 2;
  return true;
}

void slider_close(Slider *slider) {
  pages_clear(&slider->order.places);
  pages_clear(&slider->front.saved);
  pages_clear(&slider->back.saved);
  pages_clear(&slider->kept);
  host_free(slider->front.fold);
  *slider = (Slider){0};
}

static bool grows_later(const Slider *slider, const FoldStack *stack) {
  return (stack == &slider->back) != slider->order.descending;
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
  if (saves > 0)
    memcpy(stack->fold, pages_at(&stack->saved, saves - 1), stack->saved.item_size);
  else
    slider->methods->clear(slider->owner, stack->fold, grows_later(slider, stack));
}

/* Folds in the item at `place`. `beside` is the place next to it, or NO_NEIGHBOUR. */
static inline bool push_item(Slider *slider, FoldStack *stack, int64_t place, int64_t beside,
                             Task *task) {
  const FrameOrder *order = &slider->order;
  int64_t neighbour = beside == NO_NEIGHBOUR ? beside : frame_order_item(order, beside);
  if (!slider->methods->extend(slider->owner, stack->fold, frame_order_item(order, place),
                               neighbour, grows_later(slider, stack), task))
    return false;
  if (++stack->height & (slider->stride - 1)) return true;
  Amount *saved = entry_to_write(&stack->saved, stack->height / slider->stride - 1, task);
  if (saved) memcpy(saved, stack->fold, stack->saved.item_size);
  return saved != NULL;
}

static bool fold_front(Slider *slider, int64_t first, Task *task) {
  FoldStack *front = &slider->front;
  for (int64_t place = slider->seam - 1 - front->height; place >= first; place--) {
    Amount *kept = entry_to_write(&slider->kept, front->height, task);
    if (!kept || !push_item(slider, front, place, front->height ? place + 1 : NO_NEIGHBOUR, task))
      return false;
    slider->methods->keep(slider->owner, front->fold, grows_later(slider, front), kept);
  }
  return true;
}

/* Takes off the stacks whatever the frame's move has made untrue. */
bool slider_move(Slider *slider, int64_t first, int64_t end, Task *task) {
  FrameOrder *order = &slider->order;
  if (!frame_order_move(order, first, end, task)) return false;
  bool reached_back = order->steady_end < slider->seam + slider->back.height;
  bool seam_holds = order->steady_first < slider->seam && slider->seam <= order->steady_end;
  if (first > 0 && !seam_holds) {
    /* More items may be as late as these, and should not cross the seam again. */
    slider->seam = reached_back ? end - (end - first) / 2 : end;
    unwind_stack(slider, &slider->front, 0);
    unwind_stack(slider, &slider->back, 0);
    return true;
  }
  if (order->steady_first > first)
    unwind_stack(slider, &slider->front, slider->seam - order->steady_first);
  if (reached_back || order->steady_end == 0)
    unwind_stack(slider, &slider->back, order->steady_end - slider->seam);
  return true;
}

bool slider_fold(Slider *slider, const Amount **front, Task *task) {
  const Pages *places = &slider->order.places;
  if (!fold_front(slider, places->first, task)) return false;
  *front = places->first > 0 ? pages_at(&slider->kept, slider->seam - 1 - places->first) : NULL;
  for (int64_t place = slider->seam + slider->back.height; place < places->end; place++)
    if (!push_item(slider, &slider->back, place, place ? place - 1 : NO_NEIGHBOUR, task))
      return false;
  return true;
}

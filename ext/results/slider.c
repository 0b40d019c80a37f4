#include "slider.h"

bool slider_open(Slider *slider, const SliderMethods *methods, void *owner, int fold_size,
                 int kept_size, Task *task) {
  *slider = (Slider){.methods = methods,
                     .owner = owner,
                     .front = pages_new((size_t)kept_size * sizeof(Amount)),
                     .back = task_allocate(task, fold_size, sizeof(Amount))};
  return slider->back != NULL;
}

void slider_close(Slider *slider) {
  pages_clear(&slider->front);
  host_free(slider->back);
  slider->back = NULL;
}

static void describe_new_items(Slider *slider, int64_t first, int64_t end) {
  for (int64_t item = slider->described > first ? slider->described : first; item < end; item++) {
    int flags =
        slider->methods->describe(slider->owner, item, item > first ? item - 1 : NO_NEIGHBOUR);
    if (!(flags & ITEM_ASCENDS)) slider->ascends_from = item;
    if (!(flags & ITEM_DESCENDS)) slider->descends_from = item;
    if (flags & ITEM_IS_REAL) slider->integers_from = item + 1;
  }
  slider->described = end;
}

static bool move_seam(Slider *slider, int64_t first, int64_t seam, Task *task) {
  const SliderMethods *methods = slider->methods;
  Amount *fold = slider->back;
  methods->clear(slider->owner, fold);
  for (int64_t item = seam - 1; item >= first; item--) {
    int64_t entry = seam - 1 - item;
    Amount *kept = entry < slider->front.end ? pages_at(&slider->front, entry)
                                             : pages_add(&slider->front, task);
    int64_t neighbour = entry ? item + 1 : NO_NEIGHBOUR;
    if (!kept || !methods->extend(slider->owner, fold, item, neighbour, slider->descending, task))
      return false;
    methods->keep(slider->owner, fold, slider->descending, kept);
  }
  methods->clear(slider->owner, slider->back);
  slider->seam = slider->folded = seam;
  return true;
}

bool slider_move(Slider *slider, int64_t first, int64_t end, Frame *frame, Task *task) {
  describe_new_items(slider, first, end);
  bool ascends = slider->ascends_from <= first;
  bool descends = slider->descends_from <= first;
  *frame = (Frame){.is_real = slider->integers_from > first, .in_order = ascends || descends};
  if (!frame->in_order) return true;

  bool turns = slider->descending ? !descends : !ascends;
  if (turns) slider->descending = !slider->descending;
  /* A frame that has not slid yet may never do so, and gets no more of a front than it must. */
  int64_t seam = first > 0 ? end : first + 1;
  if ((turns || first >= slider->seam) && !move_seam(slider, first, seam, task)) return false;
  for (; slider->folded < end; slider->folded++)
    if (!slider->methods->extend(slider->owner, slider->back, slider->folded, slider->folded - 1,
                                 !slider->descending, task))
      return false;
  frame->descending = slider->descending;
  frame->front = pages_at(&slider->front, slider->seam - 1 - first);
  frame->back = slider->back;
  return true;
}

/* The fold of a sliding frame of items, in time order, with nothing ever subtracted.
 *
 * Items are numbered as they arrive, and leave oldest arrival first. The frame from `first` up to
 * `end` has places with those same numbers, so an item that arrives in order stays in the place of
 * its own number. The places run forwards or backwards in time, whichever lets items come at the
 * end and go at the start.
 *
 * The fold is a queue of two stacks. The frame is cut at a seam, and each stack folds its items
 * from there outwards. The front keeps what it came to at every item, since the frame's start
 * passes them one by one. When the start reaches the seam, the seam moves to the frame's end. So
 * items in order cost amortised constant time. Until the frame slides, the front is empty.
 *
 * An item out of order comes or goes some way down a stack. Each stack saves its fold every few
 * items, so it goes back only about that far and folds again. A zeroed Slider may be closed. */
#ifndef MAX_PROFIT_SLIDER_H
#define MAX_PROFIT_SLIDER_H

#include "../base/pages.h"
#include "../base/sort.h"
#include "../trading/amount.h"

#define NO_NEIGHBOUR (-1)

/* How the owner's items fold. A fold is an array of amounts, which grows one way: each item is
 * `later` in time than the rest of it, or each is earlier. */
typedef struct SliderMethods {
  ItemCompare compare; /* by time */
  void (*clear)(void *owner, Amount *fold, bool later);
  /* Every two items that are neighbours in the frame meet here, so this can refuse a pair. */
  bool (*extend)(void *owner, Amount *fold, int64_t item, int64_t neighbour, bool later,
                 Task *task);
  /* Reduces a fold to what the front must keep. NULL keeps all of it. */
  void (*keep)(void *owner, const Amount *fold, bool later, Amount *kept);
} SliderMethods;

typedef struct FoldStack {
  Amount *fold;
  int64_t height; /* the count of items in it */
  Pages saved;    /* entry i is the fold at the height (i + 1) * stride */
} FoldStack;

typedef struct Slider {
  const SliderMethods *methods;
  void *owner;
  Pages places; /* each holds an item */
  bool descending;
  /* The last move left the places from here up to there as they were. They may be none. */
  int64_t steady_first;
  int64_t steady_end;
  int64_t displaced; /* how many of the items that stayed it gave another place */
  FoldStack front;
  FoldStack back;
  Pages kept;     /* entry i is from the front at the height i + 1 */
  int64_t stride; /* a power of two */
  int64_t seam;   /* the first place of the back */
} Slider;

/* The sizes are counts of amounts. */
bool slider_open(Slider *slider, const SliderMethods *methods, void *owner, int fold_size,
                 int kept_size, Task *task);
void slider_close(Slider *slider);

/* Moves on to the items from `first` up to `end`, of which there is at least one. Earlier ones are
 * not looked at again. After a failure, the slider is fit only to be closed. */
bool slider_move(Slider *slider, int64_t first, int64_t end, Task *task);

/* Brings the stacks up to the frame, which need not follow every move. The frame is then
 * `back.fold` and what was kept of the front, or NULL if the frame starts at item 0. In a
 * descending order, the front is the later part in time. */
bool slider_fold(Slider *slider, const Amount **front, Task *task);

/* The item of the frame that has so many before it in time. */
int64_t slider_item(const Slider *slider, int64_t rank);

#endif

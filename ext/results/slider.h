/* The fold of a sliding frame of items, in amortised constant time, with nothing ever subtracted.
 *
 * It is a queue made of two stacks. The frame is cut at a seam. For each item before the seam, the
 * front stack holds the fold from that item up to the seam; `back` is the fold of all that came
 * after. When the frame's start passes the seam, the seam moves to the frame's end.
 *
 * That needs items that arrive in time order, forwards or backwards. The slider notices when they
 * do not, and leaves such a frame to its owner. A zeroed Slider may be closed. */
#ifndef MAX_PROFIT_SLIDER_H
#define MAX_PROFIT_SLIDER_H

#include "../base/pages.h"
#include "../engine/amount.h"

enum { ITEM_ASCENDS = 1, ITEM_DESCENDS = 2, ITEM_IS_REAL = 4 };

#define NO_NEIGHBOUR (-1)

/* How the owner's items fold. A fold is an array of amounts. */
typedef struct SliderMethods {
  /* ITEM_ flags: which orders the item continues after its neighbour, and whether it has reals. */
  int (*describe)(void *owner, int64_t item, int64_t neighbour);
  void (*clear)(void *owner, Amount *fold);
  /* Adds an item that is `later` in time than its neighbour and the rest of the fold, or earlier.
   */
  bool (*extend)(void *owner, Amount *fold, int64_t item, int64_t neighbour, bool later,
                 Task *task);
  /* Reduces a fold that was extended that way to what the front stack must hold. */
  void (*keep)(void *owner, const Amount *fold, bool later, Amount *kept);
} SliderMethods;

typedef struct Slider {
  const SliderMethods *methods;
  void *owner;
  Pages front; /* entry 0 is next to the seam */
  Amount *back;
  int64_t seam;
  int64_t folded;    /* `back` ends here */
  int64_t described; /* the next three hold up to here */
  int64_t ascends_from;
  int64_t descends_from;
  int64_t integers_from;
  bool descending;
} Slider;

typedef struct Frame {
  bool is_real;
  bool in_order; /* if not, the rest is not set */
  bool descending;
  const Amount *front;
  const Amount *back;
} Frame;

/* The sizes are counts of amounts. */
bool slider_open(Slider *slider, const SliderMethods *methods, void *owner, int fold_size,
                 int kept_size, Task *task);
void slider_close(Slider *slider);

/* Moves on to the items from `first` up to `end`, of which there is at least one. */
bool slider_move(Slider *slider, int64_t first, int64_t end, Frame *frame, Task *task);

#endif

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
 * A fold is a matrix over the machine's states. For a profit, its row s holds the best amounts for
 * crossing the seam in state s, by the state at the fold's outer end. A history starts in one state
 * and ends in few, so the front keeps only one amount of each row. And until the frame slides, the
 * seam is an end of the history, so one row is enough.
 *
 * An item out of order comes or goes some way down a stack. Each stack saves its fold every few
 * items, so it goes back only about that far and folds again. A zeroed Slider may be closed. */
#ifndef MAX_PROFIT_SLIDER_H
#define MAX_PROFIT_SLIDER_H

#include "../base/sort.h"
#include "history.h"

#define NO_NEIGHBOUR (-1)

typedef struct Slider Slider;

/* Adds an item to a fold. Each item is `later` in time than the rest of its fold, or each is
 * earlier. Every two items that are neighbours in the frame meet here, so this can refuse a pair.
 */
typedef bool (*FoldExtend)(const Slider *slider, Amount *fold, int64_t item, int64_t neighbour,
                           bool later, Task *task);

typedef struct FoldStack {
  Amount *fold;
  int64_t height; /* the count of items in it */
  Pages saved;    /* entry i is the fold at the height (i + 1) * stride */
} FoldStack;

struct Slider {
  const void *owner;   /* of the items */
  ItemCompare compare; /* by time */
  FoldExtend extend;
  bool keeps_matrices; /* whole, since they are for more than a profit */
  Machine machine;
  int rows;     /* of a fold */
  Pages places; /* each holds an item */
  bool descending;
  /* The last move left the places from here up to there as they were. They may be none. */
  int64_t steady_first;
  int64_t steady_end;
  int64_t displaced; /* how many of the items that stayed it gave another place */
  FoldStack front;
  FoldStack back;
  Pages kept;            /* entry i is from the front at the height i + 1 */
  int64_t stride;        /* a power of two */
  int64_t seam;          /* the first place of the back */
  int64_t integers_from; /* no item from this one on has a real, as the owner notes */
};

/* Fill in the first four fields, and zero the rest. */
bool slider_open(Slider *slider, const Rules *rules, Task *task);
void slider_close(Slider *slider);

/* Moves on to the items from `first` up to `end`, of which there is at least one. Earlier ones are
 * not looked at again. After a failure, the slider is fit only to be closed. */
bool slider_move(Slider *slider, int64_t first, int64_t end, Task *task);

/* Brings the stacks up to the frame, which need not follow every move. The frame is then
 * `back.fold` and what was kept of the front, or NULL if the frame starts at item 0. In a
 * descending order, the front is the later part in time. */
bool slider_fold(Slider *slider, const Amount **front, Task *task);

/* The same, and the best amount over the frame. */
bool slider_best(Slider *slider, Amount *best, Task *task);

/* The item of the frame that has so many before it in time. */
int64_t slider_item(const Slider *slider, int64_t rank);

/* The profit of a history that keeps all of its quotes, as they come and go. Give it the same
 * slider each time, zeroed at first. */
bool window_profit(Slider *slider, const History *history, Number *profit, Task *task);

#endif

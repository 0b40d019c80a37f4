/* What a trader can do at one quote. */
#ifndef MAX_PROFIT_ACTION_H
#define MAX_PROFIT_ACTION_H

typedef enum Action {
  ACTION_WAIT,
  ACTION_ENTER_LONG,
  ACTION_EXIT_LONG,
  ACTION_ENTER_SHORT,
  ACTION_EXIT_SHORT,
  ACTION_REVERSE_TO_LONG,
  ACTION_REVERSE_TO_SHORT,
  ACTION_COUNT
} Action;

/* The direction of the trade that an action opens, and of the one that it closes: 1 for long,
 * -1 for short and 0 for none. */
static const struct {
  int opens, closes;
} action_directions[ACTION_COUNT] = {
    [ACTION_ENTER_LONG] = {1, 0},       [ACTION_EXIT_LONG] = {0, 1},
    [ACTION_ENTER_SHORT] = {-1, 0},     [ACTION_EXIT_SHORT] = {0, -1},
    [ACTION_REVERSE_TO_LONG] = {1, -1}, [ACTION_REVERSE_TO_SHORT] = {-1, 1}};

static inline int action_opens(Action action) { return action_directions[action].opens; }
static inline int action_closes(Action action) { return action_directions[action].closes; }

#endif

/* The profit of a frame that slides over a history: quotes join through history_add(), and leave
 * through history_drop_oldest(). It starts zeroed and must stay where it is. Close its slider. */
#ifndef MAX_PROFIT_WINDOW_H
#define MAX_PROFIT_WINDOW_H

#include "history.h"
#include "slider.h"

typedef struct ProfitWindow {
  const History *history;
  int64_t integers_from; /* no quote from this one on has a real */
  Slider slider;
} ProfitWindow;

/* Give it the same history each time, which must keep all of its quotes. */
bool window_profit(ProfitWindow *window, const History *history, Number *profit, Task *task);

#endif

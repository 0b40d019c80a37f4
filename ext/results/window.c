/* With rules, a fold is a matrix. Its row s holds the best amounts for crossing the seam in state
 * s, by the state at the fold's outer end. A history starts in one state and ends in few, so the
 * front stack keeps only one amount of each row. Without rules, a fold is one sum of rises. */
#include "window.h"

#include "faults.h"

static int describe_quote(void *owner, int64_t item, int64_t neighbour) {
  const History *history = ((ProfitWindow *)owner)->history;
  const QuoteQueue *quotes = &history->quotes;
  int flags = queue_reals(quotes, item) & (REAL_PRICE | REAL_ASK) ? ITEM_IS_REAL : 0;
  if (history->timing != TIMING_STAMPS || neighbour == NO_NEIGHBOUR) return flags | ITEM_ASCENDS;
  Quote before = queue_at(quotes, neighbour);
  Quote quote = queue_at(quotes, item);
  int order = stamp_compare(&before.stamp, &quote.stamp);
  if (order) return flags | (order < 0 ? ITEM_ASCENDS : ITEM_DESCENDS);
  /* A clash fits no order. Sorting the frame will report it. */
  return quote_same(&before, &quote) ? flags | ITEM_ASCENDS | ITEM_DESCENDS : flags;
}

static void clear_rises(void *owner, Amount *fold) {
  (void)owner;
  *fold = amount_real(0);
}

static bool extend_rises(void *owner, Amount *fold, int64_t item, int64_t neighbour, bool later,
                         Task *task) {
  if (neighbour == NO_NEIGHBOUR) return true;
  const QuoteQueue *quotes = &((ProfitWindow *)owner)->history->quotes;
  RunningSum pair = {.previous = queue_price(quotes, later ? neighbour : item), .started = true};
  running_sum_add(&pair, queue_price(quotes, later ? item : neighbour));
  *fold = amount_add(*fold, pair.whole ? running_sum_total(&pair) : (Amount){pair.real, pair.lost});
  return task_work(task, 1);
}

static void keep_rises(void *owner, const Amount *fold, bool later, Amount *kept) {
  (void)owner;
  (void)later;
  *kept = *fold;
}

static void clear_matrix(void *owner, Amount *fold) {
  const Machine *machine = &((ProfitWindow *)owner)->machine;
  matrix_identity(fold, machine->size, machine->size, machine->compounds);
}

static bool extend_matrix(void *owner, Amount *fold, int64_t item, int64_t neighbour, bool later,
                          Task *task) {
  const ProfitWindow *window = owner;
  const Machine *machine = &window->machine;
  Quote quote = queue_at(&window->history->quotes, item);
  if (neighbour != NO_NEIGHBOUR) {
    Quote beside = queue_at(&window->history->quotes, neighbour);
    if (quote_same(&quote, &beside)) return true;
  }
  Weights weights;
  machine_weigh(machine, quote.price, quote.ask, &weights);
  machine_step(machine, &weights, later, fold, machine->size, window->spare);
  return task_work(task, (int64_t)machine->size * machine->size);
}

static void keep_matrix(void *owner, const Amount *fold, bool later, Amount *kept) {
  const Machine *machine = &((ProfitWindow *)owner)->machine;
  for (int s = 0; s < machine->size; s++, fold += machine->size)
    kept[s] = later ? machine_best_end(machine, fold) : fold[0];
}

static const SliderMethods rise_methods = {describe_quote, clear_rises, extend_rises, keep_rises};
static const SliderMethods matrix_methods = {describe_quote, clear_matrix, extend_matrix,
                                             keep_matrix};

static bool open_window(ProfitWindow *window, History *history, Task *task) {
  window->history = history;
  window->plain = rules_are_plain(&history->rules);
  history->phase = PHASE_KEEPING;
  if (window->plain) return slider_open(&window->slider, &rise_methods, window, 1, 1, task);
  if (!machine_open(&window->machine, &history->rules, MATRIX_STATE_LIMIT, task)) return false;
  int size = window->machine.size;
  window->spare = task_allocate(task, size, sizeof(Amount));
  return window->spare &&
         slider_open(&window->slider, &matrix_methods, window, size * size, size, task);
}

void window_close(ProfitWindow *window) {
  slider_close(&window->slider);
  machine_close(&window->machine);
  host_free(window->spare);
  window->spare = NULL;
}

bool window_drop(ProfitWindow *window, History *history, Task *task) {
  if (history->phase == PHASE_STREAMING)
    return FAIL(task, CAUSE_FRAME_TOO_FAR, detail_count(history->room));
  if (!window->history && !open_window(window, history, task)) return false;
  QuoteQueue *quotes = &history->quotes;
  if (queue_count(quotes) > 0) queue_drop(quotes, queue_first(quotes) + 1);
  return true;
}

static Amount join_at_seam(ProfitWindow *window, const Frame *frame) {
  if (window->plain) return amount_add(*frame->front, *frame->back);
  const Machine *machine = &window->machine;
  keep_matrix(window, frame->back, !frame->descending, window->spare);
  Amount best = AMOUNT_UNREACHABLE;
  for (int s = 0; s < machine->size; s++)
    best = amount_max(best, amount_chain(machine->compounds, frame->front[s], window->spare[s]));
  return best;
}

/* Treats a frame in no order as a history of its own. */
static bool sort_frame(ProfitWindow *window, Task *task) {
  const QuoteQueue *quotes = &window->history->quotes;
  if (window->sorted_first == queue_first(quotes) && window->sorted_end == queue_end(quotes))
    return true;
  History copy = {0};
  bool ok = history_open(&copy, &window->history->rules, FOR_PROFIT, true, task);
  for (int64_t i = queue_first(quotes); ok && i < queue_end(quotes); i++) {
    Quote quote = queue_at(quotes, i);
    ok = history_add(&copy, &quote, task);
  }
  ok = ok && history_stream(&copy, task);
  if (ok) {
    window->sorted_first = queue_first(quotes);
    window->sorted_end = queue_end(quotes);
    window->sorted_best = fold_best(&copy.fold);
  }
  history_close(&copy);
  return ok;
}

bool window_profit(ProfitWindow *window, History *history, Number *profit, Task *task) {
  if (!window->history && !open_window(window, history, task)) return false;
  const QuoteQueue *quotes = &history->quotes;
  if (queue_count(quotes) == 0)
    return rules_profit(&history->rules, amount_neutral(window->machine.compounds), false, profit,
                        task);
  Frame frame;
  if (!slider_move(&window->slider, queue_first(quotes), queue_end(quotes), &frame, task))
    return false;
  if (!frame.in_order && !sort_frame(window, task)) return false;
  Amount best = frame.in_order ? join_at_seam(window, &frame) : window->sorted_best;
  return rules_profit(&history->rules, best, frame.is_real, profit, task);
}

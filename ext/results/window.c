/* A fold is a matrix, or without rules, a single sum of rises. Its row s holds the best
 * amounts for crossing the seam in state s, by the state at the fold's outer end. A history starts
 * in one state and ends in few, so the front keeps only one amount of each row.
 *
 * Until the frame slides there is no front, and the seam is an end of the history. One row is
 * enough then, which starts from what a history may be at that end. */
#include "window.h"

#include "../series/quote_sort.h"

static int compare_arrivals(const void *owner, uint64_t a, uint64_t b) {
  const History *history = ((const ProfitWindow *)owner)->history;
  if (history->disorder != DISORDER_FALL) return integer_compare((int64_t)a, (int64_t)b);
  Quote one = queue_at(&history->quotes, (int64_t)a);
  Quote other = queue_at(&history->quotes, (int64_t)b);
  return stamp_compare(&one.stamp, &other.stamp);
}

/* Says whether a quote only repeats its neighbour, and fails if the two have no order. */
static inline bool meet_neighbour(const History *history, int64_t item, int64_t neighbour,
                                  bool *repeats, Task *task) {
  *repeats = false;
  if (neighbour == NO_NEIGHBOUR || history->disorder == DISORDER_NONE) return true;
  if (history->timing == TIMING_VOUCHED) {
    *repeats = queue_reals(&history->quotes, item > neighbour ? item : neighbour) & QUOTE_REPEATS;
    return true;
  }
  Quote quote = queue_at(&history->quotes, item);
  Quote beside = queue_at(&history->quotes, neighbour);
  if (stamp_compare(&quote.stamp, &beside.stamp) != 0) return true;
  *repeats = quote_same(&quote, &beside);
  return *repeats ||
         refuse_equal_times(&beside, &quote, rules_has(history->rules, RULE_TIEBREAK), task);
}

static Amount rise_between(const QuoteQueue *quotes, int64_t earlier, int64_t later) {
  RunningSum pair = {.previous = queue_price(quotes, earlier), .started = true};
  running_sum_add(&pair, queue_price(quotes, later));
  return pair.whole ? running_sum_total(&pair) : (Amount){pair.real, pair.lost};
}

static void clear_matrix(void *owner, Amount *fold, bool later) {
  const ProfitWindow *window = owner;
  const Machine *machine = &window->machine;
  matrix_identity(fold, window->rows, machine->size, machine->costs.compounds);
  for (int s = 0; window->rows == 1 && !later && s < machine->size; s++)
    fold[s] = machine_at_end(machine, s);
}

static bool extend_matrix(void *owner, Amount *fold, int64_t item, int64_t neighbour, bool later,
                          Task *task) {
  const ProfitWindow *window = owner;
  const Machine *machine = &window->machine;
  bool repeats;
  if (!meet_neighbour(window->history, item, neighbour, &repeats, task)) return false;
  const QuoteQueue *quotes = &window->history->quotes;
  if (repeats || (window->is_plain && neighbour == NO_NEIGHBOUR)) return true;
  if (window->is_plain) {
    *fold =
        amount_add(*fold, rise_between(quotes, later ? neighbour : item, later ? item : neighbour));
    return task_work(task, 1);
  }
  Quote quote = queue_at(quotes, item);
  Weights weights;
  Amount spare[MATRIX_STATE_LIMIT];
  machine_weigh(machine, quote.price, quote.ask, &weights);
  machine_step(machine, &weights, later, fold, window->rows, spare);
  return task_work(task, (int64_t)window->rows * machine->size);
}

static void keep_matrix(void *owner, const Amount *fold, bool later, Amount *kept) {
  const ProfitWindow *window = owner;
  const Machine *machine = &window->machine;
  for (int s = 0; s < window->rows; s++, fold += machine->size)
    kept[s] = later ? machine_best_end(machine, fold) : fold[0];
}

static bool open_window(ProfitWindow *window, const History *history, Task *task) {
  Rules rules = *history->rules;
  window->history = history;
  window->is_plain = rules_are_plain(&rules);
  /* A sum of rises is one amount, as is the matrix of a machine that may not trade. */
  if (window->is_plain) rules_set(&rules, RULE_MAX_TRADES, number_integer(0));
  return machine_open(&window->machine, &rules, MATRIX_STATE_LIMIT, task);
}

/* The slider opens afresh when the frame first slides, since its folds then need more rows. */
static bool fit_slider(ProfitWindow *window, int rows, Task *task) {
  static const SliderMethods methods = {compare_arrivals, clear_matrix, extend_matrix, keep_matrix};
  if (rows == window->rows) return true;
  window->rows = rows;
  slider_close(&window->slider);
  return slider_open(&window->slider, &methods, window, rows * window->machine.size, rows, task);
}

void window_close(ProfitWindow *window) {
  slider_close(&window->slider);
  machine_close(&window->machine);
}

static bool join_at_seam(ProfitWindow *window, Amount *best, Task *task) {
  const Amount *front;
  if (!slider_fold(&window->slider, &front, task)) return false;
  const Machine *machine = &window->machine;
  Amount back[MATRIX_STATE_LIMIT];
  keep_matrix(window, window->slider.back.fold, !window->slider.descending, front ? back : best);
  if (front) *best = AMOUNT_UNREACHABLE;
  for (int s = 0; front && s < window->rows; s++)
    *best = amount_max(*best, amount_chain(machine->costs.compounds, front[s], back[s]));
  return true;
}

/* If a move has displaced many quotes, one pass over the frame costs less than their matrices. */
static bool needs_fresh_pass(const ProfitWindow *window) {
  const Pages *places = &window->slider.places;
  return places->first > 0 && window->slider.displaced * window->rows * 4 > pages_count(places);
}

static bool pass_over_frame(ProfitWindow *window, Amount *best, Task *task) {
  const History *history = window->history;
  Fold fold = {0};
  bool ok = fold_open(&fold, history->rules, false, task);
  int64_t previous = NO_NEIGHBOUR;
  for (int64_t i = 0; ok && i < queue_count(&history->quotes); i++) {
    int64_t item = slider_item(&window->slider, i);
    Quote quote = queue_at(&history->quotes, item);
    bool repeats;
    ok = meet_neighbour(history, item, previous, &repeats, task) &&
         (repeats || fold_add(&fold, &quote, task));
    previous = item;
  }
  ok = ok && fold_best(&fold, best, task);
  fold_close(&fold);
  return ok;
}

bool window_profit(ProfitWindow *window, const History *history, Number *profit, Task *task) {
  if (!window->history && !open_window(window, history, task)) return false;
  const QuoteQueue *quotes = &history->quotes;
  int64_t first = queue_first(quotes);
  int64_t seen = window->slider.places.end;
  for (int64_t item = seen > first ? seen : first; item < queue_end(quotes); item++)
    if (queue_reals(quotes, item) & (REAL_PRICE | REAL_ASK)) window->integers_from = item + 1;
  Amount best = amount_neutral(window->machine.costs.compounds);
  if (queue_count(quotes) > 0 &&
      !(fit_slider(window, first > 0 ? window->machine.size : 1, task) &&
        slider_move(&window->slider, first, queue_end(quotes), task) &&
        (needs_fresh_pass(window) ? pass_over_frame : join_at_seam)(window, &best, task)))
    return false;
  return rules_profit(history->rules, best, window->integers_from > first, profit, task);
}

/* A slider whose items are the quotes of a history. */
#include "slider.h"

static int compare_arrivals(const void *owner, uint64_t a, uint64_t b) {
  const History *history = owner;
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

static bool extend_rises(const Slider *slider, Amount *fold, int64_t item, int64_t neighbour,
                         bool later, Task *task) {
  const History *history = slider->owner;
  bool repeats;
  if (!meet_neighbour(history, item, neighbour, &repeats, task)) return false;
  if (repeats || neighbour == NO_NEIGHBOUR) return true;
  const QuoteQueue *quotes = &history->quotes;
  RunningSum pair = {.previous = queue_price(quotes, later ? neighbour : item), .started = true};
  running_sum_add(&pair, queue_price(quotes, later ? item : neighbour));
  *fold = amount_add(*fold, pair.whole ? running_sum_total(&pair) : (Amount){pair.real, pair.lost});
  return task_work(task, 1);
}

static bool extend_matrix(const Slider *slider, Amount *fold, int64_t item, int64_t neighbour,
                          bool later, Task *task) {
  const History *history = slider->owner;
  bool repeats;
  if (!meet_neighbour(history, item, neighbour, &repeats, task)) return false;
  if (repeats) return true;
  Quote quote = queue_at(&history->quotes, item);
  Weights weights;
  Amount spare[MATRIX_STATE_LIMIT];
  machine_weigh(&slider->machine, quote.price, quote.ask, &weights);
  machine_step(&slider->machine, &weights, later, fold, slider->rows, spare);
  return task_work(task, (int64_t)slider->rows * slider->machine.size);
}

/* Without rules, a fold is a sum of rises: one amount, like that of a machine that may not trade.
 */
static bool open_window(Slider *slider, const History *history, Task *task) {
  Rules rules = *history->rules;
  bool is_plain = rules_are_plain(&rules);
  if (is_plain) rules_set(&rules, RULE_MAX_TRADES, number_integer(0));
  *slider = (Slider){history, compare_arrivals, .extend = is_plain ? extend_rises : extend_matrix};
  return slider_open(slider, &rules, task);
}

static bool pass_over_frame(Slider *slider, Amount *best, Task *task) {
  const History *history = slider->owner;
  Fold fold = {0};
  bool ok = fold_open(&fold, history->rules, false, task);
  int64_t previous = NO_NEIGHBOUR;
  for (int64_t i = 0; ok && i < queue_count(&history->quotes); i++) {
    int64_t item = slider_item(slider, i);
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

bool window_profit(Slider *slider, const History *history, Number *profit, Task *task) {
  if (!slider->owner && !open_window(slider, history, task)) return false;
  const QuoteQueue *quotes = &history->quotes;
  int64_t first = queue_first(quotes);
  int64_t seen = slider->places.end;
  for (int64_t item = seen > first ? seen : first; item < queue_end(quotes); item++)
    if (queue_reals(quotes, item) & (REAL_PRICE | REAL_ASK)) slider->integers_from = item + 1;
  Amount best = amount_neutral(slider->machine.costs.compounds);
  if (queue_count(quotes) == 0) return rules_profit(history->rules, best, false, profit, task);
  if (!slider_move(slider, first, queue_end(quotes), task)) return false;
  /* If the move has displaced many quotes, one pass over the frame costs less than their matrices.
   */
  bool afresh = first > 0 && slider->displaced * slider->rows * 4 > queue_count(quotes);
  return (afresh ? pass_over_frame(slider, &best, task) : slider_best(slider, &best, task)) &&
         rules_profit(history->rules, best, slider->integers_from > first, profit, task);
}

#include "history.h"

#include "../battery/battery.h"
#include "../series/faults.h"
#include "../series/quote_sort.h"
#include "faults.h"

/* Limits that the quotes cannot reach need no states. A stream cannot know their number. */
static bool counts_quotes(const History *history) {
  return history->purpose == FOR_PLAN ||
         (history->purpose == FOR_PROFIT && history->timing == TIMING_STAMPS);
}

static int state_limit(const History *history) {
  return history->purpose == FOR_SUMMARY ? MATRIX_STATE_LIMIT : VECTOR_STATE_LIMIT;
}

bool history_open(History *history, const Rules *rules, Purpose purpose, bool timed, Task *task) {
  history->rules = *rules;
  history->purpose = purpose;
  if (timed) history->timing = rules_has(rules, RULE_SORTED) ? TIMING_VOUCHED : TIMING_STAMPS;
  history->phase =
      history->timing == TIMING_STAMPS || purpose == FOR_PLAN ? PHASE_KEEPING : PHASE_UNDECIDED;
  if (rules_make_battery(rules)) {
    history->phase = PHASE_KEEPING;
    return purpose != FOR_SUMMARY || task_fail(task, CAUSE_BATTERY_SUMMARY);
  }
  /* Where the rows cannot help, refuse too many states now, not after reading them all. */
  return counts_quotes(history) || machine_size(rules, state_limit(history), task) > 0;
}

void history_close(History *history) {
  queue_clear(&history->quotes);
  fold_close(&history->fold);
}

static void start_quotes(History *history, TimeKind kind) {
  int fields = history->timing == TIMING_NONE ? 0 : FIELD_TIME;
  if (rules_has(&history->rules, RULE_ASK)) fields |= FIELD_ASK;
  if (rules_has(&history->rules, RULE_TIEBREAK)) fields |= FIELD_TIEBREAK;
  if (history->purpose == FOR_PLAN) fields |= FIELD_LABEL;
  if (rules_make_battery(&history->rules)) fields |= FIELD_TERMS;
  history->quotes = queue_new(fields, kind);
  /* The byte is the one that a quote takes when integers and reals mix. */
  int64_t undecided = UNDECIDED_BYTES / ((int64_t)history->quotes.words.item_size + 1);
  history->room = history->purpose == FOR_PROFIT ? undecided : 1;
  if (history->phase == PHASE_KEEPING) history->room = ROW_LIMIT;
  if (history->timing == TIMING_STAMPS && !rules_has(&history->rules, RULE_CAPITAL) &&
      !(fields & FIELD_TERMS))
    history->easy_room = ROW_LIMIT;
}

/* Looks closer at a quote that is not simply later than the one before. */
static bool note_disorder(History *history, const Quote *quote, Task *task) {
  const Stamp *before = &history->latest.stamp;
  if (quote->stamp.time.kind != before->time.kind)
    return FAIL(task, CAUSE_MIXED_TIMES, detail_time(before->time), detail_time(quote->stamp.time));
  bool fell = stamp_compare(before, &quote->stamp) > 0;
  history->disorder = fell ? DISORDER_FALL : DISORDER_TIE;
  if (!fell || history->timing == TIMING_STAMPS) return true;
  bool tiebreak = rules_has(&history->rules, RULE_TIEBREAK);
  return FAIL(task, CAUSE_NOT_SORTED, detail_stamp(quote->stamp, tiebreak),
              detail_stamp(*before, tiebreak));
}

static bool make_room(History *history, Task *task) {
  if (history->phase == PHASE_UNDECIDED) return history_stream(history, task);
  if (history->room == ROW_LIMIT)
    return FAIL(task,
                rules_make_battery(&history->rules) ? CAUSE_BATTERY_ROWS : CAUSE_TOO_MANY_ROWS,
                detail_count(ROW_LIMIT));
  history->room = ROW_LIMIT;
  return true;
}

static bool check_positive(Number price, Task *task) {
  return number_to_real(price) > 0 || FAIL(task, CAUSE_CAPITAL_PRICE, detail_number(price));
}

static Terms terms_of(const Rules *rules) {
  Rule charge_power = rules_has(rules, RULE_CHARGE_POWER) ? RULE_CHARGE_POWER : RULE_POWER;
  return (Terms){rules_real(rules, RULE_POWER), rules_real(rules, charge_power),
                 rules_real(rules, RULE_MINUTES), rules_real(rules, RULE_LOAD)};
}

bool history_admit(History *history, const Quote *quote, Task *task) {
  if (rules_has(&history->rules, RULE_CAPITAL) &&
      !(check_positive(quote->price, task) && check_positive(quote->ask, task)))
    return false;

  bool repeat = false;
  if (history_is_empty(history)) {
    start_quotes(history, quote->stamp.time.kind);
  } else if (history->timing != TIMING_NONE &&
             (quote->stamp.time.kind != history->latest.stamp.time.kind ||
              (history->disorder != DISORDER_FALL &&
               stamp_compare(&history->latest.stamp, &quote->stamp) >= 0))) {
    if (!note_disorder(history, quote, task)) return false;
    repeat = history->timing == TIMING_VOUCHED && quote_same(&history->latest, quote);
  }
  if (queue_count(&history->quotes) == history->room && !make_room(history, task)) return false;
  stamp_assign(&history->latest.stamp, &quote->stamp);
  history->latest.price = number_from_bits(quote->price.bits, quote->price.is_real);
  history->latest.ask = number_from_bits(quote->ask.bits, quote->ask.is_real);
  if (history->phase == PHASE_STREAMING)
    return repeat || fold_add(&history->fold, quote->price, quote->ask, task);
  QuoteQueue *quotes = &history->quotes;
  if (!queue_add(quotes, quote, task)) return false;
  if (quotes->fields & FIELD_TERMS)
    *queue_terms(quotes, queue_end(quotes) - 1) = terms_of(&history->rules);
  return true;
}

bool history_lower_limits(History *history, int64_t quotes, Task *task) {
  if (rules_make_battery(&history->rules)) return true;
  /* If even the lower limits need too many states, the error should name those that were given. */
  Rules lower = rules_within(&history->rules, quotes);
  if (!machine_size(&lower, state_limit(history), &(Task){0}))
    return machine_size(&history->rules, state_limit(history), task) > 0;
  history->rules = lower;
  return true;
}

bool history_order(History *history, Task *task) {
  QuoteQueue *quotes = &history->quotes;
  bool tied = history->disorder == DISORDER_TIE;
  if (history->disorder == DISORDER_FALL && !queue_sort(quotes, &tied, task)) return false;
  if (rules_make_battery(&history->rules) && !battery_check_spacing(quotes, task)) return false;
  if (tied && !queue_drop_repeats(quotes, history->timing == TIMING_VOUCHED, task)) return false;
  return !counts_quotes(history) || history_lower_limits(history, queue_count(quotes), task);
}

bool history_stream(History *history, Task *task) {
  if (history->phase == PHASE_STREAMING) return true;
  QuoteQueue *quotes = &history->quotes;
  if (!history_order(history, task) ||
      !fold_open(&history->fold, &history->rules, history->purpose == FOR_SUMMARY, task) ||
      !fold_add_all(&history->fold, quotes, task))
    return false;
  if (!history_is_empty(history)) {
    history->earliest = queue_at(quotes, 0).stamp;
    history->latest = queue_at(quotes, queue_end(quotes) - 1);
  }
  queue_clear(quotes);
  history->phase = PHASE_STREAMING;
  return true;
}

bool history_add_run(History *history, const double *prices, const double *asks, int count,
                     Task *task) {
  history->real_prices = true;
  return history_stream(history, task) && fold_add_run(&history->fold, prices, asks, count, task);
}

static bool battery_profit(History *history, Number *profit, Task *task) {
  if (!history_order(history, task)) return false;
  Battery battery;
  bool ok = battery_solve(&battery, &history->rules, &history->quotes, task);
  *profit = number_real(battery.profit);
  battery_close(&battery);
  return ok;
}

bool history_profit(History *history, Number *profit, Task *task) {
  if (rules_make_battery(&history->rules)) return battery_profit(history, profit, task);
  return history_stream(history, task) && rules_profit(&history->rules, fold_best(&history->fold),
                                                       history->real_prices, profit, task);
}

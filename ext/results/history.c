#include "history.h"

#include "../battery/battery.h"
#include "../battery/spacing.h"
#include "../series/faults.h"
#include "faults.h"

static bool check_states(const History *history, const Rules *rules, Task *task) {
  if (history->purpose == FOR_PROFIT && rules_allow_swings(rules)) return true;
  int limit = history->purpose == FOR_SUMMARY ? MATRIX_STATE_LIMIT : VECTOR_STATE_LIMIT;
  return machine_size(rules, limit, task) > 0;
}

static bool may_stream(const History *history) {
  return history->timing != TIMING_STAMPS && history->purpose != FOR_PLAN &&
         !rules_make_battery(history->rules);
}

bool history_open(History *history, const Rules *rules, Purpose purpose, Timing timing,
                  Task *task) {
  history->rules = rules;
  history->purpose = purpose;
  history->timing = timing;
  history->most_quotes = INT64_MAX;
  history->keeps_all = !may_stream(history);
  if (purpose == FOR_SUMMARY && rules_has(rules, RULE_POSITION))
    return task_fail(task, CAUSE_POSITION_SUMMARY);
  if (rules_make_battery(rules))
    return purpose != FOR_SUMMARY || task_fail(task, CAUSE_BATTERY_SUMMARY);
  /* Where the count of quotes cannot lower the limits, refuse too many states before any row. */
  bool counts = purpose == FOR_PLAN || (purpose == FOR_PROFIT && !rules_has(rules, RULE_SORTED));
  return counts || check_states(history, rules, task);
}

void history_close(History *history) {
  queue_clear(&history->quotes);
  host_free(history->texts.data);
  fold_close(&history->fold);
}

static bool start_quotes(History *history, const Stamp *first, Task *task) {
  history->has_quotes = true;
  int fields = rules_has(history->rules, RULE_ASK) ? FIELD_ASK : 0;
  if (may_stream(history)) {
    history->quotes = queue_new(fields, TIME_NUMBER);
    history->earliest = *first;
    return history_stream(history, task);
  }
  if (rules_has(history->rules, RULE_TIEBREAK)) fields |= FIELD_TIEBREAK;
  if (rules_has(history->rules, RULE_POSITION)) fields |= FIELD_POSITION;
  if (history->purpose == FOR_PLAN) fields |= FIELD_ORIGIN;
  if (rules_make_battery(history->rules)) fields |= FIELD_TERMS;
  history->quotes = queue_new(fields | FIELD_TIME, first->time.kind);
  if (history->timing == TIMING_STAMPS && !rules_has(history->rules, RULE_CAPITAL) &&
      !(fields & FIELD_TERMS))
    history->easy_room = ROW_LIMIT;
  return true;
}

/* Looks closer at a quote that is not simply later than the one before. */
static bool note_disorder(History *history, const Quote *quote, Task *task) {
  const Stamp *before = &history->latest.stamp;
  if (quote->stamp.time.kind != before->time.kind)
    return FAIL(task, CAUSE_MIXED_TIMES, detail_time(before->time), detail_time(quote->stamp.time));
  bool fell = stamp_compare(before, &quote->stamp) > 0;
  history->disorder = fell ? DISORDER_FALL : DISORDER_TIE;
  if (!fell || history->timing == TIMING_STAMPS) return true;
  bool tiebreak = rules_has(history->rules, RULE_TIEBREAK);
  return FAIL(task, CAUSE_NOT_SORTED, detail_stamp(quote->stamp, tiebreak),
              detail_stamp(*before, tiebreak));
}

static bool check_positive(const History *history, const Quote *quote, Task *task) {
  Number least = number_to_real(quote->price) > 0 ? quote->ask : quote->price;
  return number_to_real(least) > 0 || !rules_has(history->rules, RULE_CAPITAL) ||
         FAIL(task, CAUSE_CAPITAL_PRICE, detail_number(least));
}

static Terms terms_of(const Rules *rules) {
  Rule charge_power = rules_has(rules, RULE_CHARGE_POWER) ? RULE_CHARGE_POWER : RULE_POWER;
  bool is_limited = rules_has(rules, RULE_EXPORT_LIMIT);
  return (Terms){rules_real(rules, RULE_POWER), rules_real(rules, charge_power),
                 rules_real(rules, RULE_MINUTES), rules_real(rules, RULE_LOAD),
                 is_limited ? rules_real(rules, RULE_EXPORT_LIMIT) : HUGE_VAL};
}

static bool enqueue_quote(History *history, const Quote *quote, bool repeats, Task *task) {
  QuoteQueue *quotes = &history->quotes;
  if (queue_count(quotes) == ROW_LIMIT)
    return FAIL(task, rules_make_battery(history->rules) ? CAUSE_BATTERY_ROWS : CAUSE_TOO_MANY_ROWS,
                detail_count(ROW_LIMIT));
  if (!queue_add(quotes, quote, repeats, task)) return false;
  if (quotes->fields & FIELD_TERMS)
    *queue_terms(quotes, queue_end(quotes) - 1) = terms_of(history->rules);
  return true;
}

bool history_admit(History *history, const Quote *quote, Task *task) {
  if (!check_positive(history, quote, task)) return false;
  bool repeat = false;
  if (!history->has_quotes) {
    if (!start_quotes(history, &quote->stamp, task)) return false;
  } else if (history->timing != TIMING_NONE &&
             (quote->stamp.time.kind != history->latest.stamp.time.kind ||
              (history->disorder != DISORDER_FALL &&
               stamp_compare(&history->latest.stamp, &quote->stamp) >= 0))) {
    if (!note_disorder(history, quote, task)) return false;
    repeat = history->timing == TIMING_VOUCHED && quote_same(&history->latest, quote);
  }
  stamp_assign(&history->latest.stamp, &quote->stamp);
  history->latest.price = number_from_bits(quote->price.bits, quote->price.is_real);
  history->latest.ask = number_from_bits(quote->ask.bits, quote->ask.is_real);
  history->latest.position = quote->position;
  if (history->keeps_all) return enqueue_quote(history, quote, repeat, task);
  return (repeat || fold_add(&history->fold, quote, task)) &&
         (history->purpose != FOR_PROFIT ||
          keep_early(&history->quotes, quote->price, quote->ask, repeat, task));
}

bool history_resume(History *history, const RunningSum *sum, QuoteQueue *early, Task *task) {
  if (!start_quotes(history, &(Stamp){0}, task)) return false;
  history->fold.sum = *sum;
  history->real_prices = sum->is_real;
  history->quotes = *early;
  *early = queue_new(0, TIME_NUMBER);
  return true;
}

/* The origin is the text's offset and size, so 0 is no text. */
bool history_keep_text(History *history, Slice text, Quote *quote, int64_t limit, Task *task) {
  Buffer *texts = &history->texts;
  if ((int64_t)(texts->size + text.size) > limit)
    return FAIL(task, CAUSE_PLAN_TOO_BIG, detail_count(limit));
  quote->origin = (uint64_t)texts->size << 32 | text.size;
  buffer_put(texts, text.data, text.size);
  return buffer_check(texts, task);
}

Slice history_text(const History *history, const Quote *quote) {
  uint64_t origin = quote->origin;
  return (Slice){origin ? history->texts.data + (origin >> 32) : NULL, (uint32_t)origin};
}

void history_keep(History *history) {
  history->keeps_all |= queue_end(&history->quotes) <= EARLY_QUOTES;
}

void history_drop_oldest(History *history) {
  QuoteQueue *quotes = &history->quotes;
  if (queue_count(quotes) > 0) queue_drop(quotes, queue_first(quotes) + 1);
}

void history_expect(History *history, int64_t quotes) { history->most_quotes = quotes; }

Rules history_reachable_rules(const History *history) {
  const Rules *rules = history->rules;
  if (history->purpose == FOR_SUMMARY || history->most_quotes == INT64_MAX) return *rules;
  /* If even the lower limits need too many states, the error should name those that were given. */
  Rules lower = rules_within(rules, history->most_quotes);
  return check_states(history, &lower, &(Task){0}) ? lower : *rules;
}

bool history_order(History *history, Task *task) {
  QuoteQueue *quotes = &history->quotes;
  Ties ties = history->timing == TIMING_VOUCHED ? TIES_VOUCHED : TIES_REFUSED;
  if (history->disorder != DISORDER_NONE &&
      !queue_sort(quotes, history->disorder == DISORDER_TIE, ties, task))
    return false;
  if (!may_stream(history)) history_expect(history, queue_count(quotes));
  return !rules_make_battery(history->rules) ||
         spacing_settle(quotes, rules_has(history->rules, RULE_MINUTES), task);
}

bool history_stream(History *history, Task *task) {
  if (history->is_folding) return true;
  QuoteQueue *quotes = &history->quotes;
  if (!history_order(history, task)) return false;
  Rules rules = history_reachable_rules(history);
  if (!fold_open(&history->fold, &rules, history->purpose == FOR_SUMMARY, task) ||
      !fold_add_all(&history->fold, quotes, task))
    return false;
  if (queue_count(quotes) > 0) {
    history->earliest = queue_at(quotes, 0).stamp;
    history->latest = queue_at(quotes, queue_end(quotes) - 1);
  }
  queue_clear(quotes);
  history->is_folding = true;
  return true;
}

bool history_add_prices(History *history, const Quote *quote, Task *task) {
  history->real_prices |= quote->price.is_real | quote->ask.is_real;
  return check_positive(history, quote, task) && fold_add(&history->fold, quote, task);
}

bool history_add_turns(History *history, PriceRun *turns, Task *task) {
  history->real_prices |= turns->has_reals;
  bool compounds = rules_has(history->rules, RULE_CAPITAL);
  if (compounds) run_unscale(turns);
  for (int i = 0; compounds && i < turns->count; i += 2)
    if (turns->prices[i] <= 0)
      return FAIL(task, CAUSE_CAPITAL_PRICE, detail_real(turns->prices[i]));
  return fold_add_turns(&history->fold, turns, task);
}

void history_add_rises(History *history, Number first, Amount rises, Number last, bool is_real) {
  history->real_prices |= is_real;
  running_sum_add(&history->fold.sum, first);
  running_sum_add_rise(&history->fold.sum, rises);
  history->fold.sum.previous = last;
}

bool history_profit(History *history, Number *profit, Task *task) {
  Amount best;
  if (!rules_make_battery(history->rules))
    return history_stream(history, task) && fold_best(&history->fold, &best, task) &&
           rules_profit(history->rules, best, history->real_prices, profit, task);
  if (!history_order(history, task)) return false;
  Battery battery;
  bool ok = battery_solve(&battery, history->rules, &history->quotes, task);
  *profit = number_real(battery.profit);
  battery_close(&battery);
  return ok;
}

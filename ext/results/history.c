#include "history.h"

#include "../battery/battery.h"
#include "../battery/spacing.h"
#include "../series/faults.h"
#include "../series/quote_sort.h"
#include "faults.h"

static bool check_states(const History *history, const Rules *rules, Task *task) {
  if (history->purpose == FOR_PROFIT && rules_allow_swings(rules)) return true;
  int limit = history->purpose == FOR_SUMMARY ? MATRIX_STATE_LIMIT : VECTOR_STATE_LIMIT;
  return machine_size(rules, limit, task) > 0;
}

bool history_open(History *history, const Rules *rules, Purpose purpose, Timing timing,
                  Task *task) {
  history->rules = rules;
  history->purpose = purpose;
  history->timing = timing;
  history->most_quotes = INT64_MAX;
  bool may_stream = timing == TIMING_VOUCHED && purpose != FOR_PLAN && !rules_make_battery(rules);
  history->phase = may_stream ? PHASE_UNDECIDED : PHASE_KEEPING;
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

static void start_quotes(History *history, TimeKind kind) {
  int fields = history->timing == TIMING_NONE ? 0 : FIELD_TIME;
  if (rules_has(history->rules, RULE_ASK)) fields |= FIELD_ASK;
  if (rules_has(history->rules, RULE_TIEBREAK)) fields |= FIELD_TIEBREAK;
  if (rules_has(history->rules, RULE_POSITION)) fields |= FIELD_POSITION;
  if (history->purpose == FOR_PLAN) fields |= FIELD_ORIGIN;
  if (rules_make_battery(history->rules)) fields |= FIELD_TERMS;
  history->quotes = queue_new(fields, kind);
  /* Where integers and reals mix, each quote takes one more byte. */
  int64_t undecided = EARLY_BYTES / ((int64_t)history->quotes.words.item_size + 1);
  history->room = history->purpose == FOR_PROFIT ? undecided : 1;
  if (history->phase == PHASE_KEEPING) history->room = ROW_LIMIT;
  if (history->timing == TIMING_STAMPS && !rules_has(history->rules, RULE_CAPITAL) &&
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
  bool tiebreak = rules_has(history->rules, RULE_TIEBREAK);
  return FAIL(task, CAUSE_NOT_SORTED, detail_stamp(quote->stamp, tiebreak),
              detail_stamp(*before, tiebreak));
}

static bool make_room(History *history, Task *task) {
  if (history->phase == PHASE_UNDECIDED) return history_stream(history, task);
  if (history->room == ROW_LIMIT)
    return FAIL(task, rules_make_battery(history->rules) ? CAUSE_BATTERY_ROWS : CAUSE_TOO_MANY_ROWS,
                detail_count(ROW_LIMIT));
  history->room = ROW_LIMIT;
  return true;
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

bool history_admit(History *history, const Quote *quote, Task *task) {
  if (!check_positive(history, quote, task)) return false;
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
  history->latest.position = quote->position;
  if (history->phase == PHASE_STREAMING) return repeat || fold_add(&history->fold, quote, task);
  QuoteQueue *quotes = &history->quotes;
  if (!queue_add(quotes, quote, task)) return false;
  if (quotes->fields & FIELD_TERMS)
    *queue_terms(quotes, queue_end(quotes) - 1) = terms_of(history->rules);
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

bool history_keep(History *history) {
  if (history->phase == PHASE_UNDECIDED) history->phase = PHASE_KEEPING;
  return history->phase == PHASE_KEEPING;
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
  bool tied = history->disorder == DISORDER_TIE;
  if (history->disorder == DISORDER_FALL && !queue_sort(quotes, &tied, task)) return false;
  if (tied && !queue_drop_repeats(quotes, history->timing == TIMING_VOUCHED, task)) return false;
  if (history->phase == PHASE_KEEPING) history_expect(history, queue_count(quotes));
  return !rules_make_battery(history->rules) ||
         spacing_settle(quotes, rules_has(history->rules, RULE_MINUTES), task);
}

bool history_stream(History *history, Task *task) {
  if (history->phase == PHASE_STREAMING) return true;
  QuoteQueue *quotes = &history->quotes;
  if (!history_order(history, task)) return false;
  Rules rules = history_reachable_rules(history);
  if (!fold_open(&history->fold, &rules, history->purpose == FOR_SUMMARY, task) ||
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

bool history_add_prices(History *history, const Quote *quote, Task *task) {
  history->real_prices |= quote->price.is_real | quote->ask.is_real;
  return check_positive(history, quote, task) && history_stream(history, task) &&
         fold_add(&history->fold, quote, task);
}

bool history_add_run(History *history, const ScaledRun *run, Task *task) {
  history->real_prices = true;
  if (rules_has(history->rules, RULE_CAPITAL) && scaled_least(run) <= 0)
    return FAIL(task, CAUSE_CAPITAL_PRICE, detail_number(number_real(scaled_least(run))));
  return history_stream(history, task) && fold_add_run(&history->fold, run, task);
}

bool history_add_rises(History *history, Number first, Amount rises, Number last, bool is_real,
                       Task *task) {
  if (!history_stream(history, task)) return false;
  history->real_prices |= is_real;
  fold_add_rises(&history->fold, first, rises, last);
  return true;
}

static bool battery_profit(History *history, Number *profit, Task *task) {
  if (!history_order(history, task)) return false;
  Battery battery;
  bool ok = battery_solve(&battery, history->rules, &history->quotes, task);
  *profit = number_real(battery.profit);
  battery_close(&battery);
  return ok;
}

bool history_profit(History *history, Number *profit, Task *task) {
  if (rules_make_battery(history->rules)) return battery_profit(history, profit, task);
  Amount best;
  return history_stream(history, task) && fold_best(&history->fold, &best, task) &&
         rules_profit(history->rules, best, history->real_prices, profit, task);
}

#include "summary.h"

enum { SUMMARY_EMPTY = 0, SUMMARY_OF_INTEGERS = 1, SUMMARY_OF_REALS = 2 };

/* A stored time is a TimeKind, or this for a number that is a real. */
#define STORED_REAL_TIME 3
#define MOST_SECONDS (INT64_C(1) << 38) /* beyond the year 9999 */

#define SUMMARY_RULES (COUNT_OF(stored_rules) - PLAN_ONLY_RULES)
#define VERSION_1_RULES 8

void stored_rules_write(Buffer *out, const Rules *rules, const Rule *list, int count) {
  uint64_t given = 0;
  for (int i = 0; i < count; i++) given += rules_has(rules, list[i]);
  buffer_put_integer(out, given, 1);
  for (int i = 0; i < count; i++) {
    if (!rules_has(rules, list[i])) continue;
    buffer_put_integer(out, (uint64_t)i, 1);
    buffer_put_integer(out, rules->values[list[i]].is_real, 1);
    buffer_put_integer(out, rules->values[list[i]].bits, 8);
  }
}

Rules stored_rules_read(Reader *body, const Rule *list, int count) {
  Rules rules = rules_default();
  for (uint64_t given = reader_integer(body, 1), least = 0; given > 0 && !body->failed; given--) {
    uint64_t place = reader_integer(body, 1);
    uint64_t is_real = reader_integer(body, 1);
    Number value = reader_number(body, is_real);
    if (place < least || (int)place >= count || is_real > 1 ||
        !rules_set(&rules, list[place], value))
      body->failed = true;
    least = place + 1;
  }
  if (!rules_finish(&rules, &(Task){0})) body->failed = true;
  return rules;
}

static void write_stamp(Buffer *out, const Stamp *stamp) {
  const Time *time = &stamp->time;
  buffer_put_integer(out, time->value.is_real ? STORED_REAL_TIME : time->kind, 1);
  buffer_put_integer(out, time->value.bits, 8);
  buffer_put_integer(out, (uint64_t)time->nanos, 4);
  buffer_put_integer(out, (uint64_t)stamp->tiebreak, 8);
}

static Stamp read_stamp(Reader *body) {
  uint64_t kind = reader_integer(body, 1);
  Number value = reader_number(body, kind == STORED_REAL_TIME);
  uint64_t nanos = reader_integer(body, 4);
  int64_t tiebreak = (int64_t)reader_integer(body, 8);
  bool counts_seconds = kind == TIME_DATE || kind == TIME_OF_DAY;
  if (kind > STORED_REAL_TIME || nanos >= (counts_seconds ? NANOS_PER_SECOND : 1) ||
      (counts_seconds && fabs(number_to_real(value)) > (double)MOST_SECONDS))
    body->failed = true;
  return (Stamp){{value, (int32_t)nanos, counts_seconds ? (TimeKind)kind : TIME_NUMBER}, tiebreak};
}

bool summary_write(const Summary *summary, Buffer *out, Task *task) {
  bool is_empty = summary->size == 0;
  unsigned content = summary->real_prices ? SUMMARY_OF_REALS : SUMMARY_OF_INTEGERS;
  envelope_begin(out, &SUMMARY_FORMAT, SUMMARY_FORMAT.newest);
  stored_rules_write(out, &summary->rules, stored_rules + PLAN_ONLY_RULES,
                     is_empty ? 0 : SUMMARY_RULES);
  buffer_put_integer(out, is_empty ? SUMMARY_EMPTY : content, 1);
  if (is_empty) return envelope_seal(out, &SUMMARY_FORMAT, task);
  write_stamp(out, &summary->first);
  write_stamp(out, &summary->last);
  for (int i = 0; i < summary->size * summary->size; i++) {
    buffer_put_real(out, summary->entries[i].high);
    buffer_put_real(out, summary->entries[i].low);
  }
  return envelope_seal(out, &SUMMARY_FORMAT, task);
}

bool summary_write_history(History *history, Buffer *out, Task *task) {
  if (!history->has_quotes) return summary_write(&(Summary){.size = 0}, out, task);
  if (!history_stream(history, task)) return false;
  Summary summary = {*history->rules,      history->earliest,          history->latest.stamp,
                     history->real_prices, history->fold.machine.size, history->fold.vectors};
  if (!rules_has(history->rules, RULE_TIEBREAK)) {
    summary.first.tiebreak = INT64_MIN;
    summary.last.tiebreak = INT64_MAX;
  }
  return summary_write(&summary, out, task);
}

static Amount read_entry(Reader *body) {
  double high = number_from_bits(reader_integer(body, 8), true).real;
  double low = reader_number(body, true).real;
  /* Rounding a tie can leave `low` at half a unit in the last place, but never at a whole one. */
  if (high + low / 2 != high) body->failed = true;
  return (Amount){high, low};
}

/* False if it is unsound, or on a fault. */
static bool read_matrix(Reader *body, Summary *summary, Task *task) {
  summary->first = read_stamp(body);
  summary->last = read_stamp(body);
  int size = summary->size = machine_size(&summary->rules, MATRIX_STATE_LIMIT, &(Task){0});
  if (size == 0 || body->rest.size != (size_t)size * (size_t)size * 16) return false;
  summary->entries = task_allocate(task, (int64_t)size * size, sizeof(Amount));
  if (!summary->entries) return false;
  for (int i = 0; i < size * size; i++) summary->entries[i] = read_entry(body);
  /* Doing nothing is always possible, which is what keeps a profit from falling below 0. */
  return summary->entries[0].high >=
             amount_neutral(rules_has(&summary->rules, RULE_CAPITAL)).high &&
         summary->first.time.kind == summary->last.time.kind &&
         stamp_compare(&summary->first, &summary->last) <= 0;
}

bool summary_read(Slice blob, Summary *summary, Task *task) {
  *summary = (Summary){.size = 0};
  Reader body;
  int version = envelope_open(blob, &SUMMARY_FORMAT, &body, task);
  if (!version) return false;
  summary->rules = stored_rules_read(&body, stored_rules + PLAN_ONLY_RULES,
                                     version == 1 ? VERSION_1_RULES : SUMMARY_RULES);
  uint64_t content = reader_integer(&body, 1);
  summary->real_prices = content == SUMMARY_OF_REALS;
  if (content > SUMMARY_OF_REALS ||
      (content != SUMMARY_EMPTY && !read_matrix(&body, summary, task)))
    body.failed = true;
  return !task->fault && envelope_close(&body, &SUMMARY_FORMAT, task);
}

bool summary_profit(const Summary *summary, Number *profit, Task *task) {
  *profit = number_integer(0);
  if (summary->size == 0) return true;
  Machine machine;
  if (!machine_open(&machine, &summary->rules, MATRIX_STATE_LIMIT, task)) return false;
  Amount best = machine_best_end(&machine, summary->entries);
  machine_close(&machine);
  return rules_profit(&summary->rules, best, summary->real_prices, profit, task);
}

#include "plan.h"

#include "../battery/battery.h"
#include "faults.h"
#include "summary.h"

/* A plan is its rules, a byte for whether its prices are reals, and its moves.
 *
 * A move is a tag, the time (text has an 8-byte length first) and the price. Under their rules, an
 * ask, a tiebreak and a flow's reals follow. Tiebreaks mostly count up, or start again, so each is
 * its step from the last. The tag is the action and these flags. */
enum {
  TAG_ACTION = 7,
  TAG_TEXT_TIME = 8,
  TAG_REAL_TIME = 16,
  TAG_REAL_PRICE = 32,
  TAG_REAL_ASK = 64,
  TAG_GIVEN = 128
};

#define FLOW_REALS 8
_Static_assert(sizeof(Flow) == FLOW_REALS * sizeof(double), "a flow is only its reals");

static void write_move(const History *history, const Quote *quote, unsigned action, int64_t before,
                       Buffer *out) {
  const Rules *rules = history->rules;
  Slice text = history_text(history, quote);
  Number time = quote->stamp.time.value;
  bool is_given = rules_has(rules, RULE_POSITION) && quote->position != POSITION_FREE;
  unsigned tag = action | (text.data ? TAG_TEXT_TIME : time.is_real * TAG_REAL_TIME) |
                 quote->price.is_real * TAG_REAL_PRICE | quote->ask.is_real * TAG_REAL_ASK |
                 is_given * TAG_GIVEN;
  buffer_put_integer(out, tag, 1);
  buffer_put_integer(out, text.data ? text.size : time.bits, 8);
  if (text.data) buffer_put(out, text.data, text.size);
  buffer_put_integer(out, quote->price.bits, 8);
  if (rules_has(rules, RULE_ASK)) buffer_put_integer(out, quote->ask.bits, 8);
  if (rules_has(rules, RULE_TIEBREAK))
    buffer_put_signed(out, (uint64_t)quote->stamp.tiebreak - (uint64_t)before);
}

/* Most of a flow's reals are 0, so a byte has a bit for each one that is not, and those follow. */
static void write_flow(Flow flow, Buffer *out) {
  double reals[FLOW_REALS];
  memcpy(reals, &flow, sizeof reals);
  unsigned present = 0;
  for (int i = 0; i < FLOW_REALS; i++) present |= (unsigned)(reals[i] != 0) << i;
  buffer_put_integer(out, present, 1);
  for (int i = 0; present >> i; i++)
    if (present >> i & 1) buffer_put_real(out, reals[i]);
}

static bool check_size(uint64_t size, int64_t limit, Task *task) {
  return size <= (uint64_t)limit || FAIL(task, CAUSE_PLAN_TOO_BIG, detail_count(limit));
}

bool plan_write(History *history, int64_t limit, Buffer *out, Task *task) {
  if (!history_order(history, task)) return false;
  const Rules *rules = history->rules;
  const QuoteQueue *quotes = &history->quotes;
  bool is_battery = rules_make_battery(rules);
  envelope_begin(out, &PLAN_FORMAT, PLAN_FORMAT.newest);
  stored_rules_write(out, rules, stored_rules, COUNT_OF(stored_rules));
  buffer_put_integer(out, is_battery || history->real_prices, 1);
  uint64_t move_bytes = 1 + 8 + 8 + 8U * rules_has(rules, RULE_ASK) +
                        rules_has(rules, RULE_TIEBREAK) + is_battery * (1 + sizeof(double));
  uint64_t least = (uint64_t)queue_end(quotes) * move_bytes + history->texts.size + CHECKSUM_BYTES;
  if (!check_size(least, limit, task)) return false;

  Battery battery = {0};
  uint8_t *actions = is_battery ? NULL : plan_search(history, task);
  bool ok = actions || (is_battery && battery_solve(&battery, rules, quotes, task));
  if (ok) buffer_reserve(out, (size_t)least);
  for (int64_t row = 0, tiebreak = 0; ok && row < queue_end(quotes); row++) {
    Quote quote = queue_at(quotes, row);
    write_move(history, &quote, actions ? actions[row] : ACTION_WAIT, tiebreak, out);
    if (is_battery) write_flow(battery_next(&battery), out);
    tiebreak = quote.stamp.tiebreak;
    ok = check_size(out->size + CHECKSUM_BYTES, limit, task) && task_work(task, 1);
  }
  host_free(actions);
  battery_close(&battery);
  return ok && envelope_seal(out, &PLAN_FORMAT, task);
}

MoveWalk plan_moves(const Plan *plan) {
  return (MoveWalk){.plan = plan, .reader = {plan->moves, false}, .row = -1};
}

static void read_extras(const Rules *rules, uint64_t tag, Reader *reader, Move *move) {
  if (rules_has(rules, RULE_ASK)) move->ask = reader_number(reader, tag & TAG_REAL_ASK);
  if (rules_has(rules, RULE_TIEBREAK))
    move->tiebreak =
        number_from_bits((uint64_t)move->tiebreak + reader_signed(reader), false).integer;
  if (!rules_make_battery(rules)) return;
  double reals[FLOW_REALS] = {0};
  uint64_t present = reader_integer(reader, 1);
  for (int i = 0; present >> i; i++)
    if (present >> i & 1) reals[i] = reader_number(reader, true).real;
  memcpy(&move->flow, reals, sizeof reals);
}

bool move_walk_next(MoveWalk *walk) {
  Reader reader = walk->reader; /* a local copy stays in registers */
  if (reader.rest.size == 0) return false;
  Move *move = &walk->move;
  uint64_t tag = reader_integer(&reader, 1);
  move->time.number = reader_number(&reader, tag & TAG_REAL_TIME);
  move->time.text = (Slice){NULL, 0};
  if (tag & TAG_TEXT_TIME) move->time.text = reader_take(&reader, (size_t)move->time.number.bits);
  Number price = reader_number(&reader, tag & TAG_REAL_PRICE);
  move->price = number_from_bits(price.bits, price.is_real); /* a copy of the whole would stall */
  move->ask = number_from_bits(price.bits, price.is_real);
  walk->reader = reader;
  if (walk->plan->has_extras) read_extras(&walk->plan->rules, tag, &walk->reader, move);
  if ((tag & TAG_ACTION) >= ACTION_COUNT) walk->reader.failed = true;
  if (walk->reader.failed) return false;
  move->action = (Action)(tag & TAG_ACTION);
  move->is_given = tag & TAG_GIVEN;
  walk->position += action_opens(move->action) - action_closes(move->action);
  walk->row++;
  return true;
}

/* Whether a flow keeps within the battery, or an action closes only what was open, and leaves no
 * long beside a short. */
static bool move_is_sound(const Plan *plan, const MoveWalk *walk) {
  const Move *move = &walk->move;
  if (plan_kind(plan) == PLAN_OF_BATTERY)
    return move->action == ACTION_WAIT && move->flow.charged >= 0 && move->flow.discharged >= 0 &&
           move->flow.level >= 0 && move->flow.level <= rules_real(&plan->rules, RULE_CAPACITY);
  int64_t opens = action_opens(move->action);
  int64_t closes = action_closes(move->action);
  /* Actions are as good as random, so this has no branch on them. */
  bool fits = (closes * (walk->position - opens) >= 0) & (opens * (walk->position - opens) >= 0);
  return fits && (plan->is_real || !(move->price.is_real || move->ask.is_real));
}

bool plan_read(Slice blob, Plan *plan, Task *task) {
  Reader body;
  int version = envelope_open(blob, &PLAN_FORMAT, &body, task);
  if (!version) return false;
  if (version < PLAN_FORMAT.newest) return task_fail(task, CAUSE_OLD_PLAN);
  *plan = (Plan){.rules = stored_rules_read(&body, stored_rules, COUNT_OF(stored_rules))};
  plan->is_real = reader_integer(&body, 1) || rules_are_real(&plan->rules);
  plan->has_extras = rules_has(&plan->rules, RULE_ASK) || rules_has(&plan->rules, RULE_TIEBREAK) ||
                     rules_make_battery(&plan->rules);
  plan->moves = body.rest;
  MoveWalk walk = plan_moves(plan);
  walk.reader = body;
  while (move_walk_next(&walk)) {
    if (!move_is_sound(plan, &walk)) walk.reader.failed = true;
    if (!task_work(task, 1)) return false;
    plan->trades += action_opens(walk.move.action) != 0;
  }
  if (walk.position != 0) walk.reader.failed = true;
  plan->count = walk.row + 1;
  return envelope_close(&walk.reader, &PLAN_FORMAT, task);
}

TradeWalk plan_trades(const Plan *plan) {
  return (TradeWalk){.entry = plan_moves(plan), .exit = plan_moves(plan)};
}

static Amount trade_profit(const TradeWalk *walk, Number sold, Number bought) {
  const Rules *rules = &walk->entry.plan->rules;
  Costs costs = costs_of(rules);
  Amount purchase = cash_of_purchase(&costs, bought);
  Amount gain = amount_add(cash_of_sale(&costs, sold), purchase);
  if (!costs.compounds) return cash_of_entry(&costs, gain);
  Amount money = amount_add(amount_of(rules->values[RULE_CAPITAL]), walk->total);
  return amount_multiply(money, amount_multiply(gain, units_for_money(purchase)));
}

bool trade_walk_next(TradeWalk *walk) {
  const Move *entry = &walk->entry.move;
  const Move *exit = &walk->exit.move;
  do {
    if (!move_walk_next(&walk->entry)) return false;
  } while (!action_opens(entry->action));
  while (move_walk_next(&walk->exit) && !action_closes(exit->action)) continue;

  bool is_long = action_opens(entry->action) > 0;
  walk->number++;
  walk->side = is_long ? SIDE_LONG : SIDE_SHORT;
  walk->entry_price = is_long ? entry->ask : entry->price;
  walk->exit_price = is_long ? exit->price : exit->ask;
  walk->profit = is_long ? trade_profit(walk, exit->price, entry->ask)
                         : trade_profit(walk, entry->price, exit->ask);
  walk->total = amount_add(walk->total, walk->profit);
  return true;
}

#include "plan.h"

#include "../engine/costs.h"
#include "stored_rules.h"

/* A move is a tag, the time (text has an 8-byte length first), the price, and the ask if it
 * differs. The tag is the action and these flags. */
enum {
  TAG_ACTION = 7,
  TAG_TEXT_TIME = 8,
  TAG_REAL_TIME = 16,
  TAG_REAL_PRICE = 32,
  TAG_ASK = 64,
  TAG_REAL_ASK = 128
};

const EnvelopeFormat *plan_format(void) {
  static const EnvelopeFormat format = {"plan", "max_profit_plan", "MXPP", 1};
  return &format;
}

void plan_write_start(Buffer *out, const Rules *rules, bool is_real) {
  envelope_begin(out, plan_format(), 1);
  stored_rules_write(out, rules);
  buffer_put_integer(out, is_real, 1);
}

void plan_write_move(Buffer *out, const Move *move) {
  const GivenTime *time = &move->time;
  bool has_ask = move->ask.bits != move->price.bits || move->ask.is_real != move->price.is_real;
  unsigned tag = move->action | (time->text.data ? TAG_TEXT_TIME : 0) |
                 (time->number.is_real ? TAG_REAL_TIME : 0) |
                 (move->price.is_real ? TAG_REAL_PRICE : 0) | (has_ask ? TAG_ASK : 0) |
                 (move->ask.is_real ? TAG_REAL_ASK : 0);
  buffer_put_integer(out, tag, 1);
  buffer_put_integer(out, time->text.data ? time->text.size : time->number.bits, 8);
  if (time->text.data) buffer_put(out, time->text.data, time->text.size);
  buffer_put_integer(out, move->price.bits, 8);
  if (has_ask) buffer_put_integer(out, move->ask.bits, 8);
}

MoveWalk plan_moves(const Plan *plan) {
  return (MoveWalk){.reader = {plan->moves, false}, .row = -1};
}

bool move_walk_next(MoveWalk *walk) {
  Reader *reader = &walk->reader;
  if (reader->rest.size == 0) return false;
  Move *move = &walk->move;
  uint64_t tag = reader_integer(reader, 1);
  move->time.number = reader_number(reader, tag & TAG_REAL_TIME);
  move->time.text = (Slice){NULL, 0};
  if (tag & TAG_TEXT_TIME) move->time.text = reader_take(reader, (size_t)move->time.number.bits);
  move->price = reader_number(reader, tag & TAG_REAL_PRICE);
  move->ask = tag & TAG_ASK ? reader_number(reader, tag & TAG_REAL_ASK) : move->price;
  if ((tag & TAG_ACTION) >= ACTION_COUNT) reader->failed = true;
  if (reader->failed) return false;
  move->action = (Action)(tag & TAG_ACTION);
  walk->position += action_opens(move->action) - action_closes(move->action);
  walk->row++;
  return true;
}

/* Whether the move closes only what was open, and leaves no long beside a short. */
static bool move_is_sound(const Plan *plan, const MoveWalk *walk, int64_t position_before) {
  const Move *move = &walk->move;
  int opens = action_opens(move->action);
  int closes = action_closes(move->action);
  return (!closes || closes * position_before > 0) && (!opens || opens * walk->position > 0) &&
         (plan->is_real || !(move->price.is_real || move->ask.is_real));
}

bool plan_read(Slice blob, Plan *plan, Task *task) {
  Reader body;
  if (!envelope_open(blob, plan_format(), &body, task)) return false;
  plan->rules = stored_rules_read(&body);
  plan->is_real = reader_integer(&body, 1) || rules_are_real(&plan->rules);
  plan->moves = body.rest;
  MoveWalk walk = {.reader = body, .row = -1};
  for (int64_t before = 0; move_walk_next(&walk); before = walk.position) {
    if (!move_is_sound(plan, &walk, before)) walk.reader.failed = true;
    if (!task_work(task, 1)) return false;
  }
  if (walk.position != 0) walk.reader.failed = true;
  plan->count = walk.row + 1;
  return envelope_close(&walk.reader, plan_format(), task);
}

TradeWalk plan_trades(const Plan *plan) {
  return (TradeWalk){.plan = plan, .entry = plan_moves(plan), .exit = plan_moves(plan)};
}

static Amount trade_profit(const TradeWalk *walk, Number sold, Number bought) {
  const Rules *rules = &walk->plan->rules;
  Costs costs = costs_of(rules);
  Amount purchase = cash_of_purchase(&costs, bought);
  Amount gain = amount_add(cash_of_sale(&costs, sold), purchase);
  if (!rules_has(rules, RULE_CAPITAL)) return cash_of_entry(&costs, gain);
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
  walk->side = is_long ? SIDE_LONG : SIDE_SHORT;
  walk->entry_price = is_long ? entry->ask : entry->price;
  walk->exit_price = is_long ? exit->price : exit->ask;
  walk->profit = is_long ? trade_profit(walk, exit->price, entry->ask)
                         : trade_profit(walk, entry->price, exit->ask);
  walk->total = amount_add(walk->total, walk->profit);
  return true;
}

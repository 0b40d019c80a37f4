#include "plan.h"

#include "faults.h"
#include "summary.h"

/* A plan is its rules, a byte of PLAN_ flags, a battery's capacity and first level, and moves. */
enum { PLAN_IS_REAL = 1 };

#define FLOW_REALS 8

/* A move is a tag, the time (text has an 8-byte length first), the price, the ask if it differs,
 * then any tiebreak, a byte for whether its position was given, and a flow. The tag is the
 * action and these flags. */
enum {
  TAG_ACTION = 7,
  TAG_TEXT_TIME = 8,
  TAG_REAL_TIME = 16,
  TAG_REAL_PRICE = 32,
  TAG_ASK = 64,
  TAG_REAL_ASK = 128
};

static void write_real(Buffer *out, double value) {
  buffer_put_integer(out, number_real(value + 0.0).bits, 8); /* never -0.0 */
}

static bool check_size(const PlanWriter *writer, uint64_t size, Task *task) {
  return size <= (uint64_t)writer->limit ||
         FAIL(task, CAUSE_PLAN_TOO_BIG, detail_count(writer->limit));
}

bool plan_write_start(PlanWriter *writer, Task *task) {
  const History *history = writer->history;
  const Rules *rules = history->rules;
  Buffer *out = writer->out;
  bool is_battery = rules_make_battery(rules);
  writer->contents = (rules_has(rules, RULE_TIEBREAK) ? PLAN_HAS_TIEBREAKS : 0) |
                     (rules_has(rules, RULE_ASK) ? PLAN_HAS_ASKS : 0) |
                     (rules_has(rules, RULE_POSITION) ? PLAN_HAS_POSITIONS : 0) |
                     (is_battery ? PLAN_HAS_FLOWS : 0);
  uint64_t move_bytes =
      1 + 8 + 8 + rules_has(rules, RULE_TIEBREAK) + is_battery * (1 + sizeof(double));
  uint64_t least = (uint64_t)queue_end(&history->quotes) * move_bytes + history->texts.size;
  if (!check_size(writer, least, task)) return false;
  buffer_reserve(out, (size_t)least + STORED_RULES_BYTES + 1 + ENVELOPE_BYTES);
  Rules stored = is_battery ? rules_default() : *rules;
  envelope_begin(out, &PLAN_FORMAT, PLAN_FORMAT.newest);
  stored_rules_write(out, &stored);
  int is_real = is_battery || history->real_prices ? PLAN_IS_REAL : 0;
  buffer_put_integer(out, (uint64_t)(writer->contents | is_real), 1);
  if (is_battery) {
    write_real(out, rules_real(rules, RULE_CAPACITY));
    write_real(out, rules_real(rules, RULE_INITIAL));
  }
  return buffer_check(out, task);
}

/* Most of a flow's reals are 0, so a byte has a bit for each one that is not, and those follow. */
static void write_flow(Buffer *out, const Flow *flow) {
  double reals[FLOW_REALS];
  memcpy(reals, flow, sizeof reals);
  unsigned present = 0;
  for (int i = 0; i < FLOW_REALS; i++) present |= (unsigned)(reals[i] != 0) << i;
  buffer_put_integer(out, present, 1);
  for (int i = 0; present >> i; i++)
    if (present >> i & 1) write_real(out, reals[i]);
}

/* Tiebreaks mostly count up, or start again. So each is its step from the last, with the sign in
 * the lowest bit. */
static void write_extras(PlanWriter *writer, const Quote *quote, const Flow *flow) {
  Buffer *out = writer->out;
  if (writer->contents & PLAN_HAS_TIEBREAKS) {
    buffer_put_signed(out, (uint64_t)quote->stamp.tiebreak - (uint64_t)writer->tiebreak);
    writer->tiebreak = quote->stamp.tiebreak;
  }
  if (writer->contents & PLAN_HAS_POSITIONS)
    buffer_put_integer(out, quote->position != POSITION_FREE, 1);
  if (flow) write_flow(out, flow);
}

static void read_extras(MoveWalk *walk) {
  Reader *reader = &walk->reader;
  Move *move = &walk->move;
  if (walk->contents & PLAN_HAS_TIEBREAKS) {
    uint64_t step = reader_signed(reader);
    move->tiebreak = number_from_bits((uint64_t)move->tiebreak + step, false).integer;
  }
  if (walk->contents & PLAN_HAS_POSITIONS) move->is_given = reader_integer(reader, 1);
  if (!(walk->contents & PLAN_HAS_FLOWS)) return;
  double reals[FLOW_REALS] = {0};
  uint64_t present = reader_integer(reader, 1);
  for (int i = 0; present >> i; i++)
    if (present >> i & 1) reals[i] = reader_number(reader, true).real;
  memcpy(&move->flow, reals, sizeof reals);
}

bool plan_write_move(PlanWriter *writer, int64_t row, Action action, const Flow *flow, Task *task) {
  Buffer *out = writer->out;
  Quote quote = queue_at(&writer->history->quotes, row);
  Slice text = history_text(writer->history, &quote);
  bool has_ask = quote.ask.bits != quote.price.bits || quote.ask.is_real != quote.price.is_real;
  unsigned time = text.data ? TAG_TEXT_TIME : quote.stamp.time.value.is_real ? TAG_REAL_TIME : 0;
  unsigned tag = action | time | (quote.price.is_real ? TAG_REAL_PRICE : 0) |
                 (has_ask ? TAG_ASK : 0) | (quote.ask.is_real ? TAG_REAL_ASK : 0);
  buffer_put_integer(out, tag, 1);
  buffer_put_integer(out, text.data ? text.size : quote.stamp.time.value.bits, 8);
  if (text.data) buffer_put(out, text.data, text.size);
  buffer_put_integer(out, quote.price.bits, 8);
  if (has_ask) buffer_put_integer(out, quote.ask.bits, 8);
  if (writer->contents) write_extras(writer, &quote, flow);
  return check_size(writer, out->size + CHECKSUM_BYTES, task) && task_work(task, 1);
}

MoveWalk plan_moves(const Plan *plan) {
  return (MoveWalk){.reader = {plan->moves, false}, .contents = plan->contents, .row = -1};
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
  Number ask = tag & TAG_ASK ? reader_number(&reader, tag & TAG_REAL_ASK) : price;
  move->price = number_from_bits(price.bits, price.is_real); /* a copy of the whole would stall */
  move->ask = number_from_bits(ask.bits, ask.is_real);
  walk->reader = reader;
  if (walk->contents) read_extras(walk);
  if ((tag & TAG_ACTION) >= ACTION_COUNT) walk->reader.failed = true;
  if (walk->reader.failed) return false;
  move->action = (Action)(tag & TAG_ACTION);
  walk->position += action_opens(move->action) - action_closes(move->action);
  walk->row++;
  return true;
}

static bool flow_is_sound(const Plan *plan, const Move *move) {
  const Flow *flow = &move->flow;
  return move->action == ACTION_WAIT && flow->charged >= 0 && flow->discharged >= 0 &&
         flow->level >= 0 && flow->level <= plan->capacity;
}

/* Whether the move closes only what was open, and leaves no long beside a short. */
static bool move_is_sound(const Plan *plan, const MoveWalk *walk, int64_t position_before) {
  const Move *move = &walk->move;
  if (plan_kind(plan) == PLAN_OF_BATTERY) return flow_is_sound(plan, move);
  int64_t opens = action_opens(move->action);
  int64_t closes = action_closes(move->action);
  /* Actions are as good as random, so this has no branch on them. */
  bool fits =
      (closes * position_before >= closes * closes) & (opens * walk->position >= opens * opens);
  return fits && (plan->is_real || !(move->price.is_real || move->ask.is_real));
}

static void read_plan_start(Reader *body, Plan *plan) {
  *plan = (Plan){.rules = stored_rules_read(body, SUMMARY_FORMAT.newest)};
  int flags = (int)reader_integer(body, 1);
  plan->is_real = flags & PLAN_IS_REAL || rules_are_real(&plan->rules);
  plan->contents = flags & ~PLAN_IS_REAL;
  rules_set(&plan->rules, RULE_ASK, number_integer((flags & PLAN_HAS_ASKS) != 0));
  rules_set(&plan->rules, RULE_POSITION, number_integer((flags & PLAN_HAS_POSITIONS) != 0));
  if (plan_kind(plan) == PLAN_OF_BATTERY) {
    plan->capacity = reader_number(body, true).real;
    plan->initial = reader_number(body, true).real;
    if (!(plan->capacity >= DBL_MIN && plan->initial >= 0 && plan->initial <= plan->capacity))
      body->failed = true;
  }
  plan->moves = body->rest;
}

bool plan_read(Slice blob, Plan *plan, Task *task) {
  Reader body;
  int version = envelope_open(blob, &PLAN_FORMAT, &body, task);
  if (!version) return false;
  if (version < PLAN_FORMAT.newest) return task_fail(task, CAUSE_OLD_PLAN);
  read_plan_start(&body, plan);
  MoveWalk walk = plan_moves(plan);
  walk.reader = body;
  for (int64_t before = 0; move_walk_next(&walk); before = walk.position) {
    if (!move_is_sound(plan, &walk, before)) walk.reader.failed = true;
    if (!task_work(task, 1)) return false;
    plan->trades += action_opens(walk.move.action) != 0;
  }
  if (walk.position != 0) walk.reader.failed = true;
  plan->count = walk.row + 1;
  return envelope_close(&walk.reader, &PLAN_FORMAT, task);
}

TradeWalk plan_trades(const Plan *plan) {
  return (TradeWalk){.plan = plan, .entry = plan_moves(plan), .exit = plan_moves(plan)};
}

static Amount trade_profit(const TradeWalk *walk, Number sold, Number bought) {
  const Rules *rules = &walk->plan->rules;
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

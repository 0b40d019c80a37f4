/* A plan is a history with the action to take at each quote, or a battery's flow. This is its BLOB,
 * and the ways to walk it. Plans are not stored data: the format may change with any release, along
 * with its version.
 *
 * What is read points into the BLOB, which must outlive it, as a Plan must its walks. */
#ifndef MAX_PROFIT_PLAN_H
#define MAX_PROFIT_PLAN_H

#include "../base/envelope.h"
#include "../battery/flow.h"
#include "history.h"

/* A time exactly as it was given: text, if `text.data` is set, or a number. */
typedef struct GivenTime {
  Slice text;
  Number number;
} GivenTime;

typedef struct Move {
  GivenTime time;
  Number price;
  Number ask;
  Action action;
  bool is_given; /* by the rule `position` */
  int64_t tiebreak;
  Flow flow;
} Move;

typedef enum PlanKind { PLAN_OF_TRADES, PLAN_OF_BATTERY } PlanKind;

typedef struct Plan {
  Rules rules;     /* as they were given, but of a battery's own, only `power` and `initial` */
  bool is_real;    /* its profits are reals */
  bool has_extras; /* its moves go on after the price */
  int64_t count;   /* of its moves */
  int64_t trades;
  Slice moves;
} Plan;

static const EnvelopeFormat PLAN_FORMAT = {"plan", "max_profit_plan", "MXPP", 4, slice_checksum};

static inline PlanKind plan_kind(const Plan *plan) {
  return rules_make_battery(&plan->rules) ? PLAN_OF_BATTERY : PLAN_OF_TRADES;
}

/* The action at each quote of a history that is in order, which the caller frees. They make the
 * most profit, then the fewest trades, then the fewest rows held, then the earliest. */
uint8_t *plan_search(History *history, Task *task);

/* The best plan for a history. `limit` is the most bytes that it may have. */
bool plan_write(History *history, int64_t limit, Buffer *out, Task *task);

/* Checks all of the BLOB, so that walking it cannot go wrong. */
bool plan_read(Slice blob, Plan *plan, Task *task);

typedef struct MoveWalk {
  const Plan *plan;
  Reader reader;
  Move move;
  int64_t row;      /* of `move`, from 0 */
  int64_t position; /* after it */
} MoveWalk;

MoveWalk plan_moves(const Plan *plan);

/* False at the end. */
bool move_walk_next(MoveWalk *walk);

/* Units pair first in, first out, so the nth entry belongs to the nth exit. */
typedef struct TradeWalk {
  MoveWalk entry;
  MoveWalk exit;
  int64_t number; /* from 1 */
  Side side;
  Number entry_price;
  Number exit_price;
  Amount profit;
  Amount total; /* of the trades so far */
} TradeWalk;

TradeWalk plan_trades(const Plan *plan);
bool trade_walk_next(TradeWalk *walk);

/* The regret at the walk's row, which is never before the last one asked for. False on a fault, and
 * where no other position is possible. *state starts as NULL, and must be closed. */
typedef struct Regrets Regrets;
bool regret_at(Regrets **state, const MoveWalk *walk, Number *regret, Task *task);
void regrets_close(Regrets *regrets);

/* The cash of a plan as its moves are booked, and from that its equity: what it would have earned
 * if it closed all that it holds. */
typedef struct Ledger {
  Costs costs;
  Amount capital; /* or 0 */
  Amount cash;    /* while `capital` is invested, the units that it has bought */
} Ledger;

static inline Ledger ledger_open(const Plan *plan) {
  Amount capital = amount_of(plan->rules.values[RULE_CAPITAL]);
  return (Ledger){costs_of(&plan->rules), capital, capital};
}

/* The cash after selling so many units at the move's prices, or if that is below 0, buying. */
static ALWAYS_INLINE Amount cash_after(const Ledger *ledger, const Move *move, int64_t sold) {
  const Costs *costs = &ledger->costs;
  if (sold == 0) return ledger->cash;
  Amount each = sold > 0 ? cash_of_sale(costs, move->price) : cash_of_purchase(costs, move->ask);
  if (costs->compounds)
    return amount_multiply(ledger->cash, sold > 0 ? each : units_for_money(each));
  if (sold > 1 || sold < -1) each = amount_multiply(each, amount_real(fabs((double)sold)));
  return amount_add(ledger->cash, each);
}

/* Call this for every move, in order. */
static ALWAYS_INLINE void ledger_book(Ledger *ledger, const Move *move) {
  if (move->action == ACTION_WAIT) return;
  ledger->cash = cash_after(ledger, move, action_closes(move->action) - action_opens(move->action));
  if (action_opens(move->action)) ledger->cash = cash_of_entry(&ledger->costs, ledger->cash);
}

/* The equity at the move that was booked last. */
static ALWAYS_INLINE Amount ledger_equity(const Ledger *ledger, const MoveWalk *walk) {
  Amount money = cash_after(ledger, &walk->move, walk->position);
  if (!ledger->costs.compounds) return money;
  Amount gain = amount_subtract(money, ledger->capital);
  return fabs(gain.high) < ledger->capital.high * GROWTH_ROUNDING ? amount_real(0) : gain;
}

#endif

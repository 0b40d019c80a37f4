/* The cash of a plan as its moves are booked, and from that its equity: what it would have earned
 * if it closed all that it holds. */
#ifndef MAX_PROFIT_LEDGER_H
#define MAX_PROFIT_LEDGER_H

#include "../trading/costs.h"
#include "plan.h"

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

/* What a purchase and a sale come to, as cash: above 0 where it flows in. */
#ifndef MAX_PROFIT_COSTS_H
#define MAX_PROFIT_COSTS_H

#include "rules.h"

typedef struct Costs {
  Amount fee; /* for each trade, as cash */
  double rate;
} Costs;

static inline Costs costs_of(const Rules *rules) {
  return (Costs){amount_negate(amount_of(rules->values[RULE_FEE])),
                 rules_real(rules, RULE_FEE_RATE)};
}

static inline Amount price_with_rate(Number price, double rate) {
  if (rate == 0) return amount_of(price);
  double value = number_to_real(price);
  double cost = rate * fabs(value);
  return price.is_real ? two_sum(value, cost) : amount_add(amount_of(price), amount_real(cost));
}

static inline Amount cash_of_sale(const Costs *costs, Number price) {
  return price_with_rate(price, -costs->rate);
}

static inline Amount cash_of_purchase(const Costs *costs, Number ask) {
  return amount_negate(price_with_rate(ask, costs->rate));
}

/* The purchase or sale that opens a trade also pays its fee. */
static inline Amount cash_of_entry(const Costs *costs, Amount cash) {
  return amount_add(cash, costs->fee);
}

/* Under `capital`: the units that a unit of money buys, given the cash of one purchase. */
static inline Amount units_for_money(Amount purchase) {
  return amount_reciprocal(amount_negate(purchase));
}

#endif

/* What a purchase and a sale come to, as cash: above 0 where it flows in. */
#ifndef MAX_PROFIT_COSTS_H
#define MAX_PROFIT_COSTS_H

#include "rules.h"

typedef struct Costs {
  Amount fee; /* for each trade */
  double rate;
  bool compounds; /* under `capital`, amounts are growth factors, which multiply */
} Costs;

static inline Costs costs_of(const Rules *rules) {
  return (Costs){amount_of(rules->values[RULE_FEE]), rules_real(rules, RULE_FEE_RATE),
                 rules_has(rules, RULE_CAPITAL)};
}

static inline Amount amount_with_rate(Amount price, double rate) {
  if (rate == 0) return price;
  Amount sum = two_sum(price.high, rate * fabs(price.high));
  return price.low == 0 ? sum : amount_add(sum, amount_real(price.low));
}

static inline Amount cash_of_sale(const Costs *costs, Number price) {
  return amount_with_rate(amount_of(price), -costs->rate);
}

static inline Amount cash_of_purchase(const Costs *costs, Number ask) {
  return amount_negate(amount_with_rate(amount_of(ask), costs->rate));
}

/* The purchase or sale that opens a trade also pays its fee. */
static inline Amount cash_of_entry(const Costs *costs, Amount cash) {
  return amount_subtract(cash, costs->fee);
}

/* Under `capital`: the units that a unit of money buys, given the cash of one purchase. */
static inline Amount units_for_money(Amount purchase) {
  return amount_divide(amount_real(1), amount_negate(purchase));
}

#endif

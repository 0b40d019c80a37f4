/* The trading rules: their names, and their allowed values and combinations. */
#ifndef MAX_PROFIT_RULES_H
#define MAX_PROFIT_RULES_H

#include "amount.h"

/* Summaries store the numbers of the rules before RULE_SORTED, and those of the sides. */
typedef enum Rule {
  RULE_FEE = 0,
  RULE_FEE_RATE = 1,
  RULE_COOLDOWN = 2,
  RULE_MAX_TRADES = 3,
  RULE_SIDE = 4,
  RULE_REVERSE = 5,
  RULE_CAPACITY = 6,
  RULE_CAPITAL = 7,
  RULE_SORTED,
  RULE_ASK,      /* its value is in each quote; here it is 1 if given */
  RULE_TIEBREAK, /* likewise */
  RULE_COUNT
} Rule;

#define STORED_RULES RULE_SORTED

typedef enum Side { SIDE_LONG = 0, SIDE_SHORT = 1, SIDE_BOTH = 2, SIDE_COUNT } Side;

typedef struct Rules {
  Number values[RULE_COUNT];
} Rules;

Rules rules_default(void);

/* The rule or side of that name, or RULE_COUNT or SIDE_COUNT. */
Rule rule_named(Slice name);
Side side_named(Slice name);

const char *rule_name(Rule rule);
const char *side_name(Side side);

/* Fails, naming the rule, `value` and what is allowed. */
bool rule_refuse(Rule rule, Detail value, Task *task);

/* False if the value is not allowed. */
bool rules_set(Rules *rules, Rule rule, Number value);
void rules_unset(Rules *rules, Rule rule);

/* Call after the last rules_set(). Refuses combinations, and unsets a rule that has no effect. */
bool rules_finish(Rules *rules, Task *task);

/* Rules that allow the same over so many quotes, with no limit higher than those can reach. */
Rules rules_within(const Rules *rules, int64_t quotes);

/* Whether the rule differs from its default. */
bool rules_has(const Rules *rules, Rule rule);

/* The rule's value, for a message. */
Detail rules_detail(const Rules *rules, Rule rule);

/* Whether the running sum gives the answer. */
bool rules_are_plain(const Rules *rules);

/* Whether the result is a real even where all prices are integers. */
bool rules_are_real(const Rules *rules);

static inline int64_t rules_integer(const Rules *rules, Rule rule) {
  return rules->values[rule].integer;
}

static inline double rules_real(const Rules *rules, Rule rule) {
  return number_to_real(rules->values[rule]);
}

/* The profit that a final amount stands for. Under `capital`, that amount is a growth factor. */
bool rules_profit(const Rules *rules, Amount best, bool real_prices, Number *profit, Task *task);

#endif

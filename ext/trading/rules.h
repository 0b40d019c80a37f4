/* The trading rules: their names, and their allowed values and combinations. */
#ifndef MAX_PROFIT_RULES_H
#define MAX_PROFIT_RULES_H

#include "amount.h"

typedef enum Rule {
  RULE_FEE,
  RULE_FEE_RATE,
  RULE_COOLDOWN,
  RULE_MAX_TRADES,
  RULE_SIDE,
  RULE_REVERSE,
  RULE_CAPACITY,
  RULE_CAPITAL,
  RULE_SORTED,
  RULE_ASK,      /* its value is in each quote; here it is 1 if given */
  RULE_TIEBREAK, /* likewise */
  RULE_POSITION, /* likewise */
  RULE_MIN_HOLD,
  RULE_MAX_HOLD,
  RULE_POWER, /* these five, a battery's terms, may change from row to row */
  RULE_CHARGE_POWER,
  RULE_MINUTES,
  RULE_EXPORT_LIMIT,
  RULE_LOAD,
  RULE_EFFICIENCY,
  RULE_INITIAL,
  RULE_FINAL,
  RULE_MAX_CYCLES,
  RULE_COUNT
} Rule;

#define ANY_LEVEL HUGE_VAL /* the value of 'any' in 'final' and 'export_limit' */

/* Summaries store these numbers. */
typedef enum Side { SIDE_LONG = 0, SIDE_SHORT = 1, SIDE_BOTH = 2, SIDE_COUNT } Side;

typedef struct Rules {
  Number values[RULE_COUNT];
} Rules;

Rules rules_default(void);

/* The rule of that name, or RULE_COUNT. */
Rule rule_named(Slice name);

/* The number that a word stands for as the rule's value. False if it has no such word. */
bool rule_word(Rule rule, Slice word, Number *value);

static inline bool rule_is_in_quote(Rule rule) { return rule >= RULE_ASK && rule <= RULE_POSITION; }
static inline bool rule_is_term(Rule rule) { return rule >= RULE_POWER && rule <= RULE_LOAD; }

const char *rule_name(Rule rule);
const char *side_name(Side side);

/* Fails, naming the rule, `value` and what is allowed. */
bool rule_refuse(Rule rule, Detail value, Task *task);

/* Fails, since no rule has that name. It names the rule that is meant, or else all of them. */
bool rule_refuse_name(Slice name, Detail given, Task *task);

/* False if the value is not allowed. Set `power` before `capacity`, whose meaning it changes. */
bool rules_set(Rules *rules, Rule rule, Number value);

/* Call after the last rules_set(). Refuses combinations, and unsets a rule that has no effect. */
bool rules_finish(Rules *rules, Task *task);

/* Rules that allow the same over so many quotes, with no limit higher than those can reach. */
Rules rules_within(const Rules *rules, int64_t quotes);

/* Whether the rule differs from its default. */
bool rules_has(const Rules *rules, Rule rule);

/* The rule's value, for a message. */
Detail rules_detail(const Rules *rules, Rule rule);

static inline bool rules_make_battery(const Rules *rules) { return rules_has(rules, RULE_POWER); }

/* Whether the running sum gives the answer. */
bool rules_are_plain(const Rules *rules);

/* The first rule that swings cannot honour, or RULE_COUNT. */
Rule rule_beyond_swings(const Rules *rules);

static inline bool rules_allow_swings(const Rules *rules) {
  return rule_beyond_swings(rules) == RULE_COUNT;
}

/* Whether the result is a real even where all prices are integers. */
bool rules_are_real(const Rules *rules);

static inline int64_t rules_integer(const Rules *rules, Rule rule) {
  return rules->values[rule].integer;
}

static inline double rules_real(const Rules *rules, Rule rule) {
  return number_to_real(rules->values[rule]);
}

/* Dividing and multiplying by one price leaves a trace below this share of a growth factor, which
 * is far below any gain that doubles can express. */
#define GROWTH_ROUNDING (DBL_EPSILON / 4096)

/* The profit that a final amount stands for. Under `capital`, that amount is a growth factor. */
bool rules_profit(const Rules *rules, Amount best, bool real_prices, Number *profit, Task *task);

#endif

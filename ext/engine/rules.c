#include "rules.h"

#include "faults.h"

typedef struct RuleSpec {
  const char *name;
  const char *allowed;
  int64_t absent; /* the value when the rule is not given */
  bool whole;
  double least;
  double most;
} RuleSpec;

static const RuleSpec rule_specs[RULE_COUNT] = {
    [RULE_FEE] = {"fee", "a number >= 0", 0, false, 0, DBL_MAX},
    [RULE_FEE_RATE] = {"fee_rate", "a number >= 0 and < 1", 0, false, 0, 1 - DBL_EPSILON / 2},
    [RULE_COOLDOWN] = {"cooldown", "an integer >= 0", 0, true, 0, DBL_MAX},
    [RULE_MAX_TRADES] = {"max_trades", "an integer >= 0", -1, true, 0, DBL_MAX},
    [RULE_SIDE] = {"side", "'long', 'short' or 'both'", SIDE_LONG, true, 0, SIDE_BOTH},
    [RULE_REVERSE] = {"reverse", "0 or 1", 1, true, 0, 1},
    [RULE_CAPACITY] = {"capacity", "an integer >= 1", 1, true, 1, DBL_MAX},
    [RULE_CAPITAL] = {"capital", "a number > 0", 0, false, DBL_MIN, DBL_MAX},
    [RULE_SORTED] = {"sorted", "0 or 1", 0, true, 0, 1},
    [RULE_ASK] = {"ask", "a price", 0, true, 0, 1},
    [RULE_TIEBREAK] = {"tiebreak", "an integer, such as the rowid", 0, true, 0, 1},
};

static const char *const side_names[SIDE_COUNT] = {"long", "short", "both"};

static const Rule rule_conflicts[][2] = {
    {RULE_CAPACITY, RULE_SIDE}, {RULE_CAPACITY, RULE_COOLDOWN}, {RULE_CAPITAL, RULE_SIDE},
    {RULE_CAPITAL, RULE_FEE},   {RULE_CAPITAL, RULE_CAPACITY},
};

Rules rules_default(void) {
  Rules rules;
  for (Rule rule = 0; rule < RULE_COUNT; rule++) rules_unset(&rules, rule);
  return rules;
}

Rule rule_named(Slice name) {
  Rule rule = 0;
  while (rule < RULE_COUNT && !slice_equal(name, slice_of(rule_specs[rule].name))) rule++;
  return rule;
}

Side side_named(Slice name) {
  Side side = 0;
  while (side < SIDE_COUNT && !slice_equal(name, slice_of(side_names[side]))) side++;
  return side;
}

const char *rule_name(Rule rule) { return rule_specs[rule].name; }
const char *side_name(Side side) { return side_names[side]; }

bool rule_refuse(Rule rule, Detail value, Task *task) {
  return FAIL(task, CAUSE_BAD_RULE, detail_words(rule_name(rule)), value,
              detail_words(rule_specs[rule].allowed));
}

bool rules_set(Rules *rules, Rule rule, Number value) {
  const RuleSpec *spec = &rule_specs[rule];
  double real = number_to_real(value);
  if (!(real >= spec->least && real <= spec->most)) return false;
  if (spec->whole || real == 0) { /* a cost of 0.0 is no rule, and must not make the result real */
    int64_t integer = 0;
    if (!number_to_integer(value, &integer)) return false;
    value = number_integer(integer);
  }
  rules->values[rule] = value;
  return true;
}

void rules_unset(Rules *rules, Rule rule) {
  rules->values[rule] = number_integer(rule_specs[rule].absent);
}

bool rules_has(const Rules *rules, Rule rule) {
  return rules->values[rule].is_real || rules->values[rule].integer != rule_specs[rule].absent;
}

Detail rules_detail(const Rules *rules, Rule rule) {
  if (rule == RULE_SIDE) return detail_text(slice_of(side_names[rules_integer(rules, rule)]));
  return rules_has(rules, rule) ? detail_number(rules->values[rule]) : detail_words("not given");
}

bool rules_finish(Rules *rules, Task *task) {
  for (int i = 0; i < COUNT_OF(rule_conflicts); i++) {
    Rule a = rule_conflicts[i][0];
    Rule b = rule_conflicts[i][1];
    if (rules_has(rules, a) && rules_has(rules, b))
      return FAIL(task, CAUSE_RULE_CONFLICT, detail_words(rule_name(a)), rules_detail(rules, a),
                  detail_words(rule_name(b)), rules_detail(rules, b));
  }
  if (rules_integer(rules, RULE_SIDE) != SIDE_BOTH || rules_has(rules, RULE_COOLDOWN))
    rules_unset(rules, RULE_REVERSE);
  return true;
}

static void lower_rule(Rules *rules, Rule rule, int64_t most) {
  if (rules_integer(rules, rule) > most) rules->values[rule] = number_integer(most);
}

Rules rules_within(const Rules *rules, int64_t quotes) {
  Rules lower = *rules;
  if (quotes == 0) quotes = 1;
  if (rules_integer(rules, RULE_MAX_TRADES) >= quotes) rules_unset(&lower, RULE_MAX_TRADES);
  lower_rule(&lower, RULE_CAPACITY, (quotes + 1) / 2); /* a unit takes two quotes */
  if (rules_integer(rules, RULE_MAX_TRADES) > 0)
    lower_rule(&lower, RULE_CAPACITY, rules_integer(rules, RULE_MAX_TRADES));
  if (rules_integer(rules, RULE_COOLDOWN) >= quotes && rules_integer(rules, RULE_MAX_TRADES) != 0) {
    rules_set(&lower, RULE_MAX_TRADES, number_integer(1)); /* none could follow such a rest */
    rules_unset(&lower, RULE_COOLDOWN);
  }
  return lower;
}

bool rules_are_plain(const Rules *rules) {
  for (Rule rule = 0; rule < STORED_RULES; rule++)
    if (rules_has(rules, rule)) return false;
  return !rules_has(rules, RULE_ASK);
}

bool rules_are_real(const Rules *rules) {
  /* A fee_rate lies between 0 and 1, so it is a real whenever it is given. */
  return rules->values[RULE_FEE].is_real || rules->values[RULE_FEE_RATE].is_real ||
         rules_has(rules, RULE_CAPITAL);
}

bool rules_profit(const Rules *rules, Amount best, bool real_prices, Number *profit, Task *task) {
  if (rules_has(rules, RULE_CAPITAL)) {
    /* Dividing and multiplying by one price leaves a trace far below any gain that doubles can
     * express. */
    Amount gain = amount_add(best, amount_real(-1));
    if (gain.high < DBL_EPSILON / 4096) gain = amount_real(0);
    best = amount_multiply(gain, amount_of(rules->values[RULE_CAPITAL]));
  }
  return amount_to_number(best, real_prices || rules_are_real(rules), profit, task);
}

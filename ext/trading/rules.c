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
    [RULE_CAPACITY] = {"capacity", "an integer >= 1, or with 'power', a number > 0", 1, true, 1,
                       DBL_MAX},
    [RULE_CAPITAL] = {"capital", "a number > 0", 0, false, DBL_MIN, DBL_MAX},
    [RULE_SORTED] = {"sorted", "0 or 1", 0, true, 0, 1},
    [RULE_ASK] = {"ask", "a price", 0, true, 0, 1},
    [RULE_TIEBREAK] = {"tiebreak", "an integer, such as the rowid", 0, true, 0, 1},
    [RULE_POSITION] = {"position", "a whole number of units, or 'any' to leave the row free", 0,
                       true, 0, 1},
    [RULE_MIN_HOLD] = {"min_hold", "an integer >= 1", 1, true, 1, DBL_MAX},
    [RULE_MAX_HOLD] = {"max_hold", "an integer >= 1", -1, true, 1, DBL_MAX},
    [RULE_POWER] = {"power", "a number >= 0", -1, false, 0, DBL_MAX},
    [RULE_CHARGE_POWER] = {"charge_power", "a number >= 0", -1, false, 0, DBL_MAX},
    [RULE_MINUTES] = {"minutes", "a number > 0", -1, false, DBL_MIN, DBL_MAX},
    [RULE_EXPORT_LIMIT] = {"export_limit", "a number >= 0, or 'any'", -1, false, 0, ANY_LEVEL},
    [RULE_LOAD] = {"load", "a number", 0, false, -DBL_MAX, DBL_MAX},
    [RULE_EFFICIENCY] = {"efficiency", "a number > 0 and <= 1, such as 0.85 for 85%", 1, false,
                         DBL_MIN, 1},
    [RULE_INITIAL] = {"initial", "a number from 0 to 'capacity'", 0, false, 0, DBL_MAX},
    [RULE_FINAL] = {"final", "a number from 0 to 'capacity', or 'any'", -1, false, 0, ANY_LEVEL},
    [RULE_MAX_CYCLES] = {"max_cycles", "a number >= 0", -1, false, 0, DBL_MAX},
};

/* What other programs call a rule. Its value may differ from theirs, so the advice says how. */
static const struct {
  const char *name;
  Rule rule;
  const char *advice;
} rule_synonyms[] = {
    {"commission", RULE_FEE_RATE, ", a share of each purchase and sale, such as 0.001 for 0.1%"},
    {"slippage", RULE_FEE_RATE, ", a share of each purchase and sale, such as 0.001 for 0.1%"},
    {"spread", RULE_ASK, ", the price that a purchase pays, such as price + spread"},
    {"import_limit", RULE_CHARGE_POWER,
     ", with what the site leaves: max(0, min(power, import_limit - load))"},
    {"size", RULE_POSITION, ", with 1 for long, and multiply the price and any ask by the size"}};

static const char *const side_names[SIDE_COUNT] = {"long", "short", "both"};

static const Rule rule_conflicts[][2] = {
    {RULE_CAPACITY, RULE_SIDE},     {RULE_CAPACITY, RULE_COOLDOWN}, {RULE_CAPITAL, RULE_SIDE},
    {RULE_CAPITAL, RULE_FEE},       {RULE_CAPITAL, RULE_CAPACITY},  {RULE_CAPACITY, RULE_MIN_HOLD},
    {RULE_CAPACITY, RULE_MAX_HOLD},
};

static const Rule trading_rules[] = {RULE_COOLDOWN, RULE_MAX_TRADES, RULE_SIDE,     RULE_REVERSE,
                                     RULE_CAPITAL,  RULE_MIN_HOLD,   RULE_MAX_HOLD, RULE_POSITION};

static void rules_unset(Rules *rules, Rule rule) {
  rules->values[rule] = number_integer(rule_specs[rule].absent);
}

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

bool rule_word(Rule rule, Slice word, Number *value) {
  bool takes_any = rule == RULE_FINAL || rule == RULE_POSITION || rule == RULE_EXPORT_LIMIT;
  if (takes_any && slice_equal(word, slice_of("any"))) {
    *value = number_real(ANY_LEVEL);
    return true;
  }
  for (Side side = 0; rule == RULE_SIDE && side < SIDE_COUNT; side++) {
    *value = number_integer(side);
    if (slice_equal(word, slice_of(side_names[side]))) return true;
  }
  return false;
}

const char *rule_name(Rule rule) { return rule_specs[rule].name; }
const char *side_name(Side side) { return side_names[side]; }

bool rule_refuse(Rule rule, Detail value, Task *task) {
  return FAIL(task, CAUSE_BAD_RULE, detail_words(rule_name(rule)), value,
              detail_words(rule_specs[rule].allowed));
}

static bool same_letter(char a, char b) { return (a | 0x20) == (b | 0x20); }

/* 0 if they differ only in case, 1 if also in one letter or the order of two, and otherwise 2. */
static int spelling_distance(Slice a, Slice b) {
  for (; a.size && b.size && same_letter(a.data[0], b.data[0]); b = slice_after(b, 1))
    a = slice_after(a, 1);
  for (; a.size && b.size && same_letter(a.data[a.size - 1], b.data[b.size - 1]); b.size--)
    a.size--;
  if (a.size == 2 && b.size == 2)
    return same_letter(a.data[0], b.data[1]) && same_letter(a.data[1], b.data[0]) ? 1 : 2;
  return a.size > 1 || b.size > 1 ? 2 : a.size || b.size;
}

bool rule_refuse_name(Slice name, Detail given, Task *task) {
  for (int distance = 0; distance <= 1; distance++) {
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
      if (spelling_distance(name, slice_of(rule_name(rule))) == distance)
        return FAIL(task, CAUSE_MISNAMED_RULE, given, detail_words(rule_name(rule)),
                    detail_words(""));
    for (int i = 0; i < COUNT_OF(rule_synonyms); i++)
      if (spelling_distance(name, slice_of(rule_synonyms[i].name)) == distance)
        return FAIL(task, CAUSE_MISNAMED_RULE, given,
                    detail_words(rule_name(rule_synonyms[i].rule)),
                    detail_words(rule_synonyms[i].advice));
  }
  return FAIL(task, CAUSE_UNKNOWN_RULE, given);
}

bool rules_set(Rules *rules, Rule rule, Number value) {
  const RuleSpec *spec = &rule_specs[rule];
  double real = number_to_real(value);
  if (rule == RULE_CAPACITY && rules_make_battery(rules)) {
    rules->values[rule] = number_real(real); /* so that even 1 counts as given */
    return real >= DBL_MIN;
  }
  if (!(real >= spec->least && real <= spec->most)) return false;
  /* A cost of 0.0 is no rule, and must not make the result real. */
  if (spec->whole || real == 0 || real == (double)spec->absent) {
    int64_t integer = 0;
    if (!number_to_integer(value, &integer)) return false;
    value = number_integer(integer);
  }
  rules->values[rule] = value;
  return true;
}

bool rules_has(const Rules *rules, Rule rule) {
  return rules->values[rule].is_real || rules->values[rule].integer != rule_specs[rule].absent;
}

Detail rules_detail(const Rules *rules, Rule rule) {
  if (rule == RULE_SIDE) return detail_text(slice_of(side_names[rules_integer(rules, rule)]));
  if (rule == RULE_POSITION) return detail_words("by row");
  if (rules_real(rules, rule) == ANY_LEVEL) return detail_text(slice_of("any"));
  if (rule == RULE_CAPACITY && rules_make_battery(rules))
    return detail_real(rules_real(rules, rule));
  return rules_has(rules, rule) ? detail_number(rules->values[rule]) : detail_words("not given");
}

/* Where both rules are given, the first must be at least the second. */
static bool check_at_least(const Rules *rules, Rule high, Rule low, Task *task) {
  if (!rules_has(rules, high) || !rules_has(rules, low) ||
      number_compare(rules->values[high], rules->values[low]) >= 0)
    return true;
  return FAIL(task, CAUSE_BELOW_RULE, detail_words(rule_name(high)), rules_detail(rules, high),
              detail_words(rule_name(low)), rules_detail(rules, low));
}

static bool check_battery(const Rules *rules, Task *task) {
  for (int i = 0; i < COUNT_OF(trading_rules); i++)
    if (rules_has(rules, trading_rules[i]))
      return FAIL(task, CAUSE_NOT_FOR_BATTERY, detail_words(rule_name(trading_rules[i])),
                  rules_detail(rules, trading_rules[i]));
  if (!rules_has(rules, RULE_CAPACITY)) return task_fail(task, CAUSE_NEEDS_CAPACITY);
  return check_at_least(rules, RULE_CAPACITY, RULE_INITIAL, task) &&
         (rules_real(rules, RULE_FINAL) == ANY_LEVEL ||
          check_at_least(rules, RULE_CAPACITY, RULE_FINAL, task));
}

bool rules_finish(Rules *rules, Task *task) {
  if (number_compare(rules->values[RULE_FINAL], rules->values[RULE_INITIAL]) == 0)
    rules_unset(rules, RULE_FINAL);
  if (rules_make_battery(rules)) return check_battery(rules, task);
  for (Rule rule = RULE_POWER; rule < RULE_COUNT; rule++)
    if (rules_has(rules, rule)) return FAIL(task, CAUSE_NEEDS_POWER, detail_words(rule_name(rule)));
  for (int i = 0; i < COUNT_OF(rule_conflicts); i++) {
    Rule a = rule_conflicts[i][0];
    Rule b = rule_conflicts[i][1];
    if (rules_has(rules, a) && rules_has(rules, b))
      return FAIL(task, CAUSE_RULE_CONFLICT, detail_words(rule_name(a)), rules_detail(rules, a),
                  detail_words(rule_name(b)), rules_detail(rules, b));
  }
  if (rules_integer(rules, RULE_SIDE) != SIDE_BOTH || rules_has(rules, RULE_COOLDOWN))
    rules_unset(rules, RULE_REVERSE);
  return check_at_least(rules, RULE_MAX_HOLD, RULE_MIN_HOLD, task);
}

static void lower_rule(Rules *rules, Rule rule, int64_t most) {
  if (rules_integer(rules, rule) > most) rules->values[rule] = number_integer(most);
}

Rules rules_within(const Rules *rules, int64_t quotes) {
  Rules lower = *rules;
  if (quotes == 0) quotes = 1;
  int64_t min_hold = rules_integer(rules, RULE_MIN_HOLD);
  if (rules_integer(rules, RULE_MAX_TRADES) > (quotes - 1) / min_hold)
    rules_unset(&lower, RULE_MAX_TRADES);
  if (rules_integer(rules, RULE_MAX_HOLD) >= quotes - 1) rules_unset(&lower, RULE_MAX_HOLD);
  if (rules_has(rules, RULE_POSITION)) { /* each rule must stay itself, for an error to name it */
    lower_rule(&lower, RULE_CAPACITY, quotes);
    lower_rule(&lower, RULE_COOLDOWN, quotes);
    lower_rule(&lower, RULE_MIN_HOLD, quotes);
    return lower;
  }
  lower_rule(&lower, RULE_CAPACITY, (quotes + 1) / 2); /* a unit takes two quotes */
  if (rules_integer(rules, RULE_MAX_TRADES) > 0)
    lower_rule(&lower, RULE_CAPACITY, rules_integer(rules, RULE_MAX_TRADES));
  if (rules_integer(rules, RULE_COOLDOWN) >= quotes && rules_integer(rules, RULE_MAX_TRADES) != 0) {
    rules_set(&lower, RULE_MAX_TRADES, number_integer(1)); /* none could follow such a rest */
    rules_unset(&lower, RULE_COOLDOWN);
  }
  if (min_hold >= quotes && rules_has(rules, RULE_MIN_HOLD)) {
    rules_set(&lower, RULE_MAX_TRADES, number_integer(0)); /* none could last so long */
    rules_unset(&lower, RULE_MIN_HOLD);
  }
  return lower;
}

bool rules_are_plain(const Rules *rules) {
  for (Rule rule = 0; rule < RULE_COUNT; rule++)
    if (rule != RULE_SORTED && rule != RULE_TIEBREAK && rules_has(rules, rule)) return false;
  return true;
}

Rule rule_beyond_swings(const Rules *rules) {
  static const bool honoured[RULE_COUNT] = {
      [RULE_FEE] = true,     [RULE_FEE_RATE] = true, [RULE_MAX_TRADES] = true, [RULE_SIDE] = true,
      [RULE_CAPITAL] = true, [RULE_SORTED] = true,   [RULE_TIEBREAK] = true};
  Rule rule = 0;
  while (rule < RULE_COUNT && (honoured[rule] || !rules_has(rules, rule))) rule++;
  return rule;
}

bool rules_are_real(const Rules *rules) {
  /* A fee_rate lies between 0 and 1, so it is a real whenever it is given. */
  return rules->values[RULE_FEE].is_real || rules->values[RULE_FEE_RATE].is_real ||
         rules_has(rules, RULE_CAPITAL);
}

bool rules_profit(const Rules *rules, Amount best, bool real_prices, Number *profit, Task *task) {
  if (rules_has(rules, RULE_CAPITAL)) {
    Amount gain = amount_add(best, amount_real(-1));
    if (fabs(gain.high) < GROWTH_ROUNDING) gain = amount_real(0);
    best = amount_multiply(gain, amount_of(rules->values[RULE_CAPITAL]));
  }
  return amount_to_number(best, real_prices || rules_are_real(rules), profit, task);
}

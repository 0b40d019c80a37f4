#include "stored_rules.h"

/* A rule is stored as its place in this list, so the list may only grow at its end. */
static const Rule numbered_rules[] = {RULE_FEE,      RULE_FEE_RATE, RULE_COOLDOWN, RULE_MAX_TRADES,
                                      RULE_SIDE,     RULE_REVERSE,  RULE_CAPACITY, RULE_CAPITAL,
                                      RULE_MIN_HOLD, RULE_MAX_HOLD};

#define VERSION_1_RULES 8

void stored_rules_write(Buffer *out, const Rules *rules) {
  uint64_t count = 0;
  for (int i = 0; i < COUNT_OF(numbered_rules); i++) count += rules_has(rules, numbered_rules[i]);
  buffer_put_integer(out, count, 1);
  for (int i = 0; i < COUNT_OF(numbered_rules); i++) {
    Rule rule = numbered_rules[i];
    if (!rules_has(rules, rule)) continue;
    buffer_put_integer(out, (uint64_t)i, 1);
    buffer_put_integer(out, rules->values[rule].is_real, 1);
    buffer_put_integer(out, rules->values[rule].bits, 8);
  }
}

Rules stored_rules_read(Reader *body, int version) {
  Rules rules = rules_default();
  uint64_t known = version == 1 ? VERSION_1_RULES : COUNT_OF(numbered_rules);
  uint64_t least = 0;
  for (uint64_t count = reader_integer(body, 1); count > 0 && !body->failed; count--) {
    uint64_t number = reader_integer(body, 1);
    uint64_t is_real = reader_integer(body, 1);
    Number value = reader_number(body, is_real);
    if (number < least || number >= known || is_real > 1 ||
        !rules_set(&rules, numbered_rules[number], value))
      body->failed = true;
    least = number + 1;
  }
  if (!rules_finish(&rules, &(Task){0})) body->failed = true;
  return rules;
}

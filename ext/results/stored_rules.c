#include "stored_rules.h"

void stored_rules_write(Buffer *out, const Rules *rules) {
  uint64_t count = 0;
  for (Rule rule = 0; rule < STORED_RULES; rule++) count += rules_has(rules, rule);
  buffer_put_integer(out, count, 1);
  for (Rule rule = 0; rule < STORED_RULES; rule++) {
    if (!rules_has(rules, rule)) continue;
    buffer_put_integer(out, rule, 1);
    buffer_put_integer(out, rules->values[rule].is_real, 1);
    buffer_put_integer(out, rules->values[rule].bits, 8);
  }
}

Rules stored_rules_read(Reader *body) {
  Rules rules = rules_default();
  uint64_t least = 0;
  for (uint64_t count = reader_integer(body, 1); count > 0 && !body->failed; count--) {
    uint64_t rule = reader_integer(body, 1);
    uint64_t is_real = reader_integer(body, 1);
    Number value = reader_number(body, is_real);
    if (rule < least || rule >= STORED_RULES || is_real > 1 ||
        !rules_set(&rules, (Rule)rule, value))
      body->failed = true;
    least = rule + 1;
  }
  if (!rules_finish(&rules, &(Task){0})) body->failed = true;
  return rules;
}

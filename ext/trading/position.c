#include "position.h"

#include "faults.h"

static unsigned bit_if(bool holds, Rule rule) { return (unsigned)holds << rule; }

/* A bit for each rule that keeps state s from the position, which the side and capacity allow. */
static unsigned rules_in_the_way(const Machine *machine, int s, int position) {
  const Rules *rules = &machine->rules;
  const State *state = &machine->states[s];
  int step = position - state->position;
  bool reverses = position * state->position < 0;
  bool enters = position * step > 0;
  bool rests = state->position == 0 && state->after_wait != s;
  return bit_if(rests && enters, RULE_COOLDOWN) |
         bit_if(reverses && rules_has(rules, RULE_COOLDOWN), RULE_COOLDOWN) |
         bit_if(enters && machine_is_out_of_trades(machine, s), RULE_MAX_TRADES) |
         bit_if(reverses && rules_has(rules, RULE_REVERSE), RULE_REVERSE) |
         bit_if(!reverses && (step > 1 || step < -1), RULE_CAPACITY) |
         bit_if(state->position && step && state->edge_count == 0, RULE_MIN_HOLD) |
         bit_if(step == 0, RULE_MAX_HOLD);
}

bool position_refuse(const Machine *machine, const Amount *before, int64_t position, Stamp stamp,
                     Task *task) {
  Detail time = detail_stamp(stamp, rules_has(&machine->rules, RULE_TIEBREAK));
  if (position == POSITION_MISSING) return FAIL(task, CAUSE_POSITION_MISSING, time);
  Detail units = detail_count(position);
  if (position == POSITION_FREE) {
    units = detail_words("0, as it must be in the end,");
    position = 0;
  }
  int64_t side = rules_integer(&machine->rules, RULE_SIDE);
  if ((position < 0 && side == SIDE_LONG) || (position > 0 && side == SIDE_SHORT))
    return FAIL(task, CAUSE_POSITION_SIDE, units, time);
  if (position < -1 || position > rules_integer(&machine->rules, RULE_CAPACITY))
    return FAIL(task, CAUSE_POSITION_SIZE, units, time);
  /* Each state that can be reached has its set of rules. Taken as a number, the least of those sets
   * contains no other, so all of its rules are really in the way. */
  unsigned least = ~0U;
  for (int s = 0; s < machine->size; s++) {
    unsigned rules = rules_in_the_way(machine, s, (int)position);
    if (before[s].high != -HUGE_VAL && rules < least) least = rules;
  }
  Rule rule = (Rule)(bit_length(least & (0 - least)) - 1); /* the lowest bit */
  return FAIL(task, rule == RULE_CAPACITY ? CAUSE_POSITION_STEP : CAUSE_POSITION_BLOCKED, units,
              time, detail_words(rule_name(rule)));
}

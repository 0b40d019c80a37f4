#include "position.h"

#include "faults.h"

static int64_t units_between(const State *state, int64_t position) {
  return position > state->position ? position - state->position : state->position - position;
}

/* Why the machine has no edge from state s to the position. */
static Rule rule_in_the_way(const Machine *machine, int s, int64_t position) {
  const Rules *rules = &machine->rules;
  const State *state = &machine->states[s];
  bool reverses = state->position * position == -1;
  if (units_between(state, position) > 1 && !reverses) return RULE_CAPACITY;
  if (state->position == position) return RULE_MAX_HOLD;
  if (state->position != 0 && state->edge_count == 0) return RULE_MIN_HOLD;
  bool rests = state->position == 0 && state->after_wait != s;
  if (rests || (reverses && rules_has(rules, RULE_COOLDOWN))) return RULE_COOLDOWN;
  return reverses && rules_has(rules, RULE_REVERSE) ? RULE_REVERSE : RULE_MAX_TRADES;
}

static Rule find_obstacle(const Machine *machine, const Amount *before, int64_t position) {
  int64_t side = rules_integer(&machine->rules, RULE_SIDE);
  if ((position < 0 && side == SIDE_LONG) || (position > 0 && side == SIDE_SHORT)) return RULE_SIDE;
  if (position < -1 || position > rules_integer(&machine->rules, RULE_CAPACITY))
    return RULE_CAPACITY;
  int nearest = 0;
  for (int s = 1; s < machine->size; s++)
    if (before[nearest].high == -HUGE_VAL ||
        (before[s].high != -HUGE_VAL && units_between(&machine->states[s], position) <
                                            units_between(&machine->states[nearest], position)))
      nearest = s;
  return rule_in_the_way(machine, nearest, position);
}

static const char *advice_on_obstacle(Rule rule) {
  if (rule == RULE_SIDE) return "give 'side', 'both', or correct the position";
  if (rule == RULE_CAPACITY)
    return "hold no more units than it allows, which is 1 by default and when short, and buy or "
           "sell "
           "one unit a row";
  return "relax that rule, or change the positions up to that time";
}

bool position_refuse(const Machine *machine, const Amount *before, int64_t position, Stamp stamp,
                     Task *task) {
  bool is_end = position == POSITION_FREE;
  Rule rule = find_obstacle(machine, before, is_end ? 0 : position);
  return FAIL(task, CAUSE_POSITION_BLOCKED,
              is_end ? detail_words("0, as it must be in the end,") : detail_count(position),
              detail_stamp(stamp, rules_has(&machine->rules, RULE_TIEBREAK)),
              detail_words(rule_name(rule)), detail_words(advice_on_obstacle(rule)));
}

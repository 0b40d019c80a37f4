/* What can be wrong with rules, histories and amounts. */
#ifndef MAX_PROFIT_ENGINE_FAULTS_H
#define MAX_PROFIT_ENGINE_FAULTS_H

#include "../base/task.h"

static const Cause CAUSE_INTEGER_OVERFLOW = "integer overflow: the profit does not fit in 64 bits; "
                                            "use CAST(price AS REAL) for a rounded result";
static const Cause CAUSE_REAL_OVERFLOW =
    "overflow: the profit is too large for a REAL; scale the prices down, or with 'capital', add a "
    "'fee_rate' or take a shorter history";
static const Cause CAUSE_BAD_RULE = "the rule '$1' cannot be $2; it must be $3";
static const Cause CAUSE_RULE_CONFLICT =
    "'$1' $2 cannot be combined with '$3' $4; leave out one of them";
static const Cause CAUSE_CAPITAL_PRICE =
    "'capital' needs prices above 0, but one is $1; leave out that row, or the rule";
static const Cause CAUSE_NOT_SORTED = "'sorted' is 1, but the time $1 arrived after $2; leave out "
                                      "'sorted', or supply the rows in ascending time order";
static const Cause CAUSE_TOO_MANY_ROWS =
    "a group has more rows than the limit of $1; supply them in time order and add 'sorted', 1, or "
    "merge summaries of shorter ranges";
static const Cause CAUSE_TOO_MANY_STATES =
    "'$1' $2 needs $3 states, and the limit here is $4; lower it, or leave it out";
static const Cause CAUSE_BELOW_RULE = "'$1' $2 is below '$3' $4; raise the one, or lower the other";

static const Cause CAUSE_NEEDS_POWER =
    "'$1' is a rule for a battery; give 'power' too, or leave it out";
static const Cause CAUSE_NOT_FOR_BATTERY =
    "'$1' $2 cannot be combined with 'power', which makes a battery; leave out one of them";
static const Cause CAUSE_BATTERY_LACKS = "a battery needs the rule '$1'; add it, as $2";
static const Cause CAUSE_BATTERY_SUMMARY =
    "'power' makes a battery, which has no summary; use max_profit over all of the rows";
static const Cause CAUSE_BATTERY_ROWS = "a battery has more rows than the limit of $1; GROUP BY a "
                                        "shorter period";
static const Cause CAUSE_BATTERY_OVERFLOW =
    "overflow: a battery's cash or energy is too large for a REAL; use larger units";
static const Cause CAUSE_ROWS_OVERLAP =
    "the rows at $1 and $2 have a spacing of $3 minutes, but 'minutes' is $4; set 'minutes' to how "
    "long each row lasts";
static const Cause CAUSE_ROWS_INTERLEAVE =
    "two rows start at the same time $1, and with 'minutes' $2 they would interleave; at a clock "
    "change, give the times their offsets, or pass seq as the time; GROUP BY the symbol if there "
    "are several";
static const Cause CAUSE_FINAL_PAST_POWER =
    "'final' $1 is out of reach: the rows' power allows only levels from $2 to $3; choose one of "
    "those, or 'any'";
static const Cause CAUSE_FINAL_PAST_CYCLES =
    "'final' $1 is out of reach: it means delivering $2, and 'max_cycles' $3 allows $4; raise one "
    "of them, or make 'final' 'any'";

/* A real that shows as an integer if it is one. */
static inline Detail detail_real(double value) {
  int64_t whole = 0;
  bool is_whole = fabs(value) < 1e15 && number_to_integer(number_real(value), &whole);
  return is_whole ? detail_count(whole) : detail_number(number_real(value));
}

#endif

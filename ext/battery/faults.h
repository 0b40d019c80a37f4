/* What can be wrong with a battery's rows and its levels. */
#ifndef MAX_PROFIT_BATTERY_FAULTS_H
#define MAX_PROFIT_BATTERY_FAULTS_H

#include "../base/task.h"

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

#endif

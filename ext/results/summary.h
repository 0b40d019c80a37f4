/* A summary is all that a stretch of history means to the machine: for each pair of states, the
 * best amount for entering the stretch in one and leaving it in the other.
 *
 * Its bytes are stored data. docs/formats.md defines them, and every later release must read
 * them. */
#ifndef MAX_PROFIT_SUMMARY_H
#define MAX_PROFIT_SUMMARY_H

#include "../base/envelope.h"
#include "history.h"

typedef struct Summary {
  Rules rules;
  Stamp first; /* without tiebreaks, the range takes in every tiebreak at both ends */
  Stamp last;
  bool real_prices;
  int size;        /* states, or 0 for the empty summary */
  Amount *entries; /* size x size, by row */
} Summary;

static const EnvelopeFormat SUMMARY_FORMAT = {"summary", "max_profit_summary", "MXPS", 2,
                                              slice_checksum};

bool summary_write(const Summary *summary, Buffer *out, Task *task);
bool summary_write_history(History *history, Buffer *out, Task *task);

/* The caller frees `entries`, also after a failure. */
bool summary_read(Slice blob, Summary *summary, Task *task);

bool summary_profit(const Summary *summary, Number *profit, Task *task);

/* A plan holds all of these rules, and a summary all but the first few. Each is stored as its place
 * in that list, so it may only grow at its end. A rule that could not be given fails the reader. */
#define PLAN_ONLY_RULES 5
static const Rule stored_rules[] = {RULE_POWER,      RULE_INITIAL,  RULE_ASK,      RULE_TIEBREAK,
                                    RULE_POSITION,   RULE_FEE,      RULE_FEE_RATE, RULE_COOLDOWN,
                                    RULE_MAX_TRADES, RULE_SIDE,     RULE_REVERSE,  RULE_CAPACITY,
                                    RULE_CAPITAL,    RULE_MIN_HOLD, RULE_MAX_HOLD};
void stored_rules_write(Buffer *out, const Rules *rules, const Rule *list, int count);
Rules stored_rules_read(Reader *body, const Rule *list, int count);

#endif

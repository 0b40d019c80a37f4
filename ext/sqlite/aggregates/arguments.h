/* The arguments (price [, time [, rule, value]...]), or (block [, rule, value]...), that three
 * aggregates share. The first row of a group sets the rules, and every later one is checked against
 * them. */
#ifndef MAX_PROFIT_ARGUMENTS_H
#define MAX_PROFIT_ARGUMENTS_H

#include "../../series/quote.h"
#include "../../trading/rules.h"
#include "../values.h"

/* A rule and its value, as the first row had them; or for a battery's terms, the last. */
typedef struct Setting {
  Rule rule;
  bool is_number; /* not a word, or nothing */
  const char *name;
  Number value;
} Setting;

/* What each row holds before its rules. */
typedef enum RowHolds { HOLDS_PRICE, HOLDS_PRICE_AND_TIME, HOLDS_BLOCK } RowHolds;

typedef struct Arguments {
  RowHolds holds;
  Rules rules;
  Setting settings[RULE_COUNT];
  int setting_count;
  int place[RULE_COUNT]; /* of each rule's value among the arguments, or 0 */
} Arguments;

bool arguments_open(Arguments *arguments, RowHolds holds, int count, sqlite3_value **values,
                    Task *task);

/* These two are false on a fault, and without one for a row to skip.
 *
 * The first fails if a rule has changed. A fee that goes from 1 to 1.0 has not, but becomes real in
 * `rules`. A battery's terms may change, and do so there. */
bool arguments_check(Arguments *arguments, sqlite3_value **values, Task *task);
bool arguments_quote(const Arguments *arguments, sqlite3_value **values, Quote *quote, Task *task);

#endif

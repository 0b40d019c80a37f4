/* Rules as plans and summaries hold them. docs/formats.md describes the bytes. */
#ifndef MAX_PROFIT_STORED_RULES_H
#define MAX_PROFIT_STORED_RULES_H

#include "../base/bytes.h"
#include "../trading/rules.h"

#define STORED_RULES_BYTES (1 + RULE_COUNT * 10) /* at most */

void stored_rules_write(Buffer *out, const Rules *rules);

/* Rules that could not have been given, or not in that version, fail the reader. */
Rules stored_rules_read(Reader *body, int version);

#endif

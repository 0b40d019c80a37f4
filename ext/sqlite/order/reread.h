/* The second reading of a bare call's rows, which checks each group against its stated times.
 *
 * It is the call's own SELECT again, so that aliases and numbers mean the same, and SQLite reads
 * the same columns by the same index. But no result is evaluated, and no aggregate is given a row
 * except max_profit(reading, price, symbol, term...), whose first argument is a bound pointer. */
#ifndef MAX_PROFIT_ORDER_REREAD_H
#define MAX_PROFIT_ORDER_REREAD_H

#include "proofs.h"
#include "stated.h"

#define REREADING_POINTER "max_profit_rereading"

/* Adds a proof for each group, or fails if their order is in doubt. */
void reread(Inquiry *inquiry, const Stated *stated, Proofs *proofs);

/* The step and the final call of that aggregate. The values are those after the pointer. */
typedef struct Rereading Rereading;
void reread_step(Rereading *reading, sqlite3_context *context, sqlite3_value **values);
void reread_final(Rereading *reading, sqlite3_context *context);

#endif

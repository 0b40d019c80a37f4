/* The clauses of a SELECT, found by their keywords alone. SQLite has accepted the text already, so
 * nothing here checks it. A clause that is absent is empty. */
#ifndef MAX_PROFIT_ORDER_SELECT_H
#define MAX_PROFIT_ORDER_SELECT_H

#include "tokens.h"

typedef struct Clauses {
  Slice results, from, where, group, having, window;
  Slice order; /* in a part of a compound, that of the whole */
  bool is_compound;
} Clauses;

/* Reads the next SELECT at the text's own level. False if there is none. */
bool select_next(Slice *text, Clauses *select);

/* Takes all before the next clause. */
Slice clause_take(Slice *text);

/* Takes the list that follows WITH. */
Slice ctes_take(Slice *text);

static inline bool is_subquery(Slice token) {
  return token_is_bracket(token) && token_is(token_peek(token_inside(token)), "SELECT WITH VALUES");
}

/* Takes the next term off an ORDER BY or GROUP BY, without its direction, collation and brackets.
 */
Slice term_next(Slice *terms);
Slice term_last(Slice terms);

/* Whether DESC stands anywhere in the text but in a subquery. */
bool has_descent(Slice text);

/* The number of the result that a term stands for, from 1, or 0 if it is no number. */
int term_number(Slice term);

/* Takes the alias off a result, if it has one. */
Slice result_take_alias(Slice *result);

/* The expression of the result that a term names or numbers, or else the term itself. It is empty
 * where a star hides which result has the number. */
Slice select_resolve(const Clauses *select, Slice term);

/* Finds the PARTITION BY and ORDER BY of what follows OVER, also through named windows. The order
 * runs on into the frame. */
void select_window(const Clauses *select, Slice over, Slice *partition, Slice *order);

#endif

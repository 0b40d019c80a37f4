/* SQL text as tokens. A pair of brackets is one token with all that it holds, so a loop over a text
 * stays at that text's own level. Every slice points into the text, and any text is safe to read.
 */
#ifndef MAX_PROFIT_ORDER_TOKENS_H
#define MAX_PROFIT_ORDER_TOKENS_H

#include "../../base/bytes.h"

/* The two arguments of "%.*s". */
#define SPAN(slice) (int)(slice).size, (slice).data

/* These take a token off the front or the back, past spaces and comments. It is empty at the end.
 */
Slice token_next(Slice *text);
Slice token_last(Slice *text);

/* The same as token_next(), but each bracket is a token of its own. */
Slice token_next_flat(Slice *text);

static inline Slice token_peek(Slice text) { return token_next(&text); }

/* Whether it is one of the words, which are parted by spaces. A quoted name is no word. */
bool token_is(Slice token, const char *words);

/* Takes the next token only if it is one of the words. */
bool token_take(Slice *text, const char *words);

/* Takes all before the first of the words, and that word too. */
Slice tokens_until(Slice *text, const char *words);

static inline bool token_is_bracket(Slice token) { return token.size > 1 && token.data[0] == '('; }
static inline Slice token_inside(Slice token) { return (Slice){token.data + 1, token.size - 2}; }

/* A word, or anything in quotes. */
bool token_is_name(Slice token);
Slice token_without_quotes(Slice token);

/* Whether two texts differ only in spaces, comments, the quotes of names and their case. */
bool tokens_same(Slice a, Slice b);

#endif

/* Whether the signs and codes of currencies can all mean the same one. A sign agrees with any code
 * that it can stand for, so $, USD and US$ agree, but then CAD does not. GBp is pence, not GBP. */
#ifndef MAX_PROFIT_CURRENCY_H
#define MAX_PROFIT_CURRENCY_H

#include "unicode.h"

/* What has been seen so far. Zeroed, it agrees with anything. */
typedef struct Currency {
  char code[8]; /* the most exact sign or code */
  char
      words[24]; /* the start of any other text, such as Euro, which is held only to its own kind */
} Currency;

/* Adds a sign, a code or a name; empty text says nothing. If it does not agree, this is false, and
 * *earlier is what it differs from, which lasts as long as `known`. */
bool currency_add(Currency *known, Slice text, Slice *earlier);

#endif

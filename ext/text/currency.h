/* Whether the signs and codes of currencies can all mean the same one. A sign agrees with any code
 * that it can stand for, so $, USD and US$ agree, but then CAD does not. GBp is pence, not GBP. */
#ifndef MAX_PROFIT_CURRENCY_H
#define MAX_PROFIT_CURRENCY_H

#include "unicode.h"

/* The most exact sign, code or name so far. Zeroed, it agrees with anything. */
typedef struct Currency {
  char name[32];
  size_t size;
} Currency;

static inline Slice currency_name(const Currency *known) {
  return (Slice){known->name, known->size};
}

/* False if the text does not agree with what is known. A missing value says nothing. */
bool currency_add(Currency *known, Slice text);

#endif

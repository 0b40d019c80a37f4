/* Numbers in text: plain ones, and prices as people write them. Both are correctly rounded, and
 * neither depends on the locale. Digits alone give an integer if it fits. */
#ifndef MAX_PROFIT_NUMBER_TEXT_H
#define MAX_PROFIT_NUMBER_TEXT_H

#include "unicode.h"

/* A sign, digits, a point and an exponent, with nothing but spaces around them. */
bool number_parse(Slice text, Number *out);

/* The shortest of 15 to 17 digits that reads back as the same number. */
void number_format(Buffer *out, Number number);

/* The rest take text that has been through trim_unicode(). */

/* Blank, or a mark such as N/A. */
bool price_is_missing(Slice text);

/* Whether nothing stands around its digits: no minus, and no currency. */
static inline bool price_is_bare(Slice text) {
  return text.size == 0 || (is_digit(text.data[0]) && is_digit(text.data[text.size - 1]));
}

/* Also takes currency signs, thousands marks and other ways to write a minus. */
bool price_parse(Slice text, char decimal_mark, Number *out);

/* The currency's sign or code that price_parse() drops, as part of the text. Empty if none. */
Slice price_currency(Slice text);

typedef enum MarkEvidence {
  MARK_UNREADABLE,
  MARK_IRRELEVANT, /* 12 */
  MARK_OPEN,       /* 1,234 */
  MARK_POINT = '.',
  MARK_COMMA = ','
} MarkEvidence;

/* Which decimal marks the price can be read with, and whether the choice matters. */
MarkEvidence price_evidence(Slice text);

/* As price_parse(), but fails with the reason. With a mark of 0, the text must settle it. */
bool price_read(Slice text, char decimal_mark, Number *out, Task *task);

#endif

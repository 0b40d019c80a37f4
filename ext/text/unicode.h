/* Characters: UTF-8, spaces and letter case. No locale is used. */
#ifndef MAX_PROFIT_UNICODE_H
#define MAX_PROFIT_UNICODE_H

#include "../base/ascii.h"
#include "../base/bytes.h"

#define NOT_UTF8 (-1)
#define REPLACEMENT_CHARACTER 0xfffd

/* Spaces include no-break and thin ones, byte order marks and NULs. */
bool is_unicode_space(int character);
Slice trim_all_spaces(Slice text);

/* The same, at once for text that is printable ASCII at both ends. */
static inline Slice trim_unicode(Slice text) {
  bool is_trim = text.size && (int8_t)text.data[0] > ' ' && (int8_t)text.data[text.size - 1] > ' ';
  return is_trim ? text : trim_all_spaces(text);
}

/* Both remove a character from text that is not empty; or one byte, giving NOT_UTF8. */
int utf8_take(Slice *text);
int utf8_take_last(Slice *text);

/* Writes nothing for NOT_UTF8. */
void utf8_put(Buffer *out, int character);

bool is_utf8(Slice text);

/* East Asian text has a copy of ASCII in full width. */
static inline int narrow_form(int c) { return c > 0xff00 && c < 0xff5f ? c - 0xfee0 : c; }

/* Both know letter case in the Latin, Greek and Cyrillic alphabets. A letter keeps its size. */
int lower_case(int character);
bool equal_ignoring_case(Slice a, Slice b);

/* A user's text for a message: in quotes, without control characters, and if it is long, without
 * its middle. */
void text_quote(Buffer *out, Slice text);

#endif

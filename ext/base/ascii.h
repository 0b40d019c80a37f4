/* Classes of ASCII characters, the same in every locale. */
#ifndef MAX_PROFIT_ASCII_H
#define MAX_PROFIT_ASCII_H

#include "slice.h"

static inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
static inline bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
static inline bool is_letter(char c) { return (c | 32) >= 'a' && (c | 32) <= 'z'; }
static inline bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

static inline Slice trim_ascii(Slice text) {
  while (text.size && is_space(text.data[text.size - 1])) text.size--;
  while (text.size && is_space(text.data[0])) text = slice_after(text, 1);
  return text;
}

#endif

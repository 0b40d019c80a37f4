/* Takes text apart from left to right. To look ahead, scan a copy. */
#ifndef MAX_PROFIT_SCANNER_H
#define MAX_PROFIT_SCANNER_H

#include "../base/ascii.h"

typedef struct Scanner {
  const char *at;
  const char *end;
} Scanner;

static inline Scanner scanner_of(Slice text) { return (Scanner){text.data, text.data + text.size}; }
static inline Slice scanner_rest(const Scanner *s) {
  return (Slice){s->at, (size_t)(s->end - s->at)};
}
static inline char peek(const Scanner *s) { return (char)(s->at < s->end ? *s->at : 0); }

static inline bool take_char(Scanner *s, char c) {
  bool found = peek(s) == c;
  s->at += found;
  return found;
}

/* Gives the count of digits, up to nine. */
static inline int take_digits(Scanner *s, int *value) {
  int count = 0;
  for (*value = 0; count < 9 && is_digit(peek(s)); count++) *value = *value * 10 + (*s->at++ - '0');
  return count;
}

#endif

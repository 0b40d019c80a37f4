#include "tokens.h"

#include "../../base/ascii.h"
#include "../api.h"

static bool is_word_byte(char c) {
  return is_letter(c) || is_digit(c) || c == '_' || c == '$' || c & 0x80;
}

/* The mark that ends a quotation which starts so, or 0. */
static char closing_quote(char c) {
  return (char)(c == '[' ? ']' : c == '\'' || c == '"' || c == '`' ? c : 0);
}

static void skip_past(Slice *text, const char *end) {
  while (text->size && !slice_take(text, end)) *text = slice_after(*text, 1);
}

static void skip_spaces(Slice *text) {
  while (text->size) {
    if (is_space(text->data[0]))
      *text = slice_after(*text, 1);
    else if (slice_take(text, "--"))
      skip_past(text, "\n");
    else if (slice_take(text, "/*"))
      skip_past(text, "*/");
    else if (!slice_take(text, "\xef\xbb\xbf"))
      return;
  }
}

Slice token_next_flat(Slice *text) {
  skip_spaces(text);
  if (!text->size) return *text;
  const char *start = text->data;
  const char quote[] = {closing_quote(*start), 0};
  *text = slice_after(*text, 1);
  if (*quote) {
    do skip_past(text, quote);
    while (*quote != ']' && slice_take(text, quote));
  } else if (is_word_byte(*start) || strchr("?:@", *start)) {
    while (text->size && is_word_byte(text->data[0])) *text = slice_after(*text, 1);
  }
  return (Slice){start, (size_t)(text->data - start)};
}

Slice token_next(Slice *text) {
  Slice token = token_next_flat(text);
  if (!token.size || token.data[0] != '(') return token;
  for (size_t depth = 1; depth > 0 && text->size;) {
    Slice inner = token_next_flat(text);
    if (inner.size == 1 && inner.data[0] == '(') depth++;
    if (inner.size == 1 && inner.data[0] == ')') depth--;
  }
  return (Slice){token.data, (size_t)(text->data - token.data)};
}

Slice token_last(Slice *text) {
  Slice rest = *text;
  Slice last = {text->data, 0};
  for (Slice token; (token = token_next(&rest)).size; last = token)
    text->size = (size_t)(last.data - text->data) + last.size;
  return last;
}

bool token_is(Slice token, const char *words) {
  for (size_t size; (size = strcspn(words, " ")); words += size + (words[size] == ' '))
    if (size == token.size && sqlite3_strnicmp(words, token.data, (int)size) == 0) return true;
  return false;
}

bool token_take(Slice *text, const char *words) {
  Slice rest = *text;
  if (!token_is(token_next(&rest), words)) return false;
  *text = rest;
  return true;
}

Slice tokens_until(Slice *text, const char *words) {
  skip_spaces(text);
  Slice taken = {text->data, 0};
  for (Slice token; (token = token_next(text)).size && !token_is(token, words);)
    taken.size = (size_t)(text->data - taken.data);
  return taken;
}

bool token_is_name(Slice token) {
  return token.size && (is_word_byte(token.data[0]) || closing_quote(token.data[0]));
}

Slice token_without_quotes(Slice token) {
  return token.size > 1 && closing_quote(token.data[0]) ? token_inside(token) : token;
}

bool tokens_same(Slice a, Slice b) {
  for (;;) {
    Slice one = token_next_flat(&a);
    Slice other = token_next_flat(&b);
    if (!one.size || !other.size) return one.size == other.size;
    if (token_is(one, "?")) return false; /* each is another parameter */
    one = token_without_quotes(one);
    other = token_without_quotes(other);
    if (one.size != other.size || sqlite3_strnicmp(one.data, other.data, (int)one.size) != 0)
      return false;
  }
}

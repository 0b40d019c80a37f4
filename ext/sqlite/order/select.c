#include "select.h"

#include "../../base/ascii.h"

#include <stdlib.h>

#define COMPOUNDS "UNION EXCEPT INTERSECT"

/* WINDOW and CONFLICT may be names too, so what follows them decides. */
static bool opens_clause(Slice token, Slice rest) {
  if (token_is(token, "WINDOW")) return token_is_name(token_next(&rest)) && token_take(&rest, "AS");
  if (token_is(token, "ON"))
    return token_take(&rest, "CONFLICT") &&
           (token_take(&rest, "DO") || token_is_bracket(token_peek(rest)));
  return token_is(token, "FROM WHERE GROUP HAVING ORDER LIMIT RETURNING ; " COMPOUNDS);
}

Slice clause_take(Slice *text) {
  Slice rest = *text;
  Slice clause = {text->data, 0};
  for (Slice token; (token = token_next(&rest)).size && !opens_clause(token, rest); *text = rest) {
    if (token_is(token, "DISTINCT")) token_take(&rest, "FROM"); /* IS DISTINCT FROM */
    clause.size = (size_t)(rest.data - clause.data);
  }
  return clause;
}

Slice ctes_take(Slice *text) {
  token_take(text, "RECURSIVE");
  Slice rest = *text;
  Slice ctes = tokens_until(&rest, "SELECT VALUES INSERT REPLACE UPDATE DELETE");
  *text = slice_after(*text, (size_t)(ctes.data - text->data) + ctes.size);
  return ctes;
}

static Slice take_if(Slice *text, const char *keyword) {
  if (!token_take(text, keyword)) return slice_of("");
  if (token_is(slice_of(keyword), "GROUP ORDER")) token_take(text, "BY");
  return clause_take(text);
}

bool select_next(Slice *text, Clauses *select) {
  Slice before = tokens_until(text, "SELECT");
  if (!text->size) return false;
  token_take(text, "DISTINCT ALL");
  select->results = clause_take(text);
  select->from = take_if(text, "FROM");
  select->where = take_if(text, "WHERE");
  select->group = take_if(text, "GROUP");
  select->having = take_if(text, "HAVING");
  select->window = take_if(text, "WINDOW");
  select->is_compound =
      token_is(token_last(&before), "ALL " COMPOUNDS) || token_is(token_peek(*text), COMPOUNDS);
  Slice rest = *text;
  tokens_until(&rest, "ORDER");
  select->order = take_if(&rest, "BY");
  return true;
}

/* Takes `count` tokens off the back if the first of them is one of the words, and more is left. */
static bool drop_ending(Slice *text, const char *words, int count) {
  Slice rest = *text;
  Slice token = token_last(&rest);
  if (count == 2) token = token_last(&rest);
  Slice before = rest;
  if (!token_is(token, words) || !rest.size || token_is(token_last(&before), ".")) return false;
  *text = rest;
  return true;
}

Slice term_next(Slice *terms) {
  Slice term = tokens_until(terms, ",");
  drop_ending(&term, "NULLS", 2);
  drop_ending(&term, "ASC DESC", 1);
  for (;;) {
    while (drop_ending(&term, "COLLATE", 2)) continue;
    if (token_peek(term).size != term.size || !token_is_bracket(term) || is_subquery(term))
      return term;
    Slice inside = token_inside(term);
    term = tokens_until(&inside, "");
  }
}

Slice term_last(Slice terms) {
  Slice term = terms;
  while (terms.size) term = term_next(&terms);
  return term;
}

bool has_descent(Slice text) {
  for (Slice token, before = {0}; (token = token_next(&text)).size; before = token) {
    if (token_is(token, "DESC") && before.size && !token_is(before, ". , AS BY")) return true;
    if (token_is_bracket(token) && !is_subquery(token) && has_descent(token_inside(token)))
      return true;
  }
  return false;
}

int term_number(Slice term) {
  while (token_take(&term, "+")) continue;
  Slice token = token_next(&term);
  char digits[16] = {0};
  if (term.size || !token.size || token.size >= sizeof digits || !is_digit(*token.data)) return 0;
  memcpy(digits, token.data, token.size);
  return (int)(strtol(digits, NULL, (digits[1] | 32) == 'x' ? 16 : 10) & 0xffff);
}

/* Without AS, an alias is a name straight after a whole expression. */
Slice result_take_alias(Slice *result) {
  Slice expression = *result;
  Slice alias = token_last(&expression);
  if (drop_ending(result, "AS", 2)) return alias;
  Slice rest = expression;
  Slice end = token_last(&rest);
  if (!token_is_name(alias) || is_digit(*alias.data) ||
      token_is(alias, "END ISNULL NOTNULL NULL") ||
      !(token_is_name(end) || token_is_bracket(end)) ||
      token_is(end, "AND OR NOT IS FROM LIKE GLOB ESCAPE COLLATE OVER"))
    return slice_of("");
  *result = expression;
  return alias;
}

Slice select_resolve(const Clauses *select, Slice term) {
  int number = term_number(term);
  Slice results = select->results;
  for (int place = 1; results.size; place++) {
    Slice result = tokens_until(&results, ",");
    Slice rest = result;
    if (number && token_is(token_last(&rest), "*")) return slice_of("");
    Slice alias = result_take_alias(&result);
    if (number ? number == place : alias.size && *term.data != '\'' && tokens_same(alias, term))
      return result;
  }
  return term;
}

/* A window may build on one that is defined before it, so each search ends sooner than the last. */
static void read_window(Slice windows, Slice over, Slice *partition, Slice *order) {
  Slice definition = token_is_bracket(over) ? token_inside(over) : over;
  for (Slice rest = windows; rest.size;) {
    Slice earlier = {windows.data, windows.size - rest.size};
    Slice named = tokens_until(&rest, ",");
    if (!tokens_same(token_peek(named), token_peek(definition))) continue;
    read_window(earlier, token_last(&named), partition, order);
    break;
  }
  Slice rest = definition;
  tokens_until(&rest, "PARTITION");
  if (token_take(&rest, "BY")) *partition = tokens_until(&rest, "ORDER ROWS RANGE GROUPS");
  tokens_until(&definition, "ORDER");
  if (token_take(&definition, "BY")) *order = definition;
}

void select_window(const Clauses *select, Slice over, Slice *partition, Slice *order) {
  *partition = *order = slice_of("");
  read_window(select->window, over, partition, order);
}

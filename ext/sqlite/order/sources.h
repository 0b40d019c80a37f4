/* What the names in a FROM clause stand for: CTEs, views, stores and other tables. */
#ifndef MAX_PROFIT_ORDER_SOURCES_H
#define MAX_PROFIT_ORDER_SOURCES_H

#include "inquiry.h"
#include "select.h"

/* Where a text stands: under a WITH clause, or as the body of a CTE or a view. */
typedef struct Scope {
  const struct Scope *outer;
  Slice ctes;         /* the list after WITH */
  const char *body;   /* which is being read, so that a recursive CTE is read once */
  const char *schema; /* in which names are looked up, or NULL for all */
  bool is_view;       /* or within one */
  int depth;
} Scope;

/* One that lies too deep is a doubt. */
Scope scope_within(Inquiry *inquiry, const Scope *outer);

typedef enum SourceKind {
  SOURCE_OTHER,
  SOURCE_STORE, /* its body is its name */
  SOURCE_JOIN,  /* in brackets; its body is a FROM clause */
  SOURCE_QUERY, /* a subquery or a CTE */
  SOURCE_VIEW
} SourceKind;

typedef struct Source {
  SourceKind kind;
  Slice body;
  Slice alias; /* or its own name, if it has one */
  Scope scope; /* of the body */
} Source;

/* Takes the next source off a FROM clause, with its alias and its ON. False at the end, and after a
 * fault. A view that cannot be read is a doubt. */
bool source_next(Inquiry *inquiry, Slice *from, const Scope *scope, Source *source);

#endif

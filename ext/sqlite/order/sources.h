/* What the names in a FROM clause stand for: CTEs, views, stores and other tables. */
#ifndef MAX_PROFIT_ORDER_SOURCES_H
#define MAX_PROFIT_ORDER_SOURCES_H

#include "select.h"

#define MOST_DEPTH 500 /* of brackets, CTEs and views within one another */

/* Where a text stands: under a WITH clause, or as the body of a CTE or a view. */
typedef struct Scope {
  const struct Scope *outer;
  Slice ctes;         /* the list after WITH */
  const char *body;   /* which is being read, so that a recursive CTE is read once */
  const char *schema; /* in which names are looked up, or NULL for all */
  bool is_view;       /* or within one */
  int depth;
} Scope;

Scope scope_within(const Scope *outer);

typedef enum SourceKind {
  SOURCE_OTHER,
  SOURCE_STORE,
  SOURCE_JOIN,  /* in brackets; its body is a FROM clause */
  SOURCE_QUERY, /* a subquery or a CTE */
  SOURCE_VIEW
} SourceKind;

typedef struct Source {
  SourceKind kind;
  Slice body;  /* for a store, its name */
  Scope scope; /* of the body */
  Buffer names, view;
} Source;

/* Takes the next source off a FROM clause, with its alias and its ON. Fails with the order error if
 * a view cannot be read. Close the source even then. */
bool source_open(Source *source, Slice *from, const Scope *scope, Task *task);
void source_close(Source *source);

/* What a FROM clause says of the order of its rows. */
typedef struct Origin {
  int stores;
  Buffer store; /* the name of the last of them, as SQL */
  bool has_join;
  bool has_query;   /* which may sort */
  bool is_ordered;  /* by such a query */
  bool is_doubtful; /* its order descends, or SQLite may drop it */
  Buffer time;      /* the last term of an order that descends */
} Origin;

/* Close it even if this fails. */
bool origin_find(Origin *origin, Slice from, const Scope *scope, Task *task);
void origin_close(Origin *origin);

#endif

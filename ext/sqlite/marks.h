/* A store marks each price that it gives, so that max_profit(price) can tell where it came from.
 *
 * The mark is the value's subtype, which has only 8 bits. So it is no more than the index of a
 * place among the connection's most recent ones, and the aggregate compares the places themselves.
 * A mark may outlive its place where SQLite keeps a row for later, so the price must match too. */
#ifndef MAX_PROFIT_MARKS_H
#define MAX_PROFIT_MARKS_H

#include "../series/quote.h"
#include "api.h"

#define STORE_KEY "max_profit_key" /* the hidden column that only a store has */

#define FIRST_MARK 128 /* above the subtypes of JSON and of pointers */
#define MARK_COUNT 64

typedef struct StorePlace {
  uint64_t visit; /* counts the times that any cursor has come to a block, from 1 */
  const void *store;
  uint64_t symbol; /* its checksum */
  Stamp block;     /* of the block's first row */
  int row;
  uint64_t price; /* its bits */
} StorePlace;

/* What a connection's stores share with each other and with max_profit(price). The function, the
 * module and each shadow hold it, since SQLite may let go of them in any order. */
typedef struct Marks {
  const char *function; /* this is the function's user data, which starts with its name */
  int holders;
  struct Shadow *shadows; /* a list */
  bool is_rereading;      /* while max_profit(price) reads its rows a second time */
  uint64_t inert_text; /* the checksum of the last statement that had no such call, and no FROM */
  uint64_t visits;
  StorePlace places[MARK_COUNT];
} Marks;

static inline Marks *marks_hold(Marks *marks) {
  marks->holders++;
  return marks;
}

static inline void marks_release(void *marks) {
  if (--((Marks *)marks)->holders == 0) host_free(marks);
}

static inline StorePlace *marks_place(Marks *marks, uint64_t visit) {
  return &marks->places[visit % MARK_COUNT];
}

static inline void result_mark(sqlite3_context *context, uint64_t visit) {
  sqlite3_result_subtype(context, FIRST_MARK + visit % MARK_COUNT);
}

/* NULL if the value has no mark. */
static inline const StorePlace *value_place(Marks *marks, sqlite3_value *value, Number price) {
  unsigned index = sqlite3_value_subtype(value) - FIRST_MARK;
  const StorePlace *place = index < MARK_COUNT ? &marks->places[index] : NULL;
  return place && place->visit && place->price == price.bits ? place : NULL;
}

#endif

/* Choosing a table's columns, by the caller's word or else by their ranks. */
#ifndef MAX_PROFIT_CSV_COLUMNS_H
#define MAX_PROFIT_CSV_COLUMNS_H

#include "ranks.h"

/* The caller can choose the first four. */
typedef enum Role {
  ROLE_PRICE,
  ROLE_TIME,
  ROLE_SYMBOL,
  ROLE_ASK,
  ROLE_CLOCK,    /* the time of day, where the time is only a date */
  ROLE_HALF_DAY, /* AM or PM */
  ROLE_PERIOD,   /* numbers that put the rows of one date in order, such as hours */
  ROLE_INTERVAL, /* and the rows of one hour */
  ROLE_OPEN,
  ROLE_HIGH,
  ROLE_LOW,
  ROLE_CLOSE,
  ROLE_COUNT
} Role;

#define CHOSEN_ROLES (ROLE_ASK + 1)
#define NO_OWNER (-1)

/* The caller's word: a number from 1, a name, or neither if it is zeroed. */
typedef struct ColumnChoice {
  bool is_number;
  Number number;
  Slice name;
} ColumnChoice;

/* The column in each role, from 0, or NO_COLUMN. */
typedef struct Roles {
  int column[ROLE_COUNT];
} Roles;

typedef enum Spread {
  SPREAD_NONE,    /* a row has one price */
  SPREAD_NUMBERS, /* each column of numbers is a symbol */
  SPREAD_TICKERS  /* each ticker has its own columns */
} Spread;

typedef struct Columns {
  Profile *profiles;
  Roles roles; /* with a spread, those of one of its symbols */
  bool is_given[CHOSEN_ROLES];
  Spread spread;
  Roles *series; /* the roles for each price in a row */
  int series_count;
  bool *is_price;   /* for each column, whether it is the price or the ask of any of them */
  Symbols symbols;  /* with a spread, the name of each of those */
  uint32_t *fields; /* with tickers, each column's name, */
  int *owners;      /* and the series that it belongs to, or NO_OWNER */
} Columns;

/* The Columns must be zeroed first. Close them even after a failure. A symbol that only the rows
 * can show is left to series.h. `words` holds a message's list of columns. */
bool columns_choose(const Layout *layout, Header *header, const ColumnChoice *choices,
                    Columns *columns, Buffer *words, Task *task);
void columns_close(Columns *columns);

static inline int columns_owner(const Columns *columns, int column) {
  return columns->owners ? columns->owners[column] : NO_OWNER;
}

/* The parts of a bar do not count, since they are free for any other role. */
static inline bool roles_have(const Roles *roles, int column) {
  for (int role = 0; role < ROLE_OPEN; role++)
    if (roles->column[role] == column) return true;
  return false;
}

#endif

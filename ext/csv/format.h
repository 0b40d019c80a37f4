/* All that is known of a file apart from its rows: where its table is, and what is in it. */
#ifndef MAX_PROFIT_CSV_FORMAT_H
#define MAX_PROFIT_CSV_FORMAT_H

#include "../text/local_time.h"
#include "ranks.h"

/* The caller can choose the first four. */
typedef enum Role {
  ROLE_PRICE,
  ROLE_TIME,
  ROLE_SYMBOL,
  ROLE_ASK,
  ROLE_CLOCK,    /* the time of day, where the time is only a date */
  ROLE_HALF_DAY, /* its AM or PM */
  ROLE_HOUR,     /* ordinals that put the rows of one date in order: hours, or other parts */
  ROLE_INTERVAL, /* and the rows of one hour */
  ROLE_OPEN,
  ROLE_HIGH,
  ROLE_LOW,
  ROLE_CLOSE,
  ROLE_ADJUSTED, /* the adjusted close, if the reader chose the plain one */
  ROLE_CURRENCY,
  ROLE_COUNT
} Role;

#define CHOSEN_ROLES (ROLE_ASK + 1)

/* The column in each role, from 0, or NO_COLUMN. */
typedef struct Roles {
  int column[ROLE_COUNT];
} Roles;

typedef enum Form {
  PRICE_PER_ROW,     /* a row has one price */
  COLUMN_PER_SYMBOL, /* each column of numbers is a symbol */
  FIELDS_PER_TICKER  /* each ticker has its own columns */
} Form;

typedef struct Columns {
  Profile *profiles;
  Roles roles; /* with several prices in a row, those of one of them */
  bool is_given[CHOSEN_ROLES];
  Form form;
  Roles *prices; /* the roles for each price in a row */
  int price_count;
  SliceSet symbols; /* the name of each price, which is blank in the long form */
  uint32_t *fields; /* with tickers, each column's name */
} Columns;

/* What all the times of day have in common, from the most to the least. */
typedef enum Clocks {
  CLOCKS_MIDNIGHT, /* so the times are dates */
  CLOCKS_ENDING,   /* whole hours, in a column that names each by its end */
  CLOCKS_PLAIN
} Clocks;

/* How times and numbers are written. Zero leaves it to the file. */
typedef struct Notation {
  DateOrder date_order;
  char decimal_mark;
  Clocks clocks;
} Notation;

typedef struct Format {
  Layout layout;
  Header header;
  Columns columns;
  Notation notation; /* the caller's; rows_read() adds what the rows settle */
  Zone *zone;        /* the caller's, or NULL */
  Buffer words;      /* a message's list of columns */
} Format;

/* The roles from a bar's on do not count, since they are free for any other role. */
static inline bool roles_have(const Roles *roles, int column) {
  for (int role = 0; role < ROLE_OPEN; role++)
    if (roles->column[role] == column) return true;
  return false;
}

static inline int format_column(const Format *format, Role role) {
  return format->columns.roles.column[role];
}

/* Empty if the table has no column in that role. */
static inline Slice format_cell(const Format *format, const Records *row, Role role) {
  return records_cell(row, format_column(format, role));
}

static inline Records format_rows(const Format *format) {
  return layout_records(&format->layout, format->layout.data);
}

/* A row becomes a quote. Its origin holds, from its lowest bit: four flags; the offset of its time,
 * if known; where its record starts in the text; and which of the record's prices it is. */
enum {
  ROW_HAS_CLOCK = 1,
  ROW_HAS_ASK = 2,
  ROW_IS_ZERO_BAR = 4,
  ROW_GOES_NEGATIVE = 8, /* at its price or at its low */
  ROW_OFFSET_SHIFT = 4,
  ROW_START_SHIFT = 16,
  ROW_INDEX_SHIFT = 47
};
#define ROW_UTC 2048 /* is added to the offset's minutes, so that 0 can stand for none */
#define ROW_OPEN 1   /* and this for a time that may be in either run of the zone's repeated hour */

#endif

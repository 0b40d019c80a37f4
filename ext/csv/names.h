/* What a column's name says about it, going by its words. */
#ifndef MAX_PROFIT_CSV_NAMES_H
#define MAX_PROFIT_CSV_NAMES_H

#include "../text/unicode.h"

enum {
  NAME_CLOSE = 1 << 0,
  NAME_LAST = 1 << 1,
  NAME_PRICE = 1 << 2,
  NAME_BID = 1 << 3,
  NAME_ASK = 1 << 4,
  NAME_ADJUSTED = 1 << 5,
  NAME_OTHER_FIGURE = 1 << 6, /* open, volume, change... */
  NAME_DATE = 1 << 7,
  NAME_TIME = 1 << 8,
  NAME_PERIOD = 1 << 9, /* words that may mean a time, or not: "day-ahead price" */
  NAME_END = 1 << 10,
  NAME_SYMBOL = 1 << 11,
  NAME_PRODUCT = 1 << 12,     /* a symbol, if there is no better */
  NAME_KEY = 1 << 13,         /* an id or a code, of whatever */
  NAME_UNKNOWN_WORD = 1 << 14 /* outside brackets, which hold units */
};

#define NAME_KNOWN (NAME_UNKNOWN_WORD - 1)

/* The NAME_ flags of all its words. */
int name_meanings(Slice name);

/* Such as "Date" or "date time", with no other word. */
bool name_is_only_time(Slice name);

#endif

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
  NAME_TIME_UNIT = 1 << 9, /* words that may mean a time, or not: "day-ahead price" */
  NAME_END = 1 << 10,
  NAME_SYMBOL = 1 << 11,
  NAME_PRODUCT = 1 << 12,      /* a symbol, if there is no better */
  NAME_KEY = 1 << 13,          /* an id or a code, of whatever */
  NAME_UNKNOWN_WORD = 1 << 14, /* outside brackets, which hold units */
  /* The rest say nothing for or against a price or a time, so their words may be unknown too. */
  NAME_OPEN = 1 << 15,
  NAME_HIGH = 1 << 16,
  NAME_LOW = 1 << 17,
  NAME_HOUR = 1 << 18,
  NAME_INTERVAL = 1 << 19, /* a numbered part of a day or an hour */
  NAME_SERIES = 1 << 20,   /* as the last word: "bidding zone" and "node id", not "zone type" */
  NAME_SUBJECT = 1 << 21,  /* a series only as the first word too: "stock", not "in stock" */
  NAME_TAG = 1 << 22,      /* it may follow either */
  NAME_TERM = 1 << 23,     /* a figure that tells contracts apart */
  NAME_SIDE = 1 << 24,     /* of a trade */
  NAME_FLAG = 1 << 25,     /* such as marks the hour that a clock change repeats */
  NAME_DAY = 1 << 26,
  NAME_ENDING = 1 << 27, /* as in "hour ending" */
  NAME_EVENT = 1 << 28   /* a dividend or a split */
};

#define NAME_KNOWN (NAME_UNKNOWN_WORD - 1)

#define NAME_WHEN (NAME_DATE | NAME_TIME)
#define NAME_STEPS 50 /* the work of name_meanings(), for task_work() */

/* The NAME_ flags of all its words. */
int name_meanings(Slice name);

/* Whether it has words, and all of them mean one of those things. */
bool name_is_only(Slice name, int allowed);

#endif

/* Reading a cell's number. Where the cell leaves its decimal mark open, one look down the whole
 * file settles it. */
#ifndef MAX_PROFIT_CSV_PRICES_H
#define MAX_PROFIT_CSV_PRICES_H

#include "../text/currency.h"
#include "format.h"

/* Set the first three fields, and zero the rest. */
typedef struct PriceReader {
  const Format *format;
  char mark;      /* 0 until it is settled */
  bool reads_all; /* cells, and not only prices */
  bool has_surveyed;
  bool points_elsewhere, commas_elsewhere;
  bool has_hundreds; /* a number such as 987, beside which 1.023 may well be a thousand */
} PriceReader;

bool prices_read(PriceReader *reader, Slice cell, Number *price, Task *task);

/* The same for a cell that need not be a number: it is then false, without a fault. */
bool prices_try(PriceReader *reader, Slice cell, Number *number, Task *task);

/* The currencies of some rows. The column may name what is priced, as BTC does beside $40000, so it
 * speaks for the prices only where they have no sign. */
typedef struct Currencies {
  Currency of_prices, of_column;
  Currency earlier, other; /* the two that first disagree */
} Currencies;

void prices_add_currencies(Currencies *seen, const Records *row, const Roles *roles);

#endif

/* The blocks of max_profit_blocks: a scan's rows, cut at the ends of its span and of each period.
 *
 * Such a cut is a small envelope that says which columns are the prices, and then a block. Where it
 * can be, that is the stored block itself. Cuts are not stored data. */
#ifndef MAX_PROFIT_CUT_H
#define MAX_PROFIT_CUT_H

#include "scan.h"

#define NO_ASK 255

/* How long a period is. Zeroed, there are none. */
typedef struct PeriodLength {
  int characters; /* that its dates share */
  Number span;    /* for numbers */
} PeriodLength;

typedef struct CutPeriod {
  TimeText text;
  Number start;
} CutPeriod;

typedef struct Cutter {
  PeriodLength per;
  int price;
  int ask;
} Cutter;

/* A row of max_profit_blocks. Zeroed, it is empty. */
typedef struct CutRow {
  Buffer symbol;
  CutPeriod period;
  Buffer cut;
} CutRow;

/* Cuts from the scan's row on, and leaves the scan on the last row that it took. */
bool cutter_cut(const Cutter *cutter, Scan *scan, CutRow *out, Task *task);
void cut_row_free(CutRow *row);

typedef struct Cut {
  int price;
  int ask;
  Block block;
} Cut;

/* By its first bytes alone. */
bool cut_is_likely(Slice bytes);

bool cut_read(Slice bytes, Cut *cut, Task *task);

/* Fails, since a cut is damaged. */
bool cut_refuse(Task *task);
const EnvelopeFormat *cut_format(void);

#endif

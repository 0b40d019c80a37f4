/* Which rows of a store a query asks for, and in what order. Whoever reads the query fills it in.
 */
#ifndef MAX_PROFIT_SELECTION_H
#define MAX_PROFIT_SELECTION_H

#include "../series/symbols.h"
#include "spans.h"

typedef enum ScanOrder {
  SCAN_FORWARDS,
  SCAN_BACKWARDS,
  SCAN_TIMES_BACKWARDS /* with tiebreaks forwards */
} ScanOrder;

typedef struct Selection {
  bool names_symbols;
  Symbols symbols;
  Buffer least_key, end_key; /* of the symbols, unless it names them; empty for no limit */
  Spans spans;
  bool symbols_backwards;
  ScanOrder order;
} Selection;

/* Selects everything, forwards. The selection may be a zeroed one. */
bool selection_reset(Selection *selection, Task *task);
void selection_free(Selection *selection);

/* Sets the lower or the upper limit of the symbols, in place of any earlier one. */
bool selection_limit_symbols(Selection *selection, Comparison comparison, TimeKind kind,
                             Slice symbol, Task *task);

#endif

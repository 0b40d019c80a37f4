/* Reading a store's rows in order: those of some symbols or all, within some spans of time.
 *
 * A scan holds a copy of one block, and finds the next by its key. So the store may change between
 * two rows, and the scan goes on after the row that it gave last. It loads no block whose keys lie
 * outside what it asks for, so damage there does not stop it. */
#ifndef MAX_PROFIT_SCAN_H
#define MAX_PROFIT_SCAN_H

#include "block_reader.h"
#include "spans.h"
#include "storage.h"

/* Which parts of the key run backwards. Tiebreaks can only if times do. */
enum { BACKWARD_SYMBOLS = 1, BACKWARD_TIMES = 2, BACKWARD_TIEBREAKS = 4 };

typedef struct Scan {
  Storage *storage;
  TimeKind kind;
  bool has_rows;            /* the store, that is */
  uint64_t kind_generation; /* when those two were found, or 0 */
  uint64_t generation;      /* when `held` was loaded, or 0 */
  /* What it asks for, which may be set between scan_prepare() and scan_start(). */
  bool names_symbols;
  SliceSet symbols;
  Buffer least_key, end_key; /* of the symbols, unless it names them; empty for no limit */
  Spans spans;
  int order;
  /* Where it is. */
  uint64_t *symbol_order;
  uint32_t symbols_done;
  Buffer prefix; /* of the row */
  Buffer symbol;
  Buffer sought;
  int span;
  int row;       /* in the block */
  int quick_end; /* the rows before this follow without a search */
  Stamp found;   /* where the last search ended */
  HeldBlock held;
  BlockReader reader;
} Scan;

/* Sets all but the reader, which is large. A zeroed scan may be closed, too. */
void scan_open(Scan *scan, Storage *storage);
void scan_close(Scan *scan);

/* Finds `has_rows` and `kind`, and asks for everything, forwards. */
bool scan_prepare(Scan *scan, Task *task);

/* Sets the lower or the upper limit of the symbols, in place of any earlier one. */
bool scan_limit_symbols(Scan *scan, Comparison comparison, Slice symbol, Task *task);

/* Each moves to a row. False at the end, and on a fault. */
bool scan_start(Scan *scan, Task *task);
bool scan_next(Scan *scan, Task *task);
bool scan_next_symbol(Scan *scan, Task *task);

/* scan_next(), where it is sure to be the next row of the same block. */
static inline bool scan_next_quickly(Scan *scan) {
  if (scan->row + 1 >= scan->quick_end || scan->generation != scan->storage->generation)
    return false;
  scan->row++;
  return true;
}

/* Fails if what was read of the row's block made no sense. */
static inline bool scan_check(const Scan *scan, Task *task) {
  return !scan->reader.failed || storage_refuse(scan->storage, task);
}

#endif

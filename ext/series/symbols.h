/* A set of symbols, numbered from 0 as they are first seen. A zeroed Symbols is empty. */
#ifndef MAX_PROFIT_SYMBOLS_H
#define MAX_PROFIT_SYMBOLS_H

#include "../base/bytes.h"

typedef struct Symbols {
  Buffer text;     /* all the names, end to end */
  uint32_t *ends;  /* where each ends */
  uint32_t *slots; /* a hash table of numbers plus 1, at most half full */
  uint32_t slot_count;
  uint32_t count;
} Symbols;

bool symbols_add(Symbols *symbols, Slice name, uint32_t *number, Task *task);
bool symbols_contain(const Symbols *symbols, Slice name);
Slice symbols_name(const Symbols *symbols, uint32_t number);

/* The numbers, in the byte order of the names. The caller frees them. */
uint64_t *symbols_sorted(const Symbols *symbols, Task *task);

void symbols_clear(Symbols *symbols);

#endif

/* A column's cells as small numbers, equal for equal text, so that it can be tried as the symbol.
 */
#ifndef MAX_PROFIT_CSV_LABELS_H
#define MAX_PROFIT_CSV_LABELS_H

#include "rows.h"

typedef struct Labels {
  int column;
  int64_t most_names; /* a column with more is given up: `of` is then NULL */
  Symbols names;      /* the first is blank */
  uint32_t *of;       /* the number of each quote's name */
  /* Of the file's rows, with a price or without: */
  int64_t written, blank;
  uint32_t latest;    /* the latest name that was written */
  int64_t blank_line; /* the first that has none */
  bool starts_blank;
} Labels;

/* Fills in all of them in one pass; the first two fields must be set, and the rest zero. A name
 * that is written only on the first of its rows, as in a pivot table, goes for them all. */
bool labels_read(const Sheet *sheet, const Rows *rows, Labels *labels, int count, Task *task);
void labels_close(Labels *labels);

/* Whether its blanks may or may not stand for the name above them. */
bool labels_are_unclear(const Labels *labels);

#endif

/* Columns that might tell series apart. Each divides the rows into parts, by its cells. */
#ifndef MAX_PROFIT_CSV_CANDIDATES_H
#define MAX_PROFIT_CSV_CANDIDATES_H

#include "ties.h"

typedef struct Candidate {
  int column;
  Clue clue;
  int64_t most_names;  /* a column with more is given up, and closed */
  Symbols names;       /* of the parts; the first is blank */
  Partition partition; /* the candidate owns its `part_of` */
  /* Of the file's rows, with a price or without: */
  int64_t written, blank;
  uint32_t latest;    /* the latest name that was written */
  int64_t blank_line; /* the first that has none */
  bool starts_blank;
} Candidate;

/* Reads them all in one pass; the first three fields must be set, and the rest zero. A name that is
 * written only on the first of its rows, as in a pivot table, goes for them all. */
bool candidates_read(const Format *format, const Rows *rows, Candidate *candidates, int count,
                     Task *task);
void candidate_close(Candidate *candidate);

/* Fails if its blanks may or may not stand for the name above them. */
bool candidate_check_blanks(const Candidate *candidate, Task *task);

#endif

/* The rows of a block, unpacked a chunk and a field at a time, as they are asked for.
 *
 * Failure is sticky: a chunk that makes no sense gives harmless values, and sets `failed`. */
#ifndef MAX_PROFIT_BLOCK_READER_H
#define MAX_PROFIT_BLOCK_READER_H

#include "block.h"

typedef struct BlockReader {
  const Block *block;
  bool failed;
  Reader rest; /* after the vectors that have been located */
  int located;
  Slice packed[MOST_CHUNKS * (VECTOR_VALUES + MOST_VALUES)];
  int chunk;         /* the one that is open, or -1 */
  uint32_t unpacked; /* a bit for each of its vectors; that of the time stands for `times` */
  StoredTime times[CHUNK_ROWS];
  Vector vectors[VECTOR_VALUES + MOST_VALUES];
} BlockReader;

/* The reader needs no zeroing, and no closing. */
void block_reader_open(BlockReader *reader, const Block *block);

void block_reader_unpack(BlockReader *reader, int chunk, int field);

/* The vector of a column that has this row, at row % CHUNK_ROWS. */
static inline const Vector *block_vector(BlockReader *reader, int row, int column) {
  int chunk = (int)((unsigned)row / CHUNK_ROWS);
  int field = VECTOR_VALUES + column;
  if (chunk != reader->chunk || !(reader->unpacked >> field & 1))
    block_reader_unpack(reader, chunk, field);
  return &reader->vectors[field];
}

/* A column of the run of chunks that starts at a row. False if it needs block_vector(). */
bool block_run(BlockReader *reader, int first, int column, bool only_turns, PriceRun *run);

/* It lasts until another chunk is opened. The block's first and last need no unpacking. */
const StoredTime *block_time(BlockReader *reader, int row);

void block_copy_value(BlockReader *reader, int row, int column, StoredRow *out, int place);
void block_row(BlockReader *reader, int row, StoredRow *out);

/* For a direction of 1, the first row at or after the stamp, or the count of rows. For -1,
 * the last row at or before it, or -1. */
int block_find(BlockReader *reader, const Stamp *sought, int direction);

/* The first row from `row` on that has this spelling, or `end`. */
int block_find_spelling(BlockReader *reader, int row, int end, int spelling);

#endif

/* A block is neighbouring rows of one symbol, packed in chunks of CHUNK_ROWS. It owns every key
 * from its own up to that of the next block, which it names, so a missing block shows as a gap.
 *
 * Its bytes are stored data. docs/formats.md defines them, and every later release must read
 * them. What is read points into those bytes, which must outlive it. */
#ifndef MAX_PROFIT_BLOCK_H
#define MAX_PROFIT_BLOCK_H

#include "../base/envelope.h"
#include "../trading/amount.h"
#include "key.h"
#include "vector.h"

#define BLOCK_VERSION 1 /* the newest format; every earlier one is read too */
#define MOST_VALUES 16  /* the number columns of a store */
#define MOST_CHUNKS 32
#define STATS_BYTES 35

enum { VECTOR_TIME, VECTOR_NANOS, VECTOR_SPELLING, VECTOR_TIEBREAK, VECTOR_VALUES };

/* It is tight, since a load is quick for as long as its rows fit in memory. In an array, a row
 * takes only row_size() bytes. */
typedef struct StoredRow {
  uint64_t time;
  int64_t tiebreak;
  int32_t nanos;
  uint32_t types; /* two bits of ValueType for each value */
  uint8_t kind, spelling;
  bool has_real_time;
  bool is_deleted; /* only while it waits to be written */
  uint64_t bits[MOST_VALUES];
} StoredRow;

/* Starts a row without values. */
static inline void row_begin(StoredRow *row, const StoredTime *when) {
  row->time = when->stamp.time.value.bits;
  row->tiebreak = when->stamp.tiebreak;
  row->nanos = when->stamp.time.nanos;
  row->types = 0;
  row->kind = (uint8_t)when->stamp.time.kind;
  row->spelling = (uint8_t)when->spelling;
  row->has_real_time = when->stamp.time.value.is_real;
  row->is_deleted = false;
}

static inline StoredTime row_time(const StoredRow *row) {
  Time time = {number_from_bits(row->time, row->has_real_time), row->nanos, (TimeKind)row->kind};
  return (StoredTime){{time, row->tiebreak}, row->spelling};
}

static inline int row_compare(const StoredRow *row, const Stamp *stamp) {
  StoredTime when = row_time(row);
  return stamp_compare(&when.stamp, stamp);
}

static inline size_t row_size(int width) {
  return offsetof(StoredRow, bits) + (size_t)width * sizeof(uint64_t);
}

static inline ValueType row_type(const StoredRow *row, int column) {
  return (ValueType)(row->types >> 2 * column & 3);
}

static inline Number row_number_at(const StoredRow *row, int column) {
  return number_from_bits(row->bits[column], row_type(row, column) == VALUE_REAL);
}

/* Each value may be set once. */
static inline void row_set(StoredRow *row, int column, ValueType type, uint64_t bits) {
  row->types |= (uint32_t)type << 2 * column;
  row->bits[column] = bits;
}

/* Rows of `width` values each, end to end. */
typedef struct RowArray {
  char *data;
  int count;
  int width;
} RowArray;

static inline StoredRow *row_at(RowArray rows, int index) {
  return (StoredRow *)(rows.data + (size_t)index * row_size(rows.width));
}

/* All that the running sum needs to know of one column of a block. */
typedef struct ColumnStats {
  int count; /* of values that are not NULL */
  bool has_reals;
  Number first, last;
  Amount rises;
} ColumnStats;

/* Release 0.2.0 rounded an integer beyond 2^53 where it met a real, so a stored sum is not used if
 * its block could hold such a pair. No value lies further from 0 than the ends and the rises allow.
 */
static inline bool stats_are_exact(const ColumnStats *stats) {
  double ends = fabs(number_to_real(stats->first)) + fabs(number_to_real(stats->last));
  return !stats->has_reals || ends + stats->rises.high < (double)TWO_TO_THE_53 / 2;
}

typedef struct Block {
  int version; /* of its format */
  Slice key;
  Slice next; /* empty in the last block */
  Slice prefix;
  Slice content; /* all the bytes after the keys */
  int count;     /* of rows: 0 only in the head, which has the empty key */
  int width;
  StoredTime first, last;
  Slice stats;
  Slice chunks;
} Block;

/* Whether it stands in for a lost block, as storage.h explains. */
static inline bool block_is_stand_in(const Block *block) {
  return block->count > 0 && block->chunks.size == 0;
}

/* Adds the chunk that starts at a row. */
void block_pack_chunk(RowArray rows, int first, Buffer *out);

/* Replaces `out` with a block, given its rows both plain and packed. The head has no rows. */
bool block_write(Buffer *out, Slice key, Slice next, RowArray rows, Slice chunks, Task *task);

/* Replaces `out` with a copy of a block, in the version that it has, that names another next. */
bool block_relink(Buffer *out, const Block *block, Slice next, Task *task);

/* Checks the envelope and the header; chunks are checked as they are unpacked. If it fails with a
 * version above BLOCK_VERSION, a later release wrote the block. Otherwise the block is damaged. */
bool block_read(Slice bytes, Block *block);

ColumnStats block_stats(const Block *block, int column);

/* Whether the block's statistics are those of these rows. */
bool block_stats_match(const Block *block, RowArray rows);

#endif

#include "block_reader.h"

void block_reader_open(BlockReader *reader, const Block *block) {
  reader->block = block;
  reader->failed = false;
  reader->rest = (Reader){block->chunks, false};
  reader->located = 0;
  reader->chunk = -1;
}

static int rows_in_chunk(const Block *block, int chunk) {
  int rest = block->count - chunk * CHUNK_ROWS;
  return rest < CHUNK_ROWS ? rest : CHUNK_ROWS;
}

/* The checksum that ends a block is the padding of its last vector. */
static Slice packed_vector(BlockReader *reader, int chunk, int field) {
  int wanted = chunk * (VECTOR_VALUES + reader->block->width) + field;
  while (reader->located <= wanted) reader->packed[reader->located++] = reader_slice(&reader->rest);
  reader->failed |= reader->rest.failed;
  return reader->packed[wanted];
}

static void unpack_vector(BlockReader *reader, int chunk, int field, int wanted) {
  int count = rows_in_chunk(reader->block, chunk);
  Vector *vector = &reader->vectors[field];
  if (vector_unpack(packed_vector(reader, chunk, field), count, wanted, vector)) return;
  reader->failed = true;
  vector_unpack(slice_of(""), count, wanted, vector);
}

bool block_run(BlockReader *reader, int first, int column, bool only_turns, PriceRun *run) {
  int end = first + LONGEST_RUN < reader->block->count ? first + LONGEST_RUN : reader->block->count;
  run->count = 0;
  run->has_reals = false;
  for (int chunk = first / CHUNK_ROWS; chunk * CHUNK_ROWS < end; chunk++)
    if (!vector_unpack_run(packed_vector(reader, chunk, VECTOR_VALUES + column),
                           rows_in_chunk(reader->block, chunk), only_turns, run))
      return false;
  return !reader->failed;
}

static void unpack_times(BlockReader *reader, int chunk, int count, StoredTime *times) {
  const Vector *vectors = reader->vectors;
  const StoredTime *first = &reader->block->first;
  for (int field = 0; field < VECTOR_VALUES; field++) unpack_vector(reader, chunk, field, count);
  reader->unpacked &= ~((uint32_t)1 << VECTOR_SPELLING); /* it may be another chunk's now */
  for (int i = 0; i < count; i++) {
    StoredTime *when = &times[i];
    when->stamp.time.value = vector_number(&vectors[VECTOR_TIME], i);
    when->stamp.time.nanos = (int32_t)vectors[VECTOR_NANOS].bits[i];
    when->stamp.time.kind = first->stamp.time.kind;
    when->stamp.tiebreak = (int64_t)vectors[VECTOR_TIEBREAK].bits[i];
    when->spelling = (uint8_t)vectors[VECTOR_SPELLING].bits[i];
    if (stored_time_is_sound(when) && (i == 0 || stamp_compare(&when[-1].stamp, &when->stamp) < 0))
      continue;
    reader->failed = true;
    *when = *first;
  }
}

void block_reader_unpack(BlockReader *reader, int chunk, int field) {
  if (chunk != reader->chunk) reader->unpacked = 0;
  reader->chunk = chunk;
  reader->unpacked |= (uint32_t)1 << field;
  int count = rows_in_chunk(reader->block, chunk);
  if (field == VECTOR_TIME)
    unpack_times(reader, chunk, count, reader->times);
  else
    unpack_vector(reader, chunk, field, count);
}

static bool has_unpacked_times(const BlockReader *reader, int chunk) {
  return chunk == reader->chunk && reader->unpacked >> VECTOR_TIME & 1;
}

static const StoredTime *unpacked_stored_time(BlockReader *reader, int row) {
  if (!has_unpacked_times(reader, row / CHUNK_ROWS))
    block_reader_unpack(reader, row / CHUNK_ROWS, VECTOR_TIME);
  return &reader->times[row % CHUNK_ROWS];
}

const StoredTime *block_time(BlockReader *reader, int row) {
  const Block *block = reader->block;
  if (row == 0) return &block->first;
  return row == block->count - 1 ? &block->last : unpacked_stored_time(reader, row);
}

void block_copy_value(BlockReader *reader, int row, int column, StoredRow *out, int place) {
  const Vector *vector = block_vector(reader, row, column);
  row_set(out, place, vector->types[row % CHUNK_ROWS], vector->bits[row % CHUNK_ROWS]);
}

void block_row(BlockReader *reader, int row, StoredRow *out) {
  row_begin(out, unpacked_stored_time(reader, row));
  for (int i = 0; i < reader->block->width; i++) block_copy_value(reader, row, i, out, i);
}

/* The count of rows that compare below `limit`. The long steps land on the first rows of chunks,
 * and unpack only those. They are spared if the answer lies in the open chunk, as it often does. */
static int count_below(BlockReader *reader, const Stamp *sought, int limit) {
  const Block *block = reader->block;
  if (stamp_compare(&block->last.stamp, sought) < limit) return block->count;
  if (stamp_compare(&block->first.stamp, sought) >= limit) return 0;
  int open = reader->chunk;
  bool is_near =
      open >= 0 && has_unpacked_times(reader, open) &&
      stamp_compare(&reader->times[0].stamp, sought) < limit &&
      stamp_compare(&reader->times[rows_in_chunk(block, open) - 1].stamp, sought) >= limit;
  int below = is_near ? open * CHUNK_ROWS : 0;
  for (int step = (is_near ? 1 : MOST_CHUNKS) * CHUNK_ROWS / 2; step; step /= 2) {
    if (below + step >= block->count) continue;
    StoredTime first;
    if (step >= CHUNK_ROWS) unpack_times(reader, (below + step) / CHUNK_ROWS, 1, &first);
    const StoredTime *when =
        step >= CHUNK_ROWS ? &first : unpacked_stored_time(reader, below + step);
    if (stamp_compare(&when->stamp, sought) < limit) below += step;
  }
  return below + 1;
}

int block_find(BlockReader *reader, const Stamp *sought, int direction) {
  return direction > 0 ? count_below(reader, sought, 0) : count_below(reader, sought, 1) - 1;
}

/* Most chunks have the same spellings as the one before, and need no second look. */
int block_find_spelling(BlockReader *reader, int row, int end, int spelling) {
  Slice lacking = slice_of("");
  for (int chunk = row / CHUNK_ROWS; row < end; row = ++chunk * CHUNK_ROWS) {
    Slice packed = packed_vector(reader, chunk, VECTOR_SPELLING);
    if (slice_equal(packed, lacking)) continue;
    if (row % CHUNK_ROWS == 0) lacking = packed;
    const Vector *spellings = block_vector(reader, row, VECTOR_SPELLING - VECTOR_VALUES);
    for (; row < end && row / CHUNK_ROWS == chunk; row++)
      if (spellings->bits[row % CHUNK_ROWS] == (uint64_t)spelling) return row;
  }
  return end;
}

#include "block_reader.h"

void block_reader_open(BlockReader *reader, const Block *block) {
  reader->block = block;
  reader->failed = false;
  reader->starts[0] = block->chunks;
  reader->located = 1;
  reader->chunk = -1;
}

static Slice skip_lanes(BlockReader *reader, Slice start, int lanes) {
  Reader bytes = {start, false};
  while (lanes-- > 0) reader_slice(&bytes);
  reader->failed |= bytes.failed;
  return bytes.rest;
}

static int rows_in_chunk(const Block *block, int chunk) {
  int rest = block->count - chunk * CHUNK_ROWS;
  return rest < CHUNK_ROWS ? rest : CHUNK_ROWS;
}

/* The checksum that ends a block is the padding of its last lane. */
static void unpack_lane(BlockReader *reader, int chunk, int field, int wanted) {
  const Block *block = reader->block;
  for (; reader->located <= chunk; reader->located++)
    reader->starts[reader->located] =
        skip_lanes(reader, reader->starts[reader->located - 1], LANE_VALUES + block->width);
  Reader bytes = {skip_lanes(reader, reader->starts[chunk], field), false};
  int count = rows_in_chunk(block, chunk);
  Lane *lane = &reader->lanes[field];
  if (lane_unpack(reader_slice(&bytes), count, wanted, lane) && !bytes.failed) return;
  reader->failed = true;
  lane_unpack(slice_of(""), count, wanted, lane);
}

static void unpack_moments(BlockReader *reader, int chunk, int count, Moment *moments) {
  const Lane *lanes = reader->lanes;
  const Moment *first = &reader->block->first;
  for (int field = 0; field < LANE_VALUES; field++) unpack_lane(reader, chunk, field, count);
  for (int i = 0; i < count; i++) {
    Moment *moment = &moments[i];
    moment->stamp.time.value = lane_number(&lanes[LANE_TIME], i);
    moment->stamp.time.nanos = (int32_t)lanes[LANE_NANOS].bits[i];
    moment->stamp.time.kind = first->stamp.time.kind;
    moment->stamp.tiebreak = (int64_t)lanes[LANE_TIEBREAK].bits[i];
    moment->spelling = (uint8_t)lanes[LANE_SPELLING].bits[i];
    if (moment_is_sound(moment) && (i == 0 || stamp_compare(&moment[-1].stamp, &moment->stamp) < 0))
      continue;
    reader->failed = true;
    *moment = *first;
  }
}

void block_reader_unpack(BlockReader *reader, int chunk, int field) {
  if (chunk != reader->chunk) reader->unpacked = 0;
  reader->chunk = chunk;
  reader->unpacked |= (uint32_t)1 << field;
  int count = rows_in_chunk(reader->block, chunk);
  if (field == LANE_TIME)
    unpack_moments(reader, chunk, count, reader->moments);
  else
    unpack_lane(reader, chunk, field, count);
}

static bool has_moments(const BlockReader *reader, int chunk) {
  return chunk == reader->chunk && reader->unpacked >> LANE_TIME & 1;
}

static const Moment *unpacked_moment(BlockReader *reader, int row) {
  if (!has_moments(reader, row / CHUNK_ROWS))
    block_reader_unpack(reader, row / CHUNK_ROWS, LANE_TIME);
  return &reader->moments[row % CHUNK_ROWS];
}

const Moment *block_moment(BlockReader *reader, int row) {
  const Block *block = reader->block;
  if (row == 0) return &block->first;
  return row == block->count - 1 ? &block->last : unpacked_moment(reader, row);
}

void block_row(BlockReader *reader, int row, StoredRow *out) {
  out->moment = *unpacked_moment(reader, row);
  out->types = 0;
  out->is_deleted = false;
  for (int column = 0; column < reader->block->width; column++) {
    const Lane *lane = block_lane(reader, row, column);
    row_set(out, column, lane->types[row % CHUNK_ROWS], lane->bits[row % CHUNK_ROWS]);
  }
}

/* The last chunk whose first row compares below `limit`. Searches often come back to the same one.
 */
static int find_chunk(BlockReader *reader, const Moment *sought, int limit) {
  int low = 0;
  int high = (reader->block->count - 1) / CHUNK_ROWS;
  int open = reader->chunk;
  if (open >= 0 && has_moments(reader, open) && moment_compare(reader->moments, sought) < limit &&
      moment_compare(&reader->moments[rows_in_chunk(reader->block, open) - 1], sought) >= limit)
    return open;
  while (low < high) {
    int middle = (low + high + 1) / 2;
    Moment first;
    unpack_moments(reader, middle, 1, &first);
    if (moment_compare(&first, sought) < limit)
      low = middle;
    else
      high = middle - 1;
  }
  return low;
}

/* The count of rows that compare below `limit`. */
static int count_below(BlockReader *reader, const Moment *sought, int limit) {
  const Block *block = reader->block;
  if (moment_compare(&block->last, sought) < limit) return block->count;
  if (moment_compare(&block->first, sought) >= limit) return 0;
  int chunk = find_chunk(reader, sought, limit);
  int low = chunk * CHUNK_ROWS;
  for (int high = low + rows_in_chunk(block, chunk); low < high;) {
    int middle = (low + high) / 2;
    if (moment_compare(unpacked_moment(reader, middle), sought) < limit)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

int block_find(BlockReader *reader, const Moment *sought, int direction) {
  return direction > 0 ? count_below(reader, sought, 0) : count_below(reader, sought, 1) - 1;
}

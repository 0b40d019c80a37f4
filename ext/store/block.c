#include "block.h"

#include "../trading/running_sum.h"

enum { STATS_HAS_REALS = 1, STATS_FIRST_IS_REAL = 2, STATS_LAST_IS_REAL = 4 };

/* The envelope lets every version through, so that block_read() can tell its caller which it is. */
static const EnvelopeFormat block_format = {"block", "max_profit_blocks", "MXPB", UINT8_MAX,
                                            slice_wide_checksum};

void block_pack_chunk(RowArray rows, int first, Buffer *out) {
  Vector vector = {0};
  for (int field = 0; field < VECTOR_VALUES + rows.width; field++) {
    int count = rows.count - first < CHUNK_ROWS ? rows.count - first : CHUNK_ROWS;
    if ((field == VECTOR_NANOS || field == VECTOR_SPELLING) && !row_at(rows, 0)->spelling)
      count = 1; /* numbers have neither, and any count of zeros packs alike */
    for (int i = 0; i < count; i++) {
      const StoredRow *row = row_at(rows, first + i);
      uint64_t when[] = {row->time, (uint64_t)row->nanos, row->spelling, (uint64_t)row->tiebreak};
      vector.bits[i] = field < VECTOR_VALUES ? when[field] : row->bits[field - VECTOR_VALUES];
      vector.types[i] = field < VECTOR_VALUES ? field == VECTOR_TIME && row->has_real_time
                                              : (uint8_t)row_type(row, field - VECTOR_VALUES);
    }
    vector_pack(&vector, count, out);
  }
}

static void put_stats(Buffer *out, RowArray rows, int column) {
  RunningSum sum = {0};
  Number first = {0};
  unsigned count = 0;
  for (int i = 0; i < rows.count; i++) {
    if (row_type(row_at(rows, i), column) == VALUE_NULL) continue;
    Number price = row_number_at(row_at(rows, i), column);
    if (count++ == 0) first = price;
    running_sum_add(&sum, price);
  }
  unsigned flags = sum.is_real ? STATS_HAS_REALS : 0;
  if (first.is_real) flags |= STATS_FIRST_IS_REAL;
  if (sum.previous.is_real) flags |= STATS_LAST_IS_REAL;
  Amount rises = running_sum_total(&sum);
  buffer_put_integer(out, count, 2);
  buffer_put_integer(out, flags, 1);
  buffer_put_integer(out, first.bits, 8);
  buffer_put_integer(out, sum.previous.bits, 8);
  buffer_put_integer(out, number_real(rises.high).bits, 8);
  buffer_put_integer(out, number_real(rises.low + 0.0).bits, 8);
}

static ColumnStats read_stats(Reader *reader) {
  ColumnStats stats = {.count = (int)reader_integer(reader, 2)};
  uint64_t flags = reader_integer(reader, 1);
  stats.has_reals = flags != 0;
  stats.first = reader_number(reader, flags & STATS_FIRST_IS_REAL);
  stats.last = reader_number(reader, flags & STATS_LAST_IS_REAL);
  stats.rises.high = number_from_bits(reader_integer(reader, 8), true).real;
  stats.rises.low = reader_number(reader, true).real;
  if (!(fabs(stats.rises.low) <= stats.rises.high * DBL_EPSILON)) reader->failed = true;
  return stats;
}

ColumnStats block_stats(const Block *block, int column) {
  return read_stats(&(Reader){slice_after(block->stats, (size_t)column * STATS_BYTES), false});
}

bool block_stats_match(const Block *block, RowArray rows) {
  for (int column = 0; column < rows.width; column++) {
    char room[STATS_BYTES];
    Buffer found = buffer_fixed(room, sizeof room);
    put_stats(&found, rows, column);
    ColumnStats stored = block_stats(block, column);
    size_t size = stats_are_exact(&stored) ? STATS_BYTES : STATS_BYTES - sizeof(Amount);
    if (memcmp(room, block->stats.data + (size_t)column * STATS_BYTES, size) != 0) return false;
  }
  return true;
}

static void put_stored_time(Buffer *out, StoredTime when) {
  stamp_put(out, &when.stamp);
  buffer_put_integer(out, (uint64_t)when.spelling, 1);
}

static StoredTime read_stored_time(Reader *reader, TimeKind kind) {
  Slice bytes = reader_take(reader, STAMP_BYTES + 1);
  if (reader->failed) return (StoredTime){.spelling = 0};
  StoredTime when = {stamp_from(bytes.data, kind), (uint8_t)bytes.data[STAMP_BYTES]};
  if (!stored_time_is_sound(&when)) reader->failed = true;
  return when;
}

static void begin_block(Buffer *out, int version, Slice key, Slice next) {
  buffer_empty(out);
  envelope_begin(out, &block_format, version);
  buffer_put_slice(out, key);
  buffer_put_slice(out, next);
}

bool block_write(Buffer *out, Slice key, Slice next, RowArray rows, Slice chunks, Task *task) {
  begin_block(out, BLOCK_VERSION, key, next);
  if (rows.count == 0) return envelope_seal(out, &block_format, task);
  buffer_put_integer(out, (uint64_t)rows.count, 2);
  buffer_put_integer(out, (uint64_t)rows.width, 1);
  put_stored_time(out, row_time(row_at(rows, 0)));
  put_stored_time(out, row_time(row_at(rows, rows.count - 1)));
  for (int column = 0; column < rows.width; column++) put_stats(out, rows, column);
  buffer_put(out, chunks.data, chunks.size);
  return envelope_seal(out, &block_format, task);
}

bool block_relink(Buffer *out, const Block *block, Slice next, Task *task) {
  begin_block(out, block->version, block->key, next);
  buffer_put(out, block->content.data, block->content.size);
  return envelope_seal(out, &block_format, task);
}

static void read_content(Reader *body, Block *block) {
  block->count = (int)reader_integer(body, 2);
  block->width = (int)reader_integer(body, 1);
  block->first = read_stored_time(body, kind_of_key(block->key));
  block->last = read_stored_time(body, kind_of_key(block->key));
  block->stats = (Slice){body->rest.data, (size_t)block->width * STATS_BYTES};
  for (int column = 0; column < block->width; column++) read_stats(body);
  block->chunks = reader_take(body, body->rest.size);
  if (block->count < 1 || block->count > MOST_CHUNKS * CHUNK_ROWS || block->width > MOST_VALUES ||
      stamp_compare(&block->first.stamp, &block->last.stamp) > 0)
    body->failed = true;
}

static bool is_key(Slice key) {
  size_t prefix = prefix_of_key(key).size;
  return key.size == 0 || (prefix && (uint8_t)key.data[0] <= TIME_DATE &&
                           (key.size == prefix || key.size == prefix + STAMP_BYTES));
}

bool block_read(Slice bytes, Block *block) {
  Reader body;
  *block = (Block){.version = envelope_open(bytes, &block_format, &body, &(Task){0})};
  if (block->version == 0 || block->version > BLOCK_VERSION) return false;
  block->key = reader_slice(&body);
  block->next = reader_slice(&body);
  block->prefix = prefix_of_key(block->key);
  block->content = body.rest;
  if (!is_key(block->key) || !is_key(block->next) ||
      (block->next.size && slice_compare(block->next, block->key) <= 0))
    return false;
  if (block->key.size) read_content(&body, block);
  return !body.failed && body.rest.size == 0;
}

#include "block.h"

#include "../trading/running_sum.h"

enum { OUTLINE_HAS_REALS = 1, OUTLINE_FIRST_IS_REAL = 2, OUTLINE_LAST_IS_REAL = 4 };

const EnvelopeFormat *block_format(void) {
  static const EnvelopeFormat format = {"block", "max_profit_blocks", "MXPB", 1,
                                        slice_wide_checksum};
  return &format;
}

static Number moment_field(const Moment *moment, int field) {
  switch (field) {
  case LANE_TIME: return moment->stamp.time.value;
  case LANE_NANOS: return number_integer(moment->stamp.time.nanos);
  case LANE_SPELLING: return number_integer(moment->spelling);
  default: return number_integer(moment->stamp.tiebreak);
  }
}

void block_pack_chunk(RowArray rows, int first, Buffer *out) {
  int count = rows.count - first < CHUNK_ROWS ? rows.count - first : CHUNK_ROWS;
  Lane lane = {.type = VALUE_MIXED};
  for (int field = 0; field < LANE_VALUES; field++) {
    if ((field == LANE_NANOS || field == LANE_SPELLING) && !row_at(rows, 0)->moment.spelling) {
      buffer_put_slice(out, slice_of("")); /* numbers have neither */
      continue;
    }
    for (int i = 0; i < count; i++) {
      Number number = moment_field(&row_at(rows, first + i)->moment, field);
      lane.bits[i] = number.bits;
      lane.types[i] = number.is_real;
    }
    lane_pack(&lane, count, out);
  }
  for (int column = 0; column < rows.width; column++) {
    for (int i = 0; i < count; i++) {
      lane.bits[i] = row_at(rows, first + i)->bits[column];
      lane.types[i] = (uint8_t)row_type(row_at(rows, first + i), column);
    }
    lane_pack(&lane, count, out);
  }
}

static void put_outline(Buffer *out, RowArray rows, int column) {
  RunningSum sum = {0};
  Number first = {0};
  unsigned count = 0;
  unsigned flags = 0;
  for (int i = 0; i < rows.count; i++) {
    if (row_type(row_at(rows, i), column) == VALUE_NULL) continue;
    Number price = row_number_at(row_at(rows, i), column);
    if (count++ == 0) first = price;
    if (price.is_real) flags = OUTLINE_HAS_REALS;
    running_sum_add(&sum, price);
  }
  if (first.is_real) flags |= OUTLINE_FIRST_IS_REAL;
  if (sum.previous.is_real) flags |= OUTLINE_LAST_IS_REAL;
  Amount rises = running_sum_total(&sum);
  buffer_put_integer(out, count, 2);
  buffer_put_integer(out, flags, 1);
  buffer_put_integer(out, first.bits, 8);
  buffer_put_integer(out, sum.previous.bits, 8);
  buffer_put_integer(out, number_real(rises.high).bits, 8);
  buffer_put_integer(out, number_real(rises.low + 0.0).bits, 8);
}

static Outline read_outline(Reader *reader) {
  Outline outline = {.count = (int)reader_integer(reader, 2)};
  uint64_t flags = reader_integer(reader, 1);
  outline.has_reals = flags != 0;
  outline.first = reader_number(reader, flags & OUTLINE_FIRST_IS_REAL);
  outline.last = reader_number(reader, flags & OUTLINE_LAST_IS_REAL);
  outline.rises.high = number_from_bits(reader_integer(reader, 8), true).real;
  outline.rises.low = reader_number(reader, true).real;
  if (!(fabs(outline.rises.low) <= outline.rises.high * DBL_EPSILON)) reader->failed = true;
  return outline;
}

Outline block_outline(const Block *block, int column) {
  return read_outline(
      &(Reader){slice_after(block->outlines, (size_t)column * OUTLINE_BYTES), false});
}

bool block_outline_fits(const Block *block, RowArray rows) {
  char room[MOST_VALUES * OUTLINE_BYTES];
  Buffer outlines = buffer_fixed(room, sizeof room);
  for (int column = 0; column < rows.width; column++) put_outline(&outlines, rows, column);
  return slice_equal(buffer_slice(&outlines), block->outlines);
}

static void put_moment(Buffer *out, const Moment *moment) {
  stamp_put(out, &moment->stamp);
  buffer_put_integer(out, (uint64_t)moment->spelling, 1);
}

static Moment read_moment(Reader *reader, TimeKind kind) {
  Slice bytes = reader_take(reader, MOMENT_BYTES + 1);
  if (reader->failed) return (Moment){.spelling = 0};
  Moment moment = {stamp_from(bytes.data, kind), (uint8_t)bytes.data[MOMENT_BYTES]};
  if (!moment_is_sound(&moment)) reader->failed = true;
  return moment;
}

bool block_set_content(Buffer *out, RowArray rows, Slice chunks, Task *task) {
  buffer_empty(out);
  buffer_put_integer(out, (uint64_t)rows.count, 2);
  buffer_put_integer(out, (uint64_t)rows.width, 1);
  put_moment(out, &row_at(rows, 0)->moment);
  put_moment(out, &row_at(rows, rows.count - 1)->moment);
  for (int column = 0; column < rows.width; column++) put_outline(out, rows, column);
  buffer_put(out, chunks.data, chunks.size);
  return buffer_check(out, task);
}

bool block_seal(Buffer *out, Slice key, Slice next, Slice content, Task *task) {
  buffer_empty(out);
  envelope_begin(out, block_format(), 1);
  buffer_put_slice(out, key);
  buffer_put_slice(out, next);
  buffer_put(out, content.data, content.size);
  return envelope_seal(out, block_format(), task);
}

static void read_content(Reader *body, Block *block) {
  block->count = (int)reader_integer(body, 2);
  block->width = (int)reader_integer(body, 1);
  block->first = read_moment(body, kind_of_key(block->key));
  block->last = read_moment(body, kind_of_key(block->key));
  block->outlines = (Slice){body->rest.data, (size_t)block->width * OUTLINE_BYTES};
  for (int column = 0; column < block->width; column++) read_outline(body);
  block->chunks = reader_take(body, body->rest.size);
  if (block->count < 1 || block->count > MOST_CHUNKS * CHUNK_ROWS || block->width > MOST_VALUES ||
      moment_compare(&block->first, &block->last) > 0)
    body->failed = true;
}

static bool is_key(Slice key) {
  size_t series = series_of_key(key).size;
  return key.size == 0 || (series && (uint8_t)key.data[0] <= TIME_DATE &&
                           (key.size == series || key.size == series + MOMENT_BYTES));
}

bool block_read(Slice bytes, Block *block, Task *task) {
  Reader body;
  if (!envelope_open(bytes, block_format(), &body, task)) return false;
  *block = (Block){.key = reader_slice(&body)};
  block->next = reader_slice(&body);
  block->series = series_of_key(block->key);
  block->content = body.rest;
  if (!is_key(block->key) || !is_key(block->next) ||
      (block->next.size && slice_compare(block->next, block->key) <= 0))
    body.failed = true;
  else if (block->key.size)
    read_content(&body, block);
  return envelope_close(&body, block_format(), task);
}

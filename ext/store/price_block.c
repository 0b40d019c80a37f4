#include "price_block.h"

#include "faults.h"

#define PRICE_HEADER_BYTES (ENVELOPE_BYTES + 2)

static const EnvelopeFormat PRICE_BLOCK_FORMAT = {"block", "max_profit_blocks", "MXPC", 1,
                                                  slice_checksum};

static double round_down(double value) {
  if (!(fabs(value) < (double)TWO_TO_THE_53)) return value;
  double whole = (double)(int64_t)value;
  return whole > value ? whole - 1 : whole;
}

static bool find_whole_period(Number time, int64_t span, BlockRow *out, Task *task) {
  int64_t whole = 0;
  bool fits = number_to_integer(time.is_real ? number_real(round_down(time.real)) : time, &whole);
  int64_t past = whole % span < 0 ? whole % span + span : whole % span;
  if (!fits || whole < INT64_MIN + past)
    return FAIL(task, CAUSE_PERIOD_OVERFLOW, detail_number(time));
  out->start = number_integer(whole - past);
  bool is_last = whole - past > INT64_MAX - span;
  out->period.end.value =
      is_last ? number_real(TWO_TO_THE_63) : number_integer(whole - past + span);
  return true;
}

/* The quotient is rounded, so its multiple may be one off. Where it is so large that it may be
 * further off, the end is left at the time, and each row finds its own period. */
static void find_real_period(Number time, double span, BlockRow *out) {
  double count = round_down(number_to_real(time) / span);
  out->period.end.value = time;
  for (int step = 1; step >= -1; step--) {
    out->start = number_real((count + step) * span + 0.0);
    if (fabs(count) < 0x1p51) out->period.end.value = number_real((count + step + 1) * span);
    if (real_is_finite(out->start.real) && number_compare(out->start, time) <= 0) return;
  }
  out->start = number_real(number_to_real(time));
}

static bool find_period(const BlockSplitter *splitter, Time time, BlockRow *out, Task *task) {
  out->period.end = stamp_beyond_all(1).time;
  if (splitter->unit) return period_find(splitter->unit, splitter->zone, time, &out->period, task);
  if (splitter->span.is_real)
    find_real_period(time.value, splitter->span.real, out);
  else if (splitter->span.integer)
    return find_whole_period(time.value, splitter->span.integer, out, task);
  return true;
}

static bool put_price_block(Buffer *out, int price, int ask, const Buffer *block, Task *task) {
  buffer_empty(out);
  envelope_begin(out, &PRICE_BLOCK_FORMAT, 1);
  buffer_put_integer(out, (uint64_t)price, 1);
  buffer_put_integer(out, (uint64_t)ask, 1);
  if (!envelope_seal(out, &PRICE_BLOCK_FORMAT, task)) return false;
  buffer_put(out, block->data, block->size);
  return buffer_check(out, task);
}

/* A new block of the prices alone. */
static bool repack_prices(const BlockSplitter *splitter, Scan *scan, int count, BlockRow *out,
                          Task *task) {
  int width = splitter->ask == NO_ASK ? 1 : 2;
  RowArray rows = {task_allocate(task, count, row_size(width)), count, width};
  if (!rows.data) return false;
  for (int i = 0; i < count; i++) {
    row_begin(row_at(rows, i), block_time(&scan->reader, scan->row + i));
    block_copy_value(&scan->reader, scan->row + i, splitter->price, row_at(rows, i), 0);
    if (width == 2)
      block_copy_value(&scan->reader, scan->row + i, splitter->ask, row_at(rows, i), 1);
  }
  Buffer chunks = {0};
  Buffer block = {0};
  for (int first = 0; first < count; first += CHUNK_ROWS) block_pack_chunk(rows, first, &chunks);
  bool ok = scan_check(scan, task) && buffer_check(&chunks, task) &&
            block_write(&block, scan->held.block.prefix, slice_of(""), rows, buffer_slice(&chunks),
                        task) &&
            put_price_block(&out->bytes, 0, width == 1 ? NO_ASK : 1, &block, task);
  host_free(rows.data);
  host_free(chunks.data);
  host_free(block.data);
  return ok;
}

/* A date alone is a market's day already, and a zone would move it to the day before. */
static bool check_clocks(Scan *scan, int end, Task *task) {
  int row = block_find_spelling(&scan->reader, scan->row, end, DATE_SPELLING);
  return row == end || FAIL(task, CAUSE_ZONE_ON_DATE, detail_text(buffer_slice(&scan->symbol)),
                            detail_time(block_time(&scan->reader, row)->stamp.time));
}

bool splitter_next(const BlockSplitter *splitter, Scan *scan, BlockRow *out, Task *task) {
  if (!find_period(splitter, scan->found.time, out, task)) return false;
  int end = block_find(&scan->reader, &(Stamp){out->period.end, INT64_MIN}, 1);
  if (end > scan->quick_end) end = scan->quick_end;
  int count = end > scan->row ? end - scan->row : 1;
  if ((splitter->zone && !check_clocks(scan, scan->row + count, task)) || !scan_check(scan, task))
    return false;
  bool ok =
      count < scan->held.block.count
          ? repack_prices(splitter, scan, count, out, task)
          : put_price_block(&out->bytes, splitter->price, splitter->ask, &scan->held.bytes, task);
  scan->row += count - 1;
  return ok && buffer_set(&out->symbol, buffer_slice(&scan->symbol), task);
}

bool price_block_is_likely(Slice bytes) { return slice_take(&bytes, PRICE_BLOCK_FORMAT.magic); }

bool price_block_refuse(Task *task) {
  return envelope_close(&(Reader){.failed = true}, &PRICE_BLOCK_FORMAT, task);
}

bool price_block_read(Slice bytes, PriceBlock *priced, Task *task) {
  Slice header = {bytes.data, bytes.size < PRICE_HEADER_BYTES ? bytes.size : PRICE_HEADER_BYTES};
  Reader body;
  if (!envelope_open(header, &PRICE_BLOCK_FORMAT, &body, task)) return false;
  priced->price = (int)reader_integer(&body, 1);
  priced->ask = (int)reader_integer(&body, 1);
  const Block *block = &priced->block;
  if (!block_read(slice_after(bytes, header.size), &priced->block) ||
      priced->price >= block->width || (priced->ask >= block->width && priced->ask != NO_ASK))
    return price_block_refuse(task);
  priced->stats = block_stats(block, priced->price);
  return true;
}

#include "price_block.h"

#include "faults.h"

#define LABEL_BYTES (ENVELOPE_BYTES + 2)

const EnvelopeFormat *cut_format(void) {
  static const EnvelopeFormat format = {"block", "max_profit_blocks", "MXPC", 1, slice_checksum};
  return &format;
}

static double round_down(double value) {
  if (!(fabs(value) < (double)TWO_TO_THE_53)) return value;
  double whole = (double)(int64_t)value;
  return whole > value ? whole - 1 : whole;
}

static bool find_whole_start(Number time, int64_t span, Number *start, Task *task) {
  int64_t whole = 0;
  bool fits = number_to_integer(time.is_real ? number_real(round_down(time.real)) : time, &whole);
  int64_t past = whole % span < 0 ? whole % span + span : whole % span;
  if (!fits || whole < INT64_MIN + past)
    return FAIL(task, CAUSE_PERIOD_OVERFLOW, detail_number(time));
  *start = number_integer(whole - past);
  return true;
}

/* The quotient is rounded, so its multiple may be one off. */
static Number find_real_start(Number time, double span) {
  double count = round_down(number_to_real(time) / span);
  for (int step = 1; step >= -1; step--) {
    Number start = number_real((count + step) * span + 0.0);
    if (real_is_finite(start.real) && number_compare(start, time) <= 0) return start;
  }
  return number_real(number_to_real(time)); /* the span is below what doubles tell apart here */
}

static bool find_period(PeriodLength per, const Moment *moment, CutPeriod *period, Task *task) {
  Time time = moment->stamp.time;
  *period = (CutPeriod){.start = number_integer(0)};
  if (per.characters) {
    TimeText full;
    memcpy(period->text.data, date_spell(time, per.characters, &full).data, (size_t)per.characters);
  } else if (per.span.is_real) {
    period->start = find_real_start(time.value, per.span.real);
  } else if (per.span.integer) {
    return find_whole_start(time.value, per.span.integer, &period->start, task);
  }
  return true;
}

static bool is_in_period(const Cutter *cutter, const CutPeriod *wanted, Scan *scan, int row,
                         Task *task) {
  CutPeriod period;
  return find_period(cutter->per, block_moment(&scan->reader, row), &period, task) &&
         period.start.bits == wanted->start.bits &&
         strcmp(period.text.data, wanted->text.data) == 0;
}

/* Looks ahead in growing steps, so that short periods and long ones both take few looks. */
static int end_of_period(const Cutter *cutter, const CutPeriod *period, Scan *scan, Task *task) {
  int inside = scan->row;
  int outside = scan->quick_end;
  if (is_in_period(cutter, period, scan, outside - 1, task)) return outside;
  for (int step = 1; outside - inside > 1; step *= 2) {
    int row = inside + (step < (outside - inside) / 2 ? step : (outside - inside) / 2);
    if (is_in_period(cutter, period, scan, row, task))
      inside = row;
    else
      outside = row;
  }
  return outside;
}

static bool start_cut(Buffer *out, int price, int ask, Task *task) {
  buffer_empty(out);
  envelope_begin(out, cut_format(), 1);
  buffer_put_integer(out, (uint64_t)price, 1);
  buffer_put_integer(out, (uint64_t)ask, 1);
  return envelope_seal(out, cut_format(), task);
}

static void copy_prices(const Cutter *cutter, Scan *scan, RowArray rows) {
  for (int i = 0; i < rows.count; i++) {
    StoredRow *row = row_at(rows, i);
    int from = scan->row + i;
    row->moment = *block_moment(&scan->reader, from);
    row->types = 0;
    for (int column = 0; column < rows.width; column++) {
      const Lane *lane = block_lane(&scan->reader, from, column ? cutter->ask : cutter->price);
      row_set(row, column, lane->types[from % CHUNK_ROWS], lane->bits[from % CHUNK_ROWS]);
    }
  }
}

/* A new block of the prices alone. */
static bool cut_rows(const Cutter *cutter, Scan *scan, int count, CutRow *out, Task *task) {
  int width = cutter->ask == NO_ASK ? 1 : 2;
  RowArray rows = {task_allocate(task, count, row_size(width)), count, width};
  if (!rows.data) return false;
  copy_prices(cutter, scan, rows);
  Buffer packed = {0};
  Buffer content = {0};
  for (int first = 0; first < count; first += CHUNK_ROWS) block_pack_chunk(rows, first, &packed);
  bool ok =
      scan_check(scan, task) && buffer_check(&packed, task) &&
      block_set_content(&content, rows, buffer_slice(&packed), task) &&
      block_seal(&packed, scan->held.block.series, slice_of(""), buffer_slice(&content), task) &&
      start_cut(&out->cut, 0, width == 1 ? NO_ASK : 1, task);
  buffer_put(&out->cut, packed.data, packed.size);
  host_free(rows.data);
  host_free(packed.data);
  host_free(content.data);
  return ok;
}

bool cutter_cut(const Cutter *cutter, Scan *scan, CutRow *out, Task *task) {
  if (!find_period(cutter->per, &scan->landed, &out->period, task)) return false;
  int count = end_of_period(cutter, &out->period, scan, task) - scan->row;
  if (task->fault || !scan_check(scan, task)) return false;
  if (count < scan->held.block.count) {
    if (!cut_rows(cutter, scan, count, out, task)) return false;
  } else {
    if (!start_cut(&out->cut, cutter->price, cutter->ask, task)) return false;
    buffer_put(&out->cut, scan->held.bytes.data, scan->held.bytes.size);
  }
  scan->row += count - 1;
  return buffer_check(&out->cut, task) &&
         buffer_set(&out->symbol, buffer_slice(&scan->symbol), task);
}

void cut_row_free(CutRow *row) {
  host_free(row->symbol.data);
  host_free(row->cut.data);
}

bool cut_is_likely(Slice bytes) { return slice_take(&bytes, cut_format()->magic); }

bool cut_refuse(Task *task) {
  return envelope_close(&(Reader){.failed = true}, cut_format(), task);
}

bool cut_read(Slice bytes, Cut *cut, Task *task) {
  Slice label = {bytes.data, bytes.size < LABEL_BYTES ? bytes.size : LABEL_BYTES};
  Reader body;
  if (!envelope_open(label, cut_format(), &body, task)) return false;
  cut->price = (int)reader_integer(&body, 1);
  cut->ask = (int)reader_integer(&body, 1);
  const Block *block = &cut->block;
  return (block_read(slice_after(bytes, label.size), &cut->block, task) &&
          cut->price < block->width && (cut->ask < block->width || cut->ask == NO_ASK)) ||
         cut_refuse(task);
}

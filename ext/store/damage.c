#include "damage.h"

#include "faults.h"

static bool has_stamp(Slice key) { return key.size == prefix_of_key(key).size + STAMP_BYTES; }

/* The first time of a symbol at or after a key for a direction of -1, or the last before it for 1.
 */
static StoredTime time_at_edge(Slice prefix, Slice key, int direction) {
  bool is_last = direction > 0;
  bool is_date = kind_of_key(prefix) == TIME_DATE;
  Stamp stamp = {{.value = number_real(direction * DBL_MAX)}, is_last ? INT64_MAX : INT64_MIN};
  if (is_date)
    stamp.time = is_last ? time_of_seconds(LAST_SECOND, NANOS_PER_SECOND - 1)
                         : time_of_seconds(FIRST_SECOND, 0);
  if (key_has_prefix(key, prefix) && has_stamp(key)) {
    stamp = stamp_of_key(key);
    stamp.tiebreak -= is_last && stamp.tiebreak > INT64_MIN;
  }
  return (StoredTime){stamp, is_date ? FULL_SPELLING : 0};
}

bool stand_in_write(Buffer *out, Slice key, Slice next, int width, Block *block, Task *task) {
  Slice prefix = prefix_of_key(key);
  if (!prefix.size) return false;
  StoredRow room[2] = {0};
  RowArray rows = {(char *)room, 2, width};
  row_at(rows, 0)->when = time_at_edge(prefix, key, -1);
  row_at(rows, 1)->when = time_at_edge(prefix, next, 1);
  return block_write(out, key, next, rows, slice_of(""), task) &&
         block_read(buffer_slice(out), block);
}

bool stand_in_refuse(const Block *block, const char *store, Task *task) {
  char rooms[2][TASK_EXCERPT];
  Detail from =
      has_stamp(block->key) ? detail_time(block->first.stamp.time) : detail_words("its start");
  Detail to = detail_words(block->next.size ? "its start" : "its end");
  if (key_has_prefix(block->next, block->prefix)) to = detail_time(block->last.stamp.time);
  Slice end = block->next.size ? block->next : block->key;
  return FAIL_AS(task, FAULT_CORRUPT, CAUSE_LOST_ROWS, detail_text(slice_of(store)),
                 key_symbol_detail(block->key, buffer_fixed(rooms[0], TASK_EXCERPT)), from,
                 key_symbol_detail(end, buffer_fixed(rooms[1], TASK_EXCERPT)), to);
}

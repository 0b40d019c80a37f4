#include "storage.h"

#include "faults.h"

void held_block_free(HeldBlock *held) {
  host_free(held->key.data);
  host_free(held->bytes.data);
}

static bool has_stamp(Slice key) { return key.size == prefix_of_key(key).size + STAMP_BYTES; }

/* The first time of a symbol at or after a key for a direction of -1, or the last before it for 1.
 */
static void start_row_at_edge(StoredRow *row, Slice prefix, Slice key, int direction) {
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
  row_begin(row, &(StoredTime){stamp, is_date ? FULL_SPELLING : 0});
}

static bool stand_in_refuse(const Block *block, const char *store, Task *task) {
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

bool storage_refuse(const Storage *storage, Task *task) {
  const SliceSet *shown = &storage->stand_ins;
  Block latest;
  if (shown->count && block_read(slices_at(shown, shown->count - 1), &latest))
    return stand_in_refuse(&latest, storage->name, task);
  return FAIL_AS(task, FAULT_CORRUPT, CAUSE_DAMAGED_STORE, detail_text(slice_of(storage->name)));
}

/* The rows are lost from a key, which lies in `held`, up to the next entry. */
static bool load_stand_in(Storage *storage, Slice key, Slice sought, SeekOp op, HeldBlock *held,
                          Task *task) {
  HeldBlock lost = {0};
  Slice prefix = prefix_of_key(key);
  bool ok = prefix.size && storage_fetch(storage, key, SEEK_OP_GT, &lost, task);
  if (ok) {
    Slice next = buffer_slice(&lost.key);
    StoredRow room[2] = {0};
    RowArray rows = {(char *)room, 2, storage->width};
    start_row_at_edge(row_at(rows, 0), prefix, key, -1);
    start_row_at_edge(row_at(rows, 1), prefix, next, 1);
    ok = block_write(&lost.bytes, key, next, rows, slice_of(""), task) &&
         block_read(buffer_slice(&lost.bytes), &lost.block) && keys_cover(key, next, sought, op);
  }
  held_block_free(held);
  *held = lost;
  if (!ok) return !task->fault && storage_refuse(storage, task);
  return storage->shows_stand_ins
             ? slices_add(&storage->stand_ins, buffer_slice(&held->bytes), &(uint32_t){0}, task)
             : stand_in_refuse(&held->block, storage->name, task);
}

bool storage_load(Storage *storage, Slice sought, SeekOp op, HeldBlock *held, Task *task) {
  Block *block = &held->block;
  if (!storage_fetch(storage, sought, op, held, task) ||
      !task_work(task, (int64_t)held->bytes.size / 32))
    return false;
  bool is_sound = block_read(buffer_slice(&held->bytes), block);
  if (block->version > BLOCK_VERSION)
    return FAIL(task, CAUSE_LATER_STORE, detail_text(slice_of(storage->name)),
                detail_count(block->version), detail_count(BLOCK_VERSION));
  Slice key = buffer_slice(&held->key);
  is_sound = is_sound && slice_equal(block->key, key) &&
             (block->count == 0 || block->width == storage->width);
  return (is_sound && keys_cover(key, block->next, sought, op)) ||
         load_stand_in(storage, is_sound ? block->next : key, sought, op, held, task);
}

void storage_show_stand_ins(Storage *storage, bool shows) {
  storage->shows_stand_ins = shows;
  slices_clear(&storage->stand_ins);
}

bool storage_check_stand_ins(Storage *storage, Task *task) {
  storage->shows_stand_ins = false;
  HeldBlock held = {0};
  Block shown;
  bool ok = true;
  for (uint32_t i = 0; ok && i < storage->stand_ins.count; i++)
    ok = block_read(slices_at(&storage->stand_ins, i), &shown) &&
         storage_load(storage, shown.key, SEEK_OP_LE, &held, task);
  held_block_free(&held);
  return ok;
}

bool storage_start(Storage *storage, Task *task) {
  Slice none = slice_of("");
  Buffer head = {0};
  bool ok = block_write(&head, none, none, (RowArray){0}, none, task) &&
            storage_change(storage, STORAGE_ADD, none, buffer_slice(&head), task);
  host_free(head.data);
  return ok;
}

typedef struct Verifier {
  HeldBlock held, following;
  Buffer key;
  BlockReader reader;
  StoredRow rows[MOST_CHUNKS * CHUNK_ROWS];
} Verifier;

static bool verify_rows(Verifier *v, Task *task) {
  const Block *block = &v->held.block;
  RowArray rows = {(char *)v->rows, block->count, block->width};
  block_reader_open(&v->reader, block);
  for (int i = 0; i < rows.count; i++) {
    block_row(&v->reader, i, row_at(rows, i));
    StoredTime when = row_time(row_at(rows, i));
    const StoredTime *stated = block_time(&v->reader, i); /* at either end, by the header */
    if (!key_set(&v->key, block->prefix, &when.stamp, task) ||
        !keys_cover(block->key, block->next, buffer_slice(&v->key), SEEK_OP_LE) ||
        stamp_compare(&when.stamp, &stated->stamp) != 0 || when.spelling != stated->spelling ||
        (i > 0 && row_compare(row_at(rows, i - 1), &when.stamp) >= 0))
      return false;
  }
  return !v->reader.failed && block_stats_match(block, rows);
}

/* Each block must name the entry that follows it, or that is a stray one. So is any entry before
 * the head, whose key can be no BLOB. */
bool storage_verify(Storage *storage, Task *task) {
  Verifier *v = task_allocate_zeros(task, 1, sizeof *v);
  if (!v) return false;
  const Block *block = &v->held.block;
  bool ok = storage_fetch(storage, slice_of(""), SEEK_OP_LT, &v->following, task);
  for (bool is_last = false; ok && !is_last; is_last = block->next.size == 0) {
    ok = buffer_set(&v->key, block->next, task) &&
         storage_load(storage, buffer_slice(&v->key), SEEK_OP_LE, &v->held, task) &&
         slice_equal(block->key, buffer_slice(&v->following.key)) && verify_rows(v, task) &&
         storage_fetch(storage, block->key, SEEK_OP_GT, &v->following, task);
  }
  ok = ok && v->following.key.size == 0;
  held_block_free(&v->held);
  held_block_free(&v->following);
  host_free(v->key.data);
  host_free(v);
  return ok || (!task->fault && storage_refuse(storage, task));
}

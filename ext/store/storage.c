#include "storage.h"

#include "block_reader.h"
#include "faults.h"

void held_block_free(HeldBlock *held) {
  host_free(held->key.data);
  host_free(held->bytes.data);
}

bool storage_refuse(const Storage *storage, Task *task) {
  const Symbols *shown = &storage->stand_ins;
  Block latest;
  if (shown->count && block_read(symbols_name(shown, shown->count - 1), &latest))
    return stand_in_refuse(&latest, storage->name, task);
  return FAIL_AS(task, FAULT_CORRUPT, CAUSE_DAMAGED_STORE, detail_text(slice_of(storage->name)));
}

/* The rows are lost from a key, which lies in `held`, up to the next entry. */
static bool load_stand_in(Storage *storage, Slice key, Slice sought, SeekOp op, HeldBlock *held,
                          Task *task) {
  HeldBlock lost = {0};
  bool ok = storage_fetch(storage, key, SEEK_OP_GT, &lost.key, &lost.bytes, task) &&
            stand_in_write(&lost.bytes, key, buffer_slice(&lost.key), storage->width, &lost.block,
                           task) &&
            keys_cover(lost.block.key, lost.block.next, sought, op);
  held_block_free(held);
  *held = lost;
  if (!ok) return !task->fault && storage_refuse(storage, task);
  uint32_t number = 0;
  return storage->shows_stand_ins
             ? symbols_add(&storage->stand_ins, buffer_slice(&held->bytes), &number, task)
             : stand_in_refuse(&held->block, storage->name, task);
}

bool storage_load(Storage *storage, Slice sought, SeekOp op, HeldBlock *held, Task *task) {
  Block *block = &held->block;
  if (!storage_fetch(storage, sought, op, &held->key, &held->bytes, task) ||
      !task_work(task, (int64_t)held->bytes.size / 8))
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
  symbols_clear(&storage->stand_ins);
}

bool storage_check_stand_ins(Storage *storage, Task *task) {
  storage->shows_stand_ins = false;
  HeldBlock held = {0};
  Block shown;
  bool ok = true;
  for (uint32_t i = 0; ok && i < storage->stand_ins.count; i++)
    ok = block_read(symbols_name(&storage->stand_ins, i), &shown) &&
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
  HeldBlock held;
  Buffer sought; /* the key that the block before it names */
  Buffer key;
  BlockReader reader;
  StoredRow rows[MOST_CHUNKS * CHUNK_ROWS];
} Verifier;

static bool verify_rows(Verifier *v, Task *task) {
  const Block *block = &v->held.block;
  RowArray rows = {(char *)v->rows, block->count, block->width};
  block_reader_open(&v->reader, block);
  for (int i = 0; i < rows.count; i++) {
    const StoredTime *when = &row_at(rows, i)->when;
    block_row(&v->reader, i, row_at(rows, i));
    if (!key_set(&v->key, block->prefix, &when->stamp, task) ||
        !keys_cover(block->key, block->next, buffer_slice(&v->key), SEEK_OP_LE) ||
        stored_time_compare(when, block_time(&v->reader, i)) != 0 ||
        (i > 0 && stored_time_compare(&row_at(rows, i - 1)->when, when) >= 0))
      return false;
  }
  return !v->reader.failed && block_stats_match(block, rows);
}

/* The count of entries shows a stray one, which no block names as its next. */
bool storage_verify(Storage *storage, Task *task) {
  Verifier *v = task_allocate_zeros(task, 1, sizeof *v);
  if (!v) return false;
  const Block *block = &v->held.block;
  int64_t unseen = 0;
  bool ok = storage_count(storage, &unseen, task);
  for (bool is_last = false; ok && !is_last; unseen--) {
    Slice key = buffer_slice(&v->sought);
    ok = storage_load(storage, key, SEEK_OP_LE, &v->held, task) && slice_equal(block->key, key) &&
         verify_rows(v, task) && buffer_set(&v->sought, block->next, task);
    is_last = block->next.size == 0;
  }
  held_block_free(&v->held);
  host_free(v->sought.data);
  host_free(v->key.data);
  host_free(v);
  return (ok && unseen == 0) || (!task->fault && storage_refuse(storage, task));
}

/* The rules of a store's key. */
#include "editor.h"

#include "faults.h"

static DirtyBlock *block_for(Editor *editor, Slice prefix, const Stamp *stamp, Task *task) {
  if (!key_set(&editor->key, prefix, stamp, task)) return NULL;
  return write_buffer_find(editor, buffer_slice(&editor->key), SEEK_OP_LE, task);
}

/* The first row or deletion that has the stamp's time, and its tiebreak or a later one. Here and
 * below, false means that there is none, unless the task has a fault. */
static bool find_in_dirty_block(Editor *editor, DirtyBlock *dirty, const Stamp *stamp,
                                StoredRow *row, Task *task) {
  RowArray changes = dirty->changes;
  Stamp last = {stamp->time, INT64_MAX};
  int at = dirty_block_find(dirty, stamp);
  bool found = at < changes.count && row_compare(row_at(changes, at), &last) <= 0;
  if (found) memcpy(row, row_at(changes, at), row_size(changes.width));
  if (time_compare(&dirty->last, &stamp->time) < 0) return found;

  BlockReader *reader = write_buffer_read(editor, dirty, task);
  if (!reader) return false;
  at = block_find(reader, stamp, 1);
  const Stamp *stored = at < reader->block->count ? &block_time(reader, at)->stamp : NULL;
  bool is_first = stored && time_compare(&stored->time, &stamp->time) == 0 &&
                  (!found || stored->tiebreak < row->tiebreak);
  if (is_first) block_row(reader, at, row);
  return (!reader->failed || storage_refuse(editor->storage, task)) && (is_first || found);
}

/* The first row at the stamp's time, with a tiebreak from the stamp's up to `last`. */
static bool find_row(Editor *editor, Slice prefix, Stamp stamp, int64_t last, StoredRow *row,
                     Task *task) {
  for (;;) {
    DirtyBlock *dirty = block_for(editor, prefix, &stamp, task);
    if (!dirty) return false;
    if (dirty_block_has_prefix(dirty, prefix) &&
        find_in_dirty_block(editor, dirty, &stamp, row, task)) {
      if (!row->is_deleted || row->tiebreak >= last)
        return !row->is_deleted && row->tiebreak <= last;
      stamp.tiebreak = row->tiebreak + 1;
      continue;
    }
    /* Rows of one time may go on in the next block. */
    if (task->fault || !key_has_prefix(dirty->next, prefix)) return false;
    Stamp start = stamp_of_key(dirty->next);
    if (time_compare(&start.time, &stamp.time) != 0) return false;
    stamp = start;
  }
}

/* Keys start with the kind of their times, so a row of another kind sorts first or last. */
static bool meets_other_kind(const DirtyBlock *dirty, TimeKind kind) {
  Slice neighbour = dirty->key_size ? dirty_block_key(dirty) : dirty->next;
  return neighbour.size && kind_of_key(neighbour) != kind;
}

static DirtyBlock *block_for_new_row(Editor *editor, const StoredTime *when, Task *task) {
  Slice prefix = buffer_slice(&editor->prefix);
  TimeKind kind = when->stamp.time.kind;
  DirtyBlock *dirty = block_for(editor, prefix, &when->stamp, task);
  /* Every row of the other kind may have been deleted. */
  if (dirty && meets_other_kind(dirty, kind)) {
    if (!editor_flush(editor, task)) return NULL;
    dirty = block_for(editor, prefix, &when->stamp, task);
  }
  if (!dirty || dirty_block_has_prefix(dirty, prefix)) return dirty;
  if (!meets_other_kind(dirty, kind)) return write_buffer_start_symbol(editor, prefix, task);
  TimeText text;
  (void)FAIL(
      task, CAUSE_OTHER_KIND, detail_text(slice_of(editor->storage->name)),
      detail_words(kind == TIME_DATE ? "numbers" : "dates"), stored_time_detail(when, &text),
      detail_words(kind == TIME_DATE ? "strftime('%s', time)" : "datetime(time, 'unixepoch')"));
  return NULL;
}

/* The first column in which two rows differ, or -1. Unless it is `strict`, 5 equals 5.0. */
static int find_difference(const StoredRow *a, const StoredRow *b, int width, bool strict) {
  for (int i = 0; i < width; i++) {
    bool is_null = row_type(a, i) == VALUE_NULL;
    if (is_null != (row_type(b, i) == VALUE_NULL)) return i;
    if (!is_null && (strict ? row_type(a, i) != row_type(b, i) || a->bits[i] != b->bits[i]
                            : number_compare(row_number_at(a, i), row_number_at(b, i)) != 0))
      return i;
  }
  return -1;
}

static Detail detail_row_value(const StoredRow *row, int column) {
  if (row_type(row, column) == VALUE_NULL) return detail_words("NULL");
  return detail_number(row_number_at(row, column));
}

static bool refuse_move(Slice key, StoredTime when, Fault fault, Task *task) {
  char room[TASK_EXCERPT];
  TimeText text;
  return FAIL_AS(task, fault, CAUSE_MOVED_ONTO_ROW,
                 key_symbol_detail(key, buffer_fixed(room, sizeof room)),
                 stored_time_detail(&when, &text));
}

/* Notes the key that an UPDATE aims a row at, since the row in the way may be one that it moves
 * too. OR REPLACE would lose that row. OR IGNORE would leave this one behind, as a table does if
 * the other has a later key. But a join may come to an earlier key last, which a table never does.
 */
static bool note_target(Editor *editor, const Edit *edit, Task *task) {
  StoredTime when = row_time(&edit->row);
  if (!key_set(&editor->key, buffer_slice(&editor->prefix), &when.stamp, task)) return false;
  Slice key = buffer_slice(&editor->key);
  if (edit->replaces && slices_contain(&editor->targets, key))
    return refuse_move(key, when, FAULT_INPUT, task);
  return (!edit->replaces && slice_compare(key, edit->old_key) > 0) ||
         slices_add(&editor->targets, key, &(uint32_t){0}, task);
}

/* Whether an edit may take the place of another row. */
static bool may_replace(Editor *editor, const Edit *edit, const StoredRow *other, Task *task) {
  int column = find_difference(&edit->row, other, editor->storage->width, edit->replaces);
  if (!edit->old_key.size && column < 0) return false;
  if (edit->replaces) return true;
  StoredTime when = row_time(other);
  if (edit->old_key.size)
    return note_target(editor, edit, task) &&
           refuse_move(buffer_slice(&editor->prefix), when, FAULT_CONFLICT, task);
  TimeText text;
  return FAIL_AS(task, FAULT_CONFLICT,
                 when.spelling > DATE_SPELLING ? CAUSE_CLOCK_TAKEN : CAUSE_KEY_TAKEN,
                 detail_text(edit->symbol), stored_time_detail(&when, &text),
                 detail_words(edit->names[column]), detail_row_value(other, column),
                 detail_row_value(&edit->row, column));
}

/* Sets `spelling` to that of the rows which the symbol has at the edit's time, if there are any. */
static bool may_take_key(Editor *editor, const Edit *edit, bool is_own_key, uint8_t *spelling,
                         Task *task) {
  Slice prefix = buffer_slice(&editor->prefix);
  Stamp stamp = row_time(&edit->row).stamp;
  StoredRow other;
  bool found = find_row(editor, prefix, (Stamp){stamp.time, INT64_MIN}, INT64_MAX, &other, task);
  if (found) *spelling = other.spelling;
  if (found && other.tiebreak != stamp.tiebreak)
    found = find_row(editor, prefix, stamp, stamp.tiebreak, &other, task);
  return found ? is_own_key || may_replace(editor, edit, &other, task) : !task->fault;
}

static bool respell_rows(Editor *editor, const StoredTime *when, Task *task) {
  Slice prefix = buffer_slice(&editor->prefix);
  StoredRow row;
  for (Stamp from = {when->stamp.time, INT64_MIN};
       find_row(editor, prefix, from, INT64_MAX, &row, task); from.tiebreak++) {
    from.tiebreak = row.tiebreak;
    row.spelling = (uint8_t)when->spelling;
    DirtyBlock *dirty = block_for(editor, prefix, &from, task);
    if (!dirty || !write_buffer_change(editor, dirty, &row, task) ||
        !write_buffer_make_room(editor, task) || !task_work(task, 1) || from.tiebreak == INT64_MAX)
      break;
  }
  return !task->fault;
}

static bool note_deletion(Editor *editor, Slice key, Task *task) {
  DirtyBlock *dirty = write_buffer_find(editor, key, SEEK_OP_LE, task);
  if (!dirty || !dirty_block_has_prefix(dirty, prefix_of_key(key))) return dirty != NULL;
  StoredRow deletion = {0};
  row_begin(&deletion, &(StoredTime){stamp_of_key(key), 0});
  deletion.is_deleted = true;
  return write_buffer_change(editor, dirty, &deletion, task);
}

/* An UPDATE ... FROM gives a row once for each match, and by the second time another row may have
 * moved to that key. It takes a second search to come back to a row, and a move to do any harm. */
static bool find_old_row(Editor *editor, const Edit *edit, bool moves, StoredRow *row, Task *task) {
  Slice key = edit->old_key;
  if (slices_contain(&editor->updated, key) ||
      (editor->storage->searches > 1 && (moves || editor->updated.count) &&
       !slices_add(&editor->updated, key, &(uint32_t){0}, task)))
    return false;
  Stamp stamp = stamp_of_key(key);
  if (!find_row(editor, prefix_of_key(key), stamp, stamp.tiebreak, row, task)) return false;
  if (!slices_contain(&editor->targets, key))
    return !moves || !edit->replaces || note_target(editor, edit, task);
  /* It was in the way of another, so under OR REPLACE it is gone. */
  return moves ? refuse_move(key, row_time(row), FAULT_INPUT, task) : !edit->replaces;
}

static bool check_and_write(Editor *editor, Edit *edit, Task *task) {
  StoredTime when = row_time(&edit->row);
  bool is_own_key = false;
  bool sets_time = false;
  if (edit->old_key.size) {
    Stamp stamp = stamp_of_key(edit->old_key);
    is_own_key = key_has_prefix(edit->old_key, buffer_slice(&editor->prefix)) &&
                 stamp_compare(&stamp, &when.stamp) == 0;
    StoredRow old;
    if (!find_old_row(editor, edit, !is_own_key, &old, task)) return false;
    sets_time = time_compare(&stamp.time, &when.stamp.time) != 0 || old.spelling != when.spelling;
  }
  uint8_t spelling = edit->row.spelling;
  if (!may_take_key(editor, edit, is_own_key, &spelling, task)) return false;
  if (!sets_time) edit->row.spelling = spelling;
  /* Whatever fails between these changes is no conflict, so the whole update is undone. */
  DirtyBlock *dirty = block_for_new_row(editor, &when, task);
  return dirty && (!edit->old_key.size || note_deletion(editor, edit->old_key, task)) &&
         write_buffer_change(editor, dirty, &edit->row, task) &&
         (edit->row.spelling == spelling || respell_rows(editor, &when, task));
}

void editor_note_search(Editor *editor) {
  editor->storage->searches++;
  editor->has_written = false;
  if (editor->updated.count) slices_clear(&editor->updated);
  if (editor->targets.count) slices_clear(&editor->targets);
}

/* The dirty block that was found last, if the time is after all of the symbol's rows, or NULL. */
static DirtyBlock *block_extended_by(const Editor *editor, const Time *time) {
  DirtyBlock *dirty = editor->root;
  Slice prefix = buffer_slice(&editor->prefix);
  if (!dirty || !dirty_block_has_prefix(dirty, prefix) || key_has_prefix(dirty->next, prefix))
    return NULL;
  int last = dirty->changes.count - 1;
  bool is_last =
      time_compare(&dirty->last, time) < 0 &&
      (last < 0 || row_compare(row_at(dirty->changes, last), &(Stamp){*time, INT64_MIN}) < 0);
  return is_last ? dirty : NULL;
}

bool editor_write(Editor *editor, Edit *edit, Task *task) {
  if (!write_buffer_make_room(editor, task)) return false;
  if (edit->row.is_deleted) return note_deletion(editor, edit->old_key, task);
  Stamp stamp = row_time(&edit->row).stamp;
  buffer_empty(&editor->prefix);
  prefix_put(&editor->prefix, stamp.time.kind, edit->symbol);
  if (!buffer_check(&editor->prefix, task)) return false;
  if (edit->old_key.size) return check_and_write(editor, edit, task);
  /* Most rows come after all others of their symbol, and can conflict with none. */
  DirtyBlock *latest = block_extended_by(editor, &stamp.time);
  if (!latest && !block_for(editor, buffer_slice(&editor->prefix), &stamp, task)) return false;
  if (!latest) latest = block_extended_by(editor, &stamp.time);
  return latest ? write_buffer_change(editor, latest, &edit->row, task)
                : check_and_write(editor, edit, task);
}

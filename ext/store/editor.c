#include "editor.h"

#include "faults.h"

typedef enum Lookup { LOOKUP_FOUND, LOOKUP_ABSENT, LOOKUP_FAILED } Lookup;

static DirtyBlock *block_for(Editor *editor, Slice prefix, const Stamp *stamp, Task *task) {
  if (!key_set(&editor->key, prefix, stamp, task)) return NULL;
  return write_buffer_find(&editor->writes, buffer_slice(&editor->key), SEEK_OP_LE, task);
}

/* The first row or deletion that has the stamp's time, and its tiebreak or a later one. */
static Lookup find_in_dirty_block(Editor *editor, DirtyBlock *dirty, const Stamp *stamp,
                                  StoredRow *row, Task *task) {
  int at = changes_find(&dirty->changes, stamp);
  if (at < dirty->changes.count) change_row(&dirty->changes, at, row);
  bool found = at < dirty->changes.count && time_compare(&row->when.stamp.time, &stamp->time) == 0;
  if (time_compare(&dirty->last, &stamp->time) < 0) return found ? LOOKUP_FOUND : LOOKUP_ABSENT;

  BlockReader *reader = write_buffer_read(&editor->writes, dirty, task);
  if (!reader) return LOOKUP_FAILED;
  at = block_find(reader, stamp, 1);
  const Stamp *stored = at < reader->block->count ? &block_time(reader, at)->stamp : NULL;
  bool is_first = stored && time_compare(&stored->time, &stamp->time) == 0 &&
                  (!found || stored->tiebreak < row->when.stamp.tiebreak);
  if (is_first) block_row(reader, at, row);
  if (!reader->failed) return is_first || found ? LOOKUP_FOUND : LOOKUP_ABSENT;
  storage_refuse(editor->writes.storage, task);
  return LOOKUP_FAILED;
}

/* The first row at the stamp's time, with a tiebreak from the stamp's up to `last`. */
static Lookup find_row(Editor *editor, Slice prefix, Stamp stamp, int64_t last, StoredRow *row,
                       Task *task) {
  for (;;) {
    DirtyBlock *dirty = block_for(editor, prefix, &stamp, task);
    if (!dirty) return LOOKUP_FAILED;
    Lookup lookup = dirty_block_has_prefix(dirty, prefix)
                        ? find_in_dirty_block(editor, dirty, &stamp, row, task)
                        : LOOKUP_ABSENT;
    if (lookup == LOOKUP_FAILED) return lookup;
    if (lookup == LOOKUP_FOUND) {
      int64_t tiebreak = row->when.stamp.tiebreak;
      if (!row->is_deleted && tiebreak <= last) return lookup;
      if (tiebreak >= last) return LOOKUP_ABSENT;
      stamp.tiebreak = tiebreak + 1;
      continue;
    }
    /* Rows of one time may go on in the next block. */
    Slice next = dirty->next;
    if (!key_has_prefix(next, prefix)) return LOOKUP_ABSENT;
    Stamp start = stamp_of_key(next);
    if (time_compare(&start.time, &stamp.time) != 0) return LOOKUP_ABSENT;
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
    if (!write_buffer_flush(&editor->writes, task)) return NULL;
    dirty = block_for(editor, prefix, &when->stamp, task);
  }
  if (!dirty || dirty_block_has_prefix(dirty, prefix)) return dirty;
  if (!meets_other_kind(dirty, kind))
    return write_buffer_start_symbol(&editor->writes, prefix, task);
  TimeText text;
  (void)FAIL(
      task, CAUSE_OTHER_KIND, detail_text(slice_of(editor->writes.storage->name)),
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

static bool refuse_move(Slice key, const StoredTime *when, Task *task) {
  char room[TASK_EXCERPT];
  TimeText text;
  return FAIL(task, CAUSE_MOVED_ONTO_ROW, key_symbol_detail(key, buffer_fixed(room, sizeof room)),
              stored_time_detail(when, &text));
}

/* Notes the key that an UPDATE aims a row at, since the row in the way may be one that it moves
 * too. OR REPLACE would lose that row. OR IGNORE would leave this one behind, as a table does if
 * the other has a later key. But a join may come to an earlier key last, which a table never does.
 */
static bool note_target(Editor *editor, const Edit *edit, Task *task) {
  if (!key_set(&editor->key, buffer_slice(&editor->prefix), &edit->row.when.stamp, task))
    return false;
  Slice key = buffer_slice(&editor->key);
  if (edit->replaces && symbols_contain(&editor->targets, key))
    return refuse_move(key, &edit->row.when, task);
  return (!edit->replaces && slice_compare(key, edit->old_key) > 0) ||
         symbols_add(&editor->targets, key, &(uint32_t){0}, task);
}

/* What comes of an edit whose key another row has. */
static Edited meet_other_row(Editor *editor, const Edit *edit, const StoredRow *other, Task *task) {
  int column = find_difference(&edit->row, other, editor->writes.storage->width, edit->replaces);
  if (!edit->old_key.size && column < 0) return EDITED_NOTHING;
  if (edit->replaces) return EDITED_ROW;
  if (edit->old_key.size && !note_target(editor, edit, task)) return EDIT_FAILED;
  TimeText text;
  Detail symbol = detail_text(edit->symbol);
  Detail time = stored_time_detail(&other->when, &text);
  bool has_clock = other->when.spelling > DATE_SPELLING;
  if (edit->old_key.size)
    (void)FAIL_AS(task, FAULT_CONFLICT, CAUSE_MOVED_ONTO_ROW, symbol, time);
  else
    (void)FAIL_AS(task, FAULT_CONFLICT, has_clock ? CAUSE_CLOCK_TAKEN : CAUSE_KEY_TAKEN, symbol,
                  time, detail_words(edit->names[column]), detail_row_value(other, column),
                  detail_row_value(&edit->row, column));
  return EDIT_FAILED;
}

/* Sets `spelling` to that of the rows which the symbol has at the edit's time, if there are any. */
static Edited check_key(Editor *editor, const Edit *edit, bool is_own_key, int *spelling,
                        Task *task) {
  Slice prefix = buffer_slice(&editor->prefix);
  Stamp stamp = edit->row.when.stamp;
  StoredRow other;
  Lookup lookup = find_row(editor, prefix, (Stamp){stamp.time, INT64_MIN}, INT64_MAX, &other, task);
  if (lookup == LOOKUP_FOUND) *spelling = other.when.spelling;
  if (lookup == LOOKUP_FOUND && other.when.stamp.tiebreak != stamp.tiebreak)
    lookup = find_row(editor, prefix, stamp, stamp.tiebreak, &other, task);
  if (lookup == LOOKUP_FAILED) return EDIT_FAILED;
  return lookup == LOOKUP_ABSENT || is_own_key ? EDITED_ROW
                                               : meet_other_row(editor, edit, &other, task);
}

static bool respell_rows(Editor *editor, const StoredTime *when, Task *task) {
  Slice prefix = buffer_slice(&editor->prefix);
  StoredRow row;
  for (Stamp from = {when->stamp.time, INT64_MIN};; from.tiebreak++) {
    Lookup lookup = find_row(editor, prefix, from, INT64_MAX, &row, task);
    if (lookup != LOOKUP_FOUND) return lookup == LOOKUP_ABSENT;
    from = row.when.stamp;
    row.when.spelling = when->spelling;
    DirtyBlock *dirty = block_for(editor, prefix, &from, task);
    if (!dirty || !write_buffer_change(&editor->writes, dirty, &row, task) ||
        !write_buffer_make_room(&editor->writes, task) || !task_work(task, 1))
      return false;
    if (from.tiebreak == INT64_MAX) return true;
  }
}

static bool note_deletion(Editor *editor, Slice key, Task *task) {
  DirtyBlock *dirty = write_buffer_find(&editor->writes, key, SEEK_OP_LE, task);
  if (!dirty || !dirty_block_has_prefix(dirty, prefix_of_key(key))) return dirty != NULL;
  StoredRow deletion = {.when.stamp = stamp_of_key(key), .is_deleted = true};
  return write_buffer_change(&editor->writes, dirty, &deletion, task);
}

/* An UPDATE ... FROM gives a row once for each match, and by the second time another row may have
 * moved to that key. It takes a second search to come back to a row, and a move to do any harm. */
static Lookup find_old_row(Editor *editor, Slice key, bool moves, StoredRow *row, Task *task) {
  if (symbols_contain(&editor->updated, key)) return LOOKUP_ABSENT;
  uint32_t number = 0;
  if (editor->writes.storage->searches > 1 && (moves || editor->updated.count) &&
      !symbols_add(&editor->updated, key, &number, task))
    return LOOKUP_FAILED;
  Stamp stamp = stamp_of_key(key);
  return find_row(editor, prefix_of_key(key), stamp, stamp.tiebreak, row, task);
}

static Edited check_and_write(Editor *editor, Edit *edit, Task *task) {
  StoredTime *when = &edit->row.when;
  bool is_own_key = false;
  bool sets_time = false;
  if (edit->old_key.size) {
    Stamp stamp = stamp_of_key(edit->old_key);
    is_own_key = key_has_prefix(edit->old_key, buffer_slice(&editor->prefix)) &&
                 stamp_compare(&stamp, &when->stamp) == 0;
    StoredRow old;
    Lookup lookup = find_old_row(editor, edit->old_key, !is_own_key, &old, task);
    if (lookup != LOOKUP_FOUND) return lookup == LOOKUP_ABSENT ? EDITED_NOTHING : EDIT_FAILED;
    bool was_in_the_way = symbols_contain(&editor->targets, edit->old_key);
    if (was_in_the_way && is_own_key && edit->replaces) return EDITED_NOTHING; /* it is gone */
    if (!is_own_key && ((was_in_the_way && !refuse_move(edit->old_key, &old.when, task)) ||
                        (edit->replaces && !note_target(editor, edit, task))))
      return EDIT_FAILED;
    sets_time =
        time_compare(&stamp.time, &when->stamp.time) != 0 || old.when.spelling != when->spelling;
  }
  int spelling = when->spelling;
  Edited verdict = check_key(editor, edit, is_own_key, &spelling, task);
  if (verdict != EDITED_ROW) return verdict;
  if (!sets_time) when->spelling = spelling;
  /* Whatever fails between these changes is no conflict, so the whole update is undone. */
  DirtyBlock *dirty = block_for_new_row(editor, when, task);
  bool ok = dirty && (!edit->old_key.size || note_deletion(editor, edit->old_key, task)) &&
            write_buffer_change(&editor->writes, dirty, &edit->row, task) &&
            (when->spelling == spelling || respell_rows(editor, when, task));
  return ok ? EDITED_ROW : EDIT_FAILED;
}

void editor_open(Editor *editor, Storage *storage) {
  *editor = (Editor){0};
  write_buffer_open(&editor->writes, storage);
}

void editor_note_search(Editor *editor) {
  editor->writes.storage->searches++;
  editor->writes.has_written = false;
  if (editor->updated.count) symbols_clear(&editor->updated);
  if (editor->targets.count) symbols_clear(&editor->targets);
}

Edited editor_write(Editor *editor, Edit *edit, Task *task) {
  buffer_empty(&editor->prefix);
  prefix_put(&editor->prefix, edit->row.when.stamp.time.kind, edit->symbol);
  if (!buffer_check(&editor->prefix, task) || !write_buffer_make_room(&editor->writes, task))
    return EDIT_FAILED;
  if (edit->old_key.size) return check_and_write(editor, edit, task);
  /* Most rows come after all others of their symbol, and can conflict with none. */
  Slice prefix = buffer_slice(&editor->prefix);
  const Stamp *stamp = &edit->row.when.stamp;
  DirtyBlock *latest = write_buffer_extended_by(&editor->writes, prefix, &stamp->time);
  if (!latest && !block_for(editor, prefix, stamp, task)) return EDIT_FAILED;
  if (!latest) latest = write_buffer_extended_by(&editor->writes, prefix, &stamp->time);
  if (!latest) return check_and_write(editor, edit, task);
  return write_buffer_change(&editor->writes, latest, &edit->row, task) ? EDITED_ROW : EDIT_FAILED;
}

bool editor_delete(Editor *editor, Slice key, Task *task) {
  return write_buffer_make_room(&editor->writes, task) && note_deletion(editor, key, task);
}

void editor_discard(Editor *editor) {
  write_buffer_discard(&editor->writes);
  host_free(editor->prefix.data);
  host_free(editor->key.data);
  symbols_clear(&editor->updated);
  symbols_clear(&editor->targets);
  editor->prefix = editor->key = (Buffer){0};
}

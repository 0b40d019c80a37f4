#include "editor.h"

#include "faults.h"

typedef enum Lookup { LOOKUP_FOUND, LOOKUP_ABSENT, LOOKUP_FAILED } Lookup;

static Stamp stamp_of_key(Slice key) {
  return stamp_from(key.data + key.size - MOMENT_BYTES, kind_of_key(key));
}

static Draft *draft_for(Editor *editor, Slice series, const Stamp *stamp, Task *task) {
  if (!key_set(&editor->key, series, stamp, task)) return NULL;
  return drafts_find(&editor->drafts, buffer_slice(&editor->key), task);
}

/* The draft's first row or deletion that has the stamp's time, and its tiebreak or a later one. */
static Lookup find_in_draft(Editor *editor, const Draft *draft, const Stamp *stamp, StoredRow *row,
                            Task *task) {
  int at = draft_find_change(draft, stamp);
  const StoredRow *change = at < draft->changes.count ? row_at(draft->changes, at) : NULL;
  if (change && time_compare(&change->moment.stamp.time, &stamp->time) != 0) change = NULL;
  if (change) memcpy(row, change, row_size(draft->changes.width));
  if (draft->held.block.count == 0) return change ? LOOKUP_FOUND : LOOKUP_ABSENT;

  BlockReader *reader = drafts_read(&editor->drafts, draft);
  at = block_find(reader, &(Moment){*stamp, ANY_SPELLING}, 1);
  const Stamp *stored = at < reader->block->count ? &block_moment(reader, at)->stamp : NULL;
  bool is_first = stored && time_compare(&stored->time, &stamp->time) == 0 &&
                  (!change || stored->tiebreak < change->moment.stamp.tiebreak);
  if (is_first) block_row(reader, at, row);
  if (!reader->failed) return is_first || change ? LOOKUP_FOUND : LOOKUP_ABSENT;
  shelf_refuse(editor->drafts.shelf, task);
  return LOOKUP_FAILED;
}

/* The first row at the stamp's time, with a tiebreak from the stamp's up to `last`. */
static Lookup find_row(Editor *editor, Slice series, Stamp stamp, int64_t last, StoredRow *row,
                       Task *task) {
  for (;;) {
    const Draft *draft = draft_for(editor, series, &stamp, task);
    if (!draft) return LOOKUP_FAILED;
    Lookup lookup = slice_equal(draft->series, series)
                        ? find_in_draft(editor, draft, &stamp, row, task)
                        : LOOKUP_ABSENT;
    if (lookup == LOOKUP_FAILED) return lookup;
    if (lookup == LOOKUP_FOUND) {
      int64_t tiebreak = row->moment.stamp.tiebreak;
      if (!row->is_deleted && tiebreak <= last) return lookup;
      if (tiebreak >= last) return LOOKUP_ABSENT;
      stamp.tiebreak = tiebreak + 1;
      continue;
    }
    /* Rows of one time may go on in the next block. */
    Slice next = buffer_slice(&draft->next);
    if (next.size != series.size + MOMENT_BYTES || memcmp(next.data, series.data, series.size) != 0)
      return LOOKUP_ABSENT;
    Stamp start = stamp_of_key(next);
    if (time_compare(&start.time, &stamp.time) != 0) return LOOKUP_ABSENT;
    stamp = start;
  }
}

static Lookup find_key(Editor *editor, Slice key, StoredRow *row, Task *task) {
  Stamp stamp = stamp_of_key(key);
  return find_row(editor, series_of_key(key), stamp, stamp.tiebreak, row, task);
}

/* `self` is the row that is being updated, if it has that time. */
static bool check_spelling(Editor *editor, const Edit *edit, const Stamp *self, Task *task) {
  const Moment *moment = &edit->row.moment;
  Slice series = buffer_slice(&editor->series);
  Stamp from = {moment->stamp.time, INT64_MIN};
  StoredRow other;
  Lookup lookup = find_row(editor, series, from, INT64_MAX, &other, task);
  if (lookup == LOOKUP_FOUND && self && stamp_compare(self, &other.moment.stamp) == 0) {
    if (self->tiebreak == INT64_MAX) return true;
    from.tiebreak = self->tiebreak + 1;
    lookup = find_row(editor, series, from, INT64_MAX, &other, task);
  }
  if (lookup != LOOKUP_FOUND || other.moment.spelling == moment->spelling)
    return lookup != LOOKUP_FAILED;
  TimeText texts[2];
  return FAIL_AS(task, FAULT_CONFLICT, CAUSE_OTHER_SPELLING, detail_text(edit->symbol),
                 detail_text(date_spell(from.time, moment->spelling, &texts[0])),
                 detail_text(date_spell(from.time, other.moment.spelling, &texts[1])));
}

/* Keys start with the kind of their times, so a row of another kind falls at an end of the store.
 */
static bool meets_other_kind(const Draft *draft, TimeKind kind) {
  Slice neighbour = draft->series.size ? draft->series : buffer_slice(&draft->next);
  return neighbour.size && kind_of_key(neighbour) != kind;
}

static Draft *draft_for_new_row(Editor *editor, const Moment *moment, Task *task) {
  Slice series = buffer_slice(&editor->series);
  TimeKind kind = moment->stamp.time.kind;
  Draft *draft = draft_for(editor, series, &moment->stamp, task);
  /* Every row of the other kind may have been deleted. */
  if (draft && meets_other_kind(draft, kind))
    draft = drafts_flush(&editor->drafts, task) ? draft_for(editor, series, &moment->stamp, task)
                                                : NULL;
  if (!draft || slice_equal(draft->series, series)) return draft;
  if (!meets_other_kind(draft, kind))
    return drafts_start_series(&editor->drafts, draft, series, task);
  TimeText text;
  (void)FAIL(task, CAUSE_OTHER_KIND, detail_text(slice_of(editor->drafts.shelf->name)),
             detail_words(kind == TIME_DATE ? "numbers" : "dates"), moment_detail(moment, &text));
  return NULL;
}

static bool same_values(const StoredRow *a, const StoredRow *b, int width) {
  for (int i = 0; i < width; i++) {
    bool is_null = row_type(a, i) == VALUE_NULL;
    if (is_null != (row_type(b, i) == VALUE_NULL) ||
        (!is_null && number_compare(row_number_at(a, i), row_number_at(b, i)) != 0))
      return false;
  }
  return true;
}

static Edited check_edit(Editor *editor, const Edit *edit, const Stamp *self, Task *task) {
  const Moment *moment = &edit->row.moment;
  if (moment->stamp.time.kind == TIME_DATE && !check_spelling(editor, edit, self, task))
    return EDIT_FAILED;
  if (self && stamp_compare(self, &moment->stamp) == 0) return EDITED_ROW;
  StoredRow other;
  Lookup lookup = find_row(editor, buffer_slice(&editor->series), moment->stamp,
                           moment->stamp.tiebreak, &other, task);
  if (lookup != LOOKUP_FOUND) return lookup == LOOKUP_ABSENT ? EDITED_ROW : EDIT_FAILED;
  if (!edit->old_key.size && same_values(&edit->row, &other, editor->drafts.shelf->width))
    return EDITED_NOTHING;
  if (edit->replaces) return EDITED_ROW;
  TimeText text;
  (void)FAIL_AS(task, FAULT_CONFLICT, CAUSE_KEY_TAKEN, detail_text(edit->symbol),
                moment_detail(moment, &text));
  return EDIT_FAILED;
}

static bool note_deletion(Editor *editor, Slice key, Task *task) {
  Draft *draft = drafts_find(&editor->drafts, key, task);
  if (!draft || !slice_equal(draft->series, series_of_key(key))) return draft != NULL;
  return drafts_change(&editor->drafts, draft,
                       &(StoredRow){.moment.stamp = stamp_of_key(key), .is_deleted = true}, task);
}

static Edited check_and_write(Editor *editor, const Edit *edit, Task *task) {
  StoredRow old;
  const Stamp *self = NULL;
  if (edit->old_key.size) {
    Lookup lookup = find_key(editor, edit->old_key, &old, task);
    if (lookup != LOOKUP_FOUND) return lookup == LOOKUP_ABSENT ? EDITED_NOTHING : EDIT_FAILED;
    if (slice_equal(series_of_key(edit->old_key), buffer_slice(&editor->series)))
      self = &old.moment.stamp;
  }
  Edited verdict = check_edit(editor, edit, self, task);
  if (verdict != EDITED_ROW) return verdict;
  /* Past here only memory can fail between the two changes, and SQLite then undoes the update. */
  Draft *draft = draft_for_new_row(editor, &edit->row.moment, task);
  bool ok = draft && (!edit->old_key.size || note_deletion(editor, edit->old_key, task)) &&
            drafts_change(&editor->drafts, draft, &edit->row, task);
  return ok ? EDITED_ROW : EDIT_FAILED;
}

Edited editor_write(Editor *editor, const Edit *edit, Task *task) {
  buffer_empty(&editor->series);
  series_put(&editor->series, edit->row.moment.stamp.time.kind, edit->symbol);
  if (!buffer_check(&editor->series, task) || !drafts_make_room(&editor->drafts, task))
    return EDIT_FAILED;
  /* Most rows come in order, and can conflict with none. */
  Draft *latest = drafts_extended_by(&editor->drafts, buffer_slice(&editor->series),
                                     &edit->row.moment.stamp.time);
  if (!latest || edit->old_key.size) return check_and_write(editor, edit, task);
  return drafts_change(&editor->drafts, latest, &edit->row, task) ? EDITED_ROW : EDIT_FAILED;
}

bool editor_delete(Editor *editor, Slice key, Task *task) {
  return drafts_make_room(&editor->drafts, task) && note_deletion(editor, key, task);
}

void editor_discard(Editor *editor) {
  drafts_discard(&editor->drafts);
  host_free(editor->series.data);
  host_free(editor->key.data);
  editor->series = editor->key = (Buffer){0};
}

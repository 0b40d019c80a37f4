/* Inserting, updating and deleting rows, under the rules of a store's key.
 *
 * All of a symbol's rows at one instant have one spelling. A new row takes that of the others, and
 * an update of the time gives them its own.
 *
 * A conflict or a refusal changes nothing. */
#ifndef MAX_PROFIT_EDITOR_H
#define MAX_PROFIT_EDITOR_H

#include "../base/slice_set.h"
#include "write_buffer.h"

/* It is ready once its write buffer has a storage, and the rest is zero. */
typedef struct Editor {
  WriteBuffer writes;
  Buffer prefix; /* of the row that is being written */
  Buffer key;
  SliceSet updated; /* the old keys of an UPDATE, if it may come to a row twice */
  SliceSet targets; /* keys that it has aimed rows at, and from which it must move none */
} Editor;

typedef struct Edit {
  Slice symbol;
  StoredRow row;      /* a deletion needs only `is_deleted` and the old key */
  char *const *names; /* of its values */
  Slice old_key;      /* empty for a new row */
  bool replaces;      /* any other row that has its key */
} Edit;

/* Call it once a search of the store has begun. Each UPDATE makes all its own before it writes. */
void editor_note_search(Editor *editor);

/* False on a fault, and also for a new row that is already there, or an old one that is not. */
bool editor_write(Editor *editor, Edit *edit, Task *task);

void editor_discard(Editor *editor);

#endif

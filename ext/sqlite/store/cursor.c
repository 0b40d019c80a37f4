#include "cursor.h"

#include "best_index.h"

typedef struct StoreCursor {
  sqlite3_vtab_cursor base;
  bool at_end;
  Buffer key;
  Task task;
  Selection selection;
  Scan scan;
} StoreCursor;

static StoreTable *table_of(const StoreCursor *cursor) { return (StoreTable *)cursor->base.pVtab; }

int store_open(sqlite3_vtab *table, sqlite3_vtab_cursor **out) {
  StoreCursor *cursor = host_resize(NULL, sizeof *cursor);
  if (!cursor) return SQLITE_NOMEM;
  Shadow *shadow = ((StoreTable *)table)->shadow;
  memset(cursor, 0, offsetof(StoreCursor, scan));
  cursor->task.connection = shadow->db;
  scan_open(&cursor->scan, &shadow->storage);
  *out = &cursor->base;
  return SQLITE_OK;
}

int store_close(sqlite3_vtab_cursor *base) {
  StoreCursor *cursor = (StoreCursor *)base;
  scan_close(&cursor->scan);
  selection_free(&cursor->selection);
  host_free(cursor->key.data);
  host_free(cursor);
  return SQLITE_OK;
}

int store_filter(sqlite3_vtab_cursor *base, int order, const char *uses, int count,
                 sqlite3_value **values) {
  (void)count;
  StoreCursor *cursor = (StoreCursor *)base;
  Scan *scan = &cursor->scan;
  Task *task = &cursor->task;
  cursor->at_end = true;
  if (order == STORE_HANDS_OVER) {
    StoreTable **out = sqlite3_value_pointer(values[0], STORE_POINTER);
    if (out) *out = table_of(cursor);
    return SQLITE_OK;
  }
  cursor->at_end =
      !(shadow_flush(table_of(cursor)->shadow, task) && scan_prepare(scan, task) &&
        scan->has_rows && store_select(scan, &cursor->selection, order, uses, values, task) &&
        scan_start(scan, &cursor->selection, task));
  return store_outcome(base->pVtab, task);
}

int store_next(sqlite3_vtab_cursor *base) {
  StoreCursor *cursor = (StoreCursor *)base;
  if (scan_next_quickly(&cursor->scan)) return SQLITE_OK;
  cursor->at_end = !(shadow_flush(table_of(cursor)->shadow, &cursor->task) &&
                     scan_next(&cursor->scan, &cursor->task));
  return store_outcome(base->pVtab, &cursor->task);
}

int store_at_end(sqlite3_vtab_cursor *base) { return ((StoreCursor *)base)->at_end; }

static void give_key_column(StoreCursor *cursor, sqlite3_context *context, int column) {
  Scan *scan = &cursor->scan;
  const StoredTime *when = block_time(&scan->reader, scan->row);
  TimeText text;
  if (column != store_key_column(table_of(cursor)) && block_is_stand_in(scan->reader.block))
    storage_refuse(scan->storage, &cursor->task);
  else if (column == STORE_DAY && when->spelling)
    result_text(context, time_spell(when->stamp.time, when->spelling, &text));
  else if (column == STORE_DAY)
    result_number(context, when->stamp.time.value);
  else if (column == store_tiebreak_column(table_of(cursor)))
    sqlite3_result_int64(context, when->stamp.tiebreak);
  else if (key_set(&cursor->key, buffer_slice(&scan->prefix), &when->stamp, &cursor->task))
    sqlite3_result_blob64(context, cursor->key.data, cursor->key.size, SQLITE_TRANSIENT);
}

int store_column(sqlite3_vtab_cursor *base, sqlite3_context *context, int column) {
  StoreCursor *cursor = (StoreCursor *)base;
  Scan *scan = &cursor->scan;
  if (column >= STORE_VALUES && column < STORE_VALUES + scan->storage->width) {
    const Vector *vector = block_vector(&scan->reader, scan->row, column - STORE_VALUES);
    int i = (int)((unsigned)scan->row % CHUNK_ROWS);
    if (vector->types[i] != VALUE_NULL) result_number(context, vector_number(vector, i));
  } else if (column == STORE_SYMBOL) {
    result_text(context, buffer_slice(&scan->symbol));
  } else {
    give_key_column(cursor, context, column);
  }
  scan_check(scan, &cursor->task);
  return store_outcome(base->pVtab, &cursor->task);
}

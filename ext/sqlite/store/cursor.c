/* A cursor on a store: the methods xOpen to xColumn. */
#include "store_table.h"

typedef struct StoreCursor {
  sqlite3_vtab_cursor base;
  bool at_end;
  Marks *marks;
  uint64_t visit; /* of the place that its prices are marked with, or 0 since it has moved */
  Buffer key;
  bool has_sought_number;
  SliceSet sought_texts, sought_times; /* in a store of numbers */
  Task task;
  Scan scan;
} StoreCursor;

static StoreTable *table_of(const StoreCursor *cursor) { return (StoreTable *)cursor->base.pVtab; }

int store_open(sqlite3_vtab *table, sqlite3_vtab_cursor **out) {
  StoreCursor *cursor = host_resize(NULL, sizeof *cursor);
  if (!cursor) return SQLITE_NOMEM;
  Shadow *shadow = ((StoreTable *)table)->shadow;
  memset(cursor, 0, offsetof(StoreCursor, scan));
  cursor->task.connection = shadow->db;
  cursor->marks = shadow->marks;
  scan_open(&cursor->scan, &shadow->storage);
  *out = &cursor->base;
  return SQLITE_OK;
}

int store_close(sqlite3_vtab_cursor *base) {
  StoreCursor *cursor = (StoreCursor *)base;
  scan_close(&cursor->scan);
  host_free(cursor->key.data);
  slices_clear(&cursor->sought_texts);
  slices_clear(&cursor->sought_times);
  host_free(cursor);
  return SQLITE_OK;
}

/* SQLite may pass an IN off as an =, and search for each value. It knows two spellings of a date to
 * be one value, but not 17, '17' and '17.0', which would each find the same rows. */
static bool check_sought_once(StoreCursor *cursor, const Condition *conditions,
                              sqlite3_value **values, Task *task) {
  FOR_EACH_CONDITION(each, conditions) {
    sqlite3_value *value = condition_value(each, values);
    if (each->column != STORE_DAY || each->comparison != COMPARE_EQ || each->is_list ||
        cursor->scan.kind == TIME_DATE || value_is_null(value))
      continue;
    Slice text;
    Number time;
    cursor->has_sought_number |= sqlite3_value_type(value) != SQLITE_TEXT;
    if (sqlite3_value_type(value) != SQLITE_TEXT || value_number(value, &time, task) != READ_NUMBER)
      continue;
    time = stored_time_of_number(time).stamp.time.value;
    if (!value_bytes(value, &text, task) ||
        !slices_add(&cursor->sought_texts, text, &(uint32_t){0}, task) ||
        !slices_add(&cursor->sought_times, (Slice){(char *)&time.bits, 8}, &(uint32_t){0}, task))
      return false;
    if (cursor->has_sought_number || cursor->sought_texts.count > cursor->sought_times.count)
      return FAIL(task, CAUSE_MIXED_NUMBERS, detail_text(text));
  }
  return !task->fault;
}

static bool start_rows(StoreCursor *cursor, int order, const Condition *conditions,
                       sqlite3_value **values, Task *task) {
  Scan *scan = &cursor->scan;
  if (!shadow_flush(table_of(cursor)->shadow, task) || !scan_prepare(scan, task) ||
      !scan->has_rows || !store_select(table_of(cursor), scan, conditions, values, task))
    return false;
  if (order & ORDER_OF_ONE_SYMBOL && scan->symbols.count > 1)
    return FAIL(task, CAUSE_EQUAL_NUMERALS, detail_text(slices_at(&scan->symbols, 0)),
                detail_text(slices_at(&scan->symbols, 1)));
  scan->order = order;
  return check_sought_once(cursor, conditions, values, task) && scan_start(scan, task);
}

int store_filter(sqlite3_vtab_cursor *base, int order, const char *plan, int count,
                 sqlite3_value **values) {
  StoreCursor *cursor = (StoreCursor *)base;
  StoreTable **asker = count ? sqlite3_value_pointer(values[0], STORE_POINTER) : NULL;
  if (asker) *asker = table_of(cursor);
  cursor->visit = 0;
  cursor->at_end = asker || !start_rows(cursor, order, (const void *)plan, values, &cursor->task);
  if (!cursor->task.fault) editor_note_search(&table_of(cursor)->shadow->editor);
  return store_outcome(base->pVtab, &cursor->task);
}

int store_next(sqlite3_vtab_cursor *base) {
  StoreCursor *cursor = (StoreCursor *)base;
  if (scan_next_quickly(&cursor->scan)) return SQLITE_OK;
  cursor->visit = 0;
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

/* Other cursors may have taken its place over since the last price. */
static inline void give_marked(StoreCursor *cursor, sqlite3_context *context, Number price) {
  const Scan *scan = &cursor->scan;
  StorePlace *place = marks_place(cursor->marks, cursor->visit);
  if (!cursor->visit || place->visit != cursor->visit) {
    cursor->visit = ++cursor->marks->visits;
    place = marks_place(cursor->marks, cursor->visit);
    *place = (StorePlace){cursor->visit,
                          scan->storage,
                          slice_checksum(buffer_slice(&scan->symbol)),
                          scan->reader.block->first.stamp,
                          0,
                          0};
  }
  place->row = scan->row;
  place->price = price.bits;
  result_number(context, price);
  result_mark(context, cursor->visit);
}

int store_column(sqlite3_vtab_cursor *base, sqlite3_context *context, int column) {
  StoreCursor *cursor = (StoreCursor *)base;
  Scan *scan = &cursor->scan;
  if (column >= STORE_VALUES && column < STORE_VALUES + scan->storage->width) {
    const Vector *vector = block_vector(&scan->reader, scan->row, column - STORE_VALUES);
    int i = (int)((unsigned)scan->row % CHUNK_ROWS);
    if (vector->types[i] != VALUE_NULL) give_marked(cursor, context, vector_number(vector, i));
  } else if (column == STORE_SYMBOL) {
    result_text(context, buffer_slice(&scan->symbol));
  } else {
    give_key_column(cursor, context, column);
  }
  scan_check(scan, &cursor->task);
  return store_outcome(base->pVtab, &cursor->task);
}

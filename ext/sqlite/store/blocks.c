/* max_profit_blocks */
#include "../../base/pages.h"
#include "../../store/price_block.h"
#include "store_table.h"

enum { BLOCKS_SYMBOL, BLOCKS_PERIOD, BLOCKS_BLOCK, BLOCKS_COLUMNS };
enum { BLOCKS_STORE, BLOCKS_SINCE, BLOCKS_UNTIL, BLOCKS_PER, BLOCKS_PRICE, BLOCKS_ASK };
enum { BLOCKS_SCHEMA = BLOCKS_ASK + 1, BLOCKS_TIME_ZONE, BLOCKS_ARGUMENTS };

typedef struct BlockRows {
  Watcher watcher;
  sqlite3_stmt *finder; /* it keeps the table connected */
  StoreTable *table;
  Buffer candidates; /* for a message */
  BlockSplitter splitter;
  Pages queue; /* the row, and once the store has begun to change, all that follow */
  enum { BLOCKS_SCANNING, BLOCKS_SCANNED, BLOCKS_BROKEN } phase;
  Scan scan;
} BlockRows;

/* NULL for a value that can be no name. */
static const char *read_name(sqlite3_value *value, Task *task) {
  Slice text;
  if (value_is_null(value) || sqlite3_value_type(value) == SQLITE_BLOB) return NULL;
  return value_bytes(value, &text, task) && strlen(text.data) == text.size ? text.data : NULL;
}

/* SQLite does not say which database a view belongs to, so a name alone must leave no choice. */
static bool check_one_store(const Shadow *shadow, Task *task) {
  sqlite3_stmt *schemas = NULL;
  char *name = sqlite3_mprintf("%s_" SHADOW_SUFFIX, shadow->name);
  int code = name ? sqlite3_prepare_v2(shadow->db, "PRAGMA database_list", -1, &schemas, NULL)
                  : SQLITE_NOMEM;
  int count = 0;
  while (schemas && (code = sqlite3_step(schemas)) == SQLITE_ROW)
    count += store_has_table(shadow->db, (const char *)sqlite3_column_text(schemas, 1), name);
  sqlite3_finalize(schemas);
  sqlite3_free(name);
  return shadow_check_code(shadow, code, task) &&
         (count < 2 || FAIL(task, CAUSE_STORE_IN_TWO_PLACES, detail_text(slice_of(shadow->name))));
}

/* SQLite looks the name up, and the store hands itself over. */
static bool find_store(BlockRows *rows, sqlite3_value *store, sqlite3_value *schema, Task *task) {
  const char *name = read_name(store, task);
  const char *place = read_name(schema, task);
  Detail named = value_detail(store);
  if (!name || (!place && !value_is_null(schema)))
    return !task->fault && FAIL(task, CAUSE_NO_STORE, named);
  char *sql =
      place ? sqlite3_mprintf("SELECT 1 FROM \"%w\".\"%w\" WHERE " STORE_KEY " = ?", place, name)
            : sqlite3_mprintf("SELECT 1 FROM \"%w\" WHERE " STORE_KEY " = ?", name);
  int code =
      sql ? sqlite3_prepare_v2(task->connection, sql, -1, &rows->finder, NULL) : SQLITE_NOMEM;
  sqlite3_free(sql);
  if (code == SQLITE_OK)
    code = sqlite3_bind_pointer(rows->finder, 1, &rows->table, STORE_POINTER, NULL);
  if (code == SQLITE_OK) code = sqlite3_step(rows->finder);
  /* Through a view, it would have another name. */
  if (code == SQLITE_DONE && rows->table && sqlite3_stricmp(rows->table->shadow->name, name) == 0)
    return place || check_one_store(rows->table->shadow, task);
  rows->table = NULL;
  if (code == SQLITE_ERROR || code == SQLITE_DONE || code == SQLITE_ROW)
    return FAIL(task, CAUSE_NO_STORE, named);
  error_from_host(code, named, task);
  return false;
}

static int find_value_column(const StoreTable *table, const char *name) {
  for (int i = 0; name && i < table->width; i++)
    if (sqlite3_stricmp(table->names[STORE_VALUES + i], name) == 0) return i;
  return -1;
}

static bool choose_value_column(BlockRows *rows, sqlite3_value *given, const char *role,
                                int *column, Task *task) {
  static const char *const usual[] = {"price", "close", "last", "bid"};
  const StoreTable *table = rows->table;
  *column = value_is_null(given) && table->width == 1
                ? 0
                : find_value_column(table, read_name(given, task));
  for (int i = 0; value_is_null(given) && *column < 0 && i < COUNT_OF(usual); i++)
    *column = find_value_column(table, usual[i]);
  if (*column >= 0 || task->fault) return !task->fault;
  for (int i = 0; i < table->width; i++) {
    if (i) buffer_put_string(&rows->candidates, ", ");
    text_quote(&rows->candidates, slice_of(table->names[STORE_VALUES + i]));
  }
  return buffer_check(&rows->candidates, task) &&
         FAIL(task, CAUSE_STORE_COLUMN_CHOICE, detail_words(role),
              {DETAIL_WORDS, .text = buffer_slice(&rows->candidates)});
}

/* A store without rows takes a period of either kind. */
static bool read_period_length(const Scan *scan, sqlite3_value *value, BlockSplitter *splitter,
                               Task *task) {
  if (value_is_null(value)) return true;
  bool has_dates = scan->kind == TIME_DATE;
  Reading reading = value_number(value, &splitter->span, task);
  if (reading == READ_NUMBER && number_to_real(splitter->span) > 0 && !has_dates) return true;
  const char *name = read_name(value, task);
  if (name) splitter->unit = period_unit(slice_of(name));
  if (task->fault || (splitter->unit && (has_dates || !scan->has_rows))) return !task->fault;
  return FAIL(task, CAUSE_BAD_OPTION, detail_words("per"), value_detail(value),
              detail_words(has_dates ? PERIOD_UNIT_NAMES ", since the store's times are dates"
                                     : "a number above 0, unless the store's times are dates"));
}

/* A local time that happens twice is the earlier instant. */
static bool select_bound(BlockRows *rows, Comparison comparison, sqlite3_value *value, Task *task) {
  Zone *zone = rows->splitter.zone;
  TimeBound bound;
  if (!rows->scan.has_rows || !store_read_bound(&rows->scan, comparison, value, &bound, task))
    return !task->fault;
  if (zone && !bound.has_offset) bound.time = zone_occurrences(zone, bound.time).earlier;
  return spans_compare(&rows->scan.spans, comparison, bound, task);
}

/* The cost stays above half, so that an OR of symbols or periods is not split into two calls. */
static void blocks_best_index(sqlite3 *db, sqlite3_index_info *info, const Condition *conditions) {
  const struct sqlite3_index_orderby *order = info->aOrderBy;
  info->orderByConsumed = info->nOrderBy == 1 && order->iColumn == BLOCKS_SYMBOL && !order->desc &&
                          host_sorts_as_utf8(db);
  bool is_named[BLOCKS_COLUMNS] = {false};
  FOR_EACH_CONDITION(each, conditions) {
    bool is_of_use = each->column == BLOCKS_PERIOD
                         ? each->comparison != COMPARE_NONE
                         : !is_named[BLOCKS_SYMBOL] && store_limits_symbol(db, each);
    if (!is_of_use || !each->is_usable) continue;
    condition_take(info, each, false);
    if (each->comparison == COMPARE_EQ && !is_named[each->column]) info->estimatedCost *= 0.75;
    is_named[each->column] |= each->comparison == COMPARE_EQ;
  }
}

/* Adds at least the times of the period that has this value. */
static bool add_period(const BlockSplitter *splitter, sqlite3_value *value, Spans *spans,
                       Task *task) {
  Time start = {0};
  Period period = {0};
  Slice name;
  if (splitter->unit) {
    if (!value_bytes(value, &name, task) || !period_start(splitter->unit, name, &start) ||
        !period_find(splitter->unit, NULL, start, &period, &(Task){0}))
      return !task->fault;
    if (splitter->zone) start = zone_occurrences(splitter->zone, start).earlier;
    if (splitter->zone) period.end = zone_occurrences(splitter->zone, period.end).later;
  } else {
    if (value_number(value, &start.value, task) != READ_NUMBER) return true;
    double first = number_to_real(start.value);
    double length = number_to_real(splitter->span);
    period.end.value =
        number_real(first + length + (fabs(first) + length) * 1e-15); /* rounded up */
    start = stored_time_of_number(start.value).stamp.time;
  }
  return spans_add(spans, (Span){{start, INT64_MIN}, stamp_past_time(period.end, -1)}, task);
}

/* Without periods, or with a value of the other kind, it would silently match all or none. */
static bool select_periods(const BlockSplitter *splitter, Scan *scan, const Condition *condition,
                           sqlite3_value **values, Task *task) {
  bool has_dates = splitter->unit;
  bool has_periods = has_dates || splitter->span.bits;
  if (!condition->place)
    return has_periods || !condition->is_strict || task_fail(task, CAUSE_PERIOD_WITHOUT_PER);
  bool names = has_periods && condition->comparison == COMPARE_EQ && condition->by_bytes;
  Spans named = {0};
  for (sqlite3_value *value = NULL; store_next_value(scan, condition, values, &value, task);) {
    int type = sqlite3_value_type(value);
    if (type == SQLITE_NULL) continue;
    if (!has_periods)
      task_fail(task, CAUSE_PERIOD_WITHOUT_PER);
    else if (has_dates ? type != SQLITE_TEXT : type >= SQLITE_TEXT)
      (void)FAIL(task, CAUSE_PERIOD_BOUND, detail_words(has_dates ? "texts" : "numbers"),
                 value_detail(value),
                 detail_words(has_dates ? "text, such as '2020'" : "a number"));
    else if (names)
      add_period(splitter, value, &named, task);
  }
  if (names && !task->fault) spans_keep(&scan->spans, &named, task);
  host_free(named.items);
  return !task->fault;
}

static bool blocks_select(void *state, const Condition *conditions, sqlite3_value **values,
                          Task *task) {
  BlockRows *rows = state;
  FOR_EACH_CONDITION(each, conditions) {
    if (each->column == BLOCKS_SYMBOL && each->place)
      store_select_symbols(rows->table, &rows->scan, each, values, task);
    if (each->column == BLOCKS_PERIOD)
      select_periods(&rows->splitter, &rows->scan, each, values, task);
    if (task->fault) return false;
  }
  return true;
}

static BlockRow *first_block(const BlockRows *rows) {
  return pages_at(&rows->queue, rows->queue.first);
}

static void drop_block(BlockRows *rows) {
  host_free(first_block(rows)->symbol.data);
  host_free(first_block(rows)->bytes.data);
  pages_drop(&rows->queue, rows->queue.first + 1);
}

static bool queue_block(BlockRows *rows, Task *task) {
  bool found = rows->phase == BLOCKS_SCANNING && shadow_flush(rows->table->shadow, task) &&
               (rows->queue.end ? scan_next : scan_start)(&rows->scan, task);
  BlockRow *row = found ? pages_add(&rows->queue, task) : NULL;
  if (row) *row = (BlockRow){0};
  if (row && splitter_next(&rows->splitter, &rows->scan, row, task)) return true;
  rows->phase = task->fault ? BLOCKS_BROKEN : BLOCKS_SCANNED;
  return false;
}

/* SQLite cannot tell that a statement writes the store whose blocks it reads, and would let it read
 * its own rows for ever. So the rest is read before the first change. */
static bool read_ahead(Watcher *watcher, Task *task) {
  BlockRows *rows = (BlockRows *)watcher;
  while (rows->phase == BLOCKS_SCANNING) queue_block(rows, task);
  return !task->fault;
}

static bool blocks_open(void *state, sqlite3_value **arguments, Task *task) {
  BlockRows *rows = state;
  BlockSplitter *splitter = &rows->splitter;
  Scan *scan = &rows->scan;
  if (!find_store(rows, arguments[BLOCKS_STORE], arguments[BLOCKS_SCHEMA], task)) return false;
  scan_open(scan, &rows->table->shadow->storage);
  rows->queue = pages_new(sizeof(BlockRow));
  rows->watcher.before_change = read_ahead;
  shadow_watch(rows->table->shadow, &rows->watcher);
  splitter->ask = NO_ASK;
  return choose_value_column(rows, arguments[BLOCKS_PRICE], "price", &splitter->price, task) &&
         (value_is_null(arguments[BLOCKS_ASK]) ||
          choose_value_column(rows, arguments[BLOCKS_ASK], "ask", &splitter->ask, task)) &&
         shadow_flush(rows->table->shadow, task) && scan_prepare(scan, task) &&
         read_period_length(scan, arguments[BLOCKS_PER], splitter, task) &&
         value_zone(arguments[BLOCKS_TIME_ZONE], &splitter->zone, task) &&
         (!splitter->zone || !scan->has_rows || scan->kind == TIME_DATE ||
          FAIL(task, CAUSE_ZONE_ON_NUMBERS, detail_text(slice_of(scan->storage->name)))) &&
         select_bound(rows, COMPARE_GE, arguments[BLOCKS_SINCE], task) &&
         select_bound(rows, COMPARE_LT, arguments[BLOCKS_UNTIL], task);
}

static bool blocks_next(void *state, Task *task) {
  BlockRows *rows = state;
  if (rows->phase == BLOCKS_BROKEN) return task_fail(task, CAUSE_BLOCKS_LOST);
  if (pages_count(&rows->queue)) drop_block(rows);
  return pages_count(&rows->queue) || queue_block(rows, task);
}

static void blocks_column(void *state, int column, sqlite3_context *context, Task *task) {
  (void)task;
  const BlockRows *rows = state;
  const BlockRow *row = first_block(rows);
  const BlockSplitter *splitter = &rows->splitter;
  if (column == BLOCKS_SYMBOL)
    result_text(context, buffer_slice(&row->symbol));
  else if (column == BLOCKS_BLOCK)
    sqlite3_result_blob64(context, row->bytes.data, row->bytes.size, SQLITE_TRANSIENT);
  else if (column == BLOCKS_PERIOD && splitter->unit)
    result_text(context, slice_of(row->period.name.data));
  else if (column == BLOCKS_PERIOD && splitter->span.bits)
    result_number(context, row->start);
  else if (column == BLOCKS_COLUMNS + BLOCKS_PRICE)
    result_text(context, slice_of(rows->table->names[STORE_VALUES + splitter->price]));
}

/* A block holds its symbol and its times. */
static uint64_t blocks_identify(void *state) {
  return slice_checksum(buffer_slice(&first_block(state)->bytes));
}

static void blocks_close(void *state) {
  BlockRows *rows = state;
  scan_close(&rows->scan);
  zone_close(rows->splitter.zone);
  if (rows->table) shadow_stop_watching(rows->table->shadow, &rows->watcher);
  while (pages_count(&rows->queue)) drop_block(rows);
  pages_clear(&rows->queue);
  host_free(rows->candidates.data);
  sqlite3_finalize(rows->finder);
}

const TableKind *blocks_table(void) {
  static const TableKind kind = {
      .name = "max_profit_blocks",
      /* As a BLOB, an argument keeps a text such as '2024' in an IN. */
      .schema = "CREATE TABLE x(symbol TEXT, period, block BLOB, store HIDDEN, since BLOB HIDDEN, "
                "until BLOB HIDDEN, per HIDDEN, price_column HIDDEN, ask_column HIDDEN, "
                "schema HIDDEN, time_zone BLOB HIDDEN)",
      .column_count = BLOCKS_COLUMNS,
      .argument_count = BLOCKS_ARGUMENTS,
      .reads_database = true,
      .state_size = sizeof(BlockRows),
      .open = blocks_open,
      .next = blocks_next,
      .column = blocks_column,
      .close = blocks_close,
      .best_index = blocks_best_index,
      .select = blocks_select,
      .identify = blocks_identify};
  return &kind;
}

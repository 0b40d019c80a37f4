#include "table.h"

typedef struct FunctionTable {
  sqlite3_vtab base;
  const TableKind *kind;
  sqlite3 *db;
  int cursors;
  uint32_t first_call; /* to be asked for a rowid since there were no cursors, or 0 */
} FunctionTable;

typedef struct FunctionCursor {
  sqlite3_vtab_cursor base;
  const TableKind *kind;
  sqlite3_value *arguments[MOST_TABLE_ARGUMENTS];
  void *state;
  uint32_t call; /* a digest of the arguments, or 0 until it is needed */
  int64_t row;   /* from 1 */
  bool at_end;
  Task task;
} FunctionCursor;

static int table_connect(sqlite3 *db, void *kind, int count, const char *const *words,
                         sqlite3_vtab **out, char **error) {
  (void)count;
  (void)words;
  (void)error;
  int code = sqlite3_declare_vtab(db, ((const TableKind *)kind)->schema);
  if (code == SQLITE_OK && !((const TableKind *)kind)->reads_database)
    code = sqlite3_vtab_config(db, SQLITE_VTAB_INNOCUOUS);
  if (code != SQLITE_OK) return code;
  FunctionTable *table = host_resize(NULL, sizeof *table);
  if (!table) return SQLITE_NOMEM;
  *table = (FunctionTable){.kind = kind, .db = db};
  *out = &table->base;
  return SQLITE_OK;
}

static int table_disconnect(sqlite3_vtab *table) {
  host_free(table);
  return SQLITE_OK;
}

/* -1 for a column that is no argument. */
static int argument_of_column(const TableKind *kind, int column) {
  int argument = column - kind->column_count;
  return argument >= 0 && argument < kind->argument_count ? argument : -1;
}

/* The first usable = or IS of an argument sets it. xFilter reports a missing argument, since the
 * planner also tries indexes that it will not use.
 *
 * Each call reads all of its argument, so the cost makes it the outer loop of a join. An argument
 * that the statement names and does not set may be set under an OR, so a call for each side of that
 * must cost less. An older SQLite plans a side without the arguments that stand outside the OR. */
static int table_best_index(sqlite3_vtab *base, sqlite3_index_info *info) {
  const FunctionTable *table = (FunctionTable *)base;
  const TableKind *kind = table->kind;
  const Condition *conditions = conditions_list(info, kind->column_count);
  if (!conditions) return SQLITE_NOMEM;
  unsigned wanted = 0;
  unsigned given = 0;
  FOR_EACH_CONDITION(each, conditions) {
    int argument = argument_of_column(kind, each->column);
    if (argument < 0 || each->comparison != COMPARE_EQ) continue;
    condition_take(info, each, !(given & 1U << argument));
    wanted |= 1U << argument;
    given |= (unsigned)each->is_usable << argument;
  }
  if (given != wanted) {
    host_free(info->idxStr); /* an older SQLite would not */
    info->idxStr = NULL;
    return SQLITE_CONSTRAINT;
  }
  info->estimatedRows = 1000;
  info->estimatedCost = given ? 1e6 : 1e30;
  for (int i = 1; given & 1 && i < kind->argument_count; i++)
    if ((info->colUsed >> kind->column_count & ~given) >> i & 1) info->estimatedCost *= 1000;
  if (kind->best_index) kind->best_index(table->db, info, conditions);
  return SQLITE_OK;
}

static int cursor_open(sqlite3_vtab *table, sqlite3_vtab_cursor **out) {
  FunctionCursor *cursor = host_resize(NULL, sizeof *cursor);
  if (!cursor) return SQLITE_NOMEM;
  *cursor = (FunctionCursor){.kind = ((FunctionTable *)table)->kind};
  ((FunctionTable *)table)->cursors++;
  *out = &cursor->base;
  return SQLITE_OK;
}

static void cursor_reset(FunctionCursor *cursor) {
  if (cursor->state && cursor->kind->close) cursor->kind->close(cursor->state);
  host_free(cursor->state);
  for (int i = 0; i < MOST_TABLE_ARGUMENTS; i++) sqlite3_value_free(cursor->arguments[i]);
  *cursor = (FunctionCursor){.base = cursor->base, .kind = cursor->kind, .at_end = true};
}

static int cursor_close(sqlite3_vtab_cursor *cursor) {
  FunctionTable *table = (FunctionTable *)cursor->pVtab;
  if (--table->cursors == 0) table->first_call = 0;
  cursor_reset((FunctionCursor *)cursor);
  host_free(cursor);
  return SQLITE_OK;
}

static int cursor_report(const FunctionCursor *cursor) {
  return error_of_table(cursor->base.pVtab, cursor->kind->name, &cursor->task);
}

static int cursor_next(sqlite3_vtab_cursor *base) {
  FunctionCursor *cursor = (FunctionCursor *)base;
  cursor->row++;
  cursor->at_end = !cursor->kind->next(cursor->state, &cursor->task);
  return cursor_report(cursor);
}

/* SQLite's own values last only for the call of xFilter. A large one takes a while to read, and as
 * long to copy. */
static bool keep_argument(FunctionCursor *cursor, int i, sqlite3_value *value) {
  int64_t work = sqlite3_value_type(value) >= SQLITE_TEXT ? sqlite3_value_bytes(value) / 64 : 0;
  if (!task_work(&cursor->task, work)) return false;
  cursor->arguments[i] = sqlite3_value_dup(value);
  return cursor->arguments[i] ? task_work(&cursor->task, work) : task_out_of_memory(&cursor->task);
}

static bool refuse_comparison(const TableKind *kind, int column, Task *task) {
  const char *name = kind->schema;
  for (int i = 0; i < column; i++) name = strchr(name, ',') + strlen(", ");
  return FAIL(task, CAUSE_ARGUMENT_COMPARED, {DETAIL_WORDS, .text = {name, strcspn(name, " ")}});
}

/* Any other condition on an argument is left to SQLite, where a NULL would match no row. */
static bool keep_arguments(FunctionCursor *cursor, const Condition *conditions,
                           sqlite3_value **values) {
  FOR_EACH_CONDITION(each, conditions) {
    int i = argument_of_column(cursor->kind, each->column);
    if (i >= 0 && each->is_exact && !keep_argument(cursor, i, condition_value(each, values)))
      return false;
  }
  FOR_EACH_CONDITION(each, conditions) {
    int i = argument_of_column(cursor->kind, each->column);
    if (i >= 0 && !each->is_exact && each->is_strict &&
        (value_is_null(cursor->arguments[i]) ||
         (each->place && value_is_null(condition_value(each, values)))))
      return refuse_comparison(cursor->kind, each->column, &cursor->task);
  }
  return true;
}

static int cursor_filter(sqlite3_vtab_cursor *base, int number, const char *plan, int count,
                         sqlite3_value **values) {
  (void)number;
  (void)count;
  FunctionCursor *cursor = (FunctionCursor *)base;
  const TableKind *kind = cursor->kind;
  const Condition *conditions = (const Condition *)plan;
  Task *task = &cursor->task;
  cursor_reset(cursor);
  task->connection = ((FunctionTable *)base->pVtab)->db;
  cursor->state = task_allocate_zeros(task, 1, kind->state_size);
  bool ok = cursor->state && keep_arguments(cursor, conditions, values) &&
            kind->open(cursor->state, cursor->arguments, task) &&
            (!kind->select || kind->select(cursor->state, conditions, values, task));
  return ok ? cursor_next(base) : cursor_report(cursor);
}

static int cursor_at_end(sqlite3_vtab_cursor *cursor) { return ((FunctionCursor *)cursor)->at_end; }

static int cursor_column(sqlite3_vtab_cursor *base, sqlite3_context *context, int column) {
  FunctionCursor *cursor = (FunctionCursor *)base;
  int argument = argument_of_column(cursor->kind, column);
  if (argument >= 0 && !value_is_null(cursor->arguments[argument]))
    sqlite3_result_value(context, cursor->arguments[argument]);
  else
    cursor->kind->column(cursor->state, column, context, &cursor->task);
  return cursor_report(cursor);
}

static uint32_t digest_call(sqlite3_value **arguments, Task *task) {
  uint64_t digest = 0;
  for (int i = 0; i < MOST_TABLE_ARGUMENTS; i++) {
    Slice bytes;
    if (value_is_null(arguments[i]) || !value_bytes(arguments[i], &bytes, task)) continue;
    uint64_t words[] = {digest, (uint64_t)i, (uint64_t)sqlite3_value_type(arguments[i]),
                        slice_checksum(bytes)};
    digest = slice_checksum((Slice){(const char *)words, sizeof words});
  }
  return (uint32_t)(digest % UINT32_MAX) + 1;
}

/* SQLite answers an OR by a call for each side, and drops the rows whose rowids it has seen. So the
 * upper half tells calls apart by their arguments. It is 0 for the first call of a statement. */
static int cursor_rowid(sqlite3_vtab_cursor *base, sqlite3_int64 *rowid) {
  FunctionCursor *cursor = (FunctionCursor *)base;
  FunctionTable *table = (FunctionTable *)base->pVtab;
  if (!cursor->call) cursor->call = digest_call(cursor->arguments, &cursor->task);
  if (!table->first_call) table->first_call = cursor->call;
  uint64_t row =
      cursor->kind->identify ? cursor->kind->identify(cursor->state) : (uint64_t)cursor->row;
  *rowid = (int64_t)(((uint64_t)(cursor->call ^ table->first_call) << 32) + row);
  return cursor_report(cursor);
}

int tables_register(sqlite3 *db, const TableKind *kinds, int count, bool wanted) {
  static const sqlite3_module module = {.xConnect = table_connect,
                                        .xBestIndex = table_best_index,
                                        .xDisconnect = table_disconnect,
                                        .xOpen = cursor_open,
                                        .xClose = cursor_close,
                                        .xFilter = cursor_filter,
                                        .xNext = cursor_next,
                                        .xEof = cursor_at_end,
                                        .xColumn = cursor_column,
                                        .xRowid = cursor_rowid};
  int code = SQLITE_OK;
  for (int i = 0; i < count && code == SQLITE_OK; i++)
    code = sqlite3_create_module(db, kinds[i].name, wanted ? &module : NULL, (void *)&kinds[i]);
  return code;
}

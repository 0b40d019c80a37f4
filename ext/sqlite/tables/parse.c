/* max_profit_parse_price, max_profit_parse_time and max_profit_local_time */
#include "../../text/faults.h"
#include "../../time/faults.h"
#include "tables.h"

/* Auxiliary data under a negative number lasts for the whole statement, even if the argument
 * changes from row to row. SQLite's JSON functions keep their cache so. Were it dropped, a zone
 * would only be read again. SQLite may destroy it at once, so a new list is handed over last. */
#define ZONES_OF_STATEMENT (-0x4d58505a)

typedef struct OpenZone {
  Zone *zone;
  struct OpenZone *next;
} OpenZone;

/* Gives a finite number or NULL back as it is, and sets *text, trimmed, only for text. */
static bool pass_unless_text(sqlite3_context *context, sqlite3_value *value, const char *cause,
                             Slice *text, Task *task) {
  *text = slice_of("");
  if (sqlite3_value_type(value) == SQLITE_TEXT) {
    if (!value_bytes(value, text, task)) return false;
    *text = trim_unicode(*text);
    return true;
  }
  Number number;
  if (value_number(value, &number, task) == READ_BAD) return FAIL(task, cause, value_detail(value));
  sqlite3_result_value(context, value);
  return true;
}

void sql_parse_price(sqlite3_context *context, int count, sqlite3_value **values) {
  Task task = task_for(context);
  char mark = 0;
  Slice text;
  Number price;
  if (value_decimal_mark(count > 1 ? values[1] : NULL, &mark, &task) &&
      pass_unless_text(context, values[0], CAUSE_UNREADABLE_PRICE, &text, &task) &&
      !price_is_missing(text) && price_read(text, mark, &price, &task))
    result_number(context, price);
  if (task.fault) error_report(context, &task);
}

static void close_zones(void *list) {
  for (OpenZone *open = list, *next = NULL; open; open = next) {
    next = open->next;
    zone_close(open->zone);
    host_free(open);
  }
}

/* As value_zone(), but reads only a zone that the list lacks, and adds it. */
static bool find_zone(OpenZone **list, sqlite3_value *value, Zone **zone, Task *task) {
  if (value_is_null(value)) return true;
  Slice name = {0};
  if (sqlite3_value_type(value) == SQLITE_TEXT && !value_bytes(value, &name, task)) return false;
  while (*list && (*list)->zone && !slice_equal(name, slice_of((*list)->zone->name)))
    list = &(*list)->next;
  if (!*list) *list = task_allocate_zeros(task, 1, sizeof **list);
  if (!*list || (!(*list)->zone && !value_zone(value, &(*list)->zone, task))) return false;
  *zone = (*list)->zone;
  return true;
}

static bool give_time(sqlite3_context *context, sqlite3_value *value, DateOrder order, Zone *zone,
                      Task *task) {
  Slice text;
  if (!pass_unless_text(context, value, CAUSE_UNREADABLE_TIME, &text, task)) return false;
  if (text.size == 0) return true;
  WrittenTime written;
  Time time;
  if (!time_scan(text, &written)) return FAIL(task, CAUSE_UNREADABLE_TIME, detail_text(text));
  /* With no column to judge by, 08:00-09:00 is a range only if it has no date and runs forward. */
  if (written.may_be_range &&
      (written.kind == TIME_DATE || (written.dashed && written.dashed <= written.second)))
    time_take_offset(&written);
  int repeat = 0;
  if (!time_resolve(&written, order, text, &time, task) ||
      !time_in_zone(&written, zone, text, &time, &repeat, task))
    return false;
  result_time(context, time, written.has_clock || zone);
  return true;
}

void sql_parse_time(sqlite3_context *context, int count, sqlite3_value **values) {
  Task task = task_for(context);
  DateOrder order = ORDER_UNKNOWN;
  Zone *zone = NULL;
  OpenZone *kept = sqlite3_get_auxdata(context, ZONES_OF_STATEMENT), *zones = kept;
  if (!value_date_order(count > 1 ? values[1] : NULL, &order, &task) ||
      !find_zone(&zones, count > 2 ? values[2] : NULL, &zone, &task) ||
      !give_time(context, values[0], order, zone, &task))
    error_report(context, &task);
  if (zones != kept) sqlite3_set_auxdata(context, ZONES_OF_STATEMENT, zones, close_zones);
}

static bool give_local_time(sqlite3_context *context, sqlite3_value *value, Zone *zone,
                            Task *task) {
  if (!zone || value_is_null(value)) return true;
  Slice text = slice_of("");
  if (sqlite3_value_type(value) == SQLITE_TEXT && !value_bytes(value, &text, task)) return false;
  IsoTime written;
  Time time;
  if (!iso_parse(text, &written, &time) || !written.has_day)
    return FAIL(task, CAUSE_NO_INSTANT, value_detail(value));
  if (!written.has_clock) return FAIL(task, CAUSE_DATE_ALONE, value_detail(value));
  if (!zone_local_time(zone, time, &time, task)) return false;
  result_time(context, time, true);
  return true;
}

void sql_local_time(sqlite3_context *context, int count, sqlite3_value **values) {
  (void)count;
  Task task = task_for(context);
  Zone *zone = NULL;
  OpenZone *kept = sqlite3_get_auxdata(context, ZONES_OF_STATEMENT), *zones = kept;
  if (!find_zone(&zones, values[1], &zone, &task) ||
      !give_local_time(context, values[0], zone, &task))
    error_report(context, &task);
  if (zones != kept) sqlite3_set_auxdata(context, ZONES_OF_STATEMENT, zones, close_zones);
}

#include "csv.h"

#define SIGNATURE_BYTES 16 /* archives and workbooks have a NUL among their first bytes */

/* Turns the bytes into UTF-8 without a byte order mark, or the control-Z that ended DOS's files. */
static bool find_text(Csv *csv, Slice *text, Task *task) {
  Slice start = *text;
  if (slice_take(&start, "\xff\xfe") || slice_take(&start, "\xfe\xff"))
    text->data = csv->converted = host_from_utf16(text->data, &text->size, task);
  if (task->fault) return false;
  if (!text->data ||
      memchr(text->data, 0, text->size < SIGNATURE_BYTES ? text->size : SIGNATURE_BYTES))
    return task_fail(task, CAUSE_BINARY_FILE);
  slice_take(text, "\xef\xbb\xbf");
  if (text->size && text->data[text->size - 1] == '\x1a') text->size--;
  return trim_unicode(*text).size > 0 || task_fail(task, CAUSE_EMPTY_FILE);
}

bool csv_read(Csv *csv, Slice bytes, Task *task) {
  csv->task = task;
  if (!find_text(csv, &bytes, task) || !layout_find(&csv->layout, bytes, task) ||
      !columns_choose(csv) || !rows_read(csv))
    return false;
  for (int symbol = INT32_MIN; symbol != csv->column[ROLE_SYMBOL];) {
    symbol = csv->column[ROLE_SYMBOL];
    if (!symbol_column_read(csv) || !order_rows(csv) || !ties_examine(csv)) return false;
  }
  return series_finish(csv);
}

void csv_close(Csv *csv) {
  void *owned[] = {csv->converted,   csv->words.data,     csv->profiles, csv->prices,
                   csv->ratios.data, csv->symbol_of.data, csv->order,    csv->ends,
                   csv->json.data,   csv->json_ends};
  for (int i = 0; i < COUNT_OF(owned); i++) host_free(owned[i]);
  zone_close(csv->zone);
  layout_close(&csv->layout);
  slices_clear(&csv->symbols);
  slices_clear(&csv->keys);
  queue_clear(&csv->quotes);
}

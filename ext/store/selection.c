#include "selection.h"

bool selection_reset(Selection *selection, Task *task) {
  selection_free(selection);
  *selection = (Selection){.order = SCAN_FORWARDS};
  return spans_set_all(&selection->spans, task);
}

void selection_free(Selection *selection) {
  symbols_clear(&selection->symbols);
  host_free(selection->least_key.data);
  host_free(selection->end_key.data);
  host_free(selection->spans.items);
}

bool selection_limit_symbols(Selection *selection, Comparison comparison, TimeKind kind,
                             Slice symbol, Task *task) {
  Buffer *key = comparison & COMPARE_LT ? &selection->end_key : &selection->least_key;
  buffer_empty(key);
  prefix_put(key, kind, symbol);
  if (!buffer_check(key, task)) return false;
  if (comparison == COMPARE_GT || comparison == COMPARE_LE) prefix_pass(key);
  return true;
}

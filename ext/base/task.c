#include "task.h"

void task_record(Task *task, Fault fault, const char *cause, const Detail *details) {
  task->fault = fault;
  task->cause = cause;
  for (int i = 0; i < TASK_DETAILS; i++) {
    Detail *detail = &task->details[i];
    *detail = details[i];
    if (detail->kind != DETAIL_TEXT && detail->kind != DETAIL_BLOB) continue;
    Slice text = detail->text;
    size_t left_out = text.size > TASK_EXCERPT ? text.size - TASK_EXCERPT : 0;
    detail->text = (Slice){task->excerpts[i], text.size - left_out};
    for (size_t at = 0; at < detail->text.size; at++)
      task->excerpts[i][at] = text.data[at < TASK_EXCERPT / 2 ? at : at + left_out];
  }
}

void *task_resize(Task *task, void *items, int64_t count, size_t size) {
  void *resized = host_resize(items, count ? (uint64_t)count * size : 1);
  if (!resized) task_out_of_memory(task);
  return resized;
}

void *task_allocate(Task *task, int64_t count, size_t size) {
  return task_resize(task, NULL, count, size);
}

void *task_allocate_zeros(Task *task, int64_t count, size_t size) {
  void *items = task_allocate(task, count, size);
  return items ? memset(items, 0, (size_t)count * size) : NULL;
}

void *task_reserve(Task *task, void *items, int *capacity, int count, size_t size) {
  if (items && count <= *capacity) return items;
  int grown = count + count / 2 + 2;
  items = task_resize(task, items, grown, size);
  if (items) *capacity = grown;
  return items;
}

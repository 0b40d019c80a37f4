#include "task.h"

void task_record(Task *task, Cause cause, const Detail *details) {
  task->cause = cause;
  for (int i = 0; i < TASK_DETAILS; i++) {
    Detail *detail = &task->details[i];
    *detail = details[i];
    if (detail->kind != DETAIL_TEXT && detail->kind != DETAIL_BLOB) continue;
    if (detail->text.size > TASK_EXCERPT) detail->text.size = TASK_EXCERPT;
    if (detail->text.size) memcpy(task->excerpts[i], detail->text.data, detail->text.size);
    detail->text.data = task->excerpts[i];
  }
}

void *task_resize(Task *task, void *block, int64_t count, size_t size) {
  void *resized = host_resize(block, count ? (uint64_t)count * size : 1);
  if (!resized) task->cause = CAUSE_NO_MEMORY;
  return resized;
}

void *task_allocate(Task *task, int64_t count, size_t size) {
  return task_resize(task, NULL, count, size);
}

void *task_allocate_zeros(Task *task, int64_t count, size_t size) {
  void *block = task_allocate(task, count, size);
  return block ? memset(block, 0, (size_t)count * size) : NULL;
}

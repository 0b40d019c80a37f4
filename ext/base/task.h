/* A task is one piece of work for a connection, and carries the fault that ends it.
 *
 * Every function that can fail takes a task, and returns false or NULL after recording a cause
 * and its details there. sqlite/errors.c turns them into words. */
#ifndef MAX_PROFIT_TASK_H
#define MAX_PROFIT_TASK_H

#include "../series/quote.h"
#include "host.h"
#include "slice.h"

typedef enum Cause {
  CAUSE_NONE,
  CAUSE_NO_MEMORY,
  CAUSE_INTERRUPTED,
  /* Values */
  CAUSE_ARGUMENTS,
  CAUSE_BAD_PRICE,
  CAUSE_BAD_TIME,
  CAUSE_NULL_TIME,
  CAUSE_MIXED_TIMES,
  CAUSE_EQUAL_TIMES,
  CAUSE_NOT_SORTED,
  CAUSE_INTEGER_OVERFLOW,
  CAUSE_REAL_OVERFLOW,
  /* Rules */
  CAUSE_UNKNOWN_RULE,
  CAUSE_REPEATED_RULE,
  CAUSE_RULE_WITHOUT_VALUE,
  CAUSE_BAD_RULE,
  CAUSE_CHANGING_RULE,
  CAUSE_CHANGING_NAME,
  CAUSE_RULE_CONFLICT,
  CAUSE_CAPITAL_PRICE,
  /* Limits */
  CAUSE_TOO_MANY_ROWS,
  CAUSE_TOO_MANY_STATES,
  CAUSE_FRAME_TOO_FAR,
  CAUSE_PLAN_TOO_BIG,
  /* Plans and summaries */
  CAUSE_NO_PLAN,
  CAUSE_FOREIGN_BLOB,
  CAUSE_DAMAGED_BLOB,
  CAUSE_BLOB_VERSION,
  CAUSE_OVERLAP,
  CAUSE_DIFFERENT_RULES,
  /* Files and loose text */
  CAUSE_BAD_OPTION,
  CAUSE_UNREADABLE_PRICE,
  CAUSE_UNREADABLE_TIME,
  CAUSE_OTHER_DECIMAL_MARK,
  CAUSE_OTHER_DATE_ORDER,
  CAUSE_OPEN_DECIMAL_MARK,
  CAUSE_OPEN_DATE_ORDER,
  CAUSE_OPEN_YEAR,
  CAUSE_OPEN_CENTURY,
  CAUSE_NO_FILE,
  CAUSE_EMPTY_FILE,
  CAUSE_BINARY_FILE,
  CAUSE_UNCLOSED_QUOTE,
  CAUSE_NO_TABLE,
  CAUSE_UNKNOWN_COLUMN,
  CAUSE_NO_COLUMN,
  CAUSE_OPEN_COLUMN,
  CAUSE_SHARED_COLUMN,
  CAUSE_SPLIT_DATE,
  CAUSE_NO_DATE,
  CAUSE_SHORT_ROW,
  CAUSE_LONG_ROW,
  CAUSE_COUNT
} Cause;

typedef enum DetailKind {
  DETAIL_WORDS, /* ours, in static storage */
  DETAIL_TEXT,  /* the user's */
  DETAIL_BLOB,
  DETAIL_NUMBER,
  DETAIL_TIME,
  DETAIL_STAMP
} DetailKind;

/* Something that a message names. */
typedef struct Detail {
  DetailKind kind;
  union {
    Slice text;
    Number number;
    Stamp stamp;
  };
} Detail;

#define TASK_DETAILS 5
#define TASK_EXCERPT 48
#define TASK_WORK_PER_POLL (1 << 18)

typedef struct Task {
  void *connection;
  int64_t work; /* since the last look for an interrupt */
  int64_t line; /* the line of a file that is being read, or 0 */
  Cause cause;
  Detail details[TASK_DETAILS];
  char excerpts[TASK_DETAILS][TASK_EXCERPT]; /* the start of each text, which may be gone by then */
} Task;

static inline Detail detail_words(const char *words) {
  return (Detail){DETAIL_WORDS, .text = slice_of(words)};
}
static inline Detail detail_text(Slice text) { return (Detail){DETAIL_TEXT, .text = text}; }
static inline Detail detail_number(Number n) { return (Detail){DETAIL_NUMBER, .number = n}; }
static inline Detail detail_count(int64_t count) { return detail_number(number_integer(count)); }
static inline Detail detail_time(Time time) { return (Detail){DETAIL_TIME, .stamp = {time, 0}}; }

static inline Detail detail_stamp(Stamp stamp, bool with_tiebreak) {
  return (Detail){with_tiebreak ? DETAIL_STAMP : DETAIL_TIME, .stamp = stamp};
}

void task_record(Task *task, Cause cause, const Detail *details);

/* Both are false: `return FAIL(task, cause, detail, ...)`. */
#define FAIL(task, cause, ...)                                                                     \
  (task_record(task, cause, (Detail[TASK_DETAILS]){__VA_ARGS__}), false)

static inline bool task_fail(Task *task, Cause cause) {
  task->cause = cause;
  return false;
}

/* Long loops report their steps here, and stop when the connection is interrupted. */
static inline bool task_work(Task *task, int64_t steps) {
  task->work += steps;
  if (task->work < TASK_WORK_PER_POLL) return true;
  task->work = 0;
  return !host_interrupted(task->connection) || task_fail(task, CAUSE_INTERRUPTED);
}

/* Room for `count` items, which the caller gives to host_free(). A failure leaves `block` as is. */
void *task_resize(Task *task, void *block, int64_t count, size_t size);
void *task_allocate(Task *task, int64_t count, size_t size);
void *task_allocate_zeros(Task *task, int64_t count, size_t size);

#endif

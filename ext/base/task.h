/* A task is one piece of work for a connection, and carries the fault that ends it.
 *
 * Every function that can fail takes a task, and returns false or NULL after recording a cause
 * and its details there. Each folder has its causes in faults.h, and sqlite/errors.c reports them.
 */
#ifndef MAX_PROFIT_TASK_H
#define MAX_PROFIT_TASK_H

#include "host.h"
#include "number.h"
#include "slice.h"

typedef enum Fault {
  FAULT_NONE,
  FAULT_NO_MEMORY,
  FAULT_INTERRUPTED,
  FAULT_INPUT,    /* this and the rest have a cause */
  FAULT_CONFLICT, /* with a stored row */
  FAULT_CORRUPT,
  FAULT_HOST /* the first detail is the host's own code */
} Fault;

/* A message: what was wrong, then what to do. $1 to $5 stand for the details, and $R for the names
 * of all rules. */
typedef char Cause[];

typedef enum DetailKind {
  DETAIL_WORDS, /* ours, which must last until the fault is reported */
  DETAIL_TEXT,  /* the user's */
  DETAIL_BLOB,
  DETAIL_NUMBER,
  DETAIL_DATE, /* these two are a number of seconds, and nanos */
  DETAIL_CLOCK
} DetailKind;

/* Something that a message names. */
typedef struct Detail {
  DetailKind kind;
  int32_t nanos;
  union {
    Slice text;
    Number number;
  };
  bool has_tiebreak;
  int64_t tiebreak;
} Detail;

#define TASK_DETAILS 5
#define TASK_EXCERPT 104 /* bytes that are kept of a text: half from each end, if it has more */
#define TASK_WORK_PER_POLL (1 << 18)

typedef struct Task {
  void *connection;
  int64_t work;  /* since the last poll */
  int64_t polls; /* how often it has asked whether to stop */
  int64_t line;  /* the line of a file that is being read, or 0 */
  Fault fault;
  const char *cause;
  Detail details[TASK_DETAILS];
  char excerpts[TASK_DETAILS][TASK_EXCERPT]; /* since a text may be gone when it is reported */
} Task;

static inline Detail detail_words(const char *words) {
  return (Detail){DETAIL_WORDS, .text = slice_of(words)};
}
static inline Detail detail_text(Slice text) { return (Detail){DETAIL_TEXT, .text = text}; }
static inline Detail detail_number(Number n) { return (Detail){DETAIL_NUMBER, .number = n}; }
static inline Detail detail_count(int64_t count) { return detail_number(number_integer(count)); }

/* A real that shows as an integer if it is one. */
static inline Detail detail_real(double value) {
  int64_t whole = 0;
  bool is_whole = fabs(value) < 1e15 && number_to_integer(number_real(value), &whole);
  return is_whole ? detail_count(whole) : detail_number(number_real(value));
}

void task_record(Task *task, Fault fault, const char *cause, const Detail *details);

/* All of these are false: `return FAIL(task, cause, detail, ...)`. */
#define FAIL_AS(task, fault, cause, ...)                                                           \
  (task_record(task, fault, cause, (Detail[TASK_DETAILS]){__VA_ARGS__}), false)
#define FAIL(task, cause, ...) FAIL_AS(task, FAULT_INPUT, cause, __VA_ARGS__)

static inline bool task_fail(Task *task, const char *cause) {
  task->fault = FAULT_INPUT;
  task->cause = cause;
  return false;
}

static inline bool task_out_of_memory(Task *task) {
  task->fault = FAULT_NO_MEMORY;
  return false;
}

/* Long loops report their steps here, and stop when the connection is told to. A step should take
 * no more than about 100 ns. */
static inline bool task_work(Task *task, int64_t steps) {
  task->work += steps;
  return task->work < TASK_WORK_PER_POLL || host_poll(task);
}

/* Room for `count` items, which the caller gives to host_free(). A failure leaves `items` as is. */
void *task_resize(Task *task, void *items, int64_t count, size_t size);
void *task_allocate(Task *task, int64_t count, size_t size);
void *task_allocate_zeros(Task *task, int64_t count, size_t size);

/* Makes sure that a growing array, of *capacity items so far, has room for `count`. Gives the
 * array, which may have moved. */
void *task_reserve(Task *task, void *items, int *capacity, int count, size_t size);

#endif

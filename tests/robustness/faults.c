/* Fails each allocation in turn, interrupts at each, and stops after each row. Every run must end
 * in the right answer or in that fault, leak nothing, and leave the connection usable. */
#include "../support/workload.h"

#include <stdio.h>

typedef enum Fault { FAULT_NONE, FAULT_ONCE, FAULT_FROM_THEN_ON, FAULT_INTERRUPT } Fault;

static struct {
  sqlite3_mem_methods system;
  sqlite3 *db;
  Fault fault;
  int countdown; /* the fault strikes at 0 */
  long runs[FAULT_INTERRUPT + 1];
} rig;

static bool may_allocate(void) {
  if (rig.fault == FAULT_NONE || --rig.countdown > 0) return true;
  if (rig.fault == FAULT_INTERRUPT && rig.countdown == 0) sqlite3_interrupt(rig.db);
  return rig.fault == FAULT_INTERRUPT || (rig.fault == FAULT_ONCE && rig.countdown < 0);
}

static void *rigged_malloc(int size) { return may_allocate() ? rig.system.xMalloc(size) : NULL; }

static void *rigged_realloc(void *block, int size) {
  return may_allocate() ? rig.system.xRealloc(block, size) : NULL;
}

static void rig_allocator(void) {
  sqlite3_config(SQLITE_CONFIG_GETMALLOC, &rig.system);
  sqlite3_mem_methods methods = rig.system;
  methods.xMalloc = rigged_malloc;
  methods.xRealloc = rigged_realloc;
  CHECK(sqlite3_config(SQLITE_CONFIG_MALLOC, &methods) == SQLITE_OK, "cannot set the allocator");
  sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 1);
  sqlite3_config(SQLITE_CONFIG_LOOKASIDE, 0, 0);
}

static Answer ask(const char *sql, int most_rows) {
  sqlite3_stmt *statement = NULL;
  Answer answer = {.code = sqlite3_prepare_v2(rig.db, sql, -1, &statement, NULL)};
  if (statement) answer = answer_of(statement, most_rows);
  /* An interrupt while SQLite rewrites a window query can come out as an unrelated error. */
  else if (answer.code == SQLITE_ERROR && rig.fault == FAULT_INTERRUPT && rig.countdown <= 0)
    answer.code = SQLITE_INTERRUPT;
  sqlite3_finalize(statement);
  return answer;
}

/* Runs the query with a fault at its nth allocation. False if it makes fewer. */
static bool strike(const char *sql, Answer right, Fault fault, int n) {
  rig.fault = fault;
  rig.countdown = n;
  Answer answer = ask(sql, -1);
  rig.fault = FAULT_NONE;
  /* SQLite itself may drop the text of an error for want of memory, and keep its code. */
  bool lost_message =
      answer.code == SQLITE_ERROR && right.code == SQLITE_ERROR && fault != FAULT_INTERRUPT;
  CHECK(same_answer(answer, right) || lost_message ||
            answer.code == (fault == FAULT_INTERRUPT ? SQLITE_INTERRUPT : SQLITE_NOMEM),
        "%s\nfault %d at allocation %d gave code %d after %d rows", sql, fault, n, answer.code,
        answer.rows);
  rig.runs[fault] += rig.countdown <= 0;
  return rig.countdown <= 0;
}

static void try_query(const char *sql) {
  Answer right = ask(sql, -1);
  CHECK(right.code == SQLITE_DONE || right.code == SQLITE_ERROR, "%s\nfailed by itself", sql);
  for (Fault fault = FAULT_ONCE; fault <= FAULT_INTERRUPT; fault++)
    for (int n = 1; strike(sql, right, fault, n); n++)
      CHECK(same_answer(ask(sql, -1), right), "%s\nis wrong after fault %d at %d", sql, fault, n);

  sqlite3_stmt *statement = prepare(rig.db, "%s", sql);
  for (int rows = 1; rows <= right.rows; rows++, rig.runs[FAULT_NONE]++) {
    answer_of(statement, rows);
    CHECK(same_answer(answer_of(statement, -1), right), "%s\nis wrong after a reset at row %d", sql,
          rows);
  }
  sqlite3_finalize(statement);
}

static void check_no_leak(const char *sql) {
  close_database(rig.db);
  CHECK(sqlite3_memory_used() == 0, "%s\nleaked %lld bytes", sql, sqlite3_memory_used());
}

static void try_loading(void) {
  for (int n = 1; n == 1 || rig.countdown <= 0; n++) {
    CHECK(sqlite3_open(":memory:", &rig.db) == SQLITE_OK, "cannot open a database");
    char *error = NULL;
    rig.fault = FAULT_ONCE;
    rig.countdown = n;
    int code = load_library(rig.db, &error);
    rig.fault = FAULT_NONE;
    rig.runs[FAULT_ONCE] += rig.countdown <= 0;
    sqlite3_free(error);
    if (code == SQLITE_OK) run(rig.db, "SELECT max_profit(1) FROM max_profit_csv('1,5')");
    check_no_leak("loading");
  }
}

/* Long inputs reach what short ones cannot: many pages, the radix sort, and the looks for an
 * interrupt. Faults strike at a spread of their allocations. */
static const char *const long_queries[] = {
    "SELECT max_profit(price, time) FROM long",
    "SELECT max_profit(price) FROM long",
    "SELECT max_profit(price, time / 2 * 2, 'tiebreak', time, 'fee', 1) FROM long",
    "SELECT max_profit(price, time, 'capacity', 9999) FROM long WHERE rowid < 60",
    "SELECT max_profit(price, time, 'capacity', 200) OVER (ORDER BY time ROWS 9 PRECEDING) FROM "
    "long WHERE rowid < 13",
    "SELECT max_profit_merge(s) FROM (SELECT max_profit_summary(price, time, 'capacity', 200) AS s "
    "FROM long WHERE rowid < 5 GROUP BY time)",
    "SELECT length(max_profit_svg(max_profit_plan(price, time))) FROM long",
    "SELECT count(*) FROM max_profit_csv((SELECT 't,price' || group_concat(char(10) || time || "
    "',1', '') FROM long))",
};

static void try_long_query(const char *sql) {
  Answer right = ask(sql, -1);
  strike(sql, right, FAULT_ONCE, INT32_MAX);
  int allocations = INT32_MAX - rig.countdown;
  for (int n = allocations; n > 0; n -= allocations / 12 + 1) {
    strike(sql, right, FAULT_ONCE, n);
    strike(sql, right, FAULT_INTERRUPT, n);
  }
}

/* A sort allocates as it goes, so the count of allocations shows how soon it stopped. */
static void check_prompt_interrupt(void) {
  const char *sql = "SELECT max_profit(price, time * 8 + column1) FROM long,"
                    " (VALUES (0), (1), (2), (3), (4), (5), (6), (7))";
  Answer right = ask(sql, -1);
  strike(sql, right, FAULT_ONCE, INT32_MAX);
  int half = (INT32_MAX - rig.countdown) / 2;
  strike(sql, right, FAULT_INTERRUPT, half);
  CHECK(-rig.countdown < half / 2, "%s\nwent on for %d allocations of %d", sql, -rig.countdown,
        half);
}

int main(int argc, char **argv) {
  start_test(argc, argv);
  rig_allocator();
  try_loading();
  /* In UTF-16, even reading a text takes memory. */
  for (int i = 0; workload_query(i / 2); i++) {
    rig.db = open_database();
    if (i % 2) run(rig.db, "PRAGMA encoding = 'UTF-16'");
    create_workload(rig.db);
    try_query(workload_query(i / 2));
    check_no_leak(workload_query(i / 2));
  }

  rig.db = open_database();
  run(rig.db,
      "CREATE TABLE long AS WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n"
      " WHERE i < 120000) SELECT i * 7919 %% 120011 AS time, CASE i WHEN 99999 THEN 0.5 ELSE i %% "
      "7 END AS price FROM n");
  for (int i = 0; i < COUNT_OF(long_queries); i++) try_long_query(long_queries[i]);
  if (sqlite3_libversion_number() >= 3041000) check_prompt_interrupt();
  check_no_leak("a long query");
  printf("%ld failed allocations, %ld interrupts, %ld resets\n",
         rig.runs[FAULT_ONCE] + rig.runs[FAULT_FROM_THEN_ON], rig.runs[FAULT_INTERRUPT],
         rig.runs[FAULT_NONE]);
  return 0;
}

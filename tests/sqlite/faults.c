/* Fails each allocation in turn, interrupts at each, and stops after each row. Every run must end
 * in the right answer or in that fault, leak nothing, and leave the connection usable. */
#include "../support/rig.h"
#include "../support/workload.h"

#include <stdio.h>
#include <string.h>

static Answer ask(const char *sql, int most_rows) {
  sqlite3_stmt *statement = NULL;
  /* SQLite garbles the error of an interrupt that comes while it compiles a window. */
  Fault fault = rig.fault;
  if (fault == FAULT_INTERRUPT) rig.fault = FAULT_NONE;
  Answer answer = {.code = sqlite3_prepare_v2(rig.db, sql, -1, &statement, NULL)};
  rig.fault = fault;
  if (statement)
    answer = answer_of(statement, most_rows);
  else if (answer.code == SQLITE_ERROR)
    note_message(&answer, rig.db);
  sqlite3_finalize(statement);
  return answer;
}

/* SQLite itself may drop the text of an error for want of memory, and keep its code. */
static bool lost_message(Answer answer, Answer right, Fault fault) {
  return fault != FAULT_INTERRUPT && rig.countdown <= 0 && answer.code == SQLITE_ERROR &&
         right.code == SQLITE_ERROR && strcmp(answer.message, "SQL logic error") == 0;
}

/* SQLite does not say why it cannot write out a statement's parameters, so that is a doubt. */
static bool lost_parameters(const char *sql, Answer answer, Fault fault) {
  return fault == FAULT_ONCE && rig.countdown <= 0 && strchr(sql, '?') &&
         strstr(answer.message, "not known to be in time order");
}

/* Runs the query with a fault at its nth allocation. False if it makes fewer. */
static bool strike(const char *sql, Answer right, Fault fault, int n) {
  rig.fault = fault;
  rig.countdown = n;
  Answer answer = ask(sql, -1);
  rig.fault = FAULT_NONE;
  int provoked = fault == FAULT_INTERRUPT ? SQLITE_INTERRUPT : SQLITE_NOMEM;
  CHECK(same_answer(answer, right) || lost_message(answer, right, fault) ||
            lost_parameters(sql, answer, fault) || (answer.code == provoked && rig.countdown <= 0),
        "%s\nfault %d at allocation %d gave code %d after %d rows: %s", sql, fault, n, answer.code,
        answer.rows, answer.message);
  rig.runs[fault] += rig.countdown <= 0;
  return rig.countdown <= 0;
}

static void try_query(Query query) {
  const char *sql = query.sql;
  Answer right = ask(sql, -1);
  check_as_expected(query, right);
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

static void try_loading(void) {
  for (int n = 1; n == 1 || rig.countdown <= 0; n++) {
    CHECK(sqlite3_open(":memory:", &rig.db) == SQLITE_OK, "cannot open a database");
    char *error = NULL;
    rig.fault = FAULT_ONCE;
    rig.countdown = n;
    int code = load_library(rig.db, &error);
    rig.fault = FAULT_NONE;
    rig.runs[FAULT_ONCE] += rig.countdown <= 0;
    CHECK(code == SQLITE_OK || code == SQLITE_NOMEM || (error && strstr(error, "out of memory")),
          "loading gave code %d: %s", code, error);
    sqlite3_free(error);
    if (code == SQLITE_OK)
      run(rig.db, "SELECT max_profit(1) FROM max_profit_csv('1,5')");
    else if (code == SQLITE_ERROR)
      CHECK(sqlite3_exec(rig.db, "SELECT max_profit(1)", NULL, NULL, NULL) == SQLITE_ERROR &&
                strstr(sqlite3_errmsg(rig.db), "max_profit"),
            "a failed load left a function behind: %s", sqlite3_errmsg(rig.db));
    check_no_leak("loading");
  }
}

/* Long inputs reach what short ones cannot: many pages, the radix sort, and the looks for an
 * interrupt. Faults strike at a spread of their allocations. */
static const char *const long_queries[] = {
    "SELECT max_profit(price, time) FROM long",
    "SELECT max_profit(price) FROM long",
    "SELECT max_profit(price, time / 2 * 2, 'tiebreak', time, 'fee', 1) FROM long",
    "SELECT max_profit(price, time, 'capacity', 9999) FROM long WHERE rowid < 1200",
    "SELECT max_profit(price, time, 'capacity', 200) OVER (ORDER BY time ROWS 9 PRECEDING) FROM "
    "long WHERE rowid < 13",
    "SELECT max_profit_merge(s) FROM (SELECT max_profit_summary(price, time, 'capacity', 200) AS s "
    "FROM long WHERE rowid < 5 GROUP BY time)",
    "SELECT length(max_profit_svg(max_profit_plan(price, time))) FROM long",
    "SELECT sum(regret) FROM max_profit_positions((SELECT max_profit_plan(price, time, 'min_hold', "
    "600) FROM long WHERE rowid < 700))",
    "SELECT length(max_profit_svg(max_profit_plan(price, time, 'power', 1, 'capacity', 999, "
    "'minutes', 60, 'max_cycles', 1))) FROM long WHERE rowid < 20000",
    "SELECT max_profit(price - 3, time, 'power', 1, 'capacity', 40, 'efficiency', 0.7, 'minutes', "
    "60, 'max_cycles', 9) FROM long WHERE rowid < 3000",
    "SELECT count(*) FROM max_profit_csv((SELECT 't,price' || group_concat(char(10) || time || "
    "',1', '') FROM long))",
};

static void try_long_query(const char *sql) {
  Answer right = ask(sql, -1);
  check_as_expected((Query){sql, NULL}, right);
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

static int stop_at_once(void *unused) {
  (void)unused;
  return 1;
}

/* The rows take too few instructions for the handler to be due; only our own work can call it. */
static void check_progress_handler(const char *sql, int instructions) {
  sqlite3_stmt *statement = prepare(rig.db, "%s", sql);
  sqlite3_progress_handler(rig.db, instructions, stop_at_once, NULL);
  int code = sqlite3_step(statement);
  sqlite3_progress_handler(rig.db, 0, NULL, NULL);
  CHECK(sqlite3_stmt_status(statement, SQLITE_STMTSTATUS_VM_STEP, 0) < instructions,
        "too many rows");
  sqlite3_finalize(statement);
  CHECK(code == SQLITE_INTERRUPT, "%s\nignored a progress handler, and gave code %d", sql, code);
}

int main(int argc, char **argv) {
  start_test(argc, argv);
  rig_allocator();
  try_loading();
  /* In UTF-16, even reading a text takes memory. */
  for (int i = 0; workload_query(i / 2).sql; i++) {
    rig.db = open_database();
    if (i % 2) run(rig.db, "PRAGMA encoding = 'UTF-16'");
    create_workload(rig.db);
    try_query(workload_query(i / 2));
    check_no_leak(workload_query(i / 2).sql);
  }

  rig.db = open_database();
  run(rig.db,
      "CREATE TABLE long AS WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n"
      " WHERE i < 120000) SELECT i * 7919 %% 120011 AS time, CASE i WHEN 99999 THEN 0.5 ELSE i %% "
      "7 END AS price FROM n");
  for (int i = 0; i < COUNT_OF(long_queries); i++) try_long_query(long_queries[i]);
  check_prompt_interrupt();
  const char *summary =
      "SELECT max_profit_summary(price, time, 'capacity', 255) FROM long WHERE rowid < 90";
  check_progress_handler(summary, 1000);
  check_progress_handler(summary, 10000);
  run(rig.db, "CREATE VIRTUAL TABLE packed USING max_profit_store;"
              "INSERT INTO packed(day, price) SELECT time, price FROM long;"
              "CREATE TABLE blocks AS SELECT block FROM max_profit_blocks('packed');"
              "CREATE TABLE made AS SELECT max_profit_plan(price, time, 'min_hold', 600) AS plan "
              "FROM long WHERE rowid < 700");
  check_progress_handler("SELECT max_profit(block, 'power', 1, 'capacity', 9, 'minutes', 60, "
                         "'max_cycles', 9) FROM blocks",
                         10000);
  check_progress_handler("SELECT regret FROM made, max_profit_positions(plan)", 1000);
  check_no_leak("a long query");
  printf("%ld failed allocations, %ld interrupts, %ld resets\n",
         rig.runs[FAULT_ONCE] + rig.runs[FAULT_FROM_THEN_ON], rig.runs[FAULT_INTERRUPT],
         rig.runs[FAULT_NONE]);
  return 0;
}

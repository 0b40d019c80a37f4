/* Queries that between them reach every function and table, and the tables that they read. */
#ifndef TESTS_WORKLOAD_H
#define TESTS_WORKLOAD_H

#include "check.h"

/* How a query ended, and a digest of its rows or its error. */
typedef struct Answer {
  uint64_t digest;
  int code;
  int rows;
} Answer;

/* The nth query, or NULL past the last. */
const char *workload_query(int index);

void create_workload(sqlite3 *db);

/* Steps to the end, or over `most_rows`, and then resets. */
Answer answer_of(sqlite3_stmt *statement, int most_rows);

bool same_answer(Answer a, Answer b);

#endif

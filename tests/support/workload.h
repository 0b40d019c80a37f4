/* Queries that between them reach every function and table, and the tables that they read. */
#ifndef TESTS_WORKLOAD_H
#define TESTS_WORKLOAD_H

#include "check.h"

/* How a query ended, and a digest of its rows. */
typedef struct Answer {
  uint64_t digest;
  int code;
  int rows;
  char message[400]; /* under SQLITE_ERROR */
} Answer;

typedef struct Query {
  const char *sql;
  const char *error; /* a part of the message that it must end in, or NULL */
} Query;

/* The nth query. Past the last, `sql` is NULL. */
Query workload_query(int index);

/* Fails unless the query gave rows, or else the very error that it should. */
void check_as_expected(Query query, Answer answer);

void note_message(Answer *answer, sqlite3 *db);

void create_workload(sqlite3 *db);

/* Steps to the end, or over `most_rows`, and then resets. */
Answer answer_of(sqlite3_stmt *statement, int most_rows);

bool same_answer(Answer a, Answer b);

#endif

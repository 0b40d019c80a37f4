/* Connections on several threads get the answers that one gets alone. `make test-threads` runs this
 * under ThreadSanitizer. */
#include "../support/workload.h"

#include <pthread.h>

#define THREADS 4
#define MOST_QUERIES 128

static Answer right[MOST_QUERIES];

static void *work(void *is_first) {
  sqlite3 *db = open_database();
  create_workload(db);
  for (int round = 0; round < (is_first ? 1 : 20); round++) {
    for (int i = 0; workload_query(i).sql; i++) {
      Query query = workload_query(i);
      CHECK(i < MOST_QUERIES, "too many queries");
      sqlite3_stmt *statement = prepare(db, "%s", query.sql);
      Answer answer = answer_of(statement, -1);
      sqlite3_finalize(statement);
      check_as_expected(query, answer);
      if (is_first) right[i] = answer;
      CHECK(same_answer(answer, right[i]), "%s\ndiffers on a thread", query.sql);
    }
  }
  close_database(db);
  return NULL;
}

int main(int argc, char **argv) {
  start_test(argc, argv);
  /* Counting memory takes a global lock, which would order the threads and hide a race. */
  sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  sqlite3 *keeps_library_loaded = open_database();
  work(right);
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++)
    CHECK(pthread_create(&threads[i], NULL, work, NULL) == 0, "cannot start a thread");
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
  close_database(keeps_library_loaded);
  return 0;
}

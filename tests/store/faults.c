/* A run of transactions on a store, with a fault at each point in turn: a failed allocation, an
 * interrupt, a full disk, a failing write, a refused statement, and kill -9. What is committed in
 * the end must be just what the statements that succeeded make of a plain table. */
#define _DEFAULT_SOURCE /* NOLINT: for pwrite() and mmap() */

#include "../support/mirror.h"
#include "../support/rig.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define ROWS(count, symbol, day)                                                                   \
  "WITH RECURSIVE n(i) AS (VALUES (0) UNION ALL SELECT i + 1 FROM n WHERE i + 1 < " #count ")"     \
  " REPLACE INTO s(symbol, day, a, b) SELECT " symbol ", day(" day ", 0), i / 7.0, i / 3.0 FROM n"
#define ROW(symbol, day)                                                                           \
  "INSERT INTO s(symbol, day, a, b) VALUES ('" symbol "', day(" #day ", 0), 1, 2)"

static const char *const script[] = {ROWS(260, "'A'", "3000 + i * 2"),
                                     "BEGIN",
                                     ROW("A", 3001),
                                     ROW("B", 1),
                                     "SELECT count(*) FROM s",
                                     ROW("C", 1),
                                     ROWS(420, "'A'", "3003 + i * 2"),
                                     "SAVEPOINT x",
                                     ROW("D", 1),
                                     "UPDATE s SET symbol = 'E' WHERE day = day(3004, 0)",
                                     ROW("D", 2),
                                     "ROLLBACK TO x",
                                     ROW("A", 9000),
                                     "DELETE FROM s WHERE symbol = 'B'",
                                     "SELECT max_profit(block) FROM max_profit_blocks('s') WHERE "
                                     "symbol = 'C' AND price_column = 'a'",
                                     ROW("F", 1),
                                     "COMMIT",
                                     ROW("A", 9001)};

typedef enum Trouble {
  TROUBLE_MEMORY,
  TROUBLE_INTERRUPT,
  TROUBLE_FULL,
  TROUBLE_IO,
  TROUBLE_REFUSAL,
  TROUBLE_KILL
} Trouble;

static const int provoked[] = {SQLITE_NOMEM, SQLITE_INTERRUPT, SQLITE_FULL, SQLITE_IOERR,
                               SQLITE_AUTH};

static Trouble trouble;
static bool is_armed;
static int countdown; /* for all but the first two troubles */

static bool strikes(void) { return is_armed && --countdown == 0; }

static ssize_t rigged_pwrite(int file, const void *bytes, size_t size, off_t offset) {
  if (trouble == TROUBLE_REFUSAL || trouble <= TROUBLE_INTERRUPT || !strikes())
    return pwrite(file, bytes, size, offset);
  if (trouble == TROUBLE_KILL) raise(SIGKILL);
  errno = trouble == TROUBLE_FULL ? ENOSPC : EIO;
  return -1;
}

static ssize_t rigged_write(int file, const void *bytes, size_t size) {
  ssize_t written = rigged_pwrite(file, bytes, size, lseek(file, 0, SEEK_CUR));
  if (written > 0) lseek(file, written, SEEK_CUR);
  return written;
}

/* Unlike the other troubles, this one makes SQLite roll nothing back. */
static int refuse_a_write(void *unused, int action, const char *table, const char *b, const char *c,
                          const char *d) {
  (void)unused, (void)b, (void)c, (void)d;
  bool writes = action == SQLITE_INSERT || action == SQLITE_UPDATE || action == SQLITE_DELETE;
  return writes && strcmp(table, "s_blocks") == 0 && strikes() ? SQLITE_DENY : SQLITE_OK;
}

static int run_armed(const char *sql) {
  if (trouble == TROUBLE_REFUSAL)
    sqlite3_set_authorizer(rig.db, refuse_a_write, NULL); /* so each is compiled anew */
  if (trouble <= TROUBLE_INTERRUPT)
    rig.fault = trouble == TROUBLE_MEMORY ? FAULT_ONCE : FAULT_INTERRUPT;
  is_armed = true;
  int code = sqlite3_exec(rig.db, sql, NULL, NULL, NULL);
  is_armed = false;
  rig.fault = FAULT_NONE;
  return code;
}

static bool has_struck(void) {
  return (trouble <= TROUBLE_INTERRUPT ? rig.countdown : countdown) <= 0;
}

static void open_fresh_store(const char *journal) {
  remove_scratch_database();
  rig.db = open_store(trouble <= TROUBLE_INTERRUPT ? ":memory:" : scratch_database(), DAYS_NUMBERS);
  run(rig.db, "PRAGMA journal_mode = %s; PRAGMA cache_size = 2; %s", journal, CREATE_STORE);
  /* SQLite garbles the error of an interrupt that comes while it connects a table. */
  if (trouble == TROUBLE_INTERRUPT) run(rig.db, "PRAGMA table_info(max_profit_blocks)");
}

/* The rows that the statements with these bits leave in a plain table. */
static uint64_t rows_after(uint32_t statements) {
  static struct {
    uint32_t statements;
    uint64_t digest;
  } known[256];
  int slot = (int)(statements % 251);
  if (known[slot].statements == statements) return known[slot].digest;
  sqlite3 *mirror = open_mirror(DAYS_NUMBERS);
  for (int i = 0; i < COUNT_OF(script); i++)
    CHECK(!(statements >> i & 1) || strncmp(script[i], "SELECT", 6) == 0 ||
              sqlite3_exec(mirror, script[i], NULL, NULL, NULL) == SQLITE_OK,
          "%s\nshould have failed", script[i]);
  known[slot].statements = statements;
  known[slot].digest = digest_rows(mirror, ALL_ROWS);
  close_database(mirror);
  return known[slot].digest;
}

/* The statements that have taken effect, and those of them that are committed. */
typedef struct Effects {
  uint32_t done;
  uint32_t committed;
} Effects;

static bool follows_from_trouble(int code) {
  const char *message = sqlite3_errmsg(rig.db);
  return code == SQLITE_ABORT || strstr(message, "no such savepoint") ||
         strstr(message, "no transaction is active");
}

static void follow_statement(Effects *effects, int i, int n) {
  const char *sql = script[i];
  bool had_struck = has_struck();
  bool commits =
      sqlite3_get_autocommit(rig.db) ? strcmp(sql, "BEGIN") != 0 : strcmp(sql, "COMMIT") == 0;
  int code = run_armed(sql);
  CHECK(code == SQLITE_OK ||
            (had_struck ? follows_from_trouble(code) : has_struck() && code == provoked[trouble]),
        "trouble %d at %d: %s\ngave %d: %s", trouble, n, sql, code, sqlite3_errmsg(rig.db));
  uint32_t with_it = effects->done | 1U << i;
  if (code == SQLITE_OK) effects->done = with_it;
  if (!sqlite3_get_autocommit(rig.db)) return;
  /* A commit may report a failure after it has taken effect. */
  if (code == SQLITE_OK ||
      (commits && !had_struck && digest_rows(rig.db, ALL_ROWS) == rows_after(with_it)))
    effects->committed = with_it;
  effects->done = effects->committed;
}

/* False if the script has fewer than n points where the trouble can strike. */
static bool try_script(const char *journal, int n) {
  Effects effects = {0};
  open_fresh_store(journal);
  rig.countdown = countdown = n;
  for (int i = 0; i < COUNT_OF(script); i++) follow_statement(&effects, i, n);
  sqlite3_exec(rig.db, "ROLLBACK", NULL, NULL, NULL);
  CHECK(digest_rows(rig.db, ALL_ROWS) == rows_after(effects.committed) &&
            digest_rows(rig.db, "PRAGMA integrity_check") == digest_rows(rig.db, "SELECT 'ok'"),
        "trouble %d at %d, journal %s: other rows than those that were committed", trouble, n,
        journal);
  check_no_leak("the script");
  return has_struck();
}

/* The child notes how many statements it has finished. A commit that was under way may count. */
static bool try_kill(const char *journal, int n, const uint64_t *committed, volatile int *done) {
  *done = 0;
  pid_t child = fork();
  if (child == 0) {
    open_fresh_store(journal);
    countdown = n;
    for (; *done < COUNT_OF(script); ++*done)
      CHECK(run_armed(script[*done]) == SQLITE_OK, "%s", script[*done]);
    _exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  CHECK(status == 0 || (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL),
        "the child ended with %d", status);
  sqlite3 *db = open_store(scratch_database(), DAYS_NUMBERS);
  uint64_t found = digest_rows(db, ALL_ROWS);
  CHECK(found == committed[*done] || (status && found == committed[*done + 1]),
        "killed at write %d, journal %s: other rows", n, journal);
  close_database(db);
  return status != 0;
}

static int try_kills(const char *journal) {
  uint64_t committed[COUNT_OF(script) + 1] = {0};
  sqlite3 *mirror = open_mirror(DAYS_NUMBERS);
  for (int i = 0; i < COUNT_OF(script); i++) {
    sqlite3_exec(mirror, script[i], NULL, NULL, NULL);
    committed[i + 1] =
        sqlite3_get_autocommit(mirror) ? digest_rows(mirror, ALL_ROWS) : committed[i];
  }
  close_database(mirror);
  int *done = mmap(NULL, sizeof *done, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  int n = 1;
  while (try_kill(journal, n, committed, done)) n++;
  munmap(done, sizeof *done);
  return n - 1;
}

int main(int argc, char **argv) {
  start_test(argc, argv);
  rig_allocator();
  sqlite3_vfs *vfs = sqlite3_vfs_find(NULL);
  vfs->xSetSystemCall(vfs, "write", (sqlite3_syscall_ptr)rigged_write);
  vfs->xSetSystemCall(vfs, "pwrite", (sqlite3_syscall_ptr)rigged_pwrite);
  vfs->xSetSystemCall(vfs, "pwrite64", (sqlite3_syscall_ptr)rigged_pwrite);
  scratch_database();
  static const char *const journals[] = {"DELETE", "WAL"};
  for (trouble = TROUBLE_MEMORY; trouble <= TROUBLE_KILL; trouble++) {
    for (int j = 0; j < (trouble <= TROUBLE_INTERRUPT || trouble == TROUBLE_REFUSAL ? 1 : 2); j++) {
      int runs = trouble == TROUBLE_KILL ? try_kills(journals[j]) : 0;
      int stride = trouble == TROUBLE_INTERRUPT ? 7 : 1;
      while (trouble != TROUBLE_KILL && try_script(journals[j], 1 + runs * stride)) runs++;
      CHECK(runs > 10, "trouble %d struck only %d times", trouble, runs);
      printf("trouble %d, journal %s: %d runs\n", trouble, journals[j], runs);
      fflush(stdout);
    }
  }
  return 0;
}

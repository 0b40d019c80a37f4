#include "workload.h"

#include <string.h>

static const char *const queries[] = {
    "SELECT max_profit(price), max_profit_version() FROM t",
    "SELECT max_profit(price, time), max_profit(price || '', day) FROM t GROUP BY time % 2",
    "SELECT max_profit(price, time, 'side', 'both', 'fee', '1', 'tiebreak', time || '') FROM t",
    "SELECT max_profit(price, rowid, 'sorted', 1, 'capital', 5, 'ask', price || '') FROM t",
    "SELECT max_profit(price, time) FROM (SELECT * FROM t UNION ALL SELECT * FROM t)",
    "SELECT max_profit(price), sum(time) FILTER (WHERE time) FROM t WHERE ? IS NULL ORDER BY day",
    "WITH c AS (SELECT * FROM t ORDER BY time) SELECT *, max_profit(price) FROM c "
    "GROUP BY time % 2 ORDER BY 'x' || 1, 1",
    "SELECT * FROM doubled",
    "SELECT max_profit(price) OVER (ROWS 3 PRECEDING) FROM t",
    "SELECT max_profit(price || '', day, 'cooldown', 1) OVER (ORDER BY time DESC ROWS 3 PRECEDING) "
    "FROM t",
    "SELECT max_profit(price, time, 'fee', 1) OVER (ROWS BETWEEN 1 FOLLOWING AND 4 FOLLOWING) FROM "
    "t",
    "SELECT max_profit(price, time) OVER (ROWS 3 PRECEDING EXCLUDE CURRENT ROW) FROM t",
    "SELECT * FROM max_profit_trades((SELECT max_profit_plan(price, day, 'capacity', 2) FROM t))",
    "SELECT * FROM max_profit_positions((SELECT max_profit_plan(price, time) FROM t))",
    "SELECT * FROM max_profit_curve((SELECT max_profit_plan(price, time, 'side', 'both') FROM t))",
    "SELECT max_profit(price, time, 'max_trades', 1, 'side', 'both') FROM t",
    "SELECT regret FROM max_profit_positions((SELECT max_profit_plan(price, time, 'position', CASE "
    "WHEN price > 4 THEN '1' ELSE 'any' END) FROM t))",
    "SELECT max_profit_svg(max_profit_plan(price, time + 0.5, 'side', 'both'), 5) FROM t",
    "SELECT max_profit_value(max_profit_summary(price, time, 'max_trades', 2)) FROM t",
    "SELECT tiebreak, regret FROM max_profit_positions((SELECT max_profit_plan(price, day, "
    "'max_hold', 2, 'tiebreak', time) FROM t))",
    "SELECT max_profit(price, day, 'power', time || '', 'capacity', 99, 'minutes', 60, 'load', "
    "price || '', 'final', 'any') FROM t",
    "SELECT * FROM max_profit_schedule((SELECT max_profit_plan(price, day, 'power', 1, 'capacity', "
    "2, 'minutes', 60, 'max_cycles', 0.7) FROM t))",
    "SELECT max_profit(15, time, 'ask', 7, 'load', 0.5, 'power', 1, 'capacity', 1, 'minutes', 60, "
    "'max_cycles', 0.7) FROM t WHERE time < 4",
    "SELECT max_profit_svg(max_profit_plan(price, day, 'power', 1, 'capacity', 2, 'minutes', 60)) "
    "FROM t",
    "SELECT max_profit_merge(summary) FROM parts",
    "SELECT symbol FROM store GROUP BY symbol",
    "SELECT max_profit(price, time) OVER (ROWS BETWEEN 1 FOLLOWING AND 10 FOLLOWING) FROM t",
    "SELECT *, max_profit_key FROM store WHERE symbol IN (0, '1') AND day > '2024' AND day <> "
    "'2024-01-12'",
    "SELECT * FROM store WHERE symbol = 1 AND day IN ('2024-01-11', '2024-01-13') ORDER BY day "
    "DESC",
    "SELECT * FROM store WHERE symbol > '0' AND symbol <= '1' AND day GLOB '2024-01-1*'",
    "SELECT period FROM max_profit_blocks('store') WHERE per = 'year' AND period IN ('2024', "
    "'2025')",
    "SELECT max_profit(block), max_profit(block, 'fee', 1), max_profit_plan(block) FROM "
    "max_profit_blocks('store') GROUP BY symbol",
    "SELECT period, max_profit_summary(block, 'sorted', 1) FROM max_profit_blocks('store', '2024', "
    "'2025', 'day', 'price', 'price', 'main') WHERE symbol = '1'",
    "SELECT max_profit_merge(summary) OVER (ORDER BY part ROWS 2 PRECEDING) FROM parts",
    "SELECT max_profit_parse_price('1,5 €', ','), max_profit_parse_time('1/2/2024 9:30', 'dmy')",
    "SELECT max_profit_local_time(day || ' 09:30', '+0' || (time % 3)), max_profit_parse_time(day, "
    "NULL, 'UTC') FROM t",
    "SELECT csv.*, price_column, tiebreak, cells FROM files, max_profit_csv(data) AS csv",
    "SELECT *, cells FROM max_profit_csv(',Close,Close\n,A,B\n2024-01-02,1,\"2,5\"')",
    "SELECT * FROM max_profit_csv('Date,Hour,a,\n2024Q1,2,1,2\n2024Q1,3,1,2\n2024Q1,1,1,2', '*')",
    "SELECT * FROM max_profit_csv('symbol,t,price,zone\n#1,1,5,a\nB,1,6,a\nB,1,7,a\nB,1,8,b', "
    "NULL, NULL, NULL, NULL, 1)",
    "SELECT * FROM "
    "max_profit_csv('Date,n,Price\n2024-01-03,1,5\n2024-01-03,2,6\n2024-01-02,1,7\n2024-01-02,2,8'"
    ")",
    "SELECT local_time FROM max_profit_csv('symbol,t,price,currency\nA,2024-10-27 "
    "02:00,$1,USD\nA,2024-10-27 02:00,2,USD\nB,2024-10-27,3,EUR') WHERE time_zone = "
    "'Europe/Berlin'",
    "SELECT * FROM max_profit_csv('a,b' || char(10) || '1/2/24,5', 'b', 'a', 'dmy', '.')",
};

/* Errors take memory too. */
static const Query failures[] = {
    {"SELECT max_profit(price, 0.5) FROM t", "different prices at the same time 0.5"},
    {"SELECT max_profit(price) FROM (SELECT * FROM t ORDER BY day DESC)", "max_profit(price, day)"},
    {"SELECT max_profit(price) FROM t ORDER BY 'x' || time", "the time 'x"},
    {"SELECT max_profit(price) FROM store", "more than one symbol"},
    {"SELECT max_profit('$' || price) FROM t", "the price '$2' is not a plain"},
    {"SELECT * FROM max_profit_blocks('store') WHERE price_column = 'x'", "which are 'price'"},
    {"SELECT * FROM max_profit_blocks('store', '2024') WHERE time_zone = '+09:00'",
     "has no time of day"},
    {"SELECT max_profit_plan(price, time, 'power', 1, 'capacity', 99, 'minutes', 60, 'final', 99) "
     "FROM t",
     "is out of reach"},
    {"SELECT max_profit_local_time('2024-01-01 09:30', 'No/Such_Zone')",
     "the time_zone 'No/Such_Zone'"},
    /* This reads the zone's file if there is one, and its error names the zone either way. */
    {"SELECT max_profit_parse_time('2024-03-31 02:30', NULL, 'Europe/Berlin')", "'Europe/Berlin'"},
    {"SELECT max_profit_plan(1, time, 'position', -1) FROM t", "because of the rule 'side'"},
    {"SELECT max_profit(1, 1, 'fees', 1)", "unknown rule 'fees'"},
    {"SELECT max_profit_merge(summary) FROM parts, (VALUES (1), (2))", "overlap or share an end"},
    {"SELECT * FROM max_profit_csv('1,5' || char(10) || '2,x')", "cannot read the price 'x'"},
    {"SELECT * FROM max_profit_csv('t,a,b\n1,2,3')", "column 2 ('a') or column 3 ('b')"},
    {"SELECT * FROM max_profit_csv('t,price,a\n1,2,3\n2,3\n3,4,5')", "has 2 of 3 cells"},
    {"SELECT * FROM max_profit_csv('t,symbol,a,price\n1,A,x,1\n1,A,y,2\n2,A,x,3\n2,A,y,4')",
     "several series"},
};

Query workload_query(int index) {
  if (index < COUNT_OF(queries)) return (Query){queries[index], NULL};
  index -= COUNT_OF(queries);
  return index < COUNT_OF(failures) ? failures[index] : (Query){NULL, NULL};
}

void check_as_expected(Query query, Answer answer) {
  CHECK(query.error ? answer.code == SQLITE_ERROR && strstr(answer.message, query.error)
                    : answer.code == SQLITE_DONE && answer.rows > 0,
        "%s\ngave code %d after %d rows: %s", query.sql, answer.code, answer.rows, answer.message);
}

void create_workload(sqlite3 *db) {
  run(db, "%s",
      "CREATE TABLE t AS WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i "
      "< 12)"
      " SELECT i * 5 % 13 AS time, '2024-01-' || (i * 5 % 13 + 10) AS day,"
      " CASE i WHEN 7 THEN 2.5 WHEN 9 THEN NULL ELSE i * i % 7 + 1 END AS price FROM n;"
      "CREATE TABLE parts AS SELECT time / 2 AS part, max_profit_summary(price, time) AS summary"
      " FROM t GROUP BY part ORDER BY part * 3 % 7;"
      "CREATE VIRTUAL TABLE store USING max_profit_store; INSERT INTO store SELECT time % 2, day, "
      "price FROM t;"
      "CREATE VIEW doubled AS SELECT max_profit(price * 2) FROM store WHERE symbol = '1';"
      "CREATE TABLE files(data); INSERT INTO files VALUES"
      " ('Title\nPrice;Close;Ask\nDate;;\n01.02.2024;1.234;1.235\n\"14.02.2024;\"\"2,5\"\";3\"\n"
      "13.02.2024;4;5\nThe end'),"
      " ('t,who,x\n1,a,1\n1,b,2\n1,c,2\n1,d,2\n1,e,2\n2,a,3\n2,b,4\n2,c,2\n2,d,2\n2,e,2'),"
      " (x'fffe31002c003500'), (x'800a312c35')");
}

static void digest_bytes(Answer *answer, const void *bytes, size_t size) {
  for (size_t i = 0; i < size; i++)
    answer->digest = answer->digest * 1000003 + ((const uint8_t *)bytes)[i] + 1;
}

/* In forms that need no conversion, and so no memory. */
static void digest_row(Answer *answer, sqlite3_stmt *statement) {
  for (int i = 0; i < sqlite3_column_count(statement); i++) {
    int type = sqlite3_column_type(statement, i);
    double number = type <= SQLITE_FLOAT ? sqlite3_column_double(statement, i) : type;
    digest_bytes(answer, &number, sizeof number);
    if (type != SQLITE_TEXT && type != SQLITE_BLOB) continue;
    const void *bytes = sqlite3_column_blob(statement, i);
    digest_bytes(answer, bytes, (size_t)sqlite3_column_bytes(statement, i));
  }
}

void note_message(Answer *answer, sqlite3 *db) {
  sqlite3_snprintf(sizeof answer->message, answer->message, "%s", sqlite3_errmsg(db));
}

Answer answer_of(sqlite3_stmt *statement, int most_rows) {
  Answer answer = {.code = SQLITE_ROW};
  while (answer.rows != most_rows && (answer.code = sqlite3_step(statement)) == SQLITE_ROW) {
    digest_row(&answer, statement);
    answer.rows++;
  }
  if (answer.code == SQLITE_ERROR) note_message(&answer, sqlite3_db_handle(statement));
  sqlite3_reset(statement);
  return answer;
}

bool same_answer(Answer a, Answer b) {
  return a.code == b.code && a.digest == b.digest && strcmp(a.message, b.message) == 0;
}

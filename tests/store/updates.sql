-- An UPDATE ... FROM changes a row once, however often it matches. Needs SQLite 3.34.
CREATE VIRTUAL TABLE t USING max_profit_store;
CREATE TABLE keyed(symbol TEXT, day, price, PRIMARY KEY (symbol, day)) WITHOUT ROWID;
INSERT INTO keyed VALUES ('A', 1, 10), ('A', 2, 20), ('A', 3, 30), ('B', 1, 40);
INSERT INTO t SELECT * FROM keyed;
CREATE TABLE f(s);
INSERT INTO f VALUES ('A'), ('B'), ('A');
CREATE VIEW both_tables AS SELECT
  (SELECT group_concat(symbol || day || ':' || price, ' ') FROM t),
  (SELECT group_concat(symbol || day || ':' || price, ' ') FROM keyed);
UPDATE OR REPLACE t SET day = day - 1 FROM f WHERE f.s = t.symbol;
UPDATE OR REPLACE keyed SET day = day - 1 FROM f WHERE f.s = keyed.symbol;
SELECT * FROM both_tables;
--> A0:10 A1:20 A2:30 B0:40|A0:10 A1:20 A2:30 B0:40

-- So it is under each conflict clause, and each statement of a transaction starts afresh. Needs SQLite 3.34.
BEGIN;
UPDATE t SET day = day - 1 FROM f WHERE f.s = t.symbol;
UPDATE keyed SET day = day - 1 FROM f WHERE f.s = keyed.symbol;
UPDATE OR IGNORE t SET day = day + 1 FROM f WHERE f.s = t.symbol;
UPDATE OR IGNORE keyed SET day = day + 1 FROM f WHERE f.s = keyed.symbol;
UPDATE t SET day = day - (day = 0), price = price + 1 FROM f WHERE f.s = t.symbol AND day >= 0 AND s = 'B';
UPDATE keyed SET day = day - (day = 0), price = price + 1 FROM f WHERE f.s = keyed.symbol AND day >= 0 AND s = 'B';
UPDATE t SET day = day - 2 * (day = -1), price = price + 1 FROM f WHERE f.s = t.symbol;
UPDATE keyed SET day = day - 2 * (day = -1), price = price + 1 FROM f WHERE f.s = keyed.symbol;
COMMIT;
SELECT * FROM both_tables;
--> A-3:11 A0:21 A2:31 B-3:42|A-3:11 A0:21 A2:31 B-3:42

-- A join that comes to the rows backwards loses none, and leaves none behind. Needs SQLite 3.34.
CREATE VIRTUAL TABLE u USING max_profit_store;
CREATE TABLE days(d);
INSERT INTO days VALUES (3), (2), (1);
BEGIN;
INSERT INTO u VALUES ('A', 1, 10), ('A', 2, 20), ('A', 3, 30);
UPDATE OR REPLACE u SET day = day - 1 FROM days WHERE day = d;
--! the symbol 'A' already has a row at 2, and an UPDATE moves rows one at a time
UPDATE OR IGNORE u SET day = day - 1 FROM days WHERE day = d;
--! the symbol 'A' already has a row at 2, and an UPDATE moves rows one at a time
COMMIT;
SELECT group_concat(day || ':' || price, ' ') FROM u;
--> 1:10 2:20 3:30
CREATE TABLE moved AS SELECT symbol, day - 1, price, tiebreak FROM u JOIN days ON day = d;
DELETE FROM u WHERE day IN days;
INSERT INTO u(symbol, day, price, tiebreak) SELECT * FROM moved;
SELECT group_concat(day || ':' || price, ' ') FROM u;
--> 0:10 1:20 2:30

-- OR REPLACE never deletes a row that it was to move too, or that it has moved.
CREATE VIRTUAL TABLE v USING max_profit_store;
CREATE VIEW v_rows AS SELECT group_concat(symbol || day || ':' || price, ' ') FROM v;
BEGIN;
INSERT INTO v VALUES ('A', 1, 10), ('A', 2, 20), ('A', 3, 30), ('B', 1, 40);
UPDATE OR REPLACE v SET day = day + 1;
--! the symbol 'A' already has a row at 2, and an UPDATE moves rows one at a time
UPDATE OR REPLACE v SET day = 9;
--! the symbol 'A' already has a row at 9, and an UPDATE moves rows one at a time
UPDATE OR REPLACE v SET symbol = CASE symbol WHEN 'A' THEN 'B' ELSE 'A' END;
--! the symbol 'B' already has a row at 1, and an UPDATE moves rows one at a time
COMMIT;
SELECT * FROM v_rows;
--> A1:10 A2:20 A3:30 B1:40

-- It deletes a row that was to stay, on either side of the one that moves. A row may take a place that another has left.
BEGIN;
UPDATE OR REPLACE v SET day = max(day, 2);
SELECT * FROM v_rows;
--> A2:10 A3:30 B2:40
UPDATE OR REPLACE v SET day = day - 1;
UPDATE OR REPLACE v SET day = min(day, 1);
COMMIT;
SELECT * FROM v_rows;
--> A1:30 B1:40

-- The refusal undoes a statement that has written blocks by then, and nothing before it.
BEGIN;
WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 20000)
INSERT INTO v SELECT 'C', i, i FROM n;
UPDATE OR REPLACE v SET day = day + 10000 WHERE symbol = 'C';
--! the symbol 'C' already has a row at 10001
COMMIT;
SELECT count(*), sum(day = price) FROM v WHERE symbol = 'C';
--> 20000|20000

-- OR REPLACE stores the type that it is given, where a plain INSERT of an equal number does nothing.
INSERT INTO v VALUES ('D', 1, 5), ('D', 2, 6.0), ('D', 3, 0), ('D', 4, NULL);
INSERT INTO v VALUES ('D', 1, 5.0), ('D', 2, 6);
SELECT group_concat(quote(price), ' ') FROM v WHERE symbol = 'D';
--> 5 6.0 0 NULL
INSERT OR REPLACE INTO v VALUES ('D', 1, 5.0), ('D', 2, 6), ('D', 3, 0.0), ('D', 4, NULL);
SELECT group_concat(quote(price), ' ') FROM v WHERE symbol = 'D';
--> 5.0 6 0.0 NULL

-- An UPDATE ... FROM that fails in a transaction changes nothing, except under OR FAIL. Needs SQLite 3.34.
CREATE VIRTUAL TABLE w USING max_profit_store;
CREATE TABLE fixes(d, new_day, new_price);
INSERT INTO fixes VALUES (1, 0, 11), (2, 3, 'n/a');
BEGIN;
INSERT INTO w VALUES ('A', 1, 10), ('A', 2, 20), ('A', 3, 30);
UPDATE w SET price = new_price FROM fixes WHERE day = d;
--! the price 'n/a' is not a plain, finite number
UPDATE w SET day = new_day FROM fixes WHERE day = d;
--! already has a row at 3
SELECT group_concat(day || ':' || price, ' ') FROM w;
--> 1:10 2:20 3:30
UPDATE OR FAIL w SET day = new_day FROM fixes WHERE day = d;
--! already has a row at 3
COMMIT;
SELECT group_concat(day || ':' || price, ' ') FROM w;
--> 0:10 2:20 3:30

-- One that has written blocks by then is never committed. Needs SQLite 3.34.
CREATE VIRTUAL TABLE x USING max_profit_store;
CREATE TABLE renames AS SELECT 'A' AS old_name, 'B' AS new_name;
WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 9000)
INSERT INTO x SELECT 'A', i, i FROM n;
BEGIN;
INSERT INTO x VALUES ('B', 9000, 0);
SAVEPOINT earlier;
UPDATE x SET symbol = new_name FROM renames WHERE symbol = old_name;
--! already has a row at 9000
SELECT count(*) FROM x;
--! failed midway; ROLLBACK
ROLLBACK TO earlier;
UPDATE x SET symbol = 'B' WHERE symbol = 'A';
--! already has a row at 9000
COMMIT;
BEGIN;
UPDATE x SET symbol = new_name FROM renames WHERE symbol = old_name;
--! already has a row at 9000
COMMIT;
--! failed midway; ROLLBACK
SELECT symbol, count(*) FROM x GROUP BY symbol;
--> A|9000
--> B|1

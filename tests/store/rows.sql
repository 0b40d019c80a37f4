-- The whole set-up.
CREATE VIRTUAL TABLE ticks USING max_profit_store;
INSERT INTO ticks(day, price) VALUES (2, 1), (1, 7), (3, 5);
SELECT max_profit(price) FROM ticks ORDER BY day;
--> 4
SELECT *, tiebreak FROM ticks;
--> |1|7|0
--> |2|1|0
--> |3|5|0

-- Arguments are names, and nothing more.
CREATE VIRTUAL TABLE named USING max_profit_store("a ""b""", [c d], `e``f`, 'g''h', ünï_$1, "order");
SELECT group_concat(name, '|') FROM pragma_table_info('named');
--> a "b"|c d|e`f|g'h|ünï_$1|order
CREATE VIRTUAL TABLE bad USING max_profit_store(symbol TEXT, day, price);
--! max_profit_store: 'symbol TEXT' is not a column's name; give the name alone
CREATE VIRTUAL TABLE bad USING max_profit_store("a" TEXT, day, price);
--! is not a column's name
CREATE VIRTUAL TABLE bad USING max_profit_store([a] TEXT, day, price);
--! is not a column's name
CREATE VIRTUAL TABLE bad USING max_profit_store(symbol, day, 5);
--! '5' is not a column's name
CREATE VIRTUAL TABLE bad USING max_profit_store(symbol, day, "");
--! is not a column's name
CREATE VIRTUAL TABLE bad USING max_profit_store(day, price);
--! 2 columns are too few or too many; name the symbol, the time and 1 to 16 numbers
CREATE VIRTUAL TABLE bad USING max_profit_store(s, t, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q);
--! 19 columns are too few or too many
CREATE VIRTUAL TABLE bad USING max_profit_store(symbol, day, price, PRICE);
--! already has a column 'PRICE'
CREATE VIRTUAL TABLE bad USING max_profit_store(symbol, day, tiebreak);
--! already has a column 'tiebreak'
CREATE VIRTUAL TABLE bad USING max_profit_store(symbol, day, max_profit_key);
--! already has a column 'max_profit_key'
CREATE TABLE bad_blocks(x);
CREATE VIRTUAL TABLE bad USING max_profit_store;
--! cannot use the blocks of the store 'bad' ... already exists ... rename it or the store
ALTER TABLE bad_blocks RENAME TO other_blocks;
CREATE VIRTUAL TABLE bad USING max_profit_store;
SELECT count(*) FROM bad;
--> 0
CREATE VIRTUAL TABLE widest USING max_profit_store(s, t, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p);
INSERT INTO widest(t, a, p) VALUES (1, 2, 3.5);
SELECT a, b, p FROM widest;
--> 2|NULL|3.5

-- Values keep their types. Text becomes what it spells, and a whole time is an integer.
CREATE VIRTUAL TABLE v USING max_profit_store;
INSERT INTO v VALUES (5, '17', 103.0), (NULL, 18.0, '103'), (1.5, ' 1e1 ', '1.50'), ('', 0.5, ' '), ('', 1e19, NULL);
SELECT quote(symbol), day, typeof(day), price, typeof(price) FROM v;
--> ''|0.5|real|NULL|null
--> ''|18|integer|103|integer
--> ''|1.0e+19|real|NULL|null
--> '1.5'|10|integer|1.5|real
--> '5'|17|integer|103.0|real
SELECT count(*) FROM v WHERE price = '103' AND symbol IN (5, '');
--> 2
SELECT count(*) FROM v WHERE symbol = 5;
--> 1

-- A bad value is an error, which OR IGNORE does not hide.
INSERT OR IGNORE INTO v VALUES ('x', 1, '12abc');
--! max_profit_store: the price '12abc' is not a plain, finite number
INSERT INTO v VALUES ('x', 1, 9e999);
--! is not a plain, finite number
INSERT INTO v VALUES (x'41', 1, 1);
--! the symbol cannot be the BLOB x'41'
INSERT OR IGNORE INTO v VALUES ('x', NULL, 1);
--! the time NULL is neither
INSERT INTO v VALUES ('x', 9e999, 1);
--! is neither a finite number nor
INSERT INTO v(day, price, tiebreak) VALUES (1, 1, 0.5);
--! the tiebreak cannot be 0.5
INSERT INTO v(day, price, tiebreak) VALUES (1, 1, 'x');
--! the tiebreak cannot be 'x'
INSERT INTO v(day, price, max_profit_key) VALUES (1, 1, 'x');
--! max_profit_key cannot be written
UPDATE v SET max_profit_key = NULL;
--! max_profit_key cannot be written
INSERT OR IGNORE INTO v VALUES ('x', '2024-01-01', 1);
--! the store 'v' holds numbers as times, so it cannot take '2024-01-01'

-- Plain dates come back as they went in.
CREATE VIRTUAL TABLE d USING max_profit_store;
INSERT INTO d(day, price) VALUES ('2024-01-02 00:00', 1), ('2024-01-01', 2), ('2024-01-03 10:00:00.500', 3),
  ('0000-01-01 00:00:00', 4), ('9999-12-31 23:59:59.999999999', 5);
SELECT day FROM d;
--> 0000-01-01 00:00:00
--> 2024-01-01
--> 2024-01-02 00:00
--> 2024-01-03 10:00:00.500
--> 9999-12-31 23:59:59.999999999
INSERT INTO d VALUES ('', '01/02/2024', 1);
--! the time '01/02/2024' is neither ... max_profit_parse_time()
INSERT INTO d VALUES ('', '2023-02-29', 1);
--! max_profit_parse_time()
INSERT INTO d VALUES ('', '2024-01', 1);
--! max_profit_parse_time()
INSERT INTO d VALUES ('', '10:00', 1);
--! max_profit_parse_time()
INSERT INTO d VALUES ('', '2024-01-02 10:00:00.0000000001', 1);
--! max_profit_parse_time()
INSERT INTO d VALUES ('other', 5, 1);
--! the store 'd' holds dates as times, so it cannot take 5

-- The key, and each way with a conflict.
CREATE VIRTUAL TABLE k USING max_profit_store;
INSERT INTO k VALUES ('A', 1, 10), ('A', 2, NULL), ('A', 1, 10.0), ('A', 2, '');
INSERT INTO k VALUES ('A', 3, 30), ('A', 1, 11);
--! the symbol 'A' already has a row at 1, whose price is 10 and not 11; use OR REPLACE for a correction, ... tiebreak
INSERT OR IGNORE INTO k VALUES ('A', 1, 11), ('A', 4, 40), ('A', 1, 10);
SELECT changes();
--> 1
INSERT OR FAIL INTO k VALUES ('A', 5, 50), ('A', 2, 0), ('A', 6, 60);
--! already has a row at 2
REPLACE INTO k VALUES ('A', 1, 12);
INSERT INTO k(symbol, day, price, tiebreak) VALUES ('A', 1, 13, -1);
BEGIN;
INSERT INTO k VALUES ('A', 7, 70);
INSERT OR ROLLBACK INTO k(symbol, day, price, tiebreak) VALUES ('A', 1, 14, -1);
--! already has a row at 1 (tiebreak -1)
SELECT group_concat(day || ':' || ifnull(price, '-'), ' ') FROM k;
--> 1:13 1:12 2:- 4:40 5:50
UPDATE k SET day = 5, price = 50 WHERE day = 4;
--! already has a row at 5
UPDATE OR REPLACE k SET day = 5 WHERE day = 4;
UPDATE k SET symbol = 'B', price = price + 1 WHERE day = 1;
DELETE FROM k WHERE price IS NULL;
SELECT symbol, day, price FROM k;
--> A|5|40
--> B|1|14
--> B|1|13

-- An empty store takes either kind, also within the transaction that emptied it.
BEGIN;
DELETE FROM k;
INSERT INTO k VALUES ('A', '2024-01-01', 1);
COMMIT;
SELECT * FROM k;
--> A|2024-01-01|1

-- A statement may read the store that it writes.
INSERT INTO ticks SELECT 'copy', day + 1, price FROM ticks;
UPDATE ticks SET price = (SELECT max_profit(price) FROM ticks AS t WHERE t.symbol = ticks.symbol) WHERE day = 3;
SELECT group_concat(price) FROM ticks;
--> 7,1,4,7,4,5

-- last_insert_rowid() stays as it was.
CREATE TABLE plain(x);
INSERT INTO plain(rowid) VALUES (77);
CREATE VIRTUAL TABLE fresh USING max_profit_store;
INSERT INTO fresh VALUES ('a', 1, 1), ('b', 1, 1);
SELECT last_insert_rowid(), count(*) FROM fresh;
--> 77|2

-- A schema change in mid-transaction connects the store again, and no row is lost or brought back.
BEGIN;
INSERT INTO fresh VALUES ('a', 2, 1);
SAVEPOINT s;
CREATE TABLE other(x);
INSERT INTO fresh VALUES ('a', 3, 1);
ROLLBACK TO s;
INSERT INTO fresh VALUES ('a', 4, 1);
PRAGMA writable_schema = RESET;
INSERT INTO fresh VALUES ('a', 4, 2);
--! already has a row at 4
INSERT INTO fresh VALUES ('a', 5, 1);
ALTER TABLE fresh RENAME TO renamed;
INSERT INTO renamed VALUES ('a', 6, 1);
COMMIT;
SELECT group_concat(day) FROM renamed WHERE symbol = 'a';
--> 1,2,4,5,6

-- Rows for a store that a rollback unmakes do not reach the one that it brings back.
BEGIN;
INSERT INTO renamed VALUES ('c', 1, 1);
SAVEPOINT s;
DROP TABLE renamed;
CREATE VIRTUAL TABLE renamed USING max_profit_store;
INSERT INTO renamed VALUES ('ghost', 1, 1);
ROLLBACK TO s;
COMMIT;
SELECT group_concat(DISTINCT symbol) FROM renamed;
--> a,b,c

-- In temp and in an attached database, in triggers and views of an untrusted schema, and across VACUUM.
PRAGMA trusted_schema = OFF;
ATTACH ':memory:' AS "far away";
CREATE VIRTUAL TABLE "far away"."it's" USING max_profit_store;
CREATE VIRTUAL TABLE temp.renamed USING max_profit_store;
CREATE TRIGGER copy AFTER INSERT ON plain BEGIN INSERT INTO renamed VALUES ('t', NEW.x, NEW.x); END;
CREATE VIEW seen AS SELECT * FROM renamed WHERE symbol = 't';
BEGIN;
INSERT INTO "it's" VALUES ('x', 1, 1);
INSERT INTO temp.renamed VALUES ('y', 1, 1);
INSERT INTO plain VALUES (9), (2);
COMMIT;
VACUUM;
SELECT (SELECT symbol FROM "it's"), (SELECT symbol FROM renamed), max_profit(price) FROM seen;
--> x|y|7

-- Dropping a store drops its blocks.
DROP TABLE "it's";
SELECT count(*) FROM "far away".sqlite_master;
--> 0

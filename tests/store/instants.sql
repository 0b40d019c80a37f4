-- Any other date that the aggregate takes comes back in UTC, as max_profit_parse_time spells it.
CREATE VIRTUAL TABLE t USING max_profit_store;
CREATE TABLE given(n INTEGER PRIMARY KEY, text);
INSERT INTO given(text) VALUES ('2024-01-10T09:00'), ('2024-01-10T09:00:00.000Z'), ('2024-01-10 09:00:00+09:00'),
  ('2024-01-10t00:30:00.120 +0100'), ('2024-01-10 24:00'), (' 2024-01-10 '), ('2024-01-10 09:00:00,50'),
  ('2024-01-10 09:00:00.1234567890'), ('2024-01-10 09:00-05');
INSERT INTO t SELECT n, text, 1 FROM given;
SELECT day, day = max_profit_parse_time(text) FROM given CROSS JOIN t ON symbol = n;
--> 2024-01-10 09:00:00|1
--> 2024-01-10 09:00:00|1
--> 2024-01-10 00:00:00|1
--> 2024-01-09 23:30:00.12|1
--> 2024-01-11 00:00:00|1
--> 2024-01-10|1
--> 2024-01-10 09:00:00.5|1
--> 2024-01-10 09:00:00.123456789|1
--> 2024-01-10 14:00:00|1
INSERT INTO t VALUES ('A', '0000-01-01T00:00+01:00', 1);
--! the time '0000-01-01T00:00+01:00' is neither

-- What clients write for one instant is one row: Python's date and datetime, pandas with a zone, SQLAlchemy,
-- and JavaScript's toISOString().
DELETE FROM t;
INSERT INTO t(day, price) VALUES ('2024-01-03', 5), ('2024-01-03 00:00:00', 5), ('2024-01-03 01:00:00+01:00', 5),
  ('2024-01-03 00:00:00.000000', 5), ('2024-01-03T00:00:00.000Z', 5.0);
SELECT day, price FROM t;
--> 2024-01-03|5

-- Another value is the usual conflict, and an INSERT keeps the spelling that the instant has.
INSERT INTO t(day, price) VALUES ('2024-01-03T00:00Z', 6);
--! the symbol '' already has a row at '2024-01-03', whose price is 5 and not 6; use OR REPLACE
INSERT OR IGNORE INTO t(day, price) VALUES ('2024-01-03T00:00Z', 6);
SELECT changes();
--> 0
INSERT OR REPLACE INTO t(day, price) VALUES ('2024-01-03T00:00Z', 6);
INSERT INTO t(day, price, tiebreak) VALUES ('2024-01-03 00:00', 7, -1), ('2024-01-03 00:00:00.0', 8, 9223372036854775807);
INSERT INTO t VALUES ('B', '2024-01-03 00:00', 9);
SELECT symbol, day, price FROM t;
--> |2024-01-03|7
--> |2024-01-03|6
--> |2024-01-03|8
--> B|2024-01-03 00:00|9

-- An UPDATE of the time sets the spelling, for each of the symbol's rows at that instant. Another UPDATE keeps it.
UPDATE t SET day = '2024-01-03T00:00Z' WHERE price = 6;
UPDATE t SET symbol = '', tiebreak = 1 WHERE symbol = 'B';
SELECT day, count(*) FROM t GROUP BY day;
--> 2024-01-03 00:00:00|4
INSERT INTO t(day, price, tiebreak) VALUES ('2024-01-04', 1, 2), ('2024-01-05', 2, 1);
UPDATE t SET day = '2024-01-03 00:00' WHERE price = 1;
UPDATE OR IGNORE t SET day = '2024-01-03' WHERE price = 2;
SELECT day, count(*) FROM t GROUP BY day;
--> 2024-01-03 00:00|5
--> 2024-01-05|1

-- The rows of one instant may fill many blocks.
DELETE FROM t;
WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 10000)
INSERT INTO t(day, price, tiebreak) SELECT '2024-01-03', i * i % 1009 / 7.0, i FROM n;
UPDATE t SET day = '2024-01-03 00:00' WHERE tiebreak = 5000;
SELECT day, count(*) FROM t GROUP BY day;
--> 2024-01-03 00:00|10000

-- Two series that were loaded without symbols.
CREATE VIRTUAL TABLE unnamed USING max_profit_store;
INSERT INTO unnamed VALUES (NULL, 1, 10), (NULL, 2, 12);
INSERT INTO unnamed VALUES (NULL, 1, 70), (NULL, 2, 75);
--! whose price is 10 and not 70; ... give another series its own symbol
INSERT INTO unnamed VALUES ('B', 1, 70), ('B', 2, 75);
SELECT max_profit(price) FROM unnamed GROUP BY symbol;
--> 2
--> 5

-- With a +, a comparison is SQLite's own, and can be of the bytes.
CREATE VIRTUAL TABLE spelled_twice USING max_profit_store;
INSERT INTO spelled_twice VALUES ('A', '2024-01-03', 1), ('B', '2024-01-03 00:00', 2);
SELECT group_concat(symbol) FROM spelled_twice WHERE +day COLLATE BINARY = '2024-01-03';
--> A
SELECT group_concat(symbol) FROM spelled_twice WHERE day COLLATE BINARY = '2024-01-03';
--> A,B

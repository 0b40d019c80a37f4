-- Stores of dates, of numbers and of nothing.
CREATE VIRTUAL TABLE d USING max_profit_store;
INSERT INTO d VALUES ('', '0000-01-01 00:00:00', 4), ('', '2024-01-01 00:00:00', 2), ('', '2024-01-02 00:00', 1),
  ('', '2024-01-03 10:00:00.500', 3), ('', '9999-12-31 23:59:59.999999999', 5), ('b', '2024-01-02', 9);
CREATE VIRTUAL TABLE v USING max_profit_store;
INSERT INTO v VALUES (5, 17, 103.0), ('', 18, 103), (1.5, 10, 1.5), ('', 0.5, NULL), ('', 1e19, NULL);
CREATE VIRTUAL TABLE named USING max_profit_store(symbol, [c d], price);

-- Bounds compare by their full spelling against dates, and as numbers against numbers.
SELECT count(*) FROM d WHERE day >= '2024' AND day < '2025';
--> 4
SELECT count(*) FROM d WHERE day <= '2024-01-02';
--> 4
SELECT count(*) FROM d WHERE day > 'x';
--> 0
SELECT count(*) FROM d WHERE day GLOB '2024-01-02*';
--> 2
SELECT count(*) FROM d WHERE day >= 2020;
--! the store 'd' holds dates as times, which cannot be compared with 2020; use text
SELECT count(*) FROM d WHERE day <> 2020;
--! cannot be compared with 2020
SELECT count(*) FROM d WHERE day IN ('2024-01-01', 2020);
--! cannot be compared with 2020
SELECT count(*) FROM v WHERE day > '10' AND day <> 17 AND day < 9e999;
--> 2
SELECT count(*) FROM v WHERE day > '2024-01-01';
--! the store 'v' holds numbers as times, which cannot be compared with '2024-01-01'; use a number
SELECT count(*) FROM v WHERE day > x'00';
--! cannot be compared with the BLOB
SELECT (SELECT count(*) FROM v WHERE day > NULL), (SELECT count(*) FROM v WHERE day IS NOT nullif(1, 1)),
       (SELECT count(*) FROM v WHERE symbol = x'35'), (SELECT count(*) FROM named WHERE [c d] > 'x');
--> 0|5|0|0
SELECT count(*) FROM d WHERE symbol = 'B' COLLATE NOCASE;
--> 1

-- Symbols sort by their bytes, whatever those are.
CREATE VIRTUAL TABLE s USING max_profit_store;
INSERT INTO s SELECT CAST(column1 AS TEXT), 1, 1 FROM (VALUES (x'4102'), (x'41'), (x'410100'), (x'4100'), (x'ff'), (x'4101'));
SELECT group_concat(hex(symbol), ' ') FROM s;
--> 41 4100 4101 410100 4102 FF

-- A bound is an instant, however it and the rows are spelled.
CREATE VIRTUAL TABLE t USING max_profit_store;
INSERT INTO t(day, price) VALUES ('2024-01-10 09:00', 1), ('2024-01-10 09:01', 5), ('2024-01-10 09:02', 6);
SELECT max_profit(price) FROM t WHERE day >= max_profit_parse_time('2024-01-10T09:00');
--> 5
SELECT max_profit(price) FROM t WHERE day BETWEEN '2024-01-10T10:00+01:00' AND '2024-01-10T09:01:00.000Z';
--> 4
CREATE VIRTUAL TABLE daily USING max_profit_store;
INSERT INTO daily(day, price) VALUES ('2024-01-02', 1), ('2024-01-03', 2), ('2024-01-04', 4);
SELECT group_concat(day) FROM daily WHERE day >= '2024-01-03 00:00:00';
--> 2024-01-03,2024-01-04

-- A bound that would mislead is refused, and nothing is lost. Both fixes work.
DELETE FROM t WHERE day < '2024-1-5';
--! the store 't' holds dates as times, and '2024-1-5' does not sort among them; write it like '2024-01-05' ... convert it with max_profit_parse_time()
SELECT max_profit(block) FROM max_profit_blocks('t', '2024-1-5');
--! '2024-1-5' does not sort among them
DELETE FROM t WHERE day < '2024-01-05';
DELETE FROM t WHERE day < max_profit_parse_time('2024-1-5');
SELECT count(*), (SELECT max_profit(block) FROM max_profit_blocks('t', max_profit_parse_time('2024-1-5'))) FROM t;
--> 3|5
SELECT (SELECT count(*) FROM daily WHERE day < max_profit_parse_time(column1, column2))
FROM (VALUES ('2024-01-02 9:30', NULL), ('01/04/2024', 'mdy'), ('2024-3', NULL));
--> 1
--> 2
--> 3
SELECT count(*) FROM t WHERE day > '2024-3';
--! '2024-3' does not sort
SELECT count(*) FROM t WHERE day <= '01/03/2024';
--! '01/03/2024' does not sort
SELECT count(*) FROM t WHERE day = '20240103';
--! '20240103' does not sort
SELECT count(*) FROM t WHERE day >= '2024-01-10 9:30';
--! '2024-01-10 9:30' does not sort
SELECT count(*) FROM t WHERE day <> '09:30';
--! '09:30' does not sort
SELECT count(*) FROM t WHERE day < 'month';
--! 'month' does not sort
SELECT count(*) FROM t WHERE day IN ('2024-01-10 09:00', '2024-1-10');
--! '2024-1-10' does not sort
SELECT column1, (SELECT count(*) FROM t WHERE day < column1) FROM (VALUES (''), ('9999'), ('2024-01-10~'), ('2024-02-31'));
--> |0
--> 9999|3
--> 2024-01-10~|3
--> 2024-02-31|3
SELECT (SELECT count(*) FROM t WHERE day = 'month'), (SELECT count(*) FROM t WHERE day IN ('n/a', '2024-01-10T09:00'));
--> 0|1

-- LIKE and GLOB match the text as it is spelled, whatever bounds SQLite makes of them.
SELECT (SELECT count(*) FROM daily WHERE day GLOB '2024-01-0*'), (SELECT count(*) FROM daily WHERE day GLOB '2024-01-03 00*'),
       (SELECT count(*) FROM t WHERE day GLOB '2024-01-10 09:0[12]'), (SELECT count(*) FROM t WHERE day GLOB '2024-01-10T09:00*'),
       (SELECT count(*) FROM t WHERE day LIKE '2024-01-1%' AND day >= '2024-01-10T09:01' AND day < '2024-01-10T09:02');
--> 3|0|2|0|1
SELECT count(*) FROM t WHERE day >= '2024-1-5' AND day < '2024-1-6' AND day LIKE '%09:00';
--! '2024-1-5' does not sort
SELECT count(*) FROM t WHERE day >= '2024' AND day < '2024-3' AND day LIKE '2024%';
--! '2024-3' does not sort
SELECT count(*) FROM t WHERE day >= '2024' AND day < '2025' AND day LIKE NULL;
--> 0

-- != compares instants too, but in the ON of a LEFT JOIN it keeps every row on the left.
SELECT group_concat(price) FROM daily WHERE day != '2024-01-03' AND day IS NOT '2024-01-02' AND day != '2024';
--> 4
CREATE TABLE w(x);
INSERT INTO w VALUES (1);
SELECT count(*), count(x) FROM daily LEFT JOIN w ON day != '2024-01-03';
--> 3|2
SELECT count(*), count(x) FROM v LEFT JOIN w ON day != 18 AND day IS NOT 10;
--> 5|3
SELECT count(*), count(x) FROM v LEFT JOIN w ON day != nullif(1, 1);
--> 5|0

-- Needs SQLite 3.38
SELECT group_concat(price) FROM daily WHERE day != '2024-01-03T00:00Z';
--> 1,4
SELECT count(*), count(x) FROM daily LEFT JOIN w ON day != '2024-01-03T00:00Z';
--> 3|2

-- The fixes for a bound of the other kind.
SELECT (SELECT count(*) FROM d WHERE day >= '2020'), (SELECT count(*) FROM v WHERE day > 17);
--> 5|2

-- Ranges of symbols, which may be numbers.
SELECT group_concat(symbol, ' ') FROM v WHERE symbol > 1 AND symbol <= '5';
--> 1.5 5
SELECT hex(symbol) FROM s WHERE symbol > 'A' AND symbol < 'A' || char(2) ORDER BY symbol DESC;
--> 410100
--> 4101
--> 4100

-- A symbol takes only = and ranges, and a pattern on numbers is left to SQLite.
SELECT (SELECT count(*) FROM v WHERE symbol != '5'), (SELECT count(*) FROM v WHERE day >= 10 AND day < 20 AND day LIKE '%7');
--> 4|1

-- Datasette binds a key as text, which is below every BLOB.
SELECT count(*) FROM t WHERE max_profit_key > 'b''\x01''';
--! max_profit_key is a BLOB, which cannot be compared with text; to page through the store 't' in Datasette, create a view
SELECT price FROM t WHERE max_profit_key > (SELECT min(max_profit_key) FROM t) ORDER BY max_profit_key;
--> 5
--> 6
SELECT price FROM t ORDER BY max_profit_key DESC LIMIT 1;
--> 6

-- With ESCAPE, SQLite passes the bounds of a pattern without the pattern, such as '2024-09' and '2024-0:'.
CREATE VIRTUAL TABLE autumn USING max_profit_store;
INSERT INTO autumn(day, price) VALUES ('2024-08-31', 1), ('2024-09-09', 2), ('2024-09-10', 4), ('2024-10-01', 8);
PRAGMA case_sensitive_like = ON;
SELECT (SELECT sum(price) FROM autumn WHERE day LIKE '2024-09%' ESCAPE '!'),
       (SELECT sum(price) FROM autumn WHERE day LIKE '2024-09-09%' ESCAPE '!');
--> 6|2
SELECT count(*) FROM autumn WHERE day >= '2024-9' AND day < '2024-:';
--! '2024-9' does not sort among them
SELECT count(*) FROM autumn WHERE day >= '2024-09' AND day < '2025-0:';
--! '2025-0:' does not sort among them
PRAGMA case_sensitive_like = OFF;

-- Bounds that would mean something else as instants are refused, and both fixes work.
PRAGMA case_sensitive_like = ON;
SELECT count(*) FROM autumn WHERE day LIKE '2024-09-09 00%' ESCAPE '!';
--! a LIKE with ESCAPE cannot be told from a range that starts at '2024-09-09 00'; put a + before the time
SELECT count(*) FROM autumn WHERE day LIKE '2024-09-0%' ESCAPE '!';
--! a LIKE with ESCAPE cannot be told
SELECT (SELECT count(*) FROM autumn WHERE +day LIKE '2024-09-09 00%' ESCAPE '!'),
       (SELECT count(*) FROM autumn WHERE +day LIKE '2024-09-0%' ESCAPE '!');
--> 0|1
CREATE TABLE hour AS SELECT '2024-09-09 00' AS t0, '2024-09-09 01' AS t1;
SELECT count(*) FROM hour CROSS JOIN autumn ON t1 > day AND t0 <= day;
--! a LIKE with ESCAPE cannot be told ... in a range, put the time on the left
SELECT count(*) FROM hour CROSS JOIN autumn ON day >= t0 AND day < t1;
--> 1
PRAGMA case_sensitive_like = OFF;
SELECT count(*) FROM hour CROSS JOIN autumn ON t1 > day AND t0 <= day;
--> 1

-- A symbol compares by the other side's affinity and collation.
CREATE VIRTUAL TABLE asia USING max_profit_store;
INSERT INTO asia VALUES ('0700', 1, 1), ('0700', 2, 4), ('7203', 1, 10), ('7203', 2, 15), ('acme', 1, 5), ('1e999', 1, 5);
CREATE TABLE codes(whole INTEGER, fraction REAL, untyped, name TEXT COLLATE NOCASE);
INSERT INTO codes VALUES (700, 700, 700, 'ACME'), (7203, 7203, 7203, NULL);
SELECT (SELECT count(*) FROM codes JOIN asia ON symbol = whole), (SELECT count(*) FROM codes JOIN asia ON symbol = fraction),
       (SELECT count(*) FROM codes JOIN asia ON symbol = untyped), (SELECT count(*) FROM codes JOIN asia ON symbol = +whole),
       (SELECT count(*) FROM codes JOIN asia ON name = symbol), (SELECT count(*) FROM codes JOIN asia ON symbol = name);
--> 4|4|0|2|1|0
SELECT whole, max_profit(block) FROM codes LEFT JOIN max_profit_blocks('asia') ON symbol = whole GROUP BY whole;
--> 700|3
--> 7203|5
INSERT INTO codes(whole) VALUES ('-'), ('1e999');
SELECT count(*) FROM codes CROSS JOIN asia ON symbol < whole WHERE whole = '-';
--> 5
SELECT symbol FROM codes CROSS JOIN asia ON symbol = whole WHERE whole > 1e300;
--> 1e999

-- Needs SQLite 3.38
SELECT count(*) FROM asia WHERE symbol IN (SELECT fraction FROM codes);
--> 4

-- Two symbols that are one number have no common order of time. Both fixes work.
INSERT INTO asia VALUES ('700', 0, 2);
SELECT price FROM asia WHERE symbol = CAST(700 AS INTEGER) ORDER BY day;
--! the symbols '0700' and '700' are the same number ... compare the symbol with text, or put it first in ORDER BY
SELECT price FROM asia WHERE symbol = '700' ORDER BY day;
--> 2
SELECT price FROM asia WHERE symbol = CAST(700 AS INTEGER) ORDER BY symbol, day;
--> 1
--> 4
--> 2

-- An IN finds a row once, however it spells the time.
SELECT (SELECT count(*) FROM daily WHERE day IN ('2024-01-03', '2024-01-03 00:00', '2024-01-03T01:00+01:00')),
       (SELECT count(*) FROM daily WHERE (symbol, day) IN (SELECT '', column1 FROM (VALUES ('2024-01-03 00:00'), ('2024-01-03T00:00Z')))),
       (SELECT count(*) FROM daily WHERE (day, symbol) IN (SELECT column1, '' FROM (VALUES ('2024-01-03 00:00'), ('2024-01-03T00:00Z'))));
--> 1|1|1
CREATE TABLE sought(time);
INSERT INTO sought VALUES ('18'), ('18.0');
SELECT count(*) FROM v WHERE (symbol, day) IN (SELECT '', time FROM sought);
--! the time '18.0' is among others that are written in another way ... as in time + 0
UPDATE sought SET time = 18 WHERE time = '18.0';
SELECT count(*) FROM v WHERE (symbol, day) IN (SELECT '', time FROM sought);
--! the time '18' is among others
SELECT count(*) FROM v WHERE (symbol, day) IN (SELECT '', time + 0 FROM sought);
--> 1

-- SQLite too compares instants: under OR and NOT, in the select list, beside an =, and in sorting and grouping.
INSERT INTO daily VALUES ('B', '2024-01-03 00:00:00', 8), ('A', '2024-01-03 00:00', 16);
SELECT (SELECT sum(price) FROM daily WHERE day = '2024-01-03T00:00Z' OR price = 1),
       (SELECT sum(price) FROM daily WHERE NOT day = '2024-01-03 00:00'), (SELECT sum(day <= '2024-01-02 24:00') FROM daily),
       (SELECT sum(price) FROM daily WHERE day = '2024-01-03' AND day >= '2024-01-03 00:00:00');
--> 27|5|4|26
SELECT substr(day, 1, 10), sum(price) FROM daily GROUP BY day;
--> 2024-01-02|1
--> 2024-01-03|26
--> 2024-01-04|4
SELECT count(DISTINCT day) FROM daily;
--> 3

CREATE VIRTUAL TABLE ticks USING max_profit_store;
INSERT INTO ticks VALUES ('A', '2024-01-10', 1), ('A', '2024-01-20 09:30', 4), ('A', '2024-02-10', 6), ('A', '2025-02-20', 9),
  ('B', '2024-01-15', 5.5), ('B', '2024-01-16', NULL), ('B', '2024-01-17', 7);
SELECT symbol, period, max_profit(block), max_profit(block, 'fee', 1) FROM max_profit_blocks('ticks') GROUP BY symbol;
--> A|NULL|8|7
--> B|NULL|1.5|0.5

-- Periods of dates.
SELECT per, group_concat(period) FROM (VALUES ('year'), ('quarter'), ('month'), ('week'), ('day'), ('hour')), max_profit_blocks('ticks', NULL, '2024-02', column1)
WHERE symbol = 'A' GROUP BY per;
--> day|2024-01-10,2024-01-20
--> hour|2024-01-10 00,2024-01-20 09
--> month|2024-01
--> quarter|2024Q1
--> week|2024-01-08,2024-01-15
--> year|2024

-- Periods of numbers, which start at a multiple.
CREATE VIRTUAL TABLE quotes USING max_profit_store(pair, ts, Bid, ask);
INSERT INTO quotes VALUES ('X', -11, 1, 2), ('X', -0.5, 5, 6), ('X', 0, 4, NULL), ('X', 9.5, 2, 3), ('X', 10, 8, 9);
SELECT group_concat(period) FROM max_profit_blocks('quotes', NULL, NULL, '10');
--> -20,-10,0,10
SELECT group_concat(period) FROM max_profit_blocks('quotes', -1, 10, 2.5);
--> -2.5,0.0,7.5
CREATE VIRTUAL TABLE far USING max_profit_store;
INSERT INTO far VALUES ('low', -9223372036854775807, 1), ('high', 1e300, 1);
SELECT period FROM max_profit_blocks('far', NULL, NULL, 10) WHERE symbol = 'low';
--! integer overflow: the period of the time -9223372036854775807 does not fit
SELECT period FROM max_profit_blocks('far', NULL, NULL, 10) WHERE symbol = 'high';
--! pass per as a REAL
SELECT period FROM max_profit_blocks('far', NULL, NULL, 8.0) WHERE symbol = 'high';
--> 1.0e+300
SELECT period FROM max_profit_blocks('far', NULL, NULL, 1e-300) WHERE symbol = 'high';
--> 1.0e+300
SELECT period FROM max_profit_blocks('quotes', NULL, NULL, 'day');
--! max_profit_blocks: per cannot be 'day'; it must be a number above 0
SELECT period FROM max_profit_blocks('quotes', NULL, NULL, 0);
--! per cannot be 0
SELECT period FROM max_profit_blocks('ticks', NULL, NULL, 60);
--! per cannot be 60; it must be 'year', 'quarter', 'month', 'week', 'day' or 'hour'
SELECT period FROM max_profit_blocks('ticks', NULL, NULL, 'decade');
--! per cannot be 'decade'
SELECT period FROM max_profit_blocks('ticks', 2020);
--! holds dates as times, which cannot be compared with 2020

-- A period compares only with its own kind.
SELECT max_profit(block) FROM max_profit_blocks('ticks', NULL, NULL, 'year') WHERE period >= '2025';
--> 0
SELECT max_profit(block) FROM max_profit_blocks('ticks', NULL, NULL, 'year') WHERE period >= 2025;
--! the periods are texts, which cannot be compared with 2025; use text
SELECT max_profit(block) FROM max_profit_blocks('quotes', NULL, NULL, 10) WHERE period < '0';
--! the periods are numbers, which cannot be compared with '0'
SELECT max_profit(block) FROM max_profit_blocks('quotes', NULL, NULL, 10) WHERE period IN (0, 10);
--> 6

-- Every comparison of the period is checked, and needs per.
SELECT count(*) FROM max_profit_blocks('ticks', NULL, NULL, 'year') WHERE period >= '2024' AND period < 2025;
--! the periods are texts, which cannot be compared with 2025
SELECT count(*) FROM max_profit_blocks('ticks', NULL, NULL, 'year') WHERE period != 2025;
--! the periods are texts
SELECT count(*) FROM max_profit_blocks('ticks', NULL, NULL, 'year') WHERE period >= '2024' AND period < '2025' AND period LIKE '2%';
--> 2
SELECT count(*) FROM max_profit_blocks('ticks') WHERE period = '2024-01';
--! period is NULL without the argument per, so no comparison of it can hold; set per, as in WHERE per = 'month', or choose the rows with since and until
SELECT count(*) FROM max_profit_blocks('ticks') WHERE period >= '2024';
--! period is NULL without the argument per
SELECT count(*) FROM max_profit_blocks('ticks') WHERE period LIKE '2024%';
--! period is NULL without the argument per
SELECT count(*) FROM max_profit_blocks('ticks') JOIN ticks ON period = substr(day, 1, 7);
--! period is NULL without the argument per
SELECT max_profit(block) FROM max_profit_blocks('ticks') WHERE period = '2024-01' AND per = 'month' AND symbol = 'A';
--> 3
SELECT max_profit(block) FROM max_profit_blocks('ticks') WHERE since = '2024-01' AND until = '2024-02' AND symbol = 'A';
--> 3
SELECT count(*) FROM max_profit_blocks('ticks') AS a JOIN max_profit_blocks('ticks') AS b ON a.symbol = b.symbol AND a.period IS b.period
WHERE a.period IS NULL AND a.since IS NULL AND a.store IS NOT NULL;
--> 2

-- Only =, IN and an OR of equalities set an argument.
SELECT count(*) FROM max_profit_blocks('ticks') WHERE since >= '2025';
--! since is an argument, so only = can set it; write WHERE since = ..., or pass it in the call
SELECT count(*) FROM max_profit_blocks('ticks', NULL, NULL, 'day') WHERE until BETWEEN '2024' AND '2025';
--! until is an argument
SELECT count(*) FROM max_profit_blocks('ticks') WHERE per != 'day';
--! per is an argument
SELECT count(*) FROM max_profit_blocks('ticks') WHERE time_zone LIKE 'Europe/%';
--! time_zone is an argument
SELECT since, count(*) FROM max_profit_blocks('ticks') WHERE since IN ('2024', '2025') AND (per = 'year' OR per = 'month') GROUP BY since;
--> 2024|7
--> 2025|2
SELECT count(*) FROM (VALUES ('2024'), ('2025')), max_profit_blocks('ticks', column1) WHERE since > '2024';
--> 1

-- IS sets an argument as = does, and one guard serves every table function.
SELECT max_profit(block) FROM max_profit_blocks WHERE store IS 'ticks' AND since IS '2024-02' AND symbol = 'A';
--> 3
SELECT max_profit(price) FROM max_profit_csv('time,price' || char(10) || '2024-01-01 09:00,1' || char(10) || '2024-01-01 10:00,3')
WHERE time_zone IS 'UTC';
--> 2
SELECT count(*) FROM max_profit_csv('1,5') WHERE time_zone LIKE 'UTC';
--! max_profit_csv: time_zone is an argument, so only = can set it
SELECT count(*) FROM max_profit_trades WHERE plan_data > x'00';
--! max_profit_trades: plan_data is an argument
SELECT count(*) FROM max_profit_blocks('ticks', NULL, NULL, 'year') WHERE since = '2025';
--! since is an argument ... give it no NULL besides
SELECT count(*) FROM max_profit_blocks('ticks') WHERE per = 'year' AND since = '2025';
--> 1

-- Each side of an OR may set arguments of its own, and a block that both find comes once.
SELECT per, period, max_profit(block) FROM max_profit_blocks('ticks')
WHERE symbol = 'A' AND ((per = 'month' AND period = '2024-01') OR (per = 'year' AND period = '2024')) GROUP BY 1, 2;
--> month|2024-01|3
--> year|2024|5
SELECT count(*), min(price_column) FROM max_profit_blocks('ticks', '2024', '2025')
WHERE (per = 'month' AND period = '2024-02') OR (per = 'month' AND symbol = 'A') OR (per = 'year' AND symbol = 'B');
--> 3|price
SELECT group_concat(time) FROM max_profit_csv('time,price' || char(10) || '2024-01-01 09:00,1' || char(10) || '2024-01-01 10:00,3')
WHERE (time_zone = '+01:00' AND price = 1) OR (time_zone = '+05:00' AND price = 3);
--> 2024-01-01 08:00:00,2024-01-01 05:00:00

-- = finds a period by its name, and a name that no period has finds nothing.
SELECT column2, count(block) FROM (VALUES ('year', '2024'), ('quarter', '2025Q1'), ('month', '2024-01'), ('week', '2024-01-15'),
  ('day', '2024-01-20'), ('hour', '2024-01-20 09'), ('week', '2024-01-16'), ('quarter', '2024Q5'), ('month', '2024'), ('day', '2024-02-31'),
  ('week', '0000-01-01'), ('day', NULL))
LEFT JOIN max_profit_blocks('ticks') ON per = column1 AND period = column2 GROUP BY 1 HAVING count(block);
--> 2024|2
--> 2024-01|2
--> 2024-01-15|2
--> 2024-01-20|1
--> 2024-01-20 09|1
--> 2025Q1|1
SELECT group_concat(period) FROM max_profit_blocks('quotes', NULL, NULL, 2.5) WHERE period IN (-2.5, 0, 1, 7.5, 9e999);
--> -2.5,0.0,7.5
SELECT count(*) FROM max_profit_blocks('ticks', NULL, NULL, 'quarter') WHERE period = '2024q1' COLLATE NOCASE;
--> 2

-- IS NOT holds of an argument that has no value, so it is no mistake.
SELECT per, count(DISTINCT period) FROM (VALUES (NULL), ('year'), ('day')), max_profit_blocks('ticks', '2024', '2025', column1)
WHERE per IS NOT 'day' GROUP BY per;
--> NULL|0
--> year|1

-- A zone moves the periods, and the bounds that have no offset.
CREATE VIRTUAL TABLE power USING max_profit_store;
INSERT INTO power(day, price) VALUES ('2024-06-01T00:00+02:00', 10), ('2024-06-01T01:00+02:00', 20),
  ('2024-06-01T02:00+02:00', 50), ('2024-06-01T03:00+02:00', 60);
SELECT period, max_profit(block) FROM max_profit_blocks('power') WHERE per = 'day' AND time_zone = '+02:00' GROUP BY period;
--> 2024-06-01|50
SELECT column1, max_profit(block) FROM (VALUES ('2024-06'), ('2024-06-01 01:00'), ('2024-06-01 00:00Z')), max_profit_blocks('power', column1)
WHERE time_zone = '+02:00' GROUP BY 1;
--> 2024-06|50
--> 2024-06-01 00:00Z|10
--> 2024-06-01 01:00|40
CREATE VIRTUAL TABLE tokyo USING max_profit_store;
INSERT INTO tokyo(day, price) VALUES ('2024-01-30 00:00:00+09:00', 1), ('2024-01-31 00:00:00+09:00', 3),
  ('2024-02-01 00:00:00+09:00', 10), ('2024-02-02 00:00:00+09:00', 14);
SELECT period, max_profit(block) FROM max_profit_blocks('tokyo', NULL, NULL, 'month', NULL, NULL, NULL, '+09:00') GROUP BY period;
--> 2024-01|2
--> 2024-02|4

-- Days of 23 and 25 hours, over prices that rise by 1 each hour. Needs the time zone database.
CREATE VIRTUAL TABLE hours USING max_profit_store;
WITH RECURSIVE n(i) AS (VALUES (0) UNION ALL SELECT i + 1 FROM n WHERE i < 8900)
INSERT INTO hours(day, price) SELECT datetime('2023-12-31', i || ' hours'), i FROM n;
SELECT period, max_profit(block) + 1 FROM max_profit_blocks('hours', '2024', '2025', 'day') WHERE time_zone = 'Europe/Berlin'
GROUP BY period HAVING max_profit(block) + 1 != 24;
--> 2024-03-31|23
--> 2024-10-27|25
SELECT period, max_profit(block) FROM max_profit_blocks('power') WHERE per = 'day' AND time_zone = 'Europe/Berlin' GROUP BY period;
--> 2024-06-01|50

-- A local bound in the hour that repeats is the earlier instant. Needs the time zone database.
SELECT (SELECT max_profit(block) FROM max_profit_blocks('hours', '2024-10-27', '2024-10-27 02:50') WHERE time_zone = 'Europe/Berlin'),
       (SELECT max_profit(block) FROM max_profit_blocks('hours', '2024-10-27 02:50', '2024-10-27 05:00') WHERE time_zone = 'Europe/Berlin'),
       (SELECT max_profit(block) FROM max_profit_blocks('hours') WHERE per = 'hour' AND period = '2024-10-27 02' AND time_zone = 'Europe/Berlin');
--> 2|2|1

-- A zone needs times of day, in every row that is read. Each fix works.
SELECT count(*) FROM max_profit_blocks('power') WHERE time_zone = 'Berlin time';
--! the time_zone 'Berlin time' is unknown
SELECT count(*) FROM max_profit_blocks('quotes') WHERE time_zone = 'UTC';
--! the store 'quotes' holds numbers as times, which have no time zone; leave the time_zone out, or store dates, such as datetime(time, 'unixepoch') gives
CREATE VIRTUAL TABLE mixed USING max_profit_store;
SELECT count(*) FROM max_profit_blocks('mixed') WHERE time_zone = 'UTC';
--> 0
INSERT INTO mixed SELECT pair, datetime(ts, 'unixepoch'), bid FROM quotes WHERE ts IN (-11, 0);
SELECT max_profit(block) FROM max_profit_blocks('mixed') WHERE time_zone = 'UTC';
--> 3
WITH RECURSIVE n(i) AS (VALUES (0) UNION ALL SELECT i + 1 FROM n WHERE i < 600)
INSERT INTO mixed SELECT 'A', substr(datetime('2024-01-01', i || ' hours'), 1, CASE i WHEN 480 THEN 10 ELSE 19 END), i FROM n;
SELECT count(*) FROM max_profit_blocks('mixed') WHERE time_zone = '-05:00';
--! the row of the symbol 'A' at '2024-01-21' has no time of day, so a time_zone cannot apply to it; leave the time_zone out, or pick other rows
SELECT max_profit(block) FROM max_profit_blocks('mixed') WHERE symbol = 'A';
--> 600
SELECT max_profit(block) FROM max_profit_blocks('mixed', '2024-01-21 01:00Z') WHERE time_zone = '-05:00';
--> 119
SELECT max_profit(block) FROM max_profit_blocks('mixed', '2024', '2024-01-21 00:00Z') WHERE time_zone = '-05:00';
--> 474

-- A list of periods is checked too.
SELECT count(*) FROM max_profit_blocks('quotes', NULL, NULL, 10) WHERE period IN (0, 'x');
--! the periods are numbers
SELECT max_profit(block) FROM max_profit_blocks('ticks', NULL, NULL, 'year') WHERE period = 2024;
--! the periods are texts
SELECT max_profit(block) FROM max_profit_blocks('ticks', NULL, NULL, 'year') WHERE period IN (2024, 2025);
--! the periods are texts
SELECT count(*) FROM max_profit_blocks('ticks', NULL, NULL, 'year') WHERE period IN (SELECT 1 WHERE 0);
--> 0

-- The columns.
SELECT price_column, max_profit(block) FROM max_profit_blocks('quotes');
--> Bid|10
SELECT max_profit(block) FROM max_profit_blocks('quotes') WHERE ask_column = 'ASK';
--! the row at the time 0 has a price, but its ask is NULL; fill in the ask with UPDATE
UPDATE quotes SET ask = 5 WHERE ask IS NULL;
SELECT max_profit(block) FROM max_profit_blocks('quotes') WHERE ask_column = 'ASK';
--> 8
SELECT max_profit(block) FROM max_profit_blocks('quotes', 0, NULL, NULL, 'ask');
--> 6
SELECT block FROM max_profit_blocks('quotes', NULL, NULL, NULL, NULL, 'ts');
--! ask_column must name one of the store's number columns, which are 'Bid', 'ask'
CREATE VIRTUAL TABLE metals USING max_profit_store(mine, day, gold, silver);
SELECT block FROM max_profit_blocks('metals');
--! price_column must name one of the store's number columns, which are 'gold', 'silver'
SELECT count(*), max_profit(block) FROM max_profit_blocks('metals', '2020', 5, 'day', 'gold');
--> 0|0

-- The store is looked up as SQLite would, or in a schema. Its name stays a name.
CREATE VIRTUAL TABLE temp."far" USING max_profit_store;
INSERT INTO temp.far VALUES ('near', 1, 1);
SELECT (SELECT symbol FROM max_profit_blocks('FAR') WHERE schema = 'temp'), (SELECT min(symbol) FROM max_profit_blocks('far') WHERE schema = 'main');
--> near|high
SELECT symbol FROM max_profit_blocks('far');
--! more than one database has a store named 'far'; say which, as in WHERE schema = 'main'
CREATE TABLE plain(max_profit_key);
CREATE VIEW seen AS SELECT *, max_profit_key FROM ticks WHERE price > 5;
SELECT * FROM max_profit_blocks('plain');
--! found no store named 'plain'
SELECT * FROM max_profit_blocks('seen');
--! found no store named 'seen'
SELECT * FROM max_profit_blocks('ticks" --');
--! found no store named
SELECT * FROM max_profit_blocks('ticks') WHERE schema = x'00';
--! found no store named 'ticks'
SELECT * FROM max_profit_blocks;
--! found no store named NULL

-- Blocks hold uncommitted rows too.
BEGIN;
INSERT INTO ticks VALUES ('A', '2026-01-01', 100);
SELECT max_profit(block) FROM max_profit_blocks('ticks') WHERE symbol = 'A';
--> 99
ROLLBACK;

-- A statement that writes the store reads the blocks that were there before it.
BEGIN;
INSERT INTO quotes(pair, ts, bid) SELECT symbol || 'x', period, 1 FROM max_profit_blocks('quotes', NULL, NULL, 10);
SELECT pair, count(*) FROM quotes GROUP BY pair;
--> X|5
--> Xx|4
ROLLBACK;

-- A NULL block is skipped.
SELECT column1, max_profit(block), max_profit(block, 'cooldown', 1), max_profit_value(max_profit_summary(block))
FROM (VALUES ('A'), ('none')) LEFT JOIN max_profit_blocks('ticks') ON symbol = column1 GROUP BY 1;
--> A|8|8|8
--> none|0|0|0
SELECT max_profit(b) FROM (SELECT NULL AS b UNION ALL SELECT block FROM max_profit_blocks('quotes') UNION ALL SELECT NULL);
--> 10

-- A plan gives the times as they went in.
SELECT * FROM max_profit_trades((SELECT max_profit_plan(block) FROM max_profit_blocks('ticks', NULL, '2024-02') WHERE symbol = 'A'));
--> 1|long|2024-01-10|1|2024-01-20 09:30|4|3

-- Limits that the rows cannot reach need no states here either.
SELECT max_profit(block, 'max_trades', 1e9, 'capacity', 1e6) FROM max_profit_blocks('quotes');
--> 10

-- What cannot go with blocks.
SELECT max_profit(block) FROM max_profit_blocks('ticks');
--! a group has blocks of the symbols 'A' and 'B'; GROUP BY symbol
SELECT max_profit(block, 'sorted', 1) FROM (SELECT block FROM max_profit_blocks('quotes', NULL, NULL, 10) ORDER BY period DESC LIMIT -1);
--! 'sorted' is 1, but the time 0 arrived after 10
SELECT max_profit(block) FROM (SELECT block FROM max_profit_blocks('quotes') UNION ALL SELECT block FROM max_profit_blocks('ticks', '2025'));
--! have no order; do not mix
SELECT max_profit(block) FROM (SELECT block FROM max_profit_blocks('quotes', NULL, 0) UNION ALL SELECT block FROM max_profit_blocks('quotes', 0, NULL, NULL, NULL, 'ask'));
--! some blocks have an ask_column and others have none
SELECT max_profit(block, 'ask', 1) FROM max_profit_blocks('quotes');
--! the rule 'ask' cannot go with blocks
SELECT max_profit_plan(block, 'tiebreak', 1) FROM max_profit_blocks('quotes');
--! the rule 'tiebreak' cannot go with blocks
SELECT max_profit(block, 'fee', period + 20) FROM max_profit_blocks('quotes', NULL, NULL, 10);
--! the rule 'fee' changes from 0 to 10
SELECT max_profit(b) FROM (SELECT 1 AS b UNION ALL SELECT block FROM max_profit_blocks('quotes'));
--! a group has both blocks and prices
SELECT max_profit(b) FROM (SELECT block AS b FROM max_profit_blocks('quotes') UNION ALL SELECT 1);
--! a group has both blocks and prices
SELECT max_profit(block, period) FROM max_profit_blocks('quotes');
--! a block takes the place of both the price and the time
SELECT max_profit(x'00', 'fee', 1);
--! the BLOB x'00' is not a block
SELECT max_profit(block) OVER (ORDER BY period) FROM max_profit_blocks('quotes', NULL, NULL, 10);
--! a window cannot take blocks; make a summary
SELECT max_profit(block, 'fee', 1) OVER (ORDER BY period ROWS BETWEEN 1 FOLLOWING AND 2 FOLLOWING) FROM max_profit_blocks('quotes', NULL, NULL, 10);
--! a window cannot take blocks

-- It reads a table by name, so a schema that is not trusted may not use it.
CREATE VIEW by_blocks AS SELECT max_profit(block) FROM max_profit_blocks('quotes');
PRAGMA trusted_schema = OFF;
SELECT * FROM by_blocks;
--! unsafe use of virtual table

-- Release 0.2.0 stored 2 as the sum of this block's rises, from 9007199254740993 to 9007199254740994.0.
CREATE VIRTUAL TABLE rounded USING max_profit_store;
.output quiet.txt
.dbconfig defensive off
.output
DELETE FROM rounded_blocks;
INSERT INTO rounded_blocks VALUES (X'', X'4d5850420100020000f4242a9bf65a7d61'),
  (X'0000', X'4d5850420102000000020001bff000000000000000000000800000000000000000c0000000000000000000000080000000000000000002000501000000000020000100000000004043000000000000004000000000000000000600ff01020200000000160304ff03d6aad5aad5aad50a80808080808080e02c00ecdee97a56e3907e');
SELECT max_profit(block) FROM max_profit_blocks('rounded');
--> 1.0
SELECT integrity_check FROM pragma_integrity_check('rounded') WHERE integrity_check != 'ok'; -- Needs SQLite 3.33

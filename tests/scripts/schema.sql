.read sql/schema.sql
.read sql/schema.sql

-- The query as asked is right whatever the inserts, the indexes and the planner do.
INSERT INTO ticks(day, price) VALUES (5, 6), (2, 1), (6, 4), (1, 7), ('4', '3'), (3, 5);
SELECT max_profit(price) FROM ticks ORDER BY day;
--> 7
CREATE INDEX by_price ON tick_rows(price);
CREATE INDEX by_symbol_and_price ON tick_rows(symbol, price);
ANALYZE;
SELECT max_profit(price) FROM ticks ORDER BY day;
--> 7
SELECT max_profit(price) FROM ticks WHERE price > 1 ORDER BY day DESC;
--> 3
PRAGMA reverse_unordered_selects = ON;
SELECT max_profit(price) FROM ticks ORDER BY day;
--> 7

-- So it is for several symbols.
INSERT INTO ticks VALUES ('b', '2024-01-10', 9), ('b', '2024-01-09 23:59:59.5', 2), ('b', '2024-01-09 10:00', 4);
SELECT max_profit(price) FROM ticks GROUP BY symbol ORDER BY symbol DESC;
--> 7
--> 7
SELECT max_profit(price) FROM ticks WHERE symbol = 'b' ORDER BY day;
--> 7
PRAGMA reverse_unordered_selects = OFF;

-- Text that spells a number is one, on every version of SQLite.
INSERT INTO ticks VALUES ('t', '17', '2'), ('t', ' 1.5e0', '2.5');
SELECT typeof(day), typeof(price) FROM ticks WHERE symbol = 't';
--> real|real
--> integer|integer
INSERT INTO ticks VALUES ('t', '1e999', 1);
--! day must be
DELETE FROM ticks WHERE symbol = 't';

-- The view takes UPDATE and DELETE.
UPDATE ticks SET price = '12.5', day = '2024-01-11' WHERE price = 9;
DELETE FROM ticks WHERE symbol = '';
SELECT * FROM ticks;
--> b|2024-01-09 10:00|4
--> b|2024-01-09 23:59:59.5|2
--> b|2024-01-11|12.5

-- And .import. A blank price is a missing one, and a second import changes nothing.
SELECT writefile('c.csv', 'c,2,8' || char(10) || 'c,3,' || char(10) || 'c,1,5.5' || char(10)) > 0;
--> 1
.mode csv
.import c.csv ticks
.import c.csv ticks
.mode list
SELECT count(*), count(price), max_profit(price) FROM ticks WHERE symbol = 'c';
--> 3|2|2.5

-- Prices that are no numbers are refused.
INSERT INTO ticks VALUES ('d', 1, '12abc');
--! price must be a number
INSERT INTO ticks VALUES ('d', 1, x'');
--! price must be a number
INSERT INTO ticks VALUES ('d', 1, 9e999);
--! price must be a number
UPDATE ticks SET price = '$3';
--! price must be a number

-- So are days that would not sort in time order.
INSERT INTO ticks VALUES ('d', '01/02/2024', 1);
--! day must be a number or a valid YYYY-MM-DD
INSERT INTO ticks VALUES ('d', '2024-1-2', 1);
--! day must be
INSERT INTO ticks VALUES ('d', '2023-02-29', 1);
--! day must be
INSERT INTO ticks VALUES ('d', 'now', 1);
--! day must be
INSERT INTO ticks VALUES ('d', '2024-01-02T10:00', 1);
--! day must be
INSERT INTO ticks VALUES ('d', '2024-01-02 24:00', 1);
--! day must be
INSERT INTO ticks VALUES ('d', '2024-01-02 10:00:00.5+01:00', 1);
--! day must be
INSERT INTO ticks VALUES ('d', x'31', 1);
--! day must be
INSERT INTO ticks VALUES ('d', NULL, 1);
--! NOT NULL
INSERT INTO ticks VALUES ('b', 5, 1);
--! cannot have both numbers and dates
UPDATE ticks SET day = 5 WHERE symbol = 'b' AND price = 4;
--! cannot have both numbers and dates
INSERT INTO ticks VALUES ('b', '2024-01-11 00:00:00', 1);
--! this day is already there
INSERT INTO ticks VALUES ('b', '2024-01-09 23:59:59.500', 1);
--! this day is already there
INSERT INTO ticks VALUES ('d', 1, 1), ('c', 1, 6);
--! UNIQUE
SELECT count(*) FROM ticks;
--> 6

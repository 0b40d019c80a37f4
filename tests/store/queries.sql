-- Stores of dates, of numbers and of nothing.
CREATE VIRTUAL TABLE d USING max_profit_store;
INSERT INTO d VALUES ('', '0000-01-01 00:00:00', 4), ('', '2024-01-01 00:00:00', 2), ('', '2024-01-02 00:00', 1),
  ('', '2024-01-03 10:00:00.500', 3), ('', '9999-12-31 23:59:59.999999999', 5), ('b', '2024-01-02', 9);
CREATE VIRTUAL TABLE v USING max_profit_store;
INSERT INTO v VALUES (5, 17, 103.0), ('', 18, 103), (1.5, 10, 1.5), ('', 0.5, NULL), ('', 1e19, NULL);
CREATE VIRTUAL TABLE named USING max_profit_store(symbol, [c d], price);

-- Bounds compare as text against dates, and as numbers against numbers.
SELECT count(*) FROM d WHERE day >= '2024' AND day < '2025';
--> 4
SELECT count(*) FROM d WHERE day <= '2024-01-02';
--> 3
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
SELECT count(*) FROM v WHERE day > '10' AND day <> '17' AND day < 9e999;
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
SELECT count(*) FROM d WHERE max_profit_key MATCH 'x';
--> 0

-- Symbols sort by their bytes, whatever those are.
CREATE VIRTUAL TABLE s USING max_profit_store;
INSERT INTO s SELECT CAST(column1 AS TEXT), 1, 1 FROM (VALUES (x'4102'), (x'41'), (x'410100'), (x'4100'), (x'ff'), (x'4101'));
SELECT group_concat(hex(symbol), ' ') FROM s;
--> 41 4100 4101 410100 4102 FF

-- Equity is what closing everything would leave. tests/results/property_plans.c checks it under all rules.
CREATE TABLE t(day, price, held);
INSERT INTO t VALUES (1, 10, 1), (2, 12, 1), (3, 11, 0), (4, 15, 0);
SELECT group_concat(equity, ' ') FROM max_profit_positions((SELECT max_profit_plan(price, day, 'position', held) FROM t));
--> 0 2 1 1
SELECT group_concat(equity, ' ') FROM max_profit_positions((SELECT max_profit_plan(price, day, 'position', held, 'fee', 2) FROM t));
--> -2 0 -1 -1
SELECT group_concat(equity, ' ') FROM max_profit_positions((SELECT max_profit_plan(price, day, 'position', held, 'capital', 100) FROM t));
--> 0.0 20.0 10.0 10.0

-- A short is bought back at the ask.
SELECT group_concat(equity, ' ') FROM max_profit_positions((
  SELECT max_profit_plan(price, day, 'position', -held, 'side', 'short', 'ask', price + day) FROM t));
--> -1 -4 -4 -4

-- It is hidden, and a copy keeps its type.
CREATE TABLE copied AS SELECT *, equity FROM max_profit_positions((SELECT max_profit_plan(price * 1.0, day) FROM t));
SELECT * FROM copied WHERE time = 4;
--> 4|15.0|0|6.0

-- Under capital, a price that has not moved has gained exactly nothing.
SELECT min(equity), max(equity) FROM max_profit_positions((SELECT max_profit_plan(0.7, day, 'position', held, 'capital', 1e30) FROM t));
--> 0.0|0.0

-- It is exact over 64 bits, also for several units, and overflows only where it is selected.
SELECT group_concat(equity, ' ') FROM max_profit_positions((
  SELECT max_profit_plan(9223372036854775801 + key, key, 'capacity', 3, 'position', min(key + 1, 5 - key)) FROM json_each('[0, 0, 0, 0, 0, 0]')));
--> 0 1 3 6 8 9
CREATE TABLE huge AS
SELECT max_profit_plan(value, key, 'position', 1) AS plan FROM json_each('[-9223372036854775807, 9223372036854775807, 0]');
SELECT equity FROM huge, max_profit_positions(plan) WHERE time = 2;
--> 9223372036854775807
SELECT equity FROM huge, max_profit_positions(plan) WHERE time = 1;
--! max_profit_positions: integer overflow
SELECT max_profit_svg(max_profit_plan(value, key, 'position', 1)) FROM json_each('[-1e308, 1e308, 0]');
--! max_profit_svg: overflow

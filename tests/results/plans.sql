-- The three worked examples.
SELECT * FROM max_profit_trades((SELECT max_profit_plan(value, key + 1) FROM json_each('[7, 1, 5, 3, 6, 4]')));
--> 1|long|2|1|3|5|4
--> 2|long|4|3|5|6|3
SELECT * FROM max_profit_trades((SELECT max_profit_plan(value, key + 1) FROM json_each('[1, 2, 3, 4, 5]')));
--> 1|long|1|1|5|5|4
SELECT count(*) FROM max_profit_trades((SELECT max_profit_plan(value, key + 1) FROM json_each('[7, 6, 4, 3, 1]')));
--> 0

-- Among equal plans: the fewest rows held, then the earliest.
SELECT entry_time, exit_time FROM max_profit_trades((SELECT max_profit_plan(value, key) FROM json_each('[1, 1, 5, 5]')));
--> 1|2
SELECT entry_time FROM max_profit_trades((SELECT max_profit_plan(value, key, 'max_trades', 1) FROM json_each('[5, 6, 1, 2]')));
--> 0

-- Rounding never makes a trade, but a true gain does, however small or beside whatever.
-- Fractions are text here, since some builds of json_each read them by the locale.
CREATE TABLE rounding(prices, fee, cooldown);
INSERT INTO rounding VALUES ('["0.1", "0.2", "0.2", "0.3"]', 0, 0), ('["0.7", "0.8"]', 0.1, 0), ('["0.7", "0.8", "0.0"]', 0.1, 1),
  ('["0.3", "0.30000000000000004"]', 0, 0), ('[1e-300, 2e-300]', 0, 0), ('["1.0", "1.00000000000001"]', 0, 0),
  ('[0, "0.001", 0, 1e16, 0, "0.001"]', 0, 0), ('[9007199254740992, 9007199254740993]', 0, 0),
  ('["0.2", "101.3", "0.1", "3.4e38", "0.1", "9.97e36"]', 0, 0), ('["0.7", "0.7", "0.1", 1e20, "0.1", 13e21]', 0, 0);
SELECT (SELECT count(*) FROM max_profit_trades(plan))
FROM (SELECT max_profit_plan(value, key, 'fee', fee, 'cooldown', cooldown) AS plan
      FROM rounding, json_each(prices) GROUP BY rounding.rowid);
--> 1
--> 0
--> 0
--> 0
--> 1
--> 1
--> 3
--> 1
--> 3
--> 2

-- That holds for a trade of any length.
WITH RECURSIVE n(i) AS (VALUES (0) UNION ALL SELECT i + 1 FROM n WHERE i < 600)
SELECT count(*) FROM max_profit_trades((
  SELECT max_profit_plan(CASE i WHEN 0 THEN 0.7 WHEN 599 THEN 0.8 WHEN 600 THEN 0.0 ELSE 0.75 END, i, 'fee', 0.1) FROM n));
--> 0

-- A reversal is two trades, and a purchase shows the ask.
CREATE TABLE both_sides AS
SELECT max_profit_plan(value, key, 'side', 'both', 'ask', value + 1, 'fee', 1) AS plan FROM json_each('[1, 9, 1]');
SELECT trades.* FROM both_sides, max_profit_trades(plan) AS trades;
--> 1|long|0|2|1|9|6
--> 2|short|1|9|2|2|6
SELECT rowid, * FROM max_profit_positions((SELECT plan FROM both_sides));
--> 1|0|1|1
--> 2|1|9|-1
--> 3|2|1|0

-- A price and its ask keep their own types.
SELECT entry_price, exit_price FROM max_profit_trades((SELECT max_profit_plan(value, key, 'ask', 0.0) FROM json_each('[0, 2]')));
--> 0.0|2

-- Units pair first in, first out. Under 'capital', profits compound.
SELECT entry_time, exit_time, profit FROM max_profit_trades((SELECT max_profit_plan(value, key, 'capacity', 2) FROM json_each('[1, 2, 8, 10]')));
--> 0|2|7
--> 1|3|8
SELECT profit FROM max_profit_trades((SELECT max_profit_plan(value, key, 'capital', 100) FROM json_each('[10, 20, 10, 30]')));
--> 100.0
--> 400.0

-- Times come back as they went in, and prices as numbers.
SELECT quote(time), quote(price) FROM max_profit_positions((
  SELECT max_profit_plan(column2, column1) FROM (VALUES (' 010', '2'), (2.0, '1.50'), (1, 7), (3, NULL), (1, 7))));
--> 1|7
--> 2.0|1.5
--> ' 010'|2
SELECT entry_time, exit_time FROM max_profit_trades((
  SELECT max_profit_plan(column2, column1) FROM (VALUES ('2024-01-02T09:00+09:00', 2), ('2024-01', 1))));
--> 2024-01|2024-01-02T09:00+09:00

-- The plan may come from a table that stands later in the join, and the hidden column shows it.
SELECT count(*), min(plan_data = plan) FROM max_profit_trades(both_sides.plan), both_sides;
--> 2|1
SELECT count(*) FROM both_sides, max_profit_trades(plan) WHERE trade = 2 AND plan_data > x'00';
--> 1

-- A NULL plan, and a plan of no rows, give no rows.
SELECT (SELECT count(*) FROM max_profit_trades(NULL)), (SELECT count(*) FROM max_profit_positions(NULL)), max_profit_svg(NULL);
--> 0|0|NULL
SELECT count(*) FROM max_profit_positions((SELECT max_profit_plan(1, 1) WHERE 0));
--> 0

-- What is not a plan is refused.
SELECT * FROM max_profit_trades;
--! max_profit_trades: needs a plan
SELECT * FROM max_profit_positions('abc');
--! max_profit_positions: 'abc' is not a plan; pass the BLOB that max_profit_plan() gives
SELECT * FROM max_profit_trades((SELECT max_profit_summary(1, 1)));
--! is not a plan
SELECT max_profit_svg(substr(plan, 1, 30)) FROM both_sides;
--! max_profit_svg: the plan is damaged

-- So is the plan of an earlier release, here of one price.
SELECT * FROM max_profit_positions(X'4D5850500300000001000000000000000500000000000000CBB5461937C6CFB2');
--! the plan was made by an earlier release; make it again with max_profit_plan()
SELECT * FROM max_profit_positions((SELECT max_profit_plan(5, 1)));
--> 1|5|0

-- A plan fails as max_profit does.
SELECT max_profit_plan(column1, 1) FROM (VALUES (1), (2));
--! max_profit_plan: different prices at the same time 1
SELECT max_profit_plan(value, key) FROM json_each('[-9223372036854775807, 9223372036854775807]');
--! max_profit_plan: integer overflow
SELECT max_profit_plan(value, key) FROM json_each('[-1e308, 1e308, -1e308, 1e308]');
--! max_profit_plan: overflow

-- An OR over two calls keeps the rows of both, and one over a single call repeats none.
CREATE TABLE two AS SELECT max_profit_plan(value, key) AS a, max_profit_plan(value * 10, key) AS b FROM json_each('[1, 2]');
SELECT sum(profit) FROM two, max_profit_trades WHERE (plan_data = a AND trade = 1) OR (plan_data = b AND trade > 0);
--> 11
SELECT sum(price) FROM two, max_profit_positions WHERE (plan_data = a AND time >= 0) OR (plan_data = b AND time > 0) OR (plan_data = a AND time = 1);
--> 23
SELECT sum(price) FROM max_profit_csv
WHERE (csv_data = '1,5' AND seq = 1) OR (csv_data = '1,70' AND seq > 0);
--> 75
SELECT group_concat(positions.rowid) FROM two, max_profit_positions(b) AS positions;
--> 1,2

-- A second load does nothing, even during a statement.
SELECT load_extension('build/max_profit'), max_profit(value) FROM json_each('[1, 3]');
--> NULL|2

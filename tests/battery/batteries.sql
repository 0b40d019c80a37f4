-- Worked examples. `value` is the price and `key` the time.
SELECT max_profit(value, key, 'minutes', 60, 'power', 1, 'capacity', 1, 'efficiency', 0.85) = 85 FROM json_each('[0, 100]');
--> 1
SELECT max_profit(value, key, 'minutes', 60, 'power', 1, 'capacity', 1.5),
       max_profit(value, key, 'capacity', 2, 'minutes', 15, 'power', 1) FROM json_each('[10, 20, 80, 90]');
--> 110.0|35.0
SELECT max_profit(value, key, 'minutes', 60, 'power', 1, 'capacity', 1, 'max_cycles', 1.5) FROM json_each('[10, 50, 10, 90]');
--> 100.0
SELECT max_profit(value, key, 'minutes', 60, 'power', 1, 'capacity', 2, 'final', 1) FROM json_each('[10, 20]');
--> -10.0
SELECT max_profit(5, key, 'minutes', 60, 'power', 5, 'capacity', 10, 'ask', 30, 'load', value) FROM json_each('[-3, 2]');
--> 50.0

-- The other rules, one at a time. They may come as text.
CREATE TABLE p AS SELECT key AS t, value AS price FROM json_each('[10, 20, 80, 90]');
WITH extra(rule, value) AS (VALUES ('fee', 65), ('fee_rate', '0.1'), ('charge_power', 0.25), ('initial', 2),
                                   ('final', 'any'), ('max_cycles', 0), ('sorted', 1), ('ask', 85))
SELECT rule, max_profit(price, t, 'minutes', '60', 'power', '1', 'capacity', '2', rule, value) FROM extra, p GROUP BY rule;
--> ask|5.0
--> charge_power|40.0
--> fee|15.0
--> fee_rate|120.0
--> final|140.0
--> initial|0.0
--> max_cycles|0.0
--> sorted|140.0
SELECT max_profit(price, t, 'minutes', 60, 'power', 1, 'capacity', 2, 'initial', 2, 'final', 'any') FROM p;
--> 170.0

-- Terms change from row to row, and back.
SELECT max_profit(price, t, 'minutes', 60, 'power', t <> 1, 'capacity', 2),
       max_profit(price, t, 'minutes', 60 / (1 + t % 2), 'power', 1, 'capacity', 2),
       max_profit(price, t, 'minutes', 60, 'power', 1, 'capacity', 2, 'export_limit', CASE t WHEN 3 THEN 0.5 ELSE 'any' END) FROM p;
--> 80.0|105.0|105.0

-- Solar past the export limit is free to store, and the battery delivers only what the limit lets out.
WITH limits(most) AS (VALUES (0), (1), (2), (3), (1e308))
SELECT group_concat(saved, ' ') FROM (
  SELECT max_profit(5, key, 'minutes', 60, 'power', 5, 'capacity', 10, 'ask', 30, 'load', value, 'export_limit', most) AS saved
  FROM limits, json_each('[-3, 2]') GROUP BY most);
--> 60.0 60.0 55.0 50.0 50.0
SELECT max_profit(price, t, 'minutes', 60, 'power', 1, 'capacity', 2, 'export_limit', 0.25),
       max_profit(price, t, 'minutes', 60, 'power', 1, 'capacity', 2, 'export_limit', 0) FROM p;
--> 40.0|0.0

-- At a price of -10 it draws 4: 2 that would be curtailed, 1 whose export would cost 10, and 1 for which it is paid 10.
SELECT charged, cash FROM max_profit_schedule((
  SELECT max_profit_plan(-10, 1, 'minutes', 60, 'power', 4, 'capacity', 4, 'load', -3, 'export_limit', 1, 'final', 'any')));
--> 4.0|20.0

-- With room for only the first 2, it gains nothing.
SELECT max_profit(-10, 1, 'minutes', 60, 'power', 4, 'capacity', 2, 'load', -3, 'export_limit', 1, 'final', 'any');
--> 0.0

-- A row has one power, so it takes two rows to burn energy at a negative price, or to export a cheap import.
SELECT max_profit(-90, 1, 'minutes', 60, 'power', 1, 'capacity', 1, 'efficiency', 0.8),
       max_profit(15, 1, 'ask', 7, 'minutes', 30, 'power', 5, 'capacity', 5, 'efficiency', 0.9);
--> 0.0|0.0
SELECT max_profit(-90, key, 'minutes', 30, 'power', 1, 'capacity', 1, 'efficiency', 0.8),
       max_profit(15, key, 'ask', 7, 'minutes', 15, 'power', 5, 'capacity', 5, 'efficiency', 0.9) FROM json_each('[1, 2]');
--> 9.0|8.125

-- The meter. Of 3 kW of spare solar the battery takes 1, and the other 2 are curtailed while the price is below 0.
SELECT charged, discharged, imported, exported, curtailed, minutes FROM max_profit_schedule((
  SELECT max_profit_plan(column2, column1, 'ask', 30, 'load', column3, 'minutes', 30, 'power', 1, 'capacity', 1,
                         'export_limit', CASE WHEN column2 < 0 THEN 0 ELSE 'any' END)
  FROM (VALUES (1, -5, -3), (2, 40, -3), (3, 5, 2))));
--> 0.5|0.0|0.0|0.0|1.0|30.0
--> 0.0|0.5|0.0|2.0|0.0|30.0
--> 0.0|0.0|1.0|0.0|0.0|30.0

-- Power 0 is still a battery, and no rows give 0.
SELECT max_profit(price, t, 'minutes', 60, 'power', 0, 'capacity', 1),
       max_profit(NULL, t, 'minutes', 60, 'power', 1, 'capacity', 1, 'final', 1),
       max_profit(price, t, 'minutes', 60, 'power', 1, 'capacity', 1) FILTER (WHERE 0) FROM p;
--> 0.0|0.0|0

-- A huge number stands for no limit, and costs no digits.
SELECT max_profit(price, t, 'minutes', 60, 'power', 1e300, 'capacity', 0.5),
       max_profit(price, t, 'minutes', 60, 'power', 1, 'capacity', 1e300),
       max_profit(price, t, 'minutes', 60, 'power', 1e18, 'charge_power', 0.5, 'capacity', 1e18),
       max_profit(price, t, 'minutes', 60, 'power', 0.5, 'charge_power', 1e18, 'capacity', 1e18),
       max_profit(price, t, 'minutes', 60, 'power', 0.125, 'capacity', 2e15, 'initial', 1e15),
       max_profit(price, t, 'minutes', 60, 'power', 1, 'capacity', 2, 'max_cycles', 1e308) FROM p;
--> 40.0|140.0|80.0|80.0|17.5|140.0
-- Nor does it with a price below 0, or as an ask that forbids imports.
SELECT max_profit(value, key, 'minutes', 60, 'power', 1e300, 'capacity', 0.5, 'efficiency', 0.5),
       max_profit(value, key, 'minutes', 60, 'power', 1, 'capacity', 1e300, 'efficiency', 0.5),
       max_profit(value, key, 'minutes', 60, 'power', 0.5, 'charge_power', 1e18, 'capacity', 1e18, 'efficiency', 0.5),
       max_profit(value, key, 'minutes', 60, 'power', 1, 'capacity', 2e15, 'initial', 1e15, 'efficiency', 0.5),
       max_profit(value, key, 'minutes', 60, 'power', 1, 'capacity', 2, 'efficiency', 0.5, 'load', -0.5, 'ask', CASE key WHEN 0 THEN -10 ELSE 1e18 END)
FROM json_each('[-10, 20, 80, 90]');
--> 55.0|80.0|125.0|80.0|67.5
-- Nor where most rows forbid trades so. It buys at 10, and sells at 12.
SELECT max_profit(value, key, 'ask', CASE key WHEN 0 THEN 10 ELSE 1e18 END, 'minutes', 60, 'power', 1, 'capacity', 1, 'max_cycles', 5),
       max_profit(CASE key WHEN 1 THEN 12 ELSE -1e18 END, key, 'ask', value, 'minutes', 60, 'power', 1, 'capacity', 1, 'max_cycles', 5),
       max_profit(CASE WHEN key < 2 THEN value ELSE -1e18 END, key, 'ask', CASE WHEN key < 2 THEN 10 ELSE 1e18 END,
                  'minutes', 60, 'power', 1, 'capacity', 1)
FROM json_each('[10, 12, 11, 11, 11, 11, 11, 11, 11, 11]');
--> 2.0|2.0|2.0
SELECT max_profit(value, key, 'minutes', 60, 'power', 1e300, 'capacity', 1e300, 'efficiency', 0.5) FROM json_each('[-1, 1e10]');
--! overflow
SELECT max_profit(value, key, 'minutes', 60, 'power', 1e300, 'capacity', 1e300) FROM json_each('[0, 1e10]');
--! overflow: a battery's cash or energy is too large
SELECT max_profit(1e300, 1, 'minutes', 60, 'power', 1, 'capacity', 1, 'efficiency', 1e-10);
--! overflow
SELECT max_profit(0, 1, 'minutes', 600, 'power', 1e308, 'capacity', 1e308, 'efficiency', 1e-10, 'final', 1e308);
--! overflow

-- The schedule. Times come back as they went in, and the ask is the price where none was given.
CREATE TABLE plans AS
SELECT max_profit_plan(price, '2024-01-01T0' || t || ':00', 'minutes', 60, 'power', 1, 'capacity', 1.5, 'efficiency', 0.75) AS battery,
       max_profit_plan(price, t) AS trading FROM p;
SELECT schedule.*, tiebreak FROM plans, max_profit_schedule(battery) AS schedule;
--> 2024-01-01T00:00|10|10|1.0|0.0|0.75|-10.0|NULL
--> 2024-01-01T01:00|20|20|1.0|0.0|1.5|-20.0|NULL
--> 2024-01-01T02:00|80|80|0.0|0.5|1.0|40.0|NULL
--> 2024-01-01T03:00|90|90|0.0|1.0|0.0|90.0|NULL
SELECT *, tiebreak FROM max_profit_schedule((
  SELECT max_profit_plan(5, 0, 'tiebreak', key + 7, 'minutes', 60, 'power', 5, 'capacity', 10, 'ask', 30, 'load', value)
  FROM json_each('[-3, 2]')));
--> 0|5|30|2.0|0.0|2.0|-10.0|7
--> 0|5|30|0.0|2.0|0.0|60.0|8

-- A limit on cycles may take a part of a move.
SELECT group_concat(level, ' ') FROM max_profit_schedule((
  SELECT max_profit_plan(value, key, 'minutes', 60, 'power', 1, 'capacity', 1, 'max_cycles', 1.5) FROM json_each('[10, 50, 10, 90]')));
--> 0.5 0.0 1.0 0.0

-- It stays idle where moving gains nothing, or only rounding; a true gain counts, however small.
CREATE TABLE ties(prices, efficiency, fee);
INSERT INTO ties VALUES ('[0, 0, 0]', 1, 0), ('[-5, -5, -5]', 1, 0), ('[0, 0]', 0.5, 0), ('["0.7", "0.8"]', 1, 0.1),
  ('["0.1", "100.2"]', 1, 100.1), ('[63, 90]', 0.7, 0), ('["0.3", "0.30000000000000004"]', 1, 0),
  ('[1, 5, 5, 5, 9]', 1, 0), ('[1e-300, 2e-300]', 1, 0), ('[0, "0.001", 0, 1e16]', 1, 0);
SELECT group_concat(moves, ' ') FROM (
  SELECT (SELECT sum(charged > 0) + sum(discharged > 0) FROM max_profit_schedule(plan)) AS moves
  FROM (SELECT max_profit_plan(value, key, 'minutes', 60, 'power', 1, 'capacity', 1, 'efficiency', efficiency, 'fee', fee, 'final', 'any') AS plan
        FROM ties, json_each(prices) GROUP BY ties.rowid));
--> 0 1 0 0 0 0 0 2 2 4

-- Under a limit on cycles too: what it holds will do, so it takes no free energy.
SELECT sum(charged), sum(cash) FROM max_profit_schedule((
  SELECT max_profit_plan(value, key, 'minutes', 60, 'power', 1, 'capacity', 1, 'initial', 1, 'final', 'any', 'max_cycles', 0.75)
  FROM json_each('[7, 0, 7, 0, 7]')));
--> 0.0|5.25

-- Three tenths fill a capacity of 0.3, and leave no dust for a fourth row.
SELECT group_concat(charged - discharged, ' '), sum(level IN (0, 0.3)) FROM max_profit_schedule((
  SELECT max_profit_plan(value, key, 'minutes', 6, 'power', 1, 'capacity', 0.3) FROM json_each('[1, 2, 3, 4, 9, 8, 7, 6]')));
--> 0.1 0.1 0.1 0.0 -0.1 -0.1 -0.1 0.0|4

-- Nor does a small move leave any in a large row.
SELECT group_concat(charged + discharged, ' ') FROM max_profit_schedule((
  SELECT max_profit_plan(column1, column2, 'power', column3, 'charge_power', column4, 'load', column5, 'minutes', 60, 'capacity', 1)
  FROM (VALUES (0, 1, 0, 0.3, -0.1), (2, 2, 1e-10, 0, 0), (0, 3, 1, 1, 0))));
--> 1.0e-10 1.0e-10 0.0

-- Each table takes its own kind of plan, and any that is empty.
SELECT * FROM plans, max_profit_trades(battery);
--! max_profit_trades: the plan is a battery's ... use max_profit_schedule(plan)
SELECT * FROM plans, max_profit_positions(battery);
--! max_profit_positions: the plan is a battery's ... use max_profit_schedule(plan)
SELECT * FROM plans, max_profit_schedule(trading);
--! max_profit_schedule: the plan is not a battery's; use max_profit_trades(plan) or max_profit_positions(plan)
SELECT * FROM max_profit_schedule;
--! max_profit_schedule: needs a plan
WITH empty(plan) AS (SELECT max_profit_plan(NULL, 1, 'minutes', 60, 'power', 1, 'capacity', 1) UNION ALL
                     SELECT max_profit_plan(NULL, 1) UNION ALL SELECT max_profit_plan(1, 1) WHERE 0 UNION ALL SELECT NULL)
SELECT sum((SELECT count(*) FROM max_profit_schedule(plan)) + (SELECT count(*) FROM max_profit_trades(plan)) +
           (SELECT count(*) FROM max_profit_positions(plan))) FROM empty;
--> 0

-- Summaries and windows refuse a battery. Under EXCLUDE, SQLite asks for one aggregate after another.
SELECT max_profit_summary(price, t, 'minutes', 60, 'power', 1, 'capacity', 1) FROM p;
--! max_profit_summary: 'power' makes a battery, which has no summary
SELECT max_profit(price, t, 'minutes', 60, 'power', 1, 'capacity', 1) OVER () FROM p;
--! max_profit: the rule 'power' cannot be used in a window
SELECT max_profit(price, t, 'minutes', 60, 'power', 1, 'capacity', 1) OVER (ROWS BETWEEN 1 FOLLOWING AND 2 FOLLOWING) FROM p;
--! cannot be used in a window
SELECT max_profit(price, t, 'minutes', 60, 'power', 1, 'capacity', 1)
  OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING EXCLUDE CURRENT ROW) FROM p LIMIT 1;
--> 70.0

-- Rules that are missing, or out of range.
SELECT max_profit(1, 1, 'power', 1, 'minutes', 60);
--! a battery needs the rule 'capacity'
SELECT max_profit(1, 1, 'power', 1, 'capacity', 1, 'minutes', 60, 'export_limit', -1);
--! 'export_limit' cannot be -1; it must be a number >= 0
SELECT max_profit(price, t, 'power', 1, 'capacity', 1, 'minutes', 60, 'export_limit', nullif(t, 2)) FROM p;
--! 'export_limit' cannot be NULL
SELECT max_profit(1, 1, 'power', 1, 'capacity', 1, 'minutes', 60, 'efficiency', 85);
--! 'efficiency' cannot be 85; it must be a number > 0 and <= 1, such as 0.85 for 85%
SELECT max_profit(1, 1, 'power', 1, 'capacity', 1, 'minutes', 60, 'efficiency', 0);
--! 'efficiency' cannot be 0
SELECT max_profit(1, 1, 'power', -1, 'capacity', 1, 'minutes', 60);
--! 'power' cannot be -1
SELECT max_profit(1, 1, 'capacity', 0, 'power', 1, 'minutes', 60);
--! 'capacity' cannot be 0 ... with 'power', a number > 0
SELECT max_profit(1, 1, 'power', 1, 'capacity', 1, 'minutes', 0);
--! 'minutes' cannot be 0
SELECT max_profit(1, 1, 'power', 1, 'capacity', 1, 'minutes', 60, 'initial', 1.5);
--! 'capacity' 1 is below 'initial' 1.5
SELECT max_profit(1, 1, 'power', 1, 'capacity', 1, 'minutes', 60, 'final', 2);
--! 'capacity' 1 is below 'final' 2
SELECT max_profit(1, 1, 'power', 1, 'capacity', 1, 'minutes', 60, 'final', 'full');
--! 'final' cannot be 'full'; it must be a number from 0 to 'capacity', or 'any'
SELECT max_profit(1, 1, 'power', 1, 'capacity', 1, 'minutes', 60, 'load', 'N/A');
--! 'load' cannot be 'N/A'
SELECT max_profit(price, t, 'power', nullif(t, 2), 'capacity', 1, 'minutes', 60) FROM p;
--! 'power' cannot be NULL
SELECT max_profit(price, t, 'power', 1, 'charge_power', nullif(t, 2), 'capacity', 1, 'minutes', 60) FROM p;
--! 'charge_power' cannot be NULL
SELECT max_profit(price, t, 'power', 1, 'capacity', 1, 'minutes', nullif(t + 1, 4)) FROM p;
--! 'minutes' cannot be NULL
SELECT max_profit(price, t, 'power', 1 - t, 'capacity', 1, 'minutes', 60) FROM p;
--! 'power' cannot be -1
SELECT max_profit(price, t, 'power', 1, 'capacity', 1 + t, 'minutes', 60) FROM p;
--! the rule 'capacity' changes from 1 to 2
SELECT max_profit(1, column1, 'power', 1, 'capacity', 1, 'minutes', 60, 'final', column2) FROM (VALUES (1, 'any'), (2, 1));
--! the rule 'final' changes from 'any' to 1
SELECT max_profit(1, column1, 'power', 1, 'capacity', 1, 'minutes', 60, 'final', column2) FROM (VALUES (1, 'any'), (2, 9e999));
--! 'final' cannot be

-- Rules for trading are refused beside 'power', and a battery's without it, except at their defaults.
SELECT max_profit(1, 1, 'power', 1, 'capacity', 1, 'minutes', 60, 'max_trades', 0);
--! 'max_trades' 0 cannot be combined with 'power'
SELECT max_profit(1, 1, 'power', 1, 'capacity', 1, 'minutes', 60, 'reverse', 0);
--! 'reverse' 0 cannot be combined with 'power'
SELECT max_profit(1, 1, 'power', 1, 'capacity', 1, 'minutes', 60, 'min_hold', 2);
--! 'min_hold' 2 cannot be combined with 'power'
SELECT max_profit(1, 1, 'capacity', 2, 'minutes', 60);
--! 'minutes' is a rule for a battery; give 'power' too
SELECT max_profit(1, 1, 'export_limit', 0);
--! 'export_limit' is a rule for a battery
SELECT max_profit(1, 1, 'final', 'any');
--! 'final' is a rule for a battery
SELECT max_profit(price, t, 'load', t) FROM p;
--! 'load' is a rule for a battery
SELECT max_profit(1, 1, 'load', NULL);
--! 'load' cannot be NULL
SELECT max_profit(price, t, 'power', 1, 'capacity', 1, 'minutes', 60, 'side', 'long', 'cooldown', 0, 'reverse', 1, 'min_hold', 1),
       max_profit(price, t, 'efficiency', 1.0, 'load', '0', 'initial', 0, 'final', 0.0) FROM p;
--> 80.0|80

-- A final level must be in reach, to a billionth of the capacity.
SELECT max_profit(price, t, 'minutes', 15, 'power', 1, 'capacity', 4, 'initial', 2, 'final', 3.5) FROM p;
--! 'final' 3.5 is out of reach: the rows' power allows only levels from 1 to 3
SELECT max_profit(price, t, 'minutes', 15, 'power', 1, 'capacity', 4, 'initial', 2, 'final', 1 - 5e-9) FROM p;
--! is out of reach
SELECT max_profit(price, t, 'minutes', 15, 'power', 1, 'capacity', 4, 'initial', 2, 'final', 1 - 3e-9),
       max_profit(price, t, 'minutes', 15, 'power', 1, 'capacity', 4, 'initial', 2, 'final', 3 + 3e-9) FROM p;
--> 50.0|-50.0
SELECT max_profit(price, t, 'minutes', 60, 'power', 1, 'capacity', 4, 'initial', 2, 'final', 0, 'max_cycles', 0.25) FROM p;
--! 'final' 0 is out of reach: the rows' power allows only levels from 1 to 4 under 'max_cycles'
SELECT max_profit(price, t, 'minutes', 60, 'power', 1, 'capacity', 4, 'initial', 2, 'final', 1, 'max_cycles', 0.25 - 5e-10),
       max_profit(price, t, 'minutes', 60, 'power', 1, 'capacity', 4, 'initial', 4, 'final', 0, 'max_cycles', 1 - 5e-10) FROM p;
--> 90.0|200.0

-- Repeated rows count once, but only if their terms are equal too.
CREATE VIEW twice AS SELECT t, price, column1 AS copy FROM p, (VALUES (0), (1)) ORDER BY t LIMIT -1;
SELECT max_profit(price, '10:' || (10 + t * 15), 'minutes', 15, 'power', 1, 'capacity', 2, 'load', copy * -0.0),
       max_profit(price, t, 'minutes', 15, 'power', 1, 'capacity', 2, 'sorted', 1),
       max_profit(price, t, 'minutes', 15, 'power', 1, 'capacity', 2, 'sorted', 1, 'load', copy) FROM twice;
--> 35.0|35.0|70.0
SELECT max_profit(price, t, 'minutes', 60, 'power', 1 + copy, 'capacity', 2, 'charge_power', 1) FROM twice;
--! rows with a different 'power', 'charge_power', 'minutes' or 'load' at the same time 0 have no order
SELECT max_profit(price, t, 'minutes', 60, 'power', 1, 'capacity', 2, 'charge_power', copy) FROM twice;
--! at the same time 0
SELECT max_profit(price, t, 'minutes', 60 + copy, 'power', 1, 'capacity', 2) FROM twice;
--! at the same time 0
SELECT max_profit(price, t, 'minutes', 60, 'power', 1, 'capacity', 2, 'load', copy) FROM twice;
--! at the same time 0
SELECT max_profit(price, -t, 'minutes', 60, 'power', 1, 'capacity', 2, 'sorted', 1) FROM p;
--! 'sorted' is 1, but the time -1 arrived after 0

-- Blocks give what their rows would, in any order. Every rule must then be constant.
CREATE VIRTUAL TABLE stored USING max_profit_store(site, t, price, tariff);
INSERT INTO stored(t, price, tariff) SELECT '2024-01-01 0' || t || ':00', price + 0.5, price + 1.5 FROM p;
CREATE TEMP VIEW blocks AS SELECT * FROM max_profit_blocks('stored', NULL, NULL, 'hour', 'price', 'tariff') ORDER BY period DESC LIMIT -1;
SELECT max_profit(block, 'minutes', 60, 'power', 1, 'capacity', 1.5, 'load', 0.5),
       max_profit_plan(block, 'minutes', 60, 'power', 1, 'capacity', 1.5, 'load', 0.5) = (
         SELECT max_profit_plan(price, t, 'tiebreak', tiebreak, 'ask', tariff, 'minutes', 60, 'power', 1, 'capacity', 1.5, 'load', 0.5) FROM stored)
FROM blocks;
--> 109.5|1
SELECT max_profit(block, 'minutes', 60, 'power', 1, 'capacity', 1.5, 'sorted', 1) FROM max_profit_blocks('stored');
--> 110.0
SELECT max_profit(block, 'minutes', 60, 'power', substr(period, -1), 'capacity', 1.5) FROM blocks;
--! the rule 'power' changes from 3 to '2', but must be constant
SELECT max_profit(block, 'minutes', 120, 'power', 1, 'capacity', 1.5) FROM blocks;
--! a spacing of 60 minutes, but 'minutes' is 120
SELECT max_profit_summary(block, 'minutes', 60, 'power', 1, 'capacity', 1.5) FROM blocks;
--! has no summary
